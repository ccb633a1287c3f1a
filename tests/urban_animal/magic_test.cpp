#include "urban_animal/table.h"

namespace fray::test {
namespace {

const std::string dummy = foe("fortune-teller", "health=200");

std::string philosopher(const std::string& spell) {
  return hero("levels=['chimera','philosopher']\nintelligence=3\nphilosophers-spell='" + spell + "'");
}

RULE_TEST(WavesNeedWaterAndFollowIntelligence,
          "u48 u50 magic-access magic-stamina-cost spell-power intelligence trait.ancient-spellcasting") {
  EXPECT_THAT(Fought({mage(), dummy}).why_not(0, "call-waves"), HasSubstr("water"));
  EXPECT_THAT(Fought({hero(), dummy}).why_not(0, "call-waves"), HasSubstr("no value"));
  Fought table({mage("wisdom=9\nstatus.stamina='9/50'"), dummy,
                foe("crow", "health=30\nstatus.conditions=['airborne']")},
               "water=true");
  table.use(0, "call-waves");
  EXPECT_EQ(table.health(1), 188);
  EXPECT_EQ(table.health(2), 18);
  table.pass(2);
  EXPECT_THAT(table.why_not(0, "call-waves"), HasSubstr("too little stamina"));
}

RULE_TEST(ATreeFeedsOneFromIntelligenceFive, "u49") {
  Table table({mage("intelligence=5\nat=[0,0]"), mage("side='Blue'\nintelligence=4")});
  EXPECT_THAT(table.why_not(0, "call-tree", {{"at", "3,0"}}), HasSubstr("out of range"));
  table.use(0, "call-tree");
  table.use(1, "call-tree");
  EXPECT_EQ(table.stamina(0), 48);
  table.rest();
  EXPECT_TRUE(table.scene->view(2).present);
  EXPECT_EQ(table.scene->view(2).detail, "Fruit for one");
  EXPECT_EQ(table.scene->view(3).detail, "No fruit");
}

RULE_TEST(VinesActOnTheirCastersTurnAndCostUpkeep, "u51 vine-command vine-upkeep vine-limit") {
  Fought table({mage("intelligence=2\nstatus.stamina='6/50'"), dummy});
  table.use(0, "control-vine");
  table.dice({20}).act(2);
  table.pass();
  table.use(0, "control-vine");
  table.dice({20}).act(2);
  table.dice({20}).act(3);
  EXPECT_EQ(table.health(1), 194);
  EXPECT_THAT(table.scene->turn_order(), ElementsAre(0, 1));
  table.pass();
  EXPECT_EQ(table.stamina(0), 1);
  EXPECT_THAT(table.why_not(0, "control-vine"), HasSubstr("as many"));
  table.dice({1}).act(0);
  EXPECT_EQ(table.turn(), 1);
  table.pass();
  EXPECT_TRUE(table.scene->view(2).present);
  EXPECT_FALSE(table.scene->view(3).present);
  table.use(0, "command");
  EXPECT_EQ(table.turn(), 2);
}

RULE_TEST(TheParalyzedKeepOnlyPlantSpells, "u16 casting-while-paralyzed") {
  Fought table({mage("status.conditions=['paralyzed']"), dummy}, "water=true");
  for (const char* action : {"attack", "call-waves", "raw-magic", "change-form"}) {
    EXPECT_THAT(table.why_not(0, action), HasSubstr("keeps it from acting")) << action;
  }
  for (const char* action : {"control-vine", "call-tree", "wall-of-vines", "tiny-sanctuary"}) {
    EXPECT_EQ(table.why_not(0, action), "") << action;
  }
}

RULE_TEST(UnconsciousnessEndsPowersButNotWalls, "u19 u67 powers-end-when-unconscious") {
  Table table({mage("form='tiger'\nstatus.conditions=['enraged','focused']"), dummy});
  table.dice({1});
  for (const char* spell : {"control-vine", "tiny-sanctuary", "wall-of-vines"}) table.use(0, spell);
  table.gm("add-condition", 0, {{"condition", "unconscious"}});
  table.gm("damage", 0);
  EXPECT_EQ(table.health(0), 49);
  EXPECT_EQ(table.scene->view(0).conditions.size(), 1);
  EXPECT_FALSE(table.scene->view(2).present);
  EXPECT_FALSE(table.scene->view(3).present);
  EXPECT_TRUE(table.scene->view(4).present);
}

RULE_TEST(ASanctuarySensesGivesAFreeVineAndThenCosts, "u52 sanctuary-free-vine sanctuary-upkeep") {
  Fought table({mage("intelligence=2\nstatus.stamina='29/50'"), foe("tiger", "status.health='15/20'")});
  table.dice({3});
  table.use(0, "tiny-sanctuary");
  EXPECT_THAT(table.log(), HasSubstr("5 trees"));
  EXPECT_THAT(table.log(), HasSubstr("senses Tiger: tier 3, about 20 Health"));
  table.pass();
  table.use(0, "control-vine");
  table.pass();
  EXPECT_EQ(table.turn(), 0);
  EXPECT_THAT(table.why_not(game_master, "add-condition", {{"target", "3"}, {"condition", "ignited"}}),
              HasSubstr("sanctuary"));
  table.use(0, "control-vine");
  table.pass(2);
  EXPECT_EQ(table.turn(), 1);
  table.gm("remove", 3);
  table.gm("remove", 4);
  table.pass();
  EXPECT_EQ(table.stamina(0), 7);
  table.pass(2);
  EXPECT_EQ(table.stamina(0), 3);
  table.pass(2);
  EXPECT_FALSE(table.scene->view(2).present);
}

RULE_TEST(AWallBlocksIsMendedAndBurns, "u53 u65 wall-repair") {
  Fought table({mage("at=[0,0]"), hero("side='Blue'\nat=[2,0]\nweapon='blow-pipe'")}, "options.reflex='on'");
  table.use(0, "wall-of-thorns");
  EXPECT_EQ(table.stamina(0), 44);
  EXPECT_THAT(table.why_not(1, "attack", {{"target", "0"}, {"to", "2,0"}}), HasSubstr("wall"));
  EXPECT_THAT(table.why_not(1, "move", {{"to", "0,1"}}), HasSubstr("wall"));
  EXPECT_THAT(table.why_not(1, "move", {{"to", "1,0"}}), HasSubstr("no room"));
  table.dice({6, 1}).act(1, {{"target", "2"}});
  table.gm("damage", 2, {{"amount", 20}});
  table.use(0, "repair");
  EXPECT_EQ(table.health(2), 44);
  EXPECT_EQ(table.stamina(0), 42);
  table.gm("add-condition", 2, {{"condition", "ignited"}});
  table.pass();
  EXPECT_TRUE(table.scene->view(2).present);
  table.pass();
  EXPECT_FALSE(table.scene->view(2).present);
}

RULE_TEST(APhilosopherDoublesOneSpell, "u40 class.philosopher trait.philosophers-spell") {
  Fought waves({philosopher("call-waves"), dummy}, "water=true");
  EXPECT_THAT(waves.why_not(0, "call-tree"), HasSubstr("no value"));
  waves.use(0, "call-waves");
  EXPECT_EQ(waves.health(1), 188);
  Table table({philosopher("control-vine"), philosopher("call-tree"), philosopher("wall-of-vines"),
               philosopher("sanctuary"), dummy});
  table.use(0, "control-vine");
  EXPECT_EQ(table.scene->fighter_count(), 7);
  table.use(0, "control-vine");
  table.use(1, "call-tree");
  table.use(2, "wall-of-vines");
  EXPECT_EQ(table.health(10), 100);
  table.dice({1});
  table.use(3, "tiny-sanctuary");
  EXPECT_EQ(table.scene->view(11).detail, "3 trees, 6 free turns");
}

RULE_TEST(RawMagicIsPricedWithItsArithmetic,
          "u54 raw-magic-cost raw-effect.condition raw-effect.damage raw-effect.save") {
  using Ids = std::vector<std::string>;
  const std::vector<std::tuple<Picks, std::string, std::string>> examples{
      {{{"dice", 1}, {"sides", 4}}, "2 stamina", "damage 2 = 2"},
      {{{"dice", 2}, {"sides", 8}}, "8 stamina", "damage 8 = 8"},
      {{{"squares", 2}, {"conditions", Ids{"prone"}}, {"sides", 6}, {"save", 14}},
       "7 stamina",
       "area 4 + conditions 2.5 + damage 3 - save 3 = 6.5"},
      {{{"squares", 1}, {"conditions", Ids{"paralyzed"}}, {"paralyzed-turns", 3}, {"dice", 0}, {"save", 15}},
       "10 stamina",
       "area 2 + conditions 10 - save 2.5 = 9.5"},
      {{{"squares", 4}, {"conditions", Ids{"enraged"}}, {"dice", 0}, {"duration", 2}, {"save", 10}},
       "20 stamina",
       "area 8 + conditions 15 + duration 2 - save 5 = 20"},
      {{{"save", 1}}, "1 stamina", "damage 2 - save 9.5 = -7.5"}};
  const Fought table({mage("intelligence=10"), dummy});
  for (auto [picks, cost, arithmetic] : examples) {
    picks["action"] = "raw-magic";
    const Draft draft = table.scene->draft(0, picks);
    const Choice& price = std::ranges::find(draft.fields(), "cost", &DraftField::key)->choices.at(0);
    EXPECT_TRUE(draft.legal());
    EXPECT_EQ(price.label, cost);
    EXPECT_EQ(price.detail, arithmetic);
  }
}

RULE_TEST(RawMagicRollsOnceAndASaveNegatesAll, "u55 raw-limit") {
  const std::string caster =
      mage("raw-spell=[{name='Pollen',area=10,conditions=['confused'],damage='1d4',save=10}]");
  Fought table({caster, dummy, dummy});
  EXPECT_THAT(table.why_not(0, "raw-magic", {{"dice", 7}}), HasSubstr("at most 12"));
  EXPECT_EQ(Fought({caster, dummy}, "options.raw-limit='none'").why_not(0, "raw-magic", {{"dice", 7}}), "");
  table.dice({4, 2, 3});
  table.use(0, "cast-pollen");
  EXPECT_THAT(table.log(), HasSubstr("Wisdom roll: 9"));
  EXPECT_EQ(table.stamina(0), 39);
  EXPECT_EQ(table.health(1), 196);
  EXPECT_EQ(table.health(2), 200);
  EXPECT_EQ(table.detail(1, "confused"), "1 turn");
  table.pass();
  EXPECT_FALSE(table.has(1, "confused"));
  EXPECT_THAT(faults_of(mage("raw-spell=[{name='Trip',conditions=['prone']}]")), HasSubstr("no area"));
}

RULE_TEST(
    EachRawConditionHasItsSaveAndItsTurns,
    "raw-effect.prone raw-effect.paralyzed raw-effect.enraged raw-effect.unconscious raw-effect.confused") {
  for (const auto& [id, save, turns] : {std::tuple{"prone", "Dexterity", ""},
                                        {"paralyzed", "Constitution", "1 turn"},
                                        {"enraged", "Wisdom", "3 turns"},
                                        {"unconscious", "Constitution", "1 turn"},
                                        {"confused", "Wisdom", "1 turn"}}) {
    Fought table({mage(), hero(), dummy});
    table.dice({1});
    table.use(0, "raw-magic",
              {{"squares", 1},
               {"conditions", std::vector<std::string>{id}},
               {"dice", 0},
               {"duration", 2},
               {"save", 20}});
    EXPECT_EQ(table.detail(2, id), turns);
    EXPECT_THAT(table.log(), HasSubstr(save + std::string(" roll")));
  }
}

RULE_TEST(ALingeringAreaStrikesEachCreatureOnce, "u68") {
  Fought table({mage("at=[0,0]"), foe("tiger", "at=[5,0]"), foe("tiger", "at=[8,0]")});
  const Picks spell{{"squares", 4}, {"duration", 2}, {"targets", ids({1})}};
  table.dice({3});
  table.use(0, "raw-magic", spell);
  table.use(1, "pass", {{"to", "5,1"}});
  table.use(2, "pass", {{"to", "6,0"}});
  EXPECT_EQ(table.health(1), 17);
  EXPECT_EQ(table.health(2), 17);
  EXPECT_TRUE(table.scene->view(3).present);
  table.pass(3);
  EXPECT_FALSE(table.scene->view(3).present);
}

}  // namespace
}  // namespace fray::test
