// The state of building a specification, and its stages in the order in which they run.
#pragma once

#include "spec/headers/layout.h"

typedef enum { NOT_BEGUN, BEGUN, DONE } Stage;

typedef struct {
  Arena *arena;
  Spec *spec;
  Diagnostics *diagnostics;
  const SpecOptions *options;
  GHashTable *value_sets;   // for value_set_of
  GHashTable *mode_classes; // a mode's name to the SymbolList of those that have it
  GHashTable *progress;     // a constant, type or definition to what is known of it
  GHashTable *reported;     // each cell's errors, since a formula may be read more than once
  GHashTable *reviewed;     // the formulas and cells that have had a warning
  GHashTable *suggestions;  // for each unknown name so far
  LIST(struct {
    const Cell *cell;
    const Layout *layout;
  }) sample_times;
  Stage sample_time_state;
  bool has_broken_table;   // so a variable with no table may just have lost it
  bool lacks_dictionaries; // so one error stands for all the names that are not declared
  unsigned depth;          // of formulas, definitions and constants being read within each other
  size_t expansion;        // nodes made from definitions, in all
} Builder;

// include.c: gives the specification a layout for each grid, but only dictionaries have a kind.
// Returns the headings of each.
Heading **gather_grids(Builder *builder);
// declare.c
void declare_symbols(Builder *builder);
// settings.c
void read_settings(Builder *builder);
// resolve.c: types, constants, Initial values and definitions.
void resolve_symbols(Builder *builder);
// functions.c, rows.c, statements.c
void build_functions(Builder *builder);
void build_rows(Builder *builder);
void build_statements(Builder *builder);
// dependencies.c, order.c
void find_dependencies(Builder *builder);
void order_functions(Builder *builder);
// review.c: what can be judged only when all is read.
void review_spec(Builder *builder);

// resolve.c, settings.c: each computes its result when first asked. False if it has none, after an
// error.
bool resolve_constant(Builder *builder, Symbol *constant, Span asked_at);
bool resolve_sample_time(Builder *builder);
// TYPE_UNKNOWN unless the text is `bool`, `int` or `real`.
TypeKind basic_type(Span text);
