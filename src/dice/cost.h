#pragma once

#include "dice/distribution.h"

namespace fray::dice {

constexpr double most_nanoseconds_for_odds = 10e9;
constexpr double most_bytes_for_odds = 500e6;

// An estimate for the exact odds of a whole subtree, found without them. Its bounds must have been checked.
Cost cost_of(std::span<const Node> nodes, int explode_depth);

}  // namespace fray::dice
