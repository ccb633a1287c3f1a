#pragma once

#include "engine/game.h"
#include "games/domain/planner.h"

namespace fray::domain {

// What a draft will do once it is carried out.
using Action = std::function<void(Fight&)>;

// A designer's Roll, by Rank and training.
Trial compose_trial(const Rules& rules, Draft& draft);
// A fighter's Roll: a Challenge, an opposed Roll or a Skill Challenge.
Action compose_roll(Board board, int fighter, Draft& draft, const Namer& name_of);
// The Storyteller's draft. It may end the fight.
Action compose_storyteller(Board board, std::span<const std::string> sides, Draft& draft,
                           const Namer& name_of);

std::string skill_name(const Rules& rules, Skill skill);

}  // namespace fray::domain
