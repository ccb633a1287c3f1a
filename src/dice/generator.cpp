#include "dice/generator.h"

#include <random>

namespace fray::dice {

std::uint64_t fresh_seed() {
  std::random_device system;
  return std::uniform_int_distribution<std::uint64_t>(0, 999'999'999'999)(system);
}

}  // namespace fray::dice
