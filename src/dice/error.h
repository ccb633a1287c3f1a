#pragma once

#include <string>

namespace fray::dice {

struct Error {
  int column = 0;  // In characters, from 1. 0 if the fault is in no one place.
  std::string problem;
  std::string cure;
};

}  // namespace fray::dice
