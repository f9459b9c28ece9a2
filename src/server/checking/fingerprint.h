// Tells when a proof for one draft holds for another.
//
// A check's fingerprint is a SHA-256 hash of all that its verdict depends on: its condition, the
// definitions of the variables that this reads at any remove, and the frame that every run shares,
// which is the inputs, the outputs, the clock and the constraints. Rows' IDs, notes, layout and the
// order of tables do not enter it.
#pragma once

#include "system/system.h"

// From each check's id to its fingerprint, as text; a few have none. Call it before observers are
// added.
GHashTable *fingerprint_checks(Arena *arena, const System *system);
