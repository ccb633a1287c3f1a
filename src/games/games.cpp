#include "games/games.h"

namespace fray {

Games all_games() {
  static const std::vector<GameModule> games{};
  return games;
}

}  // namespace fray
