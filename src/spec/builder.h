// The state of building a specification, and its stages in the order in which they run.
#pragma once

#include "spec/headers/layout.h"

typedef enum { NOT_BEGUN, BEGUN, DONE } Stage;

typedef struct {
  Arena *arena;
  Spec *spec;
  Diagnostics *diagnostics;
  const SpecOptions *options;
  GHashTable *value_sets;   // by their values, joined with commas
  GHashTable *mode_classes; // a mode's name to the SymbolList of those that have it
  GHashTable *progress;     // a constant, type or definition to what is known of it
  GHashTable *reported;     // each cell's errors, since a formula may be read more than once
  GHashTable *reviewed;     // the formulas that have had a warning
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

// declare.c
// The set with these values, which is made if there is none.
const ValueSet *value_set_of(Builder *builder, NameList values);
bool row_is_blank(const Layout *layout, size_t row);
// Whether a dictionary's row has a name. Only a blank row may lack one.
bool check_named(Builder *builder, const Layout *layout, size_t row);
// The notes of a dictionary's row.
NoteList notes_of_row(Builder *builder, const Layout *layout, size_t row);

// resolve.c, settings.c: each computes its result when first asked. False if it has none, after an
// error.
bool resolve_constant(Builder *builder, Symbol *constant, Span asked_at);
bool resolve_sample_time(Builder *builder);
// TYPE_UNKNOWN unless the text is `bool`, `int` or `real`.
TypeKind basic_type(Span text);

// names.c
void note_use(Builder *builder, const char *name, Span span, bool declares);
// Notes every name in a formula but the parameters and the words of the language.
void note_uses(Builder *builder, const Formula *formula, NameList parameters);
// Reports an error, unless the same was reported at the same place.
void report(Builder *builder, const char *code, Span at, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// `what` is "name", "type" and so on. It suggests a name that is declared.
void report_unknown(Builder *builder, const char *what, const char *name, Span at);
// "; did you mean 'On'?", or nothing.
const char *suggest_value(Builder *builder, const ValueSet *set, const char *name);
// "Off, On", cut short if it is long.
const char *values_in_brief(Arena *arena, const ValueSet *set);
// Reports a second use of an ID, and otherwise adds it to `seen`.
void check_id(Builder *builder, GHashTable *seen, const char *id, const Cell *cell);

// cells.c: each reports its errors and notes the names that it reads.
// A column's subject; NULL if it has none, and also after an error.
const Formula *parse_subject(Builder *builder, const Column *column);
// A formula, or under a subject a partial one. NULL after an error.
const Formula *parse_cell(Builder *builder, const Layout *layout, const Cell *cell,
                          const Formula *subject);
// Notes the declared names in a text that is no formula, or one with an error.
void note_words(Builder *builder, Span text);
// Blank, or a dash.
bool cell_says_nothing(const Cell *cell);
bool cell_is_else(const Cell *cell);
// The cells of a row with either role, as they would be quoted: "alt < 400 and hold".
const char *row_text(Builder *builder, const Layout *layout, size_t row, ColumnRole role);
