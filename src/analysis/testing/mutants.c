#include "analysis/testing/mutants.h"

#include "spec/syntax/token.h"

static const struct {
  TokenKind kind;
  const char *instead;
} swaps[] = {
    {TOKEN_LESS, "<="},    {TOKEN_LESS, ">"},         {TOKEN_AT_MOST, "<"},
    {TOKEN_AT_MOST, "="},  {TOKEN_GREATER, ">="},     {TOKEN_GREATER, "<"},
    {TOKEN_AT_LEAST, ">"}, {TOKEN_AT_LEAST, "="},     {TOKEN_EQUAL, "!="},
    {TOKEN_DIFFER, "="},   {TOKEN_AND, "or"},         {TOKEN_OR, "and"},
    {TOKEN_NOT, ""},       {TOKEN_TRUE, "false"},     {TOKEN_FALSE, "true"},
    {TOKEN_PLUS, "-"},     {TOKEN_MINUS, "+"},        {TOKEN_TIMES, "+"},
    {TOKEN_SLASH, "*"},    {TOKEN_RISE, "@F"},        {TOKEN_RISE, "@C"},
    {TOKEN_FALL, "@T"},    {TOKEN_FALL, "@C"},        {TOKEN_CHANGE, "@T"},
    {TOKEN_CHANGE, "@F"},  {TOKEN_OPEN_BRACKET, "("}, {TOKEN_CLOSE_BRACKET, ")"},
};

static const char *const word_swaps[][2] = {
    {"min", "max"}, {"max", "min"}, {"div", "mod"}, {"mod", "div"}};

typedef struct {
  Arena *arena;
  const Spec *spec;
  GHashTable *next_values; // an enumeration's value to the one after it
  size_t grid;
  MutantList mutants;
} Work;

static void replace(Work *work, Span span, const char *instead) {
  const char *before = span.cell->text, *after = before + span_end(span);
  // `a&&b` must not become `aorb`.
  size_t size = strlen(instead);
  bool pads_left =
      span.offset && g_ascii_isalpha(*instead) && !strchr(" (", before[span.offset - 1]);
  bool pads_right = size && g_ascii_isalpha(instead[size - 1]) && !strchr(" (),", *after);
  if (!size && *after == ' ')
    after++;
  char *text = arena_printf(work->arena, "%.*s%s%s%s%s", (int)span.offset, before,
                            pads_left ? " " : "", instead, pads_right ? " " : "", after);
  LIST_PUSH(work->arena, work->mutants, {work->grid, span.cell, g_strstrip(text)});
}

static void mutate_number(Work *work, Span span) {
  Num number;
  if (!num_parse(work->arena, span_start(span), span.length, &number))
    return;
  for (int change = -1; change <= 1; change += 2)
    replace(work, span, num_text(work->arena, num_add(work->arena, number, num_int(change))));
}

static void mutate_name(Work *work, Span span) {
  const char *name = span_text(work->arena, span);
  const Symbol *symbol = spec_find(work->spec, name);
  const char *next = g_hash_table_lookup(work->next_values, name);
  if (next) {
    replace(work, span, next);
  } else if (!symbol) {
    for (size_t i = 0; i < G_N_ELEMENTS(word_swaps); i++)
      if (span_is(span, word_swaps[i][0]))
        replace(work, span, word_swaps[i][1]);
  } else if (symbol->kind == SYMBOL_CONSTANT && symbol->type.kind != TYPE_BOOL) {
    replace(work, span, arena_printf(work->arena, "(%s - 1)", name));
    replace(work, span, arena_printf(work->arena, "(%s + 1)", name));
  } else if (symbol->type.kind == TYPE_BOOL || symbol->kind == SYMBOL_DEFINITION) {
    replace(work, span, arena_printf(work->arena, "(not %s)", name));
  }
}

// From a WHEN to the end of its condition.
static Span when_clause(Span text, Token when) {
  Token token = when;
  for (int depth = 0; token.kind != TOKEN_END; token = token_after(text, token)) {
    depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
    if (depth < 0 || (depth == 0 && token.kind == TOKEN_OR))
      break;
  }
  uint32_t end = token.kind == TOKEN_END ? span_end(text) : token.span.offset;
  return span_part(text.cell, when.span.offset, end - when.span.offset);
}

static void mutate_cell(Work *work, const Cell *cell) {
  Span text = span_of_cell(cell);
  for (Token token = token_first(text); token.kind != TOKEN_END; token = token_after(text, token)) {
    for (size_t i = 0; i < G_N_ELEMENTS(swaps); i++)
      if (token.kind == swaps[i].kind)
        replace(work, token.span, swaps[i].instead);
    if (token.kind == TOKEN_NUMBER)
      mutate_number(work, token.span);
    else if (token.kind == TOKEN_NAME)
      mutate_name(work, token.span);
    else if (token.kind == TOKEN_WHEN)
      replace(work, when_clause(text, token), "");
  }
}

static GHashTable *next_values_of(Arena *arena, const Spec *spec) {
  GHashTable *next = arena_table(arena, g_str_hash, g_str_equal);
  FOR_EACH (variable, spec->variables) {
    const ValueSet *set = (*variable)->type.values;
    for (size_t i = 0; set && set->values.count > 1 && i < set->values.count; i++)
      g_hash_table_insert(next, (gpointer)set->values.items[i],
                          (gpointer)set->values.items[(i + 1) % set->values.count]);
  }
  return next;
}

MutantList mutants_of(Arena *arena, const Spec *spec) {
  Work work = {.arena = arena, .spec = spec, .next_values = next_values_of(arena, spec)};
  for (; work.grid < spec->grids.count; work.grid++) {
    const Layout *layout = &spec->grids.items[work.grid];
    for (size_t row = 1; layout->kind >= GRID_CONDITIONS && row < layout->grid->row_count; row++)
      for (size_t column = 0; column < layout->grid->column_count; column++)
        if (layout->columns[column].role > COLUMN_ID)
          mutate_cell(&work, grid_cell(layout->grid, row, column));
  }
  return work.mutants;
}

Spec *mutant_spec(Arena *arena, const Spec *spec, const Mutant *mutant,
                  const SpecOptions *options) {
  // The included tables become the document's own, so that they can be changed too.
  Document *document = arena_copy(arena, spec->document, sizeof *document);
  document->grids = (__typeof__(document->grids)){0};
  for (size_t i = 0; i < spec->grids.count; i++) {
    Grid grid = *spec->grids.items[i].grid;
    if (i == mutant->grid) {
      ptrdiff_t position = mutant->cell - grid.cells;
      grid.cells = arena_copy(arena, grid.cells, grid.row_count * grid.column_count * sizeof(Cell));
      grid.cells[position].text = mutant->text;
    }
    if (spec->grids.items[i].kind != GRID_INCLUDES)
      LIST_PUSH(arena, document->grids, grid);
  }
  return spec_build(arena, document, options);
}
