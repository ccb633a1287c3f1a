#pragma once

// The order of turns, and what a turn allows (U4, U5).

#include "games/urban_animal/fight.h"

namespace fray::urban_animal {

// Logs whose turn it is, the first time that it is called in a turn.
void announce_turn(Fight& fight, Context& context);
// Ends a step: sees whether the fight is decided, and passes the turn on if its actor is done.
Beat carry_on(Fight& fight, Context& context);

// These do nothing for a fighter whose turn it is not.
void use_action(Fight& fight, int fighter);
void use_whole_turn(Fight& fight, int fighter);

// Whether anything but its conditions lets it act. A paralyzed chimera may still have its plant spells.
bool can_take_turn(const Fight& fight, int fighter);
bool casts_while_stopped(const Fight& fight, int fighter);
// Gives the turn to the next summons under command, or back to its maker. False if that is done too.
bool pass_command(Fight& fight);

void admit_latecomers(Fight& fight, Context& context);
// Gives a fighter another place, counted from 0. Nobody gains or loses a turn in this round.
void reorder(Fight& fight, int fighter, int rank);
// Sorts the order for a round that follows a reordering.
void settle_order(Fight& fight);
void end_fight(Fight& fight, int winner);

}  // namespace fray::urban_animal
