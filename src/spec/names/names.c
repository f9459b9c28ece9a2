// Where names are used, and the messages about names and IDs.
#include "spec/names/spelling.h"
#include "spec/typing/typing.h"

// Each suggestion looks at every candidate, so only the first errors get one.
enum { MOST_SUGGESTIONS = 100 };

void note_use(Builder *builder, const char *name, Span span, bool declares) {
  Symbol *symbol = spec_find(builder->spec, name);
  if (symbol && !declares)
    symbol->used = true;
  LIST_PUSH(builder->arena, builder->spec->uses, {name, symbol, span, declares});
}

static bool names_symbol(const Builder *builder, const Formula *formula, NameList parameters) {
  if (formula->kind == FORMULA_CALL ? is_builtin_function(formula->name)
                                    : name_position(parameters, formula->name) != NO_POSITION)
    return false;
  return spec_find(builder->spec, formula->name) || !is_builtin_name(formula->name);
}

// Names are met in the order of the text, so one that is met again is the middle of a chain; one
// in another cell is a column's subject.
static void note_from(Builder *builder, const Formula *formula, const Cell *cell,
                      NameList parameters, uint32_t *noted) {
  if (formula->cell != cell || formula->offset + formula->length <= *noted)
    return;
  if (formula->name) {
    Span span = {cell, formula->offset, (uint32_t)strlen(formula->name)};
    if (names_symbol(builder, formula, parameters))
      note_use(builder, formula->name, span, false);
  }
  for (size_t i = 0; i < formula->count; i++)
    note_from(builder, formula->operands[i], cell, parameters, noted);
  *noted = MAX(*noted, formula->offset + formula->length);
}

void note_uses(Builder *builder, const Formula *formula, NameList parameters) {
  uint32_t noted = 0;
  if (formula)
    note_from(builder, formula, formula->cell, parameters, &noted);
}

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

static const char *suggest(Builder *builder, const char *name) {
  static const char *const words[] = {"prev", "duration", "after", "count", "isStartup", "Inmode",
                                      "true", "false",    "never", "bool",  "real"};
  if (!g_ascii_strcasecmp(name, "otherwise") || !g_ascii_strcasecmp(name, "default"))
    return "; the guard for all other cases is 'else'";
  Speller speller = speller_start(name);
  FOR_EACH (symbol, builder->spec->symbols)
    speller_offer(&speller, (*symbol)->name);
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
    speller_offer(&speller, words[i]);
  return speller.nearest && strcmp(speller.nearest, name) != 0
             ? arena_printf(builder->arena, "; did you mean '%s'?", speller.nearest)
             : "";
}

const char *suggest_value(Builder *builder, const ValueSet *set, const char *name) {
  Speller speller = speller_start(name);
  for (size_t i = 0; builder->diagnostics->error_count < MOST_SUGGESTIONS && i < set->values.count;
       i++)
    speller_offer(&speller, set->values.items[i]);
  return speller.nearest ? arena_printf(builder->arena, "; did you mean '%s'?", speller.nearest)
                         : "";
}

const char *values_in_brief(Arena *arena, const ValueSet *set) {
  enum { MOST_LISTED = 12 };
  ValueSet first = {.values = {set->values.items, MIN(set->values.count, MOST_LISTED), 0}};
  return arena_printf(arena, "%s%s",
                      type_text(arena, &(Type){.kind = TYPE_ENUMERATION, .values = &first}),
                      set->values.count > MOST_LISTED ? ", ..." : "");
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
