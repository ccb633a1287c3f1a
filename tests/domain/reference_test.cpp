#include <gtest/gtest.h>

#include "games/games.h"
#include "lab/solve.h"
#include "support/scripted.h"

namespace fray::test {
namespace {

struct Reference {
  const char* encounter;
  double red_wins;
  double draw;
  double mean_rounds;
};

// Worked out apart from Fray's engine, from the same rulings.
const std::vector<Reference> references{
    {R"(fighter = [
  { side = "Red", rank = 1, lineage = "hob", callings = ["warrior"], skills = ["finesse"], weapon = { kind = "large-weapon", damage = "cutting" } },
  { side = "Blue", rank = 1, lineage = "human", callings = ["warrior"], skills = ["finesse"], weapon = { kind = "average-weapon", damage = "puncture" } },
])",
     0.36038829751, 0.04665620474, 8.45200073632},
    {R"(fighter = [
  { side = "Red", rank = 1, lineage = "hulgar", callings = ["warrior"], skills = ["finesse"], weapon = { kind = "large-weapon", damage = "bashing" } },
  { side = "Blue", rank = 1, lineage = "human", callings = ["warrior"], skills = ["finesse"], weapon = { kind = "large-weapon", damage = "puncture" }, armor = "metal-armor" },
])",
     0.47723470109, 0.04273787891, 9.5069971895},
    {R"(fighter = [
  { side = "Red", rank = 1, lineage = "hob", callings = ["warrior"], skills = ["finesse"], weapon = { kind = "large-weapon", damage = "puncture" }, armor = "padded-leather" },
  { side = "Blue", rank = 1, lineage = "hob", callings = ["warrior"], skills = ["brute"], weapon = { kind = "average-weapon", damage = "puncture" }, armor = "metal-armor" },
])",
     0.20296957065, 0.01984859032, 13.82378018772},
    {R"(fighter = [
  { side = "Red", rank = 1, lineage = "luten", callings = ["expert"], skills = ["melee", "finesse", "instinct"], weapon = { kind = "small-weapon", damage = "cutting" } },
  { side = "Blue", rank = 1, lineage = "human", callings = ["warrior"], skills = ["finesse"], weapon = { kind = "large-weapon", damage = "cutting" } },
])",
     0.59507654671, 0.03087483302, 16.29360808836},
    {R"(options = { preset = "brisk" }
fighter = [
  { side = "Red", rank = 1, lineage = "hob", callings = ["warrior"], skills = ["brute"], weapon = { kind = "large-weapon", damage = "cutting" }, armor = "padded-leather" },
  { side = "Blue", rank = 1, lineage = "hob", callings = ["warrior"], skills = ["finesse"], weapon = { kind = "average-weapon", damage = "puncture" } },
])",
     0.76779077234, 0.12475815567, 2.72410898206},
    {R"(round-limit = 6
fighter = [
  { side = "Red", rank = 1, lineage = "hob", callings = ["warrior"], skills = ["finesse"], weapon = { kind = "large-weapon", damage = "cutting" } },
  { side = "Blue", rank = 1, lineage = "hob", callings = ["expert"], skills = ["logic"], weapon = { kind = "small-weapon", damage = "puncture" }, count = 2 },
])",
     0.39099283697, 0.01633535508, 5.34442903749},
};

TEST(Reference, FightsSolveToTheirKnownChances) {
  for (const Reference& known : references) {
    const Encounter fight = encounter_of(find_game(all_games(), "domain"), known.encounter);
    const lab::Solution solved = lab::solve(*fight.scene, Tactic::basic, fight.round_limit);
    EXPECT_NEAR(solved.win.at("Red"), known.red_wins, 1e-9) << known.encounter;
    EXPECT_NEAR(solved.draw, known.draw, 1e-9) << known.encounter;
    EXPECT_NEAR(solved.mean_rounds, known.mean_rounds, 1e-8) << known.encounter;
  }
}

}  // namespace
}  // namespace fray::test
