#pragma once

#include <span>
#include <string>

#include "engine/game.h"

namespace fray {

enum class Changed { fighters, rules };

// Applies each KEY=VALUE of `--set` to an encounter's document. Throws InputError.
Changed apply_changes(std::span<const std::string> changes, const Game& game, Node& encounter);

}  // namespace fray
