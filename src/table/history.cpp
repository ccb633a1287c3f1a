#include "table/history.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "table/command_list.h"
#include "table/edit.h"

namespace fray::table {
namespace {

// Doing more again would hold up every other table.
constexpr std::int64_t most_actions_done_again = 500;

Action action_at(Store& store, std::int64_t number) {
  std::optional<Action> action = store.action(number);
  if (!action) throw Documents::missing("action");
  return std::move(*action);
}

std::int64_t number_of_recent(Store& store, std::string_view id) {
  const std::int64_t number = store.number_of_action(id);
  if (number == 0 || number > store.head()) throw Documents::missing("action");
  if (store.head() - number < most_actions_done_again) return number;
  throw Refused(Code::too_large,
                fmt::format("Only the last {} actions can be amended.", most_actions_done_again));
}

void restore_before(Campaign& campaign, const Action& action) {
  for (const Change& change : action.changes) campaign.documents.put_text(change.key, change.before);
  campaign.read_again();
}

Action next_to_retrace(Store& store, std::int64_t number, const Retrace& command, std::string_view verb) {
  std::optional<Action> action = store.action(number);
  if (!action) throw Refused(Code::conflict, fmt::format("There is nothing to {}.", verb));
  if (command.action) Edit::refuse_if_stale(action->card.id, *command.action);
  return std::move(*action);
}

// The GM's picks take the place of the action's, and the rules may not refuse them.
void repick(Action& action, const Picks& picks, const Seat& gm) {
  if (!action.card.picks) throw Refused(Code::conflict, "That action has no picks to change.");
  Act act{.fighter = action.card.fighter, .picks = picks};
  if (action.card.command == "act") act.secret = decode<Act>(action.input).secret;
  if (!act.secret) action.seat = gm;
  act.overrule = action.seat.gm();
  action.card.command = "act";
  action.input = encode(act);
}

// A line is in the action that finished its step, which may be an answer after the one that began it.
void force(std::deque<Action>& actions, const Forced& forced) {
  for (Action& action : actions) {
    const auto stored = std::ranges::find(action.undone_lines, forced.line,
                                          [](const StoredLine& each) { return each.line.id; });
    if (stored == action.undone_lines.end()) continue;
    if (!stored->key || !stored->line.working || stored->deed < 0 ||
        stored->deed >= std::ssize(action.answers))
      break;
    const Working& working = *stored->line.working;
    const Answer answer{forced.faces.value_or(working.faces), forced.result, forced.critical.value_or(false)};
    const Question question{.dice = working.dice.value_or(Dice()), .target = working.met};
    if (!fits(answer, question)) {
      throw Refused(Code::bad_input, "Give a face for each die, or a result: against a target, 1 or 0.");
    }
    action.answers[stored->deed].push_back({*stored->key, answer});
    action.amended = true;
    return;
  }
  throw Refused(Code::not_found, "That line holds no roll of this action or a later one.");
}

void do_again(Campaign& campaign, Action action) {
  auto answers = std::exchange(action.answers, {});
  action.undone_lines.clear();
  action.card = {.id = action.card.id, .command = action.card.command};
  Edit edit(campaign, std::move(action));
  edit.earlier = std::move(answers);
  perform(edit);
}

// Gives false if it is refused and may be dropped.
bool do_later_again(Campaign& campaign, const Action& action, const Amend& command) {
  const Documents::Mark start = campaign.documents.mark();
  try {
    do_again(campaign, action);
    return true;
  } catch (const std::exception&) {
    const Problem problem = current_problem();
    if (problem.code == Code::storage || problem.code == Code::internal) throw;
    if (!command.drop_refused) {
      throw Refused(Code::conflict, fmt::format("A later action could no longer be done: {} {}",
                                                in_quotes(action.card.summary), problem.reason));
    }
    campaign.documents.roll_back(start);
    campaign.read_again();
    return false;
  }
}

void tell_gm(Edit& edit, std::string text) {
  Line& line = edit.lines.emplace_back(edit.new_line(LineKind::table, std::move(text))).line;
  line.by_gm = true;
  line.action.reset();
}

}  // namespace

void undo(Edit& edit, const Retrace& command) {
  Store& store = edit.campaign.store;
  const std::int64_t number = store.head();
  Action action = next_to_retrace(store, number, command, "undo");
  restore_before(edit.campaign, action);
  action.undone_lines = edit.campaign.take_lines_of(action.card.id);
  store.put_action(number, action);
  store.set_head(number - 1);
}

void redo(Edit& edit, const Retrace& command) {
  Store& store = edit.campaign.store;
  const std::int64_t number = store.head() + 1;
  Action action = next_to_retrace(store, number, command, "redo");
  for (const Change& change : action.changes) edit.documents.put_text(change.key, change.after);
  edit.campaign.read_again();
  edit.lines = std::exchange(action.undone_lines, {});
  store.put_action(number, action);
  store.set_head(number);
}

void amend(Edit& edit, const Amend& command) {
  Campaign& campaign = edit.campaign;
  Store& store = campaign.store;
  const std::int64_t first = number_of_recent(store, command.action);
  std::deque<Action> actions;
  for (std::int64_t number = store.head(); number >= first; --number) {
    Action& action = actions.emplace_front(action_at(store, number));
    restore_before(campaign, action);
    action.undone_lines = campaign.take_lines_of(action.card.id);
  }
  store.set_head(first - 1);
  store.drop_actions_after(first - 1);

  for (const Forced& forced : command.force) force(actions, forced);
  Action amended = std::move(actions.front());
  actions.pop_front();
  amended.amended = true;
  if (command.picks) repick(amended, *command.picks, edit.seat);
  if (command.remove) {
    tell_gm(edit, "Taken back: " + amended.card.summary);
  } else {
    do_again(campaign, std::move(amended));
  }
  for (const Action& later : actions) {
    if (!do_later_again(campaign, later, command)) tell_gm(edit, "Dropped: " + later.card.summary);
  }
}

std::vector<ActionCard> history_of(Campaign& campaign, std::string_view before) {
  Store& store = campaign.store;
  std::int64_t number = store.head();
  if (!before.empty()) number = std::min(number, store.number_of_action(before) - 1);
  std::vector<ActionCard> cards;
  for (; number > 0 && std::ssize(cards) < most::actions_in_a_page; --number) {
    cards.push_back(action_at(store, number).card);
  }
  return cards;
}

void look_before(Campaign& campaign, const std::string& action, const std::function<void()>& look) {
  const std::int64_t first = number_of_recent(campaign.store, action);
  const Campaign::Transaction never_committed(campaign);
  for (std::int64_t number = campaign.store.head(); number >= first; --number) {
    restore_before(campaign, action_at(campaign.store, number));
  }
  look();
}

}  // namespace fray::table
