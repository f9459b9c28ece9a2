// A specification as a graph of parts, each of which needs others. A part is a table's header, a
// row of a dictionary or a requirements table, or a function table's result column.
#pragma once

#include "analysis/graph/excerpt.h"

typedef struct {
  Arena *arena;
  const Spec *spec;
  uint32_t *first_part; // of each grid (its rows, then its columns), then of the rows' families
  GHashTable *of_cell;
  IndexList *needs;
  bool *kept;
  const bool *assumed; // for each variable: some assumption limits it
} Parts;

// At first only the settings are kept, and what limits the clock. `spec` has no errors.
Parts *parts_of(Arena *arena, const Spec *spec);
uint32_t part_of(const Parts *parts, const Cell *cell);
uint32_t part_declaring(const Parts *parts, const Symbol *symbol);
// With all that it needs.
void parts_keep(Parts *parts, uint32_t part);
// Of the specification's grid at `index`.
KeptCells kept_cells(Arena *arena, const Parts *parts, size_t index);
