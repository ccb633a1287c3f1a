#include "games/domain/fight.h"

namespace fray::domain {
namespace {

// An Aware effect names whom it is about. With an amount, it was won by a search and sees the Invisible.
const Lasting* awareness(Board board, int fighter, int other) {
  const Lasting* aware = find_lasting(board, fighter, board.rules.known.aware, other);
  return aware && aware->in_force() ? aware : nullptr;
}

bool distracted_from(Board board, int fighter, int other) {
  return board[fighter].flags.any({Flag::distracted, Flag::focused}) && !awareness(board, fighter, other) &&
         !find_lasting(board, fighter, board.rules.known.focused, other);
}

bool eludes(Board board, int fighter, int other) {
  const Flags own = board[fighter].flags;
  const Flags its = board[other].flags;
  const bool hears = !own.has(Flag::deaf) && !its.any({Flag::silent, Flag::stealthing});
  if (own.has(Flag::echo) && hears) return false;
  const bool spirit_seen = its.has(Flag::ghost) && own.any({Flag::second_sight, Flag::ghost});
  if (!its.has(Flag::stealthing) && (!its.has(Flag::invisible) || spirit_seen) &&
      (!own.has(Flag::blind) || hears))
    return false;
  const Lasting* aware = awareness(board, fighter, other);
  return !aware || aware->amount == 0;
}

void notice(Fight& fight, int fighter, int other, bool found) {
  inflict(fight, fighter, fight.rules.known.aware, {.user = other, .amount = found ? 1 : 0});
}

}  // namespace

bool misses_from_view(Board board, int fighter, int other) {
  return board[fighter].side != board[other].side &&
         (distracted_from(board, fighter, other) || eludes(board, fighter, other));
}

bool surprised(Board board, int fighter) {
  if (!board[fighter].flags.any({Flag::distracted, Flag::focused})) return false;
  for (int other = 0; other < board.count(); ++other) {
    if (!board[other].out && board[other].side != board[fighter].side &&
        !distracted_from(board, fighter, other))
      return false;
  }
  return true;
}

std::string_view why_untargetable(Board board, int fighter, int other) {
  if (fighter == other) return {};
  if (board[other].flags.has(Flag::hidden)) return "A cloud hides it.";
  if (unaware(board, fighter, other)) return "You are not Aware of it.";
  const bool sightless = board[fighter].flags.has(Flag::blind) && !board[fighter].flags.has(Flag::echo);
  return sightless && gap(board, fighter, other) > number(board, fighter, Number::reach)
             ? "The Blind aim only within Reach."
             : "";
}

void give_away(Fight& fight, int fighter) {
  if (fight[fighter].flags.has(Flag::stealthing)) cure(fight, fighter, fight.rules.known.stealthing);
  for (int other = 0; other < fight.count(); ++other) {
    const bool foe = fight[other].side != fight[fighter].side && !fight[other].out;
    if (foe && distracted_from(fight, other, fighter) &&
        !find_lasting(fight, other, fight.rules.known.aware, fighter))
      notice(fight, other, fighter, false);
  }
}

void hide(Fight& fight, int fighter) {
  const Known& known = fight.rules.known;
  const Pool pool = pool_of(fight, fighter, {{Skill::dodge}});
  const int passes =
      fight.context.total({fighter, "Stealth"}, pool.dice, passes_of(fight.context, fighter, pool));
  rolled(fight, fighter);
  if (passes < 1) return cure(fight, fighter, known.stealthing);
  end_where(fight, [&](const Lasting& lasting) {
    return lasting.feature == known.aware && lasting.source == fighter;
  });
  inflict(fight, fighter, known.stealthing, {.user = fighter, .amount = passes});
}

void search(Fight& fight, int fighter) {
  Context& context = fight.context;
  const Pool pool = best_pool(fight, fighter, senses);
  const int passes = context.total({fighter, "Search"}, pool.dice, passes_of(context, fighter, pool));
  rolled(fight, fighter);
  for (int other = 0; other < fight.count() && passes >= 1; ++other) {
    if (fight[other].out || !unaware(fight, fighter, other)) continue;
    const Lasting* stealth = find_lasting(fight, other, fight.rules.known.stealthing);
    const bool escapes = stealth ? stealth->amount > passes
                                 : eludes(fight, fighter, other) &&
                                       beats(context, {other, "Stay unseen"},
                                             pool_of(fight, other, {{Skill::dodge}}), fighter, passes);
    if (escapes) continue;
    context.tell({EventKind::note, "{fighter} finds {target}.", fighter, other});
    notice(fight, fighter, other, true);
  }
}

}  // namespace fray::domain
