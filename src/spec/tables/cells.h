// The cells of tables as formulas. Parsing reports its errors and notes the names that it reads.
#pragma once

#include "spec/builder.h"

// A column's subject; NULL if it has none, and also after an error.
const Formula *parse_subject(Builder *builder, const Column *column);
// A formula, or under a subject a partial one. NULL after an error.
const Formula *parse_cell(Builder *builder, const Layout *layout, const Cell *cell,
                          const Formula *subject);
bool cell_is_else(const Cell *cell);
// The cells of a row with either role, as they would be quoted: "alt < 400 and hold".
const char *row_text(Builder *builder, const Layout *layout, size_t row, ColumnRole role);
