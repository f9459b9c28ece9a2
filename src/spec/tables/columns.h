// The guard or postcondition columns of a table, read a row at a time.
#pragma once

#include "spec/tables/cells.h"
#include "spec/typing/typing.h"

typedef struct {
  Builder *builder;
  const Layout *layout;
  Subject *subjects;  // for each column
  GHashTable **known; // for each column: what cells with no name in them came to, by text
} Columns;

Columns columns_open(Builder *builder, const Layout *layout);
// Whether the row's guard is `else`.
bool columns_say_else(const Columns *columns, size_t row);
// The conjunction of the row's cells in the columns with the role.
const Expression *columns_condition(const Columns *columns, const Site *site, size_t row,
                                    ColumnRole role);
// The first of them that says something, or else the first.
const Cell *columns_first_cell(const Columns *columns, size_t row, ColumnRole role);
// One cell that is a whole guard. In an event table it has to be an event.
const Expression *type_guard(Builder *builder, const Site *site, const Formula *formula);
