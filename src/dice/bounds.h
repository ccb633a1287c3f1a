#pragma once

#include "dice/expression.h"

namespace fray::dice {

// Every result is `low` plus a multiple of `step`, up to `high`. Not each of those need be possible.
struct Bounds {
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::uint64_t step = 0;  // 0 for a constant.

  std::uint64_t width() const { return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low); }
  double places() const {
    return step == 0 ? 1 : static_cast<double>(width()) / static_cast<double>(step) + 1;
  }
};

Bounds bounds_of(const Pool& pool, int explode_depth);

// Nothing if a result can leave 64 bits. A divisor is taken not to be 0.
std::optional<Bounds> bounds_of(Op op, Bounds a, Bounds b);

// A result that can leave 64 bits, or a divisor that can be 0.
std::optional<Error> check_bounds(const Expression& expression, int explode_depth);

}  // namespace fray::dice
