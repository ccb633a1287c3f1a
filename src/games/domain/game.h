#pragma once

#include "engine/game.h"

namespace fray::domain {

const GameModule& game_module();

}  // namespace fray::domain
