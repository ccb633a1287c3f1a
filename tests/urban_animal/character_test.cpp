#include "support/playout.h"
#include "urban_animal/table.h"

namespace fray::test {
namespace {

const std::string dummy = foe("fortune-teller");

Node built(const Picks& picks, const Node& start = {}, std::string* refusals = nullptr) {
  Draft draft(picks);
  Node document = game_under()->build(draft, start);
  draft.close();
  for (const Refusal& refusal : draft.refusals()) {
    if (refusals) *refusals += refusal.reason;
    if (!refusals) ADD_FAILURE() << refusal.reason;
  }
  return document;
}

std::string why_not_built(const Picks& picks, const Node& start = {}) {
  std::string refusals;
  built(picks, start, &refusals);
  return refusals;
}

RULE_TEST(PointsGoToBaseStatsAndThenToSubStats,
          "u1 point-buy sub-stat-points base-and-sub-stats mental wisdom charisma guile chimera-level") {
  // The book's example: 20 into Physical and 10 into Mental.
  const std::string example =
      "levels=['chimera','chimera']\nphysical=20\nmental=10\nstrength=5\nconstitution=5\n";
  EXPECT_EQ(faults_of(example + "dexterity=10\nintelligence=4\nwisdom=3\ncharisma=2\nguile=1"), "");
  EXPECT_THAT(faults_of(example + "dexterity=11"), HasSubstr("total 21"));
  EXPECT_THAT(faults_of(example + "wisdom=4\ncharisma=4\nguile=3"), HasSubstr("total 11"));
  EXPECT_THAT(faults_of(example + "luck=1"), HasSubstr("gives 30 points"));
  EXPECT_THAT(faults_of(hero("constitution=0")), HasSubstr("at least 1"));
}

RULE_TEST(DerivedStatsFollowTheirFormulas, "u2 derived-stats armor-class armor-bonus heavy-armor-slowdown") {
  for (const auto& [armor, armor_class, speed] : {std::tuple{"none", 10, 30},
                                                  {"clothes", 11, 30},
                                                  {"jacket", 12, 30},
                                                  {"medium-armor", 14, 30},
                                                  {"heavy-armor", 18, 25}}) {
    const std::string keys = hero(std::string("armor='") + armor + "'");
    EXPECT_EQ(on_sheet(keys, "armor-class"), armor_class);
    EXPECT_EQ(on_sheet(keys, "speed"), speed);
  }
  EXPECT_EQ(on_sheet(hero(), "health"), 30);
  EXPECT_EQ(on_sheet(hero(), "stamina"), 20);
  EXPECT_EQ(on_sheet(hero(), "armor-class", "options.armor-class='10 + dexterity'"), 15);
}

RULE_TEST(BlocksAreAsPrinted, "u7 u33 stat-blocks tier") {
  EXPECT_EQ(on_sheet(foe("rat"), "constitution"), 3);
  EXPECT_EQ(on_sheet(foe("rat"), "stamina"), 3);
  EXPECT_EQ(on_sheet(foe("vine"), "constitution"), 4);
  EXPECT_EQ(on_sheet(foe("tiger"), "dexterity"), 10);
  EXPECT_EQ(on_sheet(foe("tiger"), "stamina"), 50);
  EXPECT_EQ(on_sheet(foe("tiger"), "tier"), 3);
  EXPECT_EQ(on_sheet(dummy, "stamina"), 25);
  EXPECT_EQ(on_sheet(dummy, "guile"), 0);
}

RULE_TEST(LevelsComeInOrder,
          "u22 u23 spending-levels first-level-is-chimera chimera-level-order repeatable-classes") {
  EXPECT_EQ(
      faults_of(hero("levels=['chimera','poisoner','poisoner','sharpshooter','sharpshooter','chimera']")),
      "");
  EXPECT_THAT(faults_of(hero("levels=['chimera','assassin','assassin']")), HasSubstr("only one level"));
  EXPECT_THAT(faults_of(mage("levels=['chimera','chimera','chimera','chimera','chimera','chimera']")),
              HasSubstr("only 5"));
  EXPECT_THAT(faults_of(hero("levels=['assassin','chimera']")), HasSubstr("first level"));
  EXPECT_THAT(faults_of(hero("levels=['assassin']")), HasSubstr("gives 10 points"));
  EXPECT_THAT(faults_of("levels=['assassin']\nconstitution=3\nform='rat'"), HasSubstr("Only a chimera"));
}

RULE_TEST(ThePplBindsANewCharacter, "u21 ppl level-cap potential mastery starting-kit") {
  const Node fresh = built({});
  EXPECT_EQ(fresh.find("potential")->number, 5);
  EXPECT_EQ(fresh.find("armor")->text, "clothes");
  EXPECT_THAT(fresh.find("weapon")->text, testing::AnyOf("club", "razor"));
  EXPECT_EQ(built({{"mastery", 3}}).find("potential")->number, 3);
  EXPECT_THAT(why_not_built({{"mastery", 4}}), HasSubstr("PPL 6"));
  EXPECT_THAT(faults_of(mage("potential=4")), HasSubstr("above potential"));
}

TEST(Builder, LevelsUpAndKeepsWhatItDoesNotTouch) {
  const Node start = parse_toml(
      hero("levels-earned=1\nxp=7\nstatus.health='1/3'\ngear=[{item='curare',count=3}]"), "terra.toml");
  const Node grown = built({{"physical", 25}, {"constitution", 12}}, start);
  EXPECT_EQ(grown.find("levels")->items.size(), 2);
  EXPECT_EQ(grown.find("levels-earned"), nullptr);
  EXPECT_EQ(on_sheet(to_toml(grown), "health-left"), 20);
  EXPECT_EQ(on_sheet(to_toml(grown), "xp"), 7);
  EXPECT_EQ(grown.find("gear")->items.at(0).find("count")->number, 3);
  EXPECT_THAT(why_not_built({{"mastery", 3}}, start), HasSubstr("not earned"));

  const Node by_xp = built({}, parse_toml(hero("xp=130"), "terra.toml"));
  EXPECT_EQ(by_xp.find("levels")->items.size(), 2);
  EXPECT_EQ(by_xp.find("xp")->number, 30);
  std::string refusals;
  EXPECT_EQ(built({}, parse_toml(hero("strength=30"), "terra.toml"), &refusals).find("strength")->number, 30);
  EXPECT_THAT(refusals, HasSubstr("more points"));
}

TEST(Builder, RandomCharactersAreLegalAndSpendEveryPoint) {
  const auto game = game_under("options.ppl=14");
  dice::Generator whim(1);
  for (int count = 0; count < 25; ++count) {
    const Node character = random_character(*game, whim);
    const CheckedSheet checked = read_character(*game, character);
    for (const Fault& fault : checked.faults)
      EXPECT_THAT(fault.problem, HasSubstr("ability tiers")) << to_toml(character);
    EXPECT_GE(on_sheet(to_toml(character), "health"), 15);
    Draft again;
    EXPECT_EQ(game->build(again, character), character);
    EXPECT_TRUE(again.legal());
  }
}

RULE_TEST(ChangingBackAndForthKeepsTheShare, "u26 form-conversion changing-back") {
  Table table({hero("status.health='15/30'"), dummy});
  for (int flips = 0; flips < 3; ++flips) {
    table.use(0, "change-form", {{"form", "rat"}});
    EXPECT_EQ(table.health(0), 2);
    table.use(0, "change-form");
    EXPECT_EQ(table.health(0), 15);
    EXPECT_EQ(table.stamina(0), 20);
  }
  table.use(0, "change-form", {{"form", "rat"}});
  table.gm("damage", 0, {{"amount", 1}});
  Table next({table.document(0), dummy});
  next.use(0, "change-form");
  EXPECT_EQ(next.health(0), 6);
  EXPECT_EQ(Table({mage("form='tiger'\nstatus.health='1/2'"), dummy}).health(0), 10);
  EXPECT_EQ(Table({hero("form='hummingbird'\nstatus.health='1/30'"), dummy}).health(0), 1);
}

RULE_TEST(FormsAreBoundByTier,
          "u27 form-tier-limit unmorphable class.chimera trait.critter-form trait.beast-form") {
  EXPECT_THAT(faults_of(hero("levels=['chimera','chimera']\nform='wolf'")), HasSubstr("reaches tier 1"));
  EXPECT_EQ(faults_of(hero("levels=['chimera','chimera','chimera']\nform='wolf'")), "");
  EXPECT_THAT(faults_of(mage("form='giant-vine'")), HasSubstr("Nobody can"));
  Fought table({hero("status.conditions=['prone']"), dummy});
  table.use(0, "change-form", {{"form", "rat"}});
  EXPECT_EQ(table.turn(), 1);
  EXPECT_TRUE(table.has(0, "prone"));
}

RULE_TEST(AFormReplacesWhatItPrintsAndStowsGear, "u28 u29 form-stats form-mind") {
  const std::string tiger = mage("form='tiger'\narmor='heavy-armor'\nguile=4\nluck=2\ngear=['med-kit']");
  for (const auto& [label, value] :
       {std::pair{"armor-class", 14}, {"physical", 25}, {"intelligence", 5}, {"guile", 4}, {"luck", 2}}) {
    EXPECT_EQ(on_sheet(tiger, label), value) << label;
  }
  EXPECT_EQ(on_sheet(tiger, "intelligence", "options.form-mind='keep'"), 6);
  Fought table({tiger, dummy});
  EXPECT_THAT(table.why_not(0, "med-kit"), HasSubstr("stowed"));
  EXPECT_EQ(table.why_not(0, "control-vine"), "");
}

RULE_TEST(ASwarmAttacksOncePerLevelUpToItsCount,
          "u30 u74 swarm-count swarm-attacks swarm-hp trait.swarm-form") {
  const std::string swarm = mage("form='rat'\nswarm=true");
  EXPECT_EQ(on_sheet(swarm, "health", "options.swarm-hp='own'"), 50);
  Fought table({swarm, dummy, dummy});
  EXPECT_EQ(table.health(0), 100);
  for (int attack = 0; attack < 5; ++attack)
    table.dice({1}).act(0, {{"target", attack % 2 == 0 ? "1" : "2"}});
  table.gm("damage", 0, {{"amount", 86}});
  EXPECT_EQ(table.scene->view(0).detail, "Rat swarm of 2");
  table.pass(2);
  for (int attack = 0; attack < 2; ++attack) table.dice({1}).act(0);
  EXPECT_EQ(table.turn(), 1);
}

RULE_TEST(ASwarmBringsBackItsSurvivors, "u31 leaving-a-swarm swarm-regeneration") {
  Table table({mage("status.health='49/50'"), dummy});
  const auto swarm_and_lose = [&](int damage) {
    table.use(0, "change-form", {{"form", "rat"}, {"swarm", "yes"}});
    table.gm("damage", 0, {{"amount", damage}});
    table.use(0, "change-form");
    return table.health(0);
  };
  EXPECT_EQ(swarm_and_lose(0), 49);
  EXPECT_EQ(swarm_and_lose(4), 45);
  EXPECT_EQ(swarm_and_lose(66), 10);
  table.rest();
  EXPECT_EQ(table.health(0), 10);
  table.rest();
  EXPECT_EQ(table.health(0), 50);
}

RULE_TEST(AMixedFormBuysAbilitiesAgainstItsBudget,
          "u32 u70 mixed-form-budget ability-tiers trait.mixed-form") {
  const auto mixed = [](const std::string& abilities) {
    return hero(
        "levels=['chimera','chimera','chimera','chimera']\nmixed-form=[{name='Plague "
        "cat',body='tiger',abilities=[" +
        abilities + "]}]");
  };
  EXPECT_THAT(faults_of(mixed("'tiger-pounce','tiger-claw','rat-bite','wolf-bite'")), HasSubstr("total 45"));
  EXPECT_THAT(faults_of(mixed("'tiger-surge','tiger-claw'")), HasSubstr("tiger-bite"));
  EXPECT_THAT(faults_of(mixed("'giant-vine-thwack'")), HasSubstr("No animal"));
  EXPECT_THAT(faults_of(mixed("'orca-bite'")), HasSubstr("No animal"));
  Fought table({mixed("'rat-bite'"), dummy});
  table.use(0, "change-form", {{"form", "mixed-plague-cat"}});
  table.pass();
  EXPECT_EQ(table.health(0), 20);
  EXPECT_THAT(table.why_not(0, "tiger-claw"), HasSubstr("no value"));
  table.dice({20, 20}).act(0);
  EXPECT_EQ(table.health(1), 38);
  EXPECT_EQ(table.scene->leave(0).find("form")->text, "Plague cat");
}

RULE_TEST(ARestBetweenTwoFights, "u14 rests rest-recovery") {
  Fought first({hero("status.stamina='1/2'"), foe("rat")});
  first.pass();
  first.dice({20, 1, 4}).act(1);
  first.dice({20, 6}).act(0);
  ASSERT_TRUE(first.scene->over());
  Table camp({first.document(0), dummy});
  EXPECT_EQ(camp.health(0), 27);
  EXPECT_EQ(camp.detail(0, "poisoned"), "4 turns, 1 damage a turn");
  camp.rest();
  Fought second({camp.document(0), dummy});
  EXPECT_EQ(second.health(0), 30);
  EXPECT_EQ(second.stamina(0), 20);
  EXPECT_FALSE(second.has(0, "poisoned"));
  EXPECT_EQ(second.stat(0, "XP"), 5);
}

RULE_TEST(XpDoublesAndItsSurplusCarries, "u9 u24 u72 xp xp-leveling xp-requirement kill-xp leveling") {
  Fought table({hero("xp=90"), foe("tiger"), foe("alley-king"), dummy});
  table.gm("damage", 1, {{"amount", 99}});
  table.gm("heal", 1);
  table.gm("damage", 1);
  table.gm("damage", 2, {{"amount", 99}});
  EXPECT_EQ(table.stat(0, "XP"), 15);
  EXPECT_EQ(table.stat(0, "Levels earned"), 1);
  table.use(game_master, "award-xp", {{"amount", 1384}});
  EXPECT_EQ(table.stat(0, "Levels earned"), 3);
  table.use(game_master, "award-xp", {{"amount", 9001}});
  EXPECT_EQ(table.stat(0, "Levels earned"), 4);

  Fought milestone({hero(), foe("tiger")}, "options.leveling='milestone'");
  milestone.gm("damage", 1, {{"amount", 99}});
  milestone.use(game_master, "award-level");
  EXPECT_EQ(milestone.stat(0, "Levels earned"), 1);
  EXPECT_THAT(milestone.document(0), Not(HasSubstr("xp")));
}

RULE_TEST(DamageDiceGiveStress, "u25 stress stress-from-damage stress-from-low-health stress-dice") {
  // The book's example: 4d6 counts as 10, which is twice mastery 5 and less than twice 6.
  const auto stress_of = [](const std::string& victim, const std::string& options) {
    Fought table({mage("side='Blue'"), victim}, "options={leveling='stress'" + options + "}");
    table.dice({1, 2, 3, 4});
    table.use(0, "raw-magic", {{"dice", 4}, {"sides", 6}});
    return table.stat(1, "Stress");
  };
  EXPECT_EQ(stress_of(mage(), ""), 20);
  EXPECT_EQ(stress_of(mage(), ",stress-dice='count'"), 8);
  EXPECT_EQ(stress_of(mage("levels=['chimera','chimera','chimera','chimera','chimera','assassin']"), ""), 0);
  EXPECT_EQ(stress_of(mage("status.health='15/50'"), ""), 45);
}

RULE_TEST(StressGivesOneLevelBetweenRests,
          "stress-leveling one-stress-level-per-rest stress-from-lasting-effects") {
  Fought table({hero("stress=70\nstatus.conditions=['prone']"), dummy}, "options.leveling='stress'");
  table.pass(4);
  EXPECT_EQ(table.stat(0, "Stress"), 70);
  table.pass(4);
  EXPECT_EQ(table.stat(0, "Stress"), 80);
  table.use(game_master, "award-stress");
  EXPECT_EQ(table.stat(0, "Levels earned"), 1);
  table.use(game_master, "award-stress");
  EXPECT_EQ(table.stat(0, "Stress"), 0);
  table.use(game_master, "end-fight");
  table.rest();
  table.use(game_master, "award-stress", {{"cause", "minor-ally"}});
  table.rest();
  EXPECT_EQ(table.stat(0, "Stress"), 5);
}

}  // namespace
}  // namespace fray::test
