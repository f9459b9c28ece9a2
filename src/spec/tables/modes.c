#include "spec/tables/modes.h"

#include "spec/names/uses.h"
#include "spec/report.h"
#include "spec/syntax/parser.h"

static const Symbol *named_class(Builder *builder, Span heading) {
  const char *name = span_text(builder->arena, heading);
  const Symbol *symbol = spec_find(builder->spec, name);
  note_use(builder, name, heading, false);
  if (!symbol)
    report_unknown(builder, "mode class", name, heading);
  else if (!symbol_is_variable(symbol) || (symbol->type.kind && !symbol->type.values))
    report(builder, "wrong-type", heading,
           "a column before the guards lists modes, but '%s' is not a mode class; for a condition "
           "on it, head the column 'Condition: %s'",
           name, name);
  else if (symbol->type.values)
    return symbol;
  return NULL;
}

static void add_modes(Builder *builder, const Cell *cell, GHashTable *modes) {
  Span text = span_of_cell(cell);
  FOR_EACH_TOKEN (token, text) {
    gpointer mode;
    if (g_hash_table_lookup_extended(builder->mode_classes, span_text(builder->arena, token.span),
                                     &mode, NULL))
      g_hash_table_add(modes, mode);
  }
}

static NameList modes_named(Builder *builder, const Layout *layout) {
  g_autoptr(GHashTable) modes = g_hash_table_new(NULL, NULL);
  NameList list = {0};
  for (size_t column = 0; column < layout->grid->column_count; column++) {
    const Column *of = &layout->columns[column];
    if (of->role == COLUMN_MODE || (of->role == COLUMN_RESULT && !of->subject.length))
      for (size_t row = 1; row < layout->grid->row_count; row++)
        add_modes(builder, grid_cell(layout->grid, row, column), modes);
  }
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, modes);
  for (gpointer mode; g_hash_table_iter_next(&iterator, &mode, NULL);)
    LIST_PUSH(builder->arena, list, mode);
  return list;
}

// Twice the number of the modes that the class has, and one more if it has no others.
static size_t fitness(const Symbol *mode_class, NameList modes) {
  size_t shared = 0, position;
  FOR_EACH (mode, modes)
    shared += value_set_find(mode_class->type.values, *mode, &position);
  return 2 * shared + (shared == mode_class->type.values->values.count);
}

// The classes that have the rarest of the modes, and so the only ones that could have them all.
static SymbolList candidates_for(const Builder *builder, NameList modes) {
  const SymbolList *fewest = NULL;
  FOR_EACH (mode, modes) {
    const SymbolList *classes = g_hash_table_lookup(builder->mode_classes, *mode);
    if (!fewest || classes->count < fewest->count)
      fewest = classes;
  }
  return fewest ? *fewest : (SymbolList){0};
}

static const Symbol *inferred_class(Builder *builder, const Layout *layout, const Cell *heading) {
  enum { MOST_COMPARED = 64 }; // so many classes with these modes are ambiguous in any case
  NameList modes = modes_named(builder, layout);
  SymbolList candidates = candidates_for(builder, modes);
  const Symbol *best = NULL, *rival = NULL;
  size_t best_fitness = 0;
  FOR_EACH (candidate, candidates) {
    size_t own = fitness(*candidate, modes);
    if (own < best_fitness)
      continue;
    rival = own == best_fitness ? best : NULL;
    best = *candidate;
    best_fitness = own;
    if (rival && own >= 2 * modes.count && candidate - candidates.items > MOST_COMPARED)
      break;
  }
  Span at = span_of_cell(heading);
  if (rival)
    report(builder, "ambiguous-modes", at,
           "both '%s' and '%s' have these modes; say which is meant, as in '%s: %s'", rival->name,
           best->name, heading->text, rival->name);
  else if (best && best_fitness < 2 * modes.count)
    report(builder, "ambiguous-modes", at, "no one mode class has all the modes in this table");
  else if (!best && !builder->lacks_dictionaries)
    report(builder, "unknown-name", at,
           "no mode class has the modes in this table; declare one in a table headed 'Mode class'");
  return rival || best_fitness < 2 * modes.count ? NULL : best;
}

const Symbol *find_mode_class(Builder *builder, const Layout *layout, size_t column) {
  Span name = layout->columns[column].subject;
  return name.length ? named_class(builder, name)
                     : inferred_class(builder, layout, grid_cell(layout->grid, 0, column));
}

// modes = "-" | NAME {("," | "or") NAME}
IndexList read_modes(Builder *builder, const Symbol *mode_class, const Cell *cell) {
  IndexList modes = {0};
  if (cell_is_blank(cell))
    diagnose_error(builder->diagnostics, "blank-cell", cell->place,
                   "this row lists no modes; name them, or write '-' for all of them");
  if (cell_says_nothing(cell))
    return modes;
  Parser parser =
      parser_start(builder->arena, span_of_cell(cell), DIALECT_PLAIN, builder->diagnostics);
  do {
    Span at = parser.token.span;
    parser_expect(&parser, TOKEN_NAME, "the name of a mode");
    if (parser.failed)
      break;
    const char *name = span_text(builder->arena, at);
    note_use(builder, name, at, false);
    size_t position;
    if (mode_class && value_set_find(mode_class->type.values, name, &position))
      LIST_PUSH(builder->arena, modes, (uint32_t)position);
    else if (mode_class)
      report(builder, "unknown-name", at, "'%s' is not a mode of '%s', which has %s%s", name,
             mode_class->name, values_in_brief(builder->arena, mode_class->type.values),
             is_one_of(name, (const char *[]){"all", "any", NULL})
                 ? "; write '-' for all of them"
                 : suggest_value(builder, mode_class->type.values, name));
  } while (parser_accept(&parser, TOKEN_COMMA) || parser_accept(&parser, TOKEN_OR));
  if (parser.token.kind != TOKEN_END)
    parser_refuse(&parser, "',' between the modes");
  return modes;
}
