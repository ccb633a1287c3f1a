#pragma once

#include "table/campaign.h"

namespace fray::table {

// Newest first, from the head or from before an action.
std::vector<ActionCard> history_of(Campaign& campaign, std::string_view before);

// Calls `look` with the campaign as it was before an action, and changes nothing.
void look_before(Campaign& campaign, const std::string& action, const std::function<void()>& look);

}  // namespace fray::table
