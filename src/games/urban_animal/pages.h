#pragma once

// What the game offers apart from a scene.

#include "engine/game.h"
#include "games/urban_animal/rulebook.h"

namespace fray::urban_animal {

Sheet make_sheet(const Rulebook& book, const Field& fields);
Node build_character(const Rulebook& book, Draft& draft, const Node& start);
// A stat roll, with or without Luck.
Trial make_trial(const Rulebook& book, Draft& draft);

}  // namespace fray::urban_animal
