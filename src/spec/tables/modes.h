// The mode column of a function table.
#pragma once

#include "spec/builder.h"

// The class that the column's heading names, or else the one that has the modes in its cells and
// in those under `New mode`. NULL after an error.
const Symbol *find_mode_class(Builder *builder, const Layout *layout, size_t column);
// The positions of the modes that a cell lists; none for a dash, which means all, or after an
// error.
IndexList read_modes(Builder *builder, const Symbol *mode_class, const Cell *cell);
