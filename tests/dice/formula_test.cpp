#include "dice/formula.h"

#include <gtest/gtest.h>

#include <climits>

namespace fray::dice {
namespace {

constexpr std::string_view names[] = {"strength", "dexterity", "level", "chimera", "chimera-level"};
constexpr int values[] = {-2, 6, 3, 100, 4};

TEST(Formula, BindsNames) {
  const struct {
    const char* text;
    int count, sides, flat;
  } cases[] = {
      {"1d4 + dexterity", 1, 4, 6},
      {"(dexterity)d4", 6, 4, 0},
      {"(strength)d4", 0, 4, 0},
      {"(2 * level)d4", 6, 4, 0},
      {"1d8 - strength", 1, 8, 2},
      {"max(1, Strength)", 0, 0, 1},
      {"10 + 10 * chimera-level", 0, 0, 50},
      {"level-1", 0, 0, 2},
      {"1d4 + 2 * (level - 1)", 1, 4, 4},
      {"-level / 2 + d6", 1, 6, -2},
      {"+2", 0, 0, 2},
      {"5 * ((level) >= (3))", 0, 0, 5},
      {"(level * 9999)d6 + 9999999999 * 9999999999", 1000, 6, 1'000'000},
  };
  for (const auto& [text, count, sides, flat] : cases) {
    const auto formula = Formula::parse(text, names);
    ASSERT_TRUE(formula) << text << ": " << formula.error().problem;
    const Amount amount = formula->bind(values);
    EXPECT_EQ(std::tie(amount.count, amount.sides, amount.flat), std::tie(count, sides, flat)) << text;
    EXPECT_EQ(formula->value(values), flat) << text;
    EXPECT_EQ(formula->has_dice(), sides > 0) << text;
  }
}

TEST(Formula, NamesEachPart) {
  const std::vector<Part> parts{{"dexterity", 12, 2}, {"", 1}, {"level", -3}};
  EXPECT_EQ(Formula::parse("1d6 + 2 * dexterity + 1 - level", names)->bind(values).parts, parts);
}

TEST(Formula, HoldsExtremeValues) {
  const int extreme[] = {INT_MIN, INT_MAX};
  EXPECT_EQ(Formula::parse("strength * strength * strength - dexterity", names)->value(extreme), -1'000'000);
  EXPECT_EQ(Formula().value({}), 0);
}

TEST(Formula, RefusesWhatAnAmountCannotHold) {
  const std::pair<const char*, int> cases[] = {
      {"1d4 + dex", 7}, {"1d4 + 1d6", 7}, {"5 - 1d4", 5}, {"2 * 1d4", 5},   {"4d6kh3", 1}, {"4dF", 1},
      {"(1d4)d6", 1},   {"6 / level", 5}, {"6/(1-1)", 3}, {"strengthy", 1}, {"", 1},
  };
  for (const auto& [text, column] : cases) {
    const auto formula = Formula::parse(text, names);
    ASSERT_FALSE(formula) << text;
    EXPECT_EQ(formula.error().column, column) << text;
  }
}

}  // namespace
}  // namespace fray::dice
