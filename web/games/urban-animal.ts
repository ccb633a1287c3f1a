import type { Primer } from ".";

export const urbanAnimal: Primer = {
  tagline: "Shapeshifting nature spirits in the modern city. One d20, quick turns.",
  sections: [
    {
      title: "The world",
      paragraphs: [
        "You pass for human, but you are a chimera: a spirit of nature who can take an animal's shape and is reborn after each death. A young chimera manages a rat, or a swarm of them. An old one becomes a tiger, splices several beasts into one body, and commands trees and water.",
        "Your enemy is the ravel, the rot that opposes nature and hunts your kind. Other chimera have old feuds of their own. The game is a free fan work by PB_Dendras, after the Urban Animal comic.",
      ],
    },
    {
      title: "Your character",
      paragraphs: [
        "Spend points on Physical, Mental and Luck, then share the first two among their sub-stats. Dexterity lands blows and avoids them, Constitution gives Health, and Strength gives Stamina, which pays for powers.",
        "Each level of mastery goes into a class. Chimera levels unlock larger forms, mixed forms and at last magic. The other classes teach a trade, such as brawling or poison.",
      ],
    },
    {
      title: "Rolling",
      paragraphs: [
        "When the outcome is in doubt, roll a d20 and add the stat that the GM names. Reaching the GM's number is a success. The GM may let Luck add to a roll.",
      ],
    },
    {
      title: "Fighting",
      paragraphs: [
        "Initiative sets the order once. On your turn you move and take one action: attack, change form, cast or use an item. An attack hits if it reaches the target's Armor Class.",
        "A change of form keeps the share of Health that you had, so a half-dead human is a half-dead rat. At no Health you are unconscious until healed. A night's rest restores you.",
      ],
    },
  ],
};
