#include "engine/tactics.h"

#include <algorithm>
#include <utility>

namespace fray {
namespace {

// After this many actions in one round `basic` takes over, since random free actions might never end a turn.
constexpr int most_actions_each = 50;

[[gnu::noinline]] std::int64_t play_by_drafts(Scene& scene, Autopilot& autopilot, int round_limit,
                                              dice::Generator dice, Listener* listener) {
  Context context(dice, &autopilot, listener);
  int round = scene.round();
  int actions = 0;
  while (!scene.over() && scene.round() <= round_limit) {
    if (std::exchange(round, scene.round()) != scene.round()) actions = 0;
    const std::vector<int> awaited = scene.awaited();
    if (awaited.empty() || ++actions > most_actions_each * scene.fighter_count()) {
      scene.step(context);
    } else {
      scene.act(awaited.front(), autopilot.picks(awaited.front()), context);
    }
  }
  return context.attacks();
}

}  // namespace

bool Autopilot::all_basic() const {
  return std::ranges::all_of(scene_.members(), [&](const Member& member) {
    return member.tactic.value_or(fallback_) == Tactic::basic;
  });
}

Tactic Autopilot::tactic_of(int fighter) const {
  return fighter < 0 ? Tactic::basic : scene_.members()[scene_.member_of(fighter)].tactic.value_or(fallback_);
}

Picks Autopilot::picks(int fighter) {
  if (tactic_of(fighter) == Tactic::basic) return {};
  return random_picks([&](const Picks& picks) { return scene_.draft(fighter, picks); }, generator_);
}

Answer Autopilot::answer(const Question& question) {
  if (!question.is_choice() || tactic_of(question.ask.fighter) == Tactic::basic) return {};
  return {.result = generator_.face(static_cast<int>(question.options.size())) - 1};
}

std::int64_t play_out(Scene& scene, Tactic tactic, int round_limit, std::uint64_t seed, std::uint64_t index,
                      Listener* listener) {
  const dice::Generator dice(seed, index);
  Autopilot autopilot(scene, tactic, dice::Generator(~seed, index));
  if (!autopilot.all_basic()) return play_by_drafts(scene, autopilot, round_limit, dice, listener);
  Context context(dice, nullptr, listener);
  scene.play(context, round_limit);
  return context.attacks();
}

}  // namespace fray
