#pragma once

// What the scripted tests share.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "games/urban_animal/game.h"
#include "support/scripted.h"

namespace fray::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// The rulings, rules and stats that some test is about. content_test.cpp fails if one is missing.
std::set<std::string>& covered();
bool cover(std::string_view ids);

// A test of the entries with these ids, which are separated by spaces.
#define RULE_TEST(name, ids)                \
  const bool name##_is_listed = cover(ids); \
  TEST(Rules, name)

// The keys of a fighter, for `party` or `fight`. Keys in `more` replace the usual ones.
// A hero is a chimera of level 1 with Strength 4, Constitution 6, Dexterity 5 and a knife: AC 10, 30 Health.
std::string hero(std::string_view more = "");
// Chimera level 5, Strength 10, Constitution 10, Dexterity 5 and Intelligence 6: 50 Health and Stamina.
std::string mage(std::string_view more = "");
std::string foe(std::string_view creature, std::string_view more = "");

struct Table : Scripted {
  // Out of combat. `top` holds the encounter's own keys.
  explicit Table(const std::vector<std::string>& fighters, std::string_view top = "");

  // Rolls initiative so that all act in the order listed.
  Table& begin();
  void gm(std::string action, int target, Picks more = {});
  void use(int fighter, std::string action, Picks more = {});
  void pass(int turns = 1);
  void rest();

  int turn() const { return scene->awaited().at(0); }
  int health(int fighter) const { return gauge(fighter, "Health"); }
  int stamina(int fighter) const { return gauge(fighter, "Stamina"); }
  std::string why_not(int fighter, std::string action, Picks more = {}) const;
  // What a condition's line says, such as "2 turns".
  std::string detail(int fighter, std::string_view condition) const;
  std::string document(int member) const { return to_toml(scene->leave(member)); }
};

struct Fought : Table {
  explicit Fought(const std::vector<std::string>& fighters, std::string_view top = "")
      : Table(fighters, top) {
    begin();
  }
};

std::vector<std::string> ids(std::initializer_list<int> fighters);
std::shared_ptr<const Game> game_under(std::string_view toml = "");
// The faults of a character from `illegal` up, one a line.
std::string faults_of(std::string_view character, std::string_view rules = "");
int on_sheet(std::string_view character, std::string_view label, std::string_view rules = "");

}  // namespace fray::test
