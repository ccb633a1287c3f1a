#pragma once

#include "games/domain/fight.h"
#include "games/domain/magic/lore.h"

// The monster maker, vehicles' stat blocks, and groups.
namespace fray::domain {

// The keys `body`, `role`, `vehicle`, `group` and `leader`.
void read_making(const Rules& rules, const Field& document, Build& build);
// Spends every slot and free pick of a build that has a role, keeping it as legal as it was.
Build make_monster(const Rules& rules, Build build);
// The Rank at which it acts, alone or as a group.
int acting_rank(const Build& build);
// At a group's defeat, leaves its leader standing. Gives false if it has none.
bool leader_remains(Fight& fight, int fighter);

}  // namespace fray::domain
