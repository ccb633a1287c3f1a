#pragma once

#include "table/edit.h"

namespace fray::table {

// Plays on after any change to the scene: finishes what questions stopped, then takes the steps that need
// nobody, until a person is wanted.
void play_on(Edit& edit);

// Throws Refused if the saved scene could not be read, since changing it would overwrite it.
void require_scene(Edit& edit);

}  // namespace fray::table
