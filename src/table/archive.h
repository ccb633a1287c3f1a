#pragma once

#include "table/campaign.h"

namespace fray::table {

// A whole campaign, less its keys, as JSON Lines.
std::string export_campaign(Database& database, const std::string& id);

// Adds it as a new campaign and gives its id. Throws, and then nothing is added.
std::string import_campaign(Database& database, Rulebooks& rulebooks, std::string_view file);

}  // namespace fray::table
