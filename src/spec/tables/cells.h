// The cells of tables as formulas. Parsing reports its errors and notes the names that it reads.
#pragma once

#include "spec/builder.h"

// What a column such as `Condition: level` speaks of.
typedef struct {
  const Formula *formula; // NULL after an error
  Type type;
} Subject;

Subject parse_subject(Builder *builder, const Column *column);
// Both give NULL after an error. `layout` is NULL for a cell that is in no table.
const Formula *parse_cell(Builder *builder, const Layout *layout, const Cell *cell);
const Formula *parse_partial_cell(Builder *builder, const Layout *layout, const Cell *cell,
                                  const Subject *subject);
bool cell_is_else(const Cell *cell);
// The cells of a row with either role, as they would be quoted: "alt < 400 and hold".
const char *row_text(Builder *builder, const Layout *layout, size_t row, ColumnRole role);
