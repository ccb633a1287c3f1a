#pragma once

#include "engine/game.h"
#include "games/domain/character.h"

namespace fray::domain {

Sheet make_sheet(const Rules& rules, const Character& character);
// "Rank 2 Human Warrior"
std::string subtitle_of(const Rules& rules, const Profile& profile);
Mention mention(const Rules& rules, Ref ref, std::string detail = {});

}  // namespace fray::domain
