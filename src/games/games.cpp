#include "games/games.h"

#include "games/domain/game.h"
#include "games/urban_animal/game.h"

namespace fray {

Games all_games() {
  static const std::vector<GameModule> games{urban_animal::game_module(), domain::game_module()};
  return games;
}

}  // namespace fray
