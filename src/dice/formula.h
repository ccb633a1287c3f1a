#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "dice/error.h"

namespace fray::dice {

// One term of a sum. `2 * dexterity` is named "dexterity", and a plain number has no name.
struct Part {
  std::string name;
  int value = 0;

  bool operator==(const Part&) const = default;
  int factor = 1;  // 2 in `2 * dexterity`.
};

// `count` dice of `sides`, plus `flat`, which is the sum of `parts`.
struct Amount {
  int count = 0;
  int sides = 0;
  int flat = 0;
  std::vector<Part> parts;
};

// A number in content, in dice notation with names: "1d4 + dexterity", "(2 * level)d4". Cheap to copy.
// Results are held to within 1,000,000 of 0, and to 0 to 1,000 dice. A default Formula is 0.
class Formula {
 public:
  // Refuses unknown names, a divisor that is not a constant other than 0, and any dice but one plain
  // pool that is added.
  static tl::expected<Formula, Error> parse(std::string_view text, std::span<const std::string_view> names);

  bool has_dice() const;
  const std::string& text() const;

  // `values` are parallel to the names. Dice count as 0 in value().
  int value(std::span<const int> values) const;
  Amount bind(std::span<const int> values) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace fray::dice
