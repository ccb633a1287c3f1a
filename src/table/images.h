#pragma once

#include "table/campaign.h"

namespace fray::table {

// By its first bytes. Throws Refused unless it is a PNG, JPEG or WebP, which can hold no script.
std::string media_type_of(std::string_view image);

// Gives its id, which nobody can guess: a seat can fetch only the portraits that its view names.
std::string add_portrait(Campaign& campaign, const Seat& seat, const std::string& bytes);
std::string portrait(Campaign& campaign, const std::string& id);

void put_tiles(Campaign& campaign, const std::string& map, const std::vector<Tile>& tiles);
// A player gets only those of the map on the table that are out of the fog.
std::vector<Tile> tiles_for(Campaign& campaign, const Seat& seat, const std::string& map,
                            const std::vector<int>& indices);

}  // namespace fray::table
