#include "urban_animal/table.h"

#include <fmt/format.h>

#include <map>
#include <sstream>

namespace fray::test {
namespace {

std::string with(std::string_view usual, std::string_view more) {
  Node keys = parse_toml(usual, "usual");
  keys.merge(parse_toml(more, "more"));
  return to_toml(keys);
}

std::string encounter(const std::vector<std::string>& fighters, std::string_view top) {
  Node document = parse_toml(top, "top");
  Node& list = document.set("fighter", Node::list());
  for (const std::string& fighter : fighters) list.items.push_back(parse_toml(fighter, "fighter"));
  return to_toml(document);
}

}  // namespace

std::set<std::string>& covered() {
  static std::set<std::string> ids;
  return ids;
}

bool cover(std::string_view ids) {
  std::istringstream words{std::string(ids)};
  for (std::string id; words >> id;) covered().insert(id);
  return true;
}

std::string hero(std::string_view more) {
  return with(
      "side='Red'\nname='Terra'\nlevels=['chimera']\nstrength=4\nconstitution=6\ndexterity=5\nweapon='knife'",
      more);
}

std::string mage(std::string_view more) {
  return with(
      "side='Red'\nname='Ilse'\nlevels=['chimera','chimera','chimera','chimera','chimera']\n"
      "strength=10\nconstitution=10\ndexterity=5\nintelligence=6",
      more);
}

std::string foe(std::string_view creature, std::string_view more) {
  return with(fmt::format("side='Blue'\ncreature='{}'", creature), more);
}

Table::Table(const std::vector<std::string>& fighters, std::string_view top)
    : Scripted(urban_animal::game_module(), encounter(fighters, top)) {}

Table& Table::begin() {
  for (int fighter = 0; fighter < scene->fighter_count(); ++fighter)
    force(fighter, "Initiative", 100 - 10 * fighter);
  run();
  return *this;
}

void Table::gm(std::string action, int target, Picks more) {
  more["target"] = std::to_string(target);
  use(game_master, std::move(action), std::move(more));
}

void Table::use(int fighter, std::string action, Picks more) {
  more["action"] = std::move(action);
  act(fighter, more);
}

void Table::pass(int turns) {
  while (turns-- > 0) use(turn(), "pass");
}

void Table::rest() { use(game_master, "rest"); }

std::string Table::why_not(int fighter, std::string action, Picks more) const {
  more["action"] = std::move(action);
  return refusal(fighter, more);
}

std::string Table::detail(int fighter, std::string_view condition) const {
  for (const Mention& mention : scene->view(fighter).conditions) {
    if (mention.id == condition) return mention.detail;
  }
  return "absent";
}

std::vector<std::string> ids(std::initializer_list<int> fighters) {
  std::vector<std::string> all;
  for (const int fighter : fighters) all.push_back(std::to_string(fighter));
  return all;
}

std::shared_ptr<const Game> game_under(std::string_view toml) {
  static std::map<std::string, std::shared_ptr<const Game>> loaded;
  auto& game = loaded[std::string(toml)];
  if (!game) game = game_for(urban_animal::game_module(), parse_toml(toml, "rules.toml"));
  return game;
}

namespace {

CheckedSheet checked(std::string_view character, std::string_view rules) {
  Node document = parse_toml(character, "character.toml");
  document.erase("side");
  return read_character(*game_under(rules), document);
}

}  // namespace

std::string faults_of(std::string_view character, std::string_view rules) {
  std::string lines;
  for (const Fault& fault : checked(character, rules).faults) {
    if (fault.severity != Severity::note) lines += to_text(fault) + "\n";
  }
  return lines;
}

int on_sheet(std::string_view character, std::string_view label, std::string_view rules) {
  for (const SheetSection& section : checked(character, rules).sheet.sections) {
    for (const Stat& stat : section.stats) {
      if (fold(stat.label) == label) return stat.value;
    }
  }
  return -1;
}

}  // namespace fray::test
