#include "support/playout.h"

#include "domain/bout.h"

namespace fray::domain {
namespace {

// Building a character costs more than a fight, so fights draw on a pool that grows with their number.
std::vector<Node> random_pool(const Game& game, int size) {
  dice::Generator generator(7);
  std::vector<Node> pool;
  pool.reserve(size);
  while (std::ssize(pool) < size) pool.push_back(test::random_character(game, generator));
  return pool;
}

std::unique_ptr<Scene> random_scene(const Game& game, const std::vector<Node>& pool, std::uint64_t seed) {
  constexpr std::array settings{
      "", "distance = 30", "ambush = 'Red'",
      "terrain = [{ kind = 'wall', from = [4, 0], to = [4, 3] }, { kind = 'water', from = [0, 5], to = [9, "
      "9] }, { kind = 'rough', from = [5, 0], to = [7, 4] }]"};
  dice::Generator generator(seed, 2);
  const int setting = generator.face(settings.size()) - 1;
  Node fighters = Node::list();
  for (int index = 0, count = 1 + generator.face(3); index < count; ++index) {
    Node& fighter = fighters.items.emplace_back(pool[generator.face(static_cast<int>(pool.size())) - 1]);
    fighter.set("side", Node::of(index % 2 == 0 ? "Red" : "Blue"));
    if (setting == 3)
      fighter.set("at", Node::list({Node::of(generator.face(9)), Node::of(generator.face(9))}));
  }
  Node encounter = parse_toml(settings.at(setting), "random.toml");
  encounter.set("fighter", std::move(fighters));
  return read_encounter(game, encounter).scene;
}

void play(int count, test::Checks checks, int round_limit) {
  constexpr std::array options{
      "",
      "preset = 'brisk'\nintegrity = 'shatter'\ndie = 'd20'\ntraining = 'lower-tn'\npower = 'rank-table'"};
  const std::array games{game_module().load(),
                         game_module().load({.options = parse_toml(options[1], "options")})};
  const std::vector<Node> pool = random_pool(*games[0], std::clamp(count / 20, 12, 2'000));
  for (int seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    test::check_playout(*random_scene(*games.at(seed % 2), pool, seed),
                        {.seed = static_cast<std::uint64_t>(seed),
                         .round_limit = round_limit,
                         .checks = checks,
                         .meddling_gm = seed % 3 == 0});
  }
}

TEST(Playouts, RandomFightsBreakNoInvariant) { play(test::playout_count(30), test::Checks::invariants, 8); }

// Follows a random one of its plans for each fighter, which costs far less than walking a draft.
void declare_by_plans(Scene& scene, const std::vector<std::vector<Plan>>& plans, dice::Generator& whim,
                      Context& context) {
  for (const int fighter : scene.awaited()) {
    for (int tries = 0; tries < 4 && fighter < plans.size(); ++tries) {
      const Plan& plan = plans[fighter][whim.face(static_cast<int>(plans[fighter].size())) - 1];
      const int target = plan.aim == Aim::none ? nobody : whim.face(scene.fighter_count()) - 1;
      if (target != nobody &&
          (scene.standing(target).side == scene.standing(fighter).side) != (plan.aim == Aim::ally))
        continue;
      if (!scene.can_follow(fighter, plan, target)) continue;
      scene.follow(fighter, plan, target, context);
      break;
    }
  }
}

// FRAY_PLAYOUTS=100000 is the long run.
TEST(Playouts, RandomPlansBreakNoInvariant) {
  constexpr int fights_a_scene = 25;
  const int count = test::playout_count(500);
  const auto game = game_module().load();
  const std::vector<Node> pool = random_pool(*game, std::clamp(count / 500, 12, 2'000));
  for (int first = 0; first < count; first += fights_a_scene) {
    const auto start = random_scene(*game, pool, first);
    std::vector<std::vector<Plan>> plans(start->fighter_count());
    for (int fighter = 0; fighter < plans.size(); ++fighter) plans[fighter] = start->repertoire(fighter);
    const auto scene = start->copy();
    for (int seed = first; seed < first + fights_a_scene; ++seed) {
      scene->restore(*start);
      dice::Generator whim(seed, 1);
      Context context{dice::Generator(seed)};
      scene->step(context);
      while (!scene->over() && scene->round() <= 8) {
        declare_by_plans(*scene, plans, whim, context);
        for (const int round = scene->round(); scene->round() == round && !scene->over();)
          scene->step(context);
        ASSERT_THAT(scene->broken_invariants(), testing::IsEmpty()) << "Seed " << seed;
      }
    }
  }
}

TEST(Playouts, ReplayingAndSavingChangeNothing) {
  play(test::playout_count(400) / 100, test::Checks::everything, 3);
}

}  // namespace
}  // namespace fray::domain
