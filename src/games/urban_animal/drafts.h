#pragma once

// Each draft asks for its fields and gives what the picks would do.

#include <functional>

#include "games/urban_animal/acts.h"
#include "games/urban_animal/downtime.h"

namespace fray::urban_animal {

using Deed = std::function<void(Fight&, Context&)>;

// The choices of a draft's first field, each with the fields that follow from it.
class Menu {
 public:
  void add(Choice choice, std::function<Deed(Draft&)> details);
  // For one that needs no more fields.
  void add_deed(Choice choice, Deed deed);
  Deed ask(Draft& draft, std::string_view suggested);

 private:
  std::vector<Choice> choices_;
  std::vector<std::function<Deed(Draft&)>> details_;
};

Deed draft_for(const Fight& fight, int fighter, Draft& draft);
Deed draft_for_game_master(const Fight& fight, Draft& draft);

Deed set_number(const Fight& fight, int target, Draft& draft);
Deed restore_numbers(const Fight& fight, int target, Draft& draft);

// Its attacks, moves, spells and usable items, and raw magic.
void offer_abilities(const Fight& fight, int fighter, Menu& menu);
void offer_raw_magic(const Fight& fight, int fighter, Menu& menu);
// The `action` under which an ability is offered.
std::string action_id(const Ability& ability, bool in_hand = true);
std::string form_id(const Fight& fight, int fighter, Outfit shape);

// Those fighters who are present and of whom `wanted` holds.
std::vector<Choice> fighters_where(const Fight& fight, const std::function<bool(const Fighter&)>& wanted);
std::vector<int> ask_fighters(Draft& draft, const std::string& label, std::vector<Choice> choices, int most,
                              const std::vector<int>& suggested);
// At random it is a small one.
int ask_number(Draft& draft, const char* key, const char* label, int least, int most, int suggested);
StatRoll ask_roll(Draft& draft, const Profile* profile);
// On a map: whether it keeps the turn after its action, to move.
bool ask_moves_after(const Fight& fight, int fighter, Draft& draft);
Square ask_move(const Fight& fight, int fighter, Draft& draft, const std::string& label, Square suggested);

}  // namespace fray::urban_animal
