#pragma once

#include "engine/game.h"

namespace fray {

Games all_games();

}  // namespace fray
