#pragma once

#include "engine/playbook.h"

namespace fray::lab {

// How long `smart` thinks, in attacks simulated: a few tenths of a second.
constexpr std::int64_t usual_thought = 3'000'000;

// Each member's orders. For those whose tactic is `smart` it searches for the priority list that wins most
// often in rehearsals from this scene, against enemies who play `basic` or a list of their own. Rehearsals
// have dice of their own, so one scene always gives one playbook. Throws InputError at a faulty list.
Playbook playbook_for(const Scene& scene, Tactic fallback, int round_limit,
                      std::int64_t thought = usual_thought);

// What `smart` would have an awaited fighter do now. The scene should hold only what that fighter knows.
Picks suggestion(const Scene& scene, int fighter);

}  // namespace fray::lab
