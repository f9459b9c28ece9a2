#include "spec/report.h"

#include "base/spelling.h"
#include "spec/typing/typing.h"

// Each suggestion looks at every candidate, so only the first errors get one.
enum { MOST_SUGGESTIONS = 100 };

void report(Builder *builder, const char *code, Span at, const char *format, ...) {
  // Finding a place takes time in proportion to its cell, and nobody reads so many errors in one.
  enum { MOST_A_CELL = 20 };
  struct Reported {
    uint32_t offset;
    const char *code;
  };
  LIST(struct Reported) *earlier = g_hash_table_lookup(builder->reported, at.cell);
  if (!earlier) {
    earlier = arena_alloc(builder->arena, sizeof *earlier);
    g_hash_table_insert(builder->reported, (gpointer)at.cell, earlier);
  }
  FOR_EACH (error, *earlier)
    if (earlier->count == MOST_A_CELL || (error->offset == at.offset && !strcmp(error->code, code)))
      return;
  LIST_PUSH(builder->arena, *earlier, {at.offset, code});
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  diagnose_error(builder->diagnostics, code, span_place(at), "%s", message);
}

// For words that mean something in other notations; otherwise NULL.
static const char *advice_on_foreign(const char *name) {
  static const struct {
    const char *words[9], *advice;
  } habits[] = {
      {{"otherwise", "default"}, "; the guard for all other cases is 'else'"},
      {{"any", "all"}, "; a cell that allows anything holds '-'"},
      {{"yes", "no"}, "; the Boolean values are true and false"},
      {{"double", "float", "single", "number"}, "; a number is a 'real', an 'int' or a range"},
      {{"int8", "uint8", "int16", "uint16", "int32", "uint32", "byte", "unsigned"},
       "; write the range of its values, such as 0..255"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(habits); i++)
    if (is_one_of(name, habits[i].words))
      return habits[i].advice;
  return NULL;
}

static const char *suggest(Builder *builder, const char *name) {
  static const char *const words[] = {"prev", "duration", "after", "count", "isStartup", "Inmode",
                                      "true", "false",    "never", "bool",  "real"};
  Speller speller = speller_start(name);
  FOR_EACH (symbol, builder->spec->symbols)
    speller_offer(&speller, (*symbol)->name);
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
    speller_offer(&speller, words[i]);
  bool differs_in_case = speller.nearest && !speller.distance;
  const char *advice = differs_in_case ? NULL : advice_on_foreign(name);
  return advice ? advice : speller_advice(builder->arena, &speller);
}

const char *suggest_value(Builder *builder, const ValueSet *set, const char *name) {
  Speller speller = speller_start(name);
  if (builder->diagnostics->error_count < MOST_SUGGESTIONS)
    FOR_EACH (value, set->values)
      speller_offer(&speller, *value);
  return speller_advice(builder->arena, &speller);
}

void report_unknown(Builder *builder, const char *what, const char *name, Span at) {
  if (builder->lacks_dictionaries && strcmp(what, "function") != 0 && !is_builtin_name(name))
    return;
  const char *suggestion = g_hash_table_lookup(builder->suggestions, name);
  if (!suggestion && g_hash_table_size(builder->suggestions) < MOST_SUGGESTIONS) {
    suggestion = suggest(builder, name);
    g_hash_table_insert(builder->suggestions, (gpointer)name, (gpointer)suggestion);
  }
  report(builder, "unknown-name", at, "the %s '%s' is not declared%s", what, name,
         suggestion ? suggestion : "");
}

void check_id(Builder *builder, GHashTable *seen, const char *id, const Cell *cell) {
  const Cell *first = g_hash_table_lookup(seen, id);
  if (first)
    report(builder, "duplicate-id", span_of_cell(cell), "the ID '%s' is already used at %s", id,
           place_text(builder->arena, first->place));
  else
    g_hash_table_insert(seen, (gpointer)id, (gpointer)cell);
}

bool check_named(Builder *builder, const Layout *layout, size_t row) {
  const Cell *name = grid_cell(layout->grid, row, 0);
  if (cell_is_blank(name) && !row_is_blank(layout, row))
    diagnose_error(builder->diagnostics, "blank-cell", name->place,
                   "this row has nothing under '%s'", grid_cell(layout->grid, 0, 0)->text);
  return !cell_is_blank(name);
}
