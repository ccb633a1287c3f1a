import type { Primer } from ".";

export const domain: Primer = {
  tagline: "High fantasy with pools of d6. Everyone declares, then it all happens at once.",
  sections: [
    {
      title: "The world",
      paragraphs: [
        "Domain is a fantasy of many peoples: humans, gem-hoarding dorvids, gorgons, beast folk, angels and devils. Magic is elemental, and can be carried in stones. Heroes rise by quests from Rank 1 to Rank 5, where the greatest claim a Domain of their own.",
        "The game is by Jon Setanta. It calls its GM the Storyteller.",
      ],
    },
    {
      title: "Your character",
      paragraphs: [
        "Choose a Lineage and a Calling (Warrior, Expert or Mage) or an Archetype, then fill your slots with skills, Styles, spells and traits.",
        "You have three vitals, which grow with Rank. Wounds drain Health and then Stamina. Stamina also pays for feats of the body, and Mana for spells. With no Health you Bleed, with no Stamina you are Unconscious, and with neither you are dead.",
      ],
    },
    {
      title: "Rolling",
      paragraphs: [
        "Roll a d6 for each Rank, and one more for each trained skill that helps, up to two. Each 4, 5 or 6 is a Pass, and a 6 is also Critical. An easy Challenge needs one Pass, and the hardest five.",
      ],
    },
    {
      title: "Fighting",
      paragraphs: [
        "A Round has three phases. Refresh hands out Actions and Combat Dice. At Declare, everyone plans at once, sharing their Power and Combat Dice between offense and defense. At Effect the plans are carried out: moves, attacks, spells, then statuses.",
        "An attack needs no roll to hit. The target tries to Dodge, then each layer of armor has its chance to stop the blow, then Block and Parry lessen it. The Power that is left becomes Wounds.",
      ],
    },
  ],
};
