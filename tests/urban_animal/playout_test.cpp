// Random legal characters and creatures take random legal actions, under random house rules.

#include "support/playout.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "games/urban_animal/game.h"
#include "support/scripted.h"

namespace fray::test {
namespace {

const std::vector<std::string> house_rules{
    "ppl = 14",
    "ppl = 14\nreflex = 'on'\nleveling = 'stress'\nform-mind = 'keep'",
    "ppl = 14\nhelpless = 'auto-hit'\nswarm-hp = 'own'\nraw-limit = 'none'\nleveling = 'milestone'",
    "ppl = 14\nleveling = 'stress'\nstress-dice = 'count'",
};

std::shared_ptr<const Game> game_under(const std::string& options) {
  return game_for(urban_animal::game_module(), parse_toml("[options]\n" + options, "test.toml"));
}

// A third are chimera of level 5, whom chance alone would seldom make.
Node random_hero(const Game& game, dice::Generator& whim) {
  Picks fixed;
  if (whim.face(3) == 1) {
    fixed["mastery"] = 4 + whim.face(3);
    for (int level = 1; level <= 5; ++level) fixed[fmt::format("level-{}", level)] = "chimera";
  }
  // The builder would give the standard kit.
  const auto any = [&](std::string_view kind) {
    const auto entries = game.content().all(kind);
    return entries[whim.face(static_cast<int>(entries.size())) - 1].id;
  };
  const std::string weapon = any("weapon");
  fixed["weapon"] = weapon == "unarmed" ? "none" : weapon;
  fixed["armor"] = any("armor");
  Node hero = random_character(game, whim, fixed);
  hero.set("gear", Node::list({any("item"), any("item"), any("item"), any("item"), any("weapon")}));
  return hero;
}

std::unique_ptr<Scene> random_scene(const Game& game, const std::vector<Node>& heroes,
                                    dice::Generator& whim) {
  std::vector<std::string> creatures;
  for (const Entry& entry : game.content().all("creature")) {
    if (entry.mode == Mode::auto_) creatures.push_back(entry.id);
  }
  Node fighters = Node::list();
  for (int index = 1 + whim.face(4); index > 0; --index) {
    Node fighter;
    if (whim.face(3) == 1) {
      fighter.set("creature", Node::of(creatures[whim.face(static_cast<int>(creatures.size())) - 1]));
    } else {
      fighter = heroes[whim.face(static_cast<int>(heroes.size())) - 1];
    }
    fighter.set("side", Node::of(index % 2 == 0 ? "Red" : (index == 5 ? "Green" : "Blue")));
    fighters.items.push_back(std::move(fighter));
  }
  Node encounter;
  encounter.set("fighter", std::move(fighters));
  encounter.set("water", Node::of_flag(whim.face(2) == 1));
  if (whim.face(2) == 1) encounter.set("distance", Node::of(5 * whim.face(12)));
  if (whim.face(2) == 1) encounter.set("ambush", Node::of("Red"));
  return read_encounter(game, encounter).scene;
}

void play_many(int count, Checks checks) {
  for (int rules = 0; rules < std::ssize(house_rules); ++rules) {
    const auto game = game_under(house_rules[rules]);
    std::vector<Node> heroes;
    for (int seed = rules; seed < count && !testing::Test::HasFailure(); seed += std::ssize(house_rules)) {
      dice::Generator whim(seed);
      // Building a character costs more than a fight, so each is used in several.
      if (heroes.size() < 4 || whim.face(4) == 1) heroes.push_back(random_hero(*game, whim));
      if (heroes.size() > 12) heroes.erase(heroes.begin());
      check_playout(*random_scene(*game, heroes, whim), {.seed = static_cast<std::uint64_t>(seed),
                                                         .round_limit = 6,
                                                         .checks = checks,
                                                         .meddling_gm = seed % 3 == 0});
    }
  }
}

TEST(Playouts, BreakNoInvariant) { play_many(playout_count(200), Checks::invariants); }

TEST(Playouts, ReplayAndSurviveSaving) { play_many(playout_count(200) / 25, Checks::everything); }

}  // namespace
}  // namespace fray::test
