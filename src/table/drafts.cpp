#include "table/drafts.h"

#include <algorithm>

#include "table/sight.h"

namespace fray::table {
namespace {

// No choice has this id, so the game refuses it as it would any unknown one.
constexpr std::string_view no_choice = "?";

std::span<std::string> ids_in(Pick& pick) {
  if (auto* one = std::get_if<std::string>(&pick)) return {one, 1};
  if (auto* many = std::get_if<std::vector<std::string>>(&pick)) return *many;
  return {};
}

bool is_index(const Choice& choice) {
  return choice.fighter >= 0 && choice.id == std::to_string(choice.fighter);
}

// Turns a draft between the game's terms and one seat's.
class Interpreter {
 public:
  Interpreter(Campaign& campaign, const Seat& seat) : campaign_(campaign), seat_(seat) {}

  // With hidden fighters removed, no suggestion, choice or refusal can depend on them.
  std::unique_ptr<Scene> scene_as_seen() const {
    const Scene& real = campaign_.scene();
    std::unique_ptr<Scene> seen;
    Context context(dice::Generator(0));
    for (int fighter = 0; fighter < real.fighter_count(); ++fighter) {
      if (!hidden(fighter) || !campaign_.view_of(fighter).present) continue;
      if (!seen) seen = real.copy();
      const Picks removal{{"action", "remove"}, {"target", std::to_string(fighter)}};
      if (seen->draft(game_master, removal).overridable()) seen->act(game_master, removal, context);
      if (seen->over()) return nullptr;
    }
    return seen && awaited_in(*seen) == awaited_in(real) ? std::move(seen) : nullptr;
  }

  Picks to_game(Picks picks) const {
    std::map<std::string_view, int> fighters;
    for (int fighter = 0; fighter < campaign_.scene().fighter_count(); ++fighter) {
      if (!hidden(fighter)) fighters[campaign_.figure(fighter).id] = fighter;
    }
    for (auto& [key, pick] : picks) {
      for (std::string& id : ids_in(pick)) {
        if (const auto found = fighters.find(id); found != fighters.end()) id = std::to_string(found->second);
      }
    }
    return picks;
  }

  // Mends the first value that the seat could not have chosen, and gives whether there was one.
  bool mend(const Draft& draft, Picks given, Picks& picks) const {
    for (const DraftField& field : draft.fields()) {
      const auto picked = given.find(field.key);
      if (picked == given.end() ? mend_suggestion(field, picks) : mend_pick(field, picked->second, picks))
        return true;
    }
    return false;
  }

  DraftView to_seat(const Draft& draft) const {
    DraftView view{draft.fields(), draft.refusals()};
    const bool odds_known = std::ranges::none_of(view.fields, [&](DraftField& field) {
      return std::ranges::any_of(field.choices, [&](const Choice& choice) {
        return !open(choice.fighter) && std::ranges::count(ids_in(field.value), choice.id) > 0;
      });
    });
    for (DraftField& field : view.fields) {
      const bool had_choices = !field.choices.empty();
      show_choices(field, odds_known);
      if (!had_choices || !field.choices.empty() || field.kind == FieldKind::picks) continue;
      view.refusals = {{"no-target", "Nobody is there.", field.key, false}};
    }
    return view;
  }

 private:
  bool hidden(int fighter) const { return sight_of(campaign_, fighter, seat_) == Sight::hidden; }
  bool open(int fighter) const { return sight_of(campaign_, fighter, seat_) == Sight::open; }

  std::vector<int> awaited_in(const Scene& scene) const {
    std::vector<int> awaited = scene.awaited();
    std::erase_if(awaited, [&](int fighter) { return hidden(fighter); });
    return awaited;
  }

  // A seat that could name fighters by index could find the gaps among them.
  bool mend_pick(const DraftField& field, Pick& given, Picks& picks) const {
    const std::span<std::string> typed = ids_in(given);
    const std::span<std::string> read = ids_in(picks.at(field.key));
    for (std::size_t at = 0; at < typed.size(); ++at) {
      const auto choice = std::ranges::find(field.choices, typed[at], &Choice::id);
      if (choice == field.choices.end() || read[at] == no_choice) continue;
      if (!is_index(*choice) && !hidden(choice->fighter)) continue;
      read[at] = no_choice;
      return true;
    }
    return false;
  }

  bool mend_suggestion(const DraftField& field, Picks& picks) const {
    if (picks.contains(field.key)) return false;
    const auto is_hidden = [&](const std::string& id) {
      const auto choice = std::ranges::find(field.choices, id, &Choice::id);
      return choice != field.choices.end() && hidden(choice->fighter);
    };
    Pick value = field.value;
    if (std::ranges::none_of(ids_in(value), is_hidden)) return false;
    if (auto* many = std::get_if<std::vector<std::string>>(&value)) {
      std::erase_if(*many, is_hidden);
    } else {
      const auto other = std::ranges::min_element(field.choices, {}, [&](const Choice& choice) {
        return std::pair(hidden(choice.fighter), !choice.closed.empty());
      });
      value = hidden(other->fighter) ? std::string(no_choice) : other->id;
    }
    picks[field.key] = std::move(value);
    return true;
  }

  void show_choices(DraftField& field, bool odds_known) const {
    if (field.choices.empty()) return;
    std::erase_if(field.choices, [&](const Choice& choice) { return hidden(choice.fighter); });
    for (std::string& id : ids_in(field.value)) {
      auto choice = std::ranges::find(field.choices, id, &Choice::id);
      if (choice == field.choices.end()) choice = field.choices.begin();
      id = choice == field.choices.end() ? std::string() : id_of(*choice);
    }
    for (Choice& choice : field.choices) {
      if (!open(choice.fighter)) choice.detail.clear();
      if (choice.fighter < 0 ? !odds_known : !open(choice.fighter)) choice.chance.reset();
      choice.id = id_of(choice);
      choice.fighter = nobody;
    }
  }

  std::string id_of(const Choice& choice) const {
    return is_index(choice) ? campaign_.figure(choice.fighter).id : choice.id;
  }

  Campaign& campaign_;
  const Seat& seat_;
};

}  // namespace

bool Drafted::overridable() const { return std::ranges::all_of(view.refusals, &Refusal::overridable); }

Picks Drafted::seen_picks() const {
  Picks all;
  for (const DraftField& field : view.fields) all[field.key] = field.value;
  return all;
}

Drafted draft_for(Campaign& campaign, const Seat& seat, const std::optional<std::string>& fighter,
                  const Picks& picks, Draft::Odds odds) {
  const int actor = fighter ? find_fighter(campaign, seat, *fighter) : game_master;
  if (!seat.gm() && player_of(campaign, actor).id != seat.id) {
    throw Refused(Code::forbidden, "You can act only for your own characters.");
  }
  const Interpreter interpreter(campaign, seat);
  const std::unique_ptr<Scene> seen = interpreter.scene_as_seen();
  const Scene& scene = seen ? *seen : campaign.scene();
  Picks read = interpreter.to_game(picks);
  Draft draft = scene.draft(actor, read, odds);
  while (interpreter.mend(draft, picks, read)) draft = scene.draft(actor, read, odds);
  return {actor, interpreter.to_seat(draft), draft.values()};
}

}  // namespace fray::table
