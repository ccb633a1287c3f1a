#pragma once

#include "table/campaign.h"

namespace fray::table {

// Each throws if the seat may not know of what it names.
Built build_for(Campaign& campaign, const Seat& seat, const BuildQuery& query);
SheetView character_sheet_for(Campaign& campaign, const Seat& seat, const std::string& id);
SheetView fighter_sheet_for(Campaign& campaign, const Seat& seat, const std::string& id);
// As the command line reads it.
std::string character_toml_for(Campaign& campaign, const Seat& seat, const std::string& id);

// Whether a game's entries are enough to read it.
bool readable(const Game& game, const Node& character);

}  // namespace fray::table
