#include "urban_animal/table.h"

namespace fray::test {
namespace {

const std::string rival = hero("side='Blue'\nname='Raidoth'");

RULE_TEST(TheExampleOfPlay, "u10 u38 saves passive-stats luck-die luck-roll stat-roll luck") {
  Table table({hero("levels=['chimera','chimera']\nluck=2"), mage("name='Raidoth'"), foe("giant-spider")});
  table.use(1, "change-form", {{"form", "wolf"}});
  table.use(0, "change-form", {{"form", "hummingbird"}, {"swarm", "yes"}});
  table.use(0, "leave-scout");
  EXPECT_EQ(table.scene->view(3).name, "Terra's scout");

  table.gm("set", 0, {{"number", "dexterity"}, {"value", 5}});
  table.dice({2});
  table.gm("roll", 0, {{"stat", "dexterity"}, {"against", 10}});
  EXPECT_THAT(table.log(), HasSubstr("7 = d20 (2)"));
  table.dice({1});
  table.use(game_master, "add-luck");
  EXPECT_THAT(table.log(), HasSubstr("10 = d4 (1) + Luck 2 + Roll 7\nTerra meets the 10"));
  table.dice({15});
  table.gm("roll", 0, {{"stat", "luck"}});
  EXPECT_THAT(table.log(), HasSubstr("17 = d20 (15) + Luck 2"));
  const int before = table.health(0);
  table.gm("damage", 3, {{"amount", 3}});
  EXPECT_EQ(table.health(0), before - 3);
}

RULE_TEST(ThirteenPlusTwoHitsFourteenAndSoDoesTwelve, "u3 attack-roll to-hit damage-roll") {
  Fought table({hero("dexterity=2"), foe("tiger")});
  table.dice({13, 1}).act(0);
  EXPECT_EQ(table.health(1), 17);
  table.pass();
  table.dice({12, 1}).act(0);
  EXPECT_EQ(table.health(1), 14);
  table.pass();
  table.dice({11}).act(0);
  EXPECT_EQ(table.health(1), 14);
}

TEST(Rules, ATwentyCanMissAndTheGmCanForceAHit) {
  Fought table({hero(), foe("tiger", "armor-class=26")});
  table.dice({20}).act(0);
  EXPECT_EQ(table.health(1), 20);
  table.pass();
  table.force(0, "To hit", 1).force(0, "Damage", 5).act(0);
  EXPECT_EQ(table.health(1), 15);
}

RULE_TEST(TheTiedRollAgain, "u4 initiative-order initiative-ties initiative physical") {
  Table table({hero(), foe("rat"), foe("tiger")});
  table.dice({5, 10, 1, 2, 8}).run();  // 20, 20 and 26; then 17 and 18.
  EXPECT_THAT(table.scene->turn_order(), ElementsAre(2, 1, 0));
}

RULE_TEST(ALatecomerTakesItsPlaceAndNobodyLosesATurn, "u71") {
  Table table({hero(), rival});
  table.dice({15, 5}).run();
  table.pass();
  table.join(foe("rat"));
  table.dice({20, 1, 20}).run();  // It ties with Terra at 30, and wins the second roll.
  EXPECT_THAT(table.scene->turn_order(), ElementsAre(2, 0, 1));
  EXPECT_EQ(table.turn(), 1);
  table.pass();
  EXPECT_EQ(table.turn(), 2);
  EXPECT_EQ(table.scene->round(), 2);
}

RULE_TEST(ATurnIsOneActionAndAMoveInEitherOrder, "u5 combat-actions speed") {
  Fought table({hero("at=[0,0]"), foe("tiger", "at=[3,3]")});
  table.dice({1});
  table.use(0, "attack", {{"then-move", "yes"}});
  EXPECT_EQ(table.scene->view(0).square, (Square{2, 2}));
  EXPECT_THAT(table.why_not(0, "attack"), HasSubstr("used its action"));
  EXPECT_THAT(table.why_not(0, "move", {{"to", "-3,2"}}), HasSubstr("farther"));
  table.use(0, "pass", {{"to", "-2,2"}});
  EXPECT_EQ(table.turn(), 1);
}

RULE_TEST(AFlierIsOutOfReachUntilItStrikes, "u64 condition.airborne condition.flying-low") {
  Fought table({foe("crow"), hero("gear=['blow-pipe']")});
  table.use(0, "fly");
  table.pass();
  EXPECT_THAT(table.why_not(1, "attack"), HasSubstr("in the air"));
  EXPECT_EQ(table.why_not(1, "attack-with-blow-pipe"), "");
  table.pass();
  table.dice({1}).act(0);
  EXPECT_EQ(table.why_not(1, "attack"), "");
  table.pass(2);
  EXPECT_THAT(table.why_not(1, "attack"), HasSubstr("in the air"));
  table.gm("add-condition", 0, {{"condition", "prone"}});
  EXPECT_FALSE(table.has(0, "airborne"));
  EXPECT_EQ(Table({foe("otter"), hero()}, "water=true").scene->view(0).speed, 10);
  EXPECT_EQ(Table({foe("otter"), hero()}).scene->view(0).speed, 5);
}

RULE_TEST(BasicClosesInAndRangeIsMeasured, "weapon-range") {
  Fought table({hero("weapon='blow-pipe'"), foe("tiger")}, "distance=130");
  EXPECT_THAT(table.why_not(0, "attack"), HasSubstr("out of range"));
  table.act(0);
  EXPECT_EQ(table.scene->view(0).square, (Square{6, 0}));
  table.act(1);
  table.dice({20, 1}).act(0);
  EXPECT_EQ(table.scene->view(0).square, (Square{6, 0}));
  EXPECT_EQ(table.health(1), 14);
}

RULE_TEST(TheFallenReturnAtTheirPlaceWhenHealed, "u6 u63 health") {
  Fought table({hero(), foe("rat"), hero()});
  table.gm("add-condition", 2, {{"condition", "poisoned"}});
  table.gm("damage", 2, {{"amount", 99}});
  EXPECT_EQ(table.health(2), 0);
  EXPECT_TRUE(table.has(2, "unconscious"));
  table.pass(2);
  EXPECT_EQ(table.turn(), 0);
  table.gm("heal", 2, {{"amount", 1}});
  table.pass(2);
  EXPECT_EQ(table.turn(), 2);
  EXPECT_EQ(table.health(2), 1);
}

RULE_TEST(ReflexTouchesAndThenPierces, "u8 reflex-option reflex to-pierce") {
  Fought table({hero(), foe("tiger")}, "options.reflex='on'");
  table.dice({14}).act(0);    // 19 misses Reflex 20.
  table.dice({5, 7}).act(1);  // 15 touches, and 9 does not pierce 10.
  table.dice({15, 10, 1}).act(0);
  table.dice({5, 8}).act(1);
  EXPECT_EQ(table.health(0), 24);
  EXPECT_EQ(table.health(1), 14);
}

RULE_TEST(PoisonTicksAtEachTurnStartAndARepeatKeepsTheLonger, "u11 u36 conditions constitution") {
  Fought table({foe("rat"), hero()});
  table.dice({20, 4}).act(0);  // 10 saves.
  EXPECT_EQ(table.health(1), 28);
  table.pass();
  table.dice({20, 3, 3}).act(0);
  EXPECT_EQ(table.health(1), 25);
  table.pass();
  table.dice({20, 3, 1}).act(0);
  EXPECT_EQ(table.detail(1, "poisoned"), "2 turns, 1 damage a turn");
  table.pass(4);
  EXPECT_EQ(table.health(1), 21);
  EXPECT_FALSE(table.has(1, "poisoned"));
}

RULE_TEST(ProneHindersMeleeAndStandingCosts, "u15 u12 getting-up condition.prone") {
  Fought table(
      {hero("at=[0,0]\nstatus.conditions=['prone']\nstatus.stamina='1/20'"), foe("tiger", "at=[1,0]")});
  EXPECT_EQ(table.scene->view(0).speed, 3);
  table.dice({11}).act(0);
  EXPECT_THAT(table.log(), HasSubstr("13 = d20 (11) + Dexterity 5 - Prone 3"));
  table.pass();
  table.use(0, "stand");
  EXPECT_EQ(table.stamina(0), 0);
  EXPECT_EQ(table.why_not(0, "attack"), "");
  table.gm("add-condition", 0, {{"condition", "prone"}});
  table.use(0, "stand");
  EXPECT_FALSE(table.has(0, "prone"));
  EXPECT_THAT(table.why_not(0, "attack"), HasSubstr("used its action"));
}

RULE_TEST(TheHelplessKeepTheirArmorClassUnlessTheOptionSaysNot, "u17 helpless") {
  const std::vector fighters{hero(), foe("tiger", "status.conditions=['paralyzed']")};
  Fought rolled(fighters);
  rolled.dice({8}).act(0);
  EXPECT_EQ(rolled.health(1), 20);
  EXPECT_EQ(rolled.turn(), 0);
  Fought sure(fighters, "options.helpless='auto-hit'");
  sure.dice({1}).act(0);
  EXPECT_EQ(sure.health(1), 14);
}

RULE_TEST(ChosenRageDoublesDamageAndHalvesArmorClass, "u18 willing-rage") {
  Fought table({hero("armor='clothes'"), foe("tiger")});
  table.dice({1});
  table.use(0, "become-enraged");
  EXPECT_EQ(table.stat(0, "Armor class"), 5);
  EXPECT_EQ(table.detail(0, "enraged"), "4 turns, the GM may end it after 1 turn");
  table.dice({20, 1}).act(0);
  EXPECT_EQ(table.health(1), 8);
  table.pass(7);
  EXPECT_TRUE(table.has(0, "enraged"));
  table.pass();
  EXPECT_FALSE(table.has(0, "enraged"));
  table.pass();
  table.choose("Refuse it");
  table.use(0, "become-enraged");
  EXPECT_FALSE(table.has(0, "enraged"));
}

RULE_TEST(ForcedRageEndsWithTheLastStamina, "unwilling-rage stamina") {
  Fought table({hero("status.conditions=['enraged','prone']\nstatus.stamina='1/20'"), rival});
  table.use(0, "stand");
  EXPECT_FALSE(table.has(0, "enraged"));
}

RULE_TEST(ConfusionHindersEveryD20AndSight, "u20 condition.confused") {
  Fought table(
      {hero("at=[0,0]\nweapon='blow-pipe'\nstatus.conditions=['confused']"), foe("tiger", "at=[3,0]")});
  EXPECT_THAT(table.why_not(0, "attack", {{"to", "0,0"}}), HasSubstr("too far"));
  table.dice({15, 4}).act(0);
  EXPECT_THAT(table.log(), HasSubstr("14 = d20 (15) + Dexterity 5 - Confused 6"));
  EXPECT_EQ(table.health(1), 11);
}

RULE_TEST(SurgeIsThreeAttacksThriceARest, "u34 uses-per-day") {
  Fought table({foe("tiger"), hero(), hero()});
  table.dice({20, 20, 20});
  table.use(0, "tiger-surge");
  table.act(0, {{"target", "2"}});
  EXPECT_THAT(table.why_not(0, "tiger-pounce"), HasSubstr("middle"));
  table.act(0);
  EXPECT_EQ(table.health(1), 22);
  EXPECT_EQ(table.health(2), 24);
  for (int again = 0; again < 2; ++again) {
    table.pass(2);
    table.dice({1});
    table.use(0, "tiger-surge");
    table.pass();
  }
  table.pass(2);
  EXPECT_THAT(table.why_not(0, "tiger-surge"), HasSubstr("no uses"));
  table.use(game_master, "end-fight");
  EXPECT_THAT(table.document(0), HasSubstr("tiger-surge"));
  table.use(game_master, "rest", {{"targets", ids({0})}});
  EXPECT_THAT(table.document(0), Not(HasSubstr("tiger-surge")));
}

RULE_TEST(AHoldLastsUntilATieOrBetter, "u35 breaking-free strength") {
  Fought table({foe("tiger"), hero()});
  table.dice({10, 5, 8});  // The tiger's 5 + 10 - 2 against 8 + 4.
  table.use(0, "tiger-pounce");
  EXPECT_EQ(table.health(1), 30);
  EXPECT_EQ(table.turn(), 0);
  table.dice({20, 5, 9}).act(0);
  EXPECT_FALSE(table.has(1, "paralyzed"));
  EXPECT_EQ(table.turn(), 1);
}

TEST(Rules, AHoldEndsWhenItsHolderMovesAndAVineCanDoNothingElse) {
  Fought tiger({foe("tiger", "at=[0,0]"), hero("at=[1,0]")});
  tiger.dice({20, 20, 1});
  tiger.use(0, "tiger-pounce");
  tiger.use(0, "move", {{"to", "0,1"}});
  EXPECT_FALSE(tiger.has(1, "paralyzed"));
  Fought vine({foe("giant-vine"), hero()});
  vine.dice({20, 20, 1});
  vine.use(0, "giant-vine-grapple");
  EXPECT_THAT(vine.why_not(0, "giant-vine-thwack"), HasSubstr("busy"));
  vine.use(0, "let-go");
  EXPECT_EQ(vine.why_not(0, "giant-vine-thwack"), "");
}

RULE_TEST(ClairvoyanceGrowsOnConsecutiveTurns, "u37 condition.forewarned") {
  Fought table({foe("fortune-teller"), hero()});
  for (const char* penalty : {"-6", "-8", "-10"}) {
    table.use(0, "fortune-teller-clairvoyance");
    EXPECT_THAT(table.detail(0, "forewarned"), HasSubstr(penalty));
    table.dice({7}).act(1);
  }
  EXPECT_EQ(table.health(0), 40);
  table.pass();
  EXPECT_FALSE(table.has(0, "forewarned"));
}

RULE_TEST(FleeingAndYieldingDecideAFightAndGiveNoXp, "u66") {
  Fought table({foe("rat"), foe("rat", "status.health='1/5'"), hero()});
  EXPECT_THAT(table.why_not(0, "flee"), HasSubstr("confirm"));
  table.use(0, "flee", {{"confirm", "yes"}});
  table.use(1, "yield");
  EXPECT_FALSE(table.scene->view(0).present);
  EXPECT_TRUE(table.scene->over());
  EXPECT_EQ(table.scene->winner(), 1);
  EXPECT_EQ(table.stat(2, "XP"), 0);
}

RULE_TEST(UnarmedDealsStrengthAndAtLeastOne, "u57 weapon.unarmed") {
  Fought table({hero("weapon='none'"), hero("side='Blue'\nweapon='none'\nstrength=0")});
  table.dice({20}).act(0);
  table.dice({20}).act(1);
  EXPECT_EQ(table.health(1), 26);
  EXPECT_EQ(table.health(0), 29);
}

RULE_TEST(EachWeaponAddsItsStatAndDrawingIsFree, "u56 weapon-damage-stat dexterity") {
  const std::vector<std::tuple<std::string, int, int>> weapons{
      {"club", 4, 4}, {"razor", 4, 5}, {"short-blade", 8, 5}, {"long-blade", 10, 4}, {"blow-pipe", 4, 5}};
  for (const auto& [weapon, sides, bonus] : weapons) {
    Fought table({hero("gear=['" + weapon + "']"), rival});
    table.dice({20, sides});
    table.use(0, "attack-with-" + weapon);
    EXPECT_EQ(table.health(1), 30 - sides - bonus) << weapon;
    EXPECT_THAT(table.log(), HasSubstr("= d" + std::to_string(sides) + " ("));
    EXPECT_EQ(table.scene->leave(0).find("weapon")->text, weapon);
  }
}

TEST(GameMaster, ReorderingSkipsAndRepeatsNobody) {
  Fought table({hero(), rival, hero(), rival});
  table.pass();
  table.gm("reorder", 0, {{"place", 4}});
  table.gm("reorder", 3, {{"place", 1}});
  std::vector<int> turns;
  for (int count = 0; count < 7; ++count, table.pass()) turns.push_back(table.turn());
  EXPECT_THAT(turns, ElementsAre(1, 3, 2, 3, 1, 2, 0));
}

TEST(GameMaster, OverridesNeitherTickNorPassTheTurn) {
  Fought table({hero("status.conditions=[{condition='poisoned',turns=3,amount=2}]"), rival, foe("rat")});
  table.gm("set", 0, {{"number", "dexterity"}, {"value", 9}});
  table.gm("move", 1, {{"to", "4,4"}});
  table.gm("add-condition", 0, {{"condition", "prone"}});
  table.gm("remove-condition", 0, {{"condition", "prone"}});
  table.gm("remove", 1);
  table.dice({1}).overrule(2, {{"action", "rat-bite"}});
  EXPECT_EQ(table.turn(), 0);
  EXPECT_EQ(table.health(0), 28);
  EXPECT_EQ(table.stat(0, "Armor class"), 18);
  table.gm("unset", 0);
  EXPECT_EQ(table.stat(0, "Armor class"), 10);
  table.pass();
  EXPECT_EQ(table.turn(), 2);
  table.use(game_master, "end-fight", {{"winner", "side-blue"}});
  EXPECT_TRUE(table.scene->over());
  EXPECT_EQ(table.scene->winner(), 1);
}

TEST(GameMaster, RemovingTheLastFoeEndsTheFightOnlyWhenATurnIsPassed) {
  Fought table({hero(), rival});
  table.gm("remove", 1);
  EXPECT_FALSE(table.scene->over());
  table.act(0);
  EXPECT_EQ(table.scene->winner(), 0);
}

TEST(Drafts, ShowTheChanceToHit) {
  Fought table({hero(), foe("tiger")});
  EXPECT_NEAR(*table.scene->draft(0, {}, Draft::Odds::wanted).fields().at(1).choices.at(0).chance, 0.6,
              1e-12);
}

}  // namespace
}  // namespace fray::test
