// The six classes, and the gear that they use.

#include "urban_animal/table.h"

namespace fray::test {
namespace {

const std::string dummy = foe("fortune-teller", "health=200");
const std::string brawler = hero("levels=['chimera','street-fighter']");
const std::string focused = hero("levels=['chimera','street-fighter']\nstatus.conditions=['focused']");

RULE_TEST(AssassinateTriplesAndMultipliersMultiply,
          "u13 u39 class.assassin trait.assassinate condition.in-ambush") {
  const std::string assassin = hero("levels=['chimera','assassin']\nstatus.conditions=['enraged']");
  EXPECT_THAT(Fought({assassin, dummy}).why_not(0, "attack", {{"assassinate", "yes"}}), HasSubstr("ambush"));
  Fought table({assassin, dummy}, "ambush='Red'");
  table.dice({20, 2}).act(0, {{"assassinate", "yes"}});
  EXPECT_EQ(table.health(1), 200 - 7 * 3 * 2);
  EXPECT_EQ(table.stamina(0), 15);
  table.pass();
  EXPECT_THAT(table.why_not(0, "attack", {{"assassinate", "yes"}}), HasSubstr("ambush"));
}

TEST(Rules, AMissedAssassinationSharpensOnlyTheNextAttack) {
  Table table({hero("levels=['chimera','assassin']"), dummy});
  table.use(game_master, "ambush");
  table.begin().dice({1}).act(0, {{"assassinate", "yes"}});
  table.pass();
  table.dice({20, 1}).act(0);
  EXPECT_EQ(table.health(1), 200 - 16);
  table.pass();
  table.dice({20, 1}).act(0);
  EXPECT_EQ(table.health(1), 200 - 22);
}

RULE_TEST(GoodAimIsRangedAndLimitedByLevel, "u42 class.sharp-shooter trait.good-aim trait.always-sharper") {
  Fought table(
      {hero("levels=['chimera','sharp-shooter','sharp-shooter']\nweapon='blow-pipe'\ngear=['knife']"),
       foe("tiger")});
  EXPECT_THAT(table.why_not(0, "attack-with-knife", {{"good-aim", "yes"}}), HasSubstr("no field"));
  for (int shot = 0; shot < 2; ++shot, table.pass()) table.dice({4, 1}).act(0, {{"good-aim", "yes"}});
  EXPECT_EQ(table.health(1), 8);
  EXPECT_THAT(table.why_not(0, "attack", {{"good-aim", "yes"}}), HasSubstr("no uses"));
}

RULE_TEST(FocusBreaksAtHalfHealthAcrossForms, "u43 move-cost class.street-fighter condition.focused") {
  Fought table({brawler, dummy});
  EXPECT_THAT(table.why_not(0, "uppercut"), HasSubstr("Focused"));
  table.use(0, "brawl");
  table.pass();
  table.gm("damage", 0, {{"amount", 8}});
  table.use(0, "change-form", {{"form", "rat"}});
  table.pass();
  table.gm("damage", 0, {{"amount", 1}});
  table.use(0, "change-form");
  EXPECT_TRUE(table.has(0, "focused"));
  table.gm("damage", 0, {{"amount", 1}});  // 8/30 + 1/5 + 1/30.
  EXPECT_FALSE(table.has(0, "focused"));
}

RULE_TEST(SideStepDodgesOneAttackBeforeTheNextTurn, "u44 condition.ready-to-side-step") {
  Fought table({hero("at=[0,0]\nlevels=['chimera','street-fighter']\nstatus.conditions=['focused']"),
                foe("tiger", "at=[1,0]"), foe("tiger", "at=[-1,0]")});
  table.use(0, "side-step");
  table.act(1);
  EXPECT_EQ(distance(*table.scene->view(0).square, {}), 1);
  table.dice({20}).act(2);
  EXPECT_EQ(table.health(0), 24);
  table.use(0, "side-step");
  table.choose("Stand still").dice({1}).act(1);
  table.pass();
  EXPECT_FALSE(table.has(0, "ready-to-side-step"));
  EXPECT_EQ(table.stamina(0), 18);
}

TEST(Rules, SideStepClearsAnAreaOnlyIfTheGmSaysSo) {
  Fought table({focused, mage("side='Blue'")}, "water=true");
  table.use(0, "side-step");
  table.use(1, "call-waves");
  EXPECT_EQ(table.health(0), 18);
  table.use(0, "side-step");
  table.choose("It gets clear");
  table.use(1, "call-waves");
  EXPECT_EQ(table.health(0), 18);
}

RULE_TEST(UppercutRollsADieForEachStrength, "u45") {
  Fought table({focused, dummy});
  table.dice({2, 1, 2, 3, 4});
  table.use(0, "uppercut");
  EXPECT_EQ(table.health(1), 190);
}

RULE_TEST(LegSweepMustWinOutright, "u46 opposed-roll losing-a-turn") {
  Fought table({focused, dummy});
  table.dice({10, 10});
  table.use(0, "leg-sweep");
  table.pass();
  table.gm("add-condition", 1, {{"condition", "poisoned"}});
  table.dice({10, 11});
  table.use(0, "leg-sweep");
  EXPECT_EQ(table.turn(), 0);
  EXPECT_TRUE(table.has(1, "prone"));
  EXPECT_EQ(table.health(1), 199);
  table.pass();
  EXPECT_EQ(table.turn(), 1);
}

RULE_TEST(ATacticianStudiesOncePerRest, "u47 trait.increased-intelligence") {
  const std::string tactician = hero("levels=['chimera','tactician']\nintelligence=5");
  EXPECT_EQ(faults_of(tactician), "");
  EXPECT_EQ(on_sheet(tactician, "intelligence"), 6);
  Table table({tactician, dummy});
  table.choose("Disturbed");
  table.use(0, "battle-plan", {{"subject", "tiger"}});
  EXPECT_THAT(table.why_not(0, "battle-plan"), HasSubstr("no uses"));
  EXPECT_THAT(table.log(), Not(HasSubstr("Pounce")));
  table.rest();
  table.use(0, "battle-plan", {{"subject", "tiger"}});
  EXPECT_THAT(table.log(), HasSubstr("Claw (+2 to hit, 6 damage)"));
}

RULE_TEST(APoisonerBrewsStrongerAndDearer,
          "u41 u69 class.poisoner trait.poison-brewing trait.growing-poison item.poison-ingredients") {
  Table table(
      {hero("levels=['chimera','poisoner','poisoner']\nmoney=250\ngear=[{item='ingredients',count=70}]"),
       dummy});
  table.choose("3");
  table.rest();
  EXPECT_EQ(table.stat(0, "Money"), 20);
  table.use(0, "vial-of-simple-poison-2");
  table.begin().dice({20, 1, 1, 1, 2, 3, 4}).act(0);
  EXPECT_EQ(table.detail(1, "poisoned"), "3 turns, 4d4 damage a turn");
  EXPECT_EQ(table.health(1), 200 - 6 - 10);
}

RULE_TEST(ACoatingLastsOneHitOrOneMinute, "u59 coating-a-weapon round-length condition.armed-with-poison") {
  const std::string carrier = hero("gear=[{item='simple poison',count=2}]\nstatus.conditions=['enraged']");
  Fought table({carrier, dummy});
  table.use(0, "vial-of-simple-poison");
  table.pass();
  table.dice({1}).act(0);
  table.pass();
  table.dice({20, 1, 1, 4, 4}).act(0);
  EXPECT_EQ(table.health(1), 200 - 12 - 8);
  EXPECT_FALSE(table.has(0, "armed-with-poison"));

  Table idle({carrier, dummy});
  idle.use(0, "vial-of-simple-poison");
  idle.use(game_master, "pass-time", {{"rounds", 9}});
  EXPECT_TRUE(idle.has(0, "armed-with-poison"));
  idle.use(0, "vial-of-simple-poison");
  idle.use(game_master, "pass-time", {{"minutes", 1}});
  EXPECT_FALSE(idle.has(0, "armed-with-poison"));
  EXPECT_THAT(idle.why_not(0, "vial-of-simple-poison"), HasSubstr("no value"));
}

RULE_TEST(CurareConfusesNowOrLater,
          "u58 curare-unsteadiness item.curare-tipped-darts item.normal-darts condition.unsteady") {
  const std::vector fighters{hero("at=[0,0]\nweapon='blow-pipe'\ngear=['curare']"),
                             hero("side='Blue'\nat=[9,0]\nconstitution=3")};
  const Picks shot{{"ammunition", "curare-tipped-darts"}};
  Fought now(fighters);
  EXPECT_EQ(now.scene->draft(0, {}).fields().at(3).choices.at(0).label, "Normal darts");
  now.dice({20, 1, 11, 8}).act(0, shot);
  EXPECT_EQ(now.detail(1, "confused"), "5 turns");
  EXPECT_EQ(now.detail(1, "unsteady"), "2 turns");
  now.dice({16});
  now.use(1, "move", {{"to", "8,0"}});
  now.use(1, "pass", {{"to", "7,0"}});
  EXPECT_THAT(now.refusal(0, shot), HasSubstr("no field"));
  now.pass();
  now.dice({15});
  now.use(1, "move", {{"to", "6,0"}});
  EXPECT_TRUE(now.has(1, "prone"));
  EXPECT_EQ(now.scene->view(1).square, (Square{7, 0}));

  Fought later(fighters);
  later.dice({20, 1, 14, 1}).act(0, shot);
  EXPECT_EQ(later.detail(1, "confused"), "sets in after 2 turns, 2 turns");
  later.pass(3);
  EXPECT_EQ(later.detail(1, "confused"), "2 turns");
}

RULE_TEST(AMedKitHealsLessIfDisturbedAndNothingIfGivenUp, "u60 u73 disturbed-treatment") {
  Fought table({hero("gear=['med-kit']"), dummy, hero("status.health='0/1'")});
  table.dice({2});
  table.use(0, "med-kit");
  table.pass();
  table.dice({3, 4}).act(0);
  EXPECT_EQ(table.health(2), 7);
  table.pass(2);
  table.dice({4});
  table.use(0, "med-kit");
  table.dice({5});
  table.gm("damage", 2);
  EXPECT_EQ(table.health(2), 11);
  table.pass(2);
  table.dice({2});
  table.use(0, "med-kit");
  table.pass(2);
  table.dice({1});
  table.use(0, "attack");
  EXPECT_EQ(table.health(2), 11);
  EXPECT_FALSE(table.has(0, "treating-wounds"));
}

RULE_TEST(ATorchBurnsAWeekForEachBattery,
          "u61 battery-life time-scales item.aa-battery condition.shining-a-light") {
  Table table({hero("gear=['flashlight','battery']"), hero("side='Blue'\ngear=['slightly-bigger-torch']")});
  table.use(game_master, "pass-time", {{"days", 30}});
  table.use(0, "switch-torch");
  table.use(1, "switch-slightly-bigger-torch");
  table.use(game_master, "pass-time", {{"days", 6}, {"hours", 23}, {"minutes", 59}, {"rounds", 9}});
  EXPECT_TRUE(table.has(0, "shining-a-light"));
  table.begin().pass();
  EXPECT_FALSE(table.has(0, "shining-a-light"));
  EXPECT_TRUE(table.has(1, "shining-a-light"));
  table.use(game_master, "end-fight");
  EXPECT_THAT(table.why_not(0, "switch-torch"), HasSubstr("flat"));
  table.use(0, "recharge-torch");
  EXPECT_EQ(table.why_not(0, "switch-torch"), "");
  EXPECT_THAT(table.document(0), Not(HasSubstr("battery")));
}

RULE_TEST(FraysPackGivesTheNamedGearNumbers, "u62") {
  Fought table({hero("weapon='gun'\ngear=['bandage','adrenalin']\nstatus.health='1/2'"), dummy});
  table.dice({4});
  table.use(0, "bandage");
  table.pass();
  table.use(0, "adrenalin-shot");
  table.pass();
  table.dice({1, 6, 6}).act(0);
  EXPECT_EQ(table.health(0), 19);
  EXPECT_EQ(table.health(1), 180);
  EXPECT_THAT(faults_of(hero("weapon='gun'"), "without=['fray']"), HasSubstr("no numbers"));
  EXPECT_THAT(faults_of(foe("wolf"), "without=['fray']"), HasSubstr("no numbers"));
}

TEST(Gear, IsGivenByTheGmAndPutOnOutOfCombat) {
  Table table({hero(), dummy});
  EXPECT_THAT(table.why_not(0, "equip", {{"armor", "heavy-armor"}}), HasSubstr("does not carry"));
  table.gm("gear", 0, {{"item", "heavy-armor"}});
  table.use(0, "equip", {{"armor", "heavy-armor"}, {"weapon", "none"}});
  EXPECT_EQ(table.stat(0, "Armor class"), 18);
  EXPECT_EQ(table.scene->leave(0).find("gear")->items.at(0).text, "knife");
}

}  // namespace
}  // namespace fray::test
