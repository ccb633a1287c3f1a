#pragma once

#include "engine/scene.h"

namespace fray {

// Plays fighters by their tactics. Its generator is its own, so that choosing never changes the dice.
class Autopilot final : public Oracle {
 public:
  // The scene is the one being played.
  Autopilot(const Scene& scene, Tactic fallback, dice::Generator generator)
      : scene_(scene), fallback_(fallback), generator_(generator) {}

  // If so, `Scene::step` and `Scene::play` need no help.
  bool all_basic() const;
  // The action of an awaited fighter.
  Picks picks(int fighter);
  // Answers choices, and leaves rolls to the Context.
  Answer answer(const Question& question) override;

 private:
  Tactic tactic_of(int fighter) const;

  const Scene& scene_;
  Tactic fallback_;
  dice::Generator generator_;
};

// Fight number `index` of a seed, from the scene as it stands until it is over or past the round limit.
// It is the same fight with or without a listener. Gives the number of attacks made.
std::int64_t play_out(Scene& scene, Tactic tactic, int round_limit, std::uint64_t seed, std::uint64_t index,
                      Listener* listener = nullptr);

}  // namespace fray
