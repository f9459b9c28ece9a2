// Rows that would fill a gap, laid out like the table that has it.
#pragma once

#include "analysis/check/result.h"
#include "analysis/logic/cover.h"

// One row for each tile, in the region's `grid`, `header` and `rows`.
void propose_rows(Arena *arena, const System *system, const Check *check, TileList tiles,
                  Region *region);
