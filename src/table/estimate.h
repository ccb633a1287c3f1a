#pragma once

#include "table/campaign.h"

namespace fray::table {

// Work that holds copies of all that it needs, for another thread. It stops, as stale, once `wanted` gives
// false.
std::function<Estimate()> prepare_estimate(Campaign& campaign, const EstimateQuery& query,
                                           std::function<bool()> wanted);

}  // namespace fray::table
