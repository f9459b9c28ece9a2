#include "analysis/check/gap_rows.h"

#include "analysis/explain/phrase.h"
#include "spec/spec.h"

typedef struct {
  Arena *arena;
  const Spec *spec;
  const char *variable;
  const Layout *layout;
  const char *id_stem;
  unsigned next_id;
} Draft;

static const Layout *layout_holding(const Spec *spec, const Cell *cell) {
  FOR_EACH (layout, spec->grids) {
    const Grid *grid = layout->grid;
    uintptr_t offset = (uintptr_t)cell - (uintptr_t)grid->cells;
    if (offset < grid->row_count * grid->column_count * sizeof(Cell))
      return layout;
  }
  return NULL;
}

// The table with one case a row that new rows belong in, or NULL.
static const Layout *home_of(const Spec *spec, const Check *check, const char *variable) {
  if (spec->document->format == FORMAT_RT)
    return NULL;
  if (check->table) {
    const Layout *layout = layout_holding(spec, check->table->cell);
    return layout && layout->kind == GRID_CONDITIONS ? layout : NULL;
  }
  const Row *first = NULL;
  FOR_EACH (row, spec->rows)
    FOR_EACH (output, row->outputs)
      first = !first && g_str_equal((*output)->name, variable) ? row : first;
  // A new sibling would take steps away from an `else` row.
  FOR_EACH (row, spec->rows)
    if (!first || (row->grid == first->grid && row->otherwise && row->parent == NO_ROW))
      return NULL;
  return first ? &spec->grids.items[first->grid] : NULL;
}

static const char *subject_of(const Draft *draft, size_t column) {
  Span subject = draft->layout->columns[column].subject;
  return subject.length
             ? arena_strndup(draft->arena, subject.cell->text + subject.offset, subject.length)
             : NULL;
}

// Takes the first phrase about `subject` from the list. NULL if there is none.
static const char *take_cell(PhraseList *phrases, const char *subject, bool list_of_values) {
  FOR_EACH (phrase, *phrases)
    for (size_t side = 0; side < 2; side++) {
      PartialCell partial = phrase->partials[side];
      if (g_strcmp0(partial.subject, subject) != 0 || !subject ||
          (list_of_values && phrase->partials[1].subject))
        continue;
      size_t later = --phrases->count - (size_t)(phrase - phrases->items);
      memmove(phrase, phrase + 1, later * sizeof(Phrase));
      return partial.cell;
    }
  return NULL;
}

static bool id_is_taken(const Spec *spec, const char *id) {
  FOR_EACH (row, spec->rows)
    if (g_str_equal(row->id, id))
      return true;
  FOR_EACH (function, spec->functions)
    FOR_EACH (rule, (*function)->rules)
      if (g_str_equal(rule->id, id))
        return true;
  return false;
}

static const char *fresh_id(Draft *draft) {
  const char *id = NULL;
  while (!id || id_is_taken(draft->spec, id))
    id = arena_printf(draft->arena, "%s%u", draft->id_stem, ++draft->next_id);
  return id;
}

static const char *postcondition(const Draft *draft) {
  return arena_printf(draft->arena, "%s = ?", draft->variable);
}

// NULL for a guard column with no subject, which takes whatever the others leave.
static const char *draft_cell(Draft *draft, size_t column, PhraseList *phrases) {
  const char *subject = subject_of(draft, column), *cell = NULL;
  switch (draft->layout->columns[column].role) {
  case COLUMN_ID:
    return fresh_id(draft);
  case COLUMN_PRIORITY:
    return "1";
  case COLUMN_MODE:
    cell = take_cell(phrases, subject, true);
    return cell ? cell : spec_find(draft->spec, subject)->type_cell->text;
  case COLUMN_GUARD:
    cell = take_cell(phrases, subject, false);
    return cell || !subject ? cell : "-";
  case COLUMN_RESULT:
    return "?";
  case COLUMN_POSTCONDITION:
    return !subject ? postcondition(draft) : g_str_equal(subject, draft->variable) ? "?" : "";
  default:
    return "";
  }
}

// Empty if the table's columns cannot say it.
static NameList draft_row(Draft *draft, PhraseList phrases) {
  NameList cells = {0};
  for (size_t column = 0; column < draft->layout->grid->column_count; column++)
    LIST_PUSH(draft->arena, cells, draft_cell(draft, column, &phrases));
  FOR_EACH (cell, cells)
    if (!*cell) {
      *cell = phrases_text(draft->arena, phrases);
      phrases.count = 0;
    }
  return phrases.count ? (NameList){0} : cells;
}

static NameList pair_of(Arena *arena, const char *first, const char *second) {
  NameList cells = {0};
  LIST_PUSH(arena, cells, first);
  LIST_PUSH(arena, cells, second);
  return cells;
}

// Not so where it reads a timer that has no formula, such as that of an `else` with a Duration.
static bool can_be_written(Arena *arena, const System *system, Tile tile) {
  Cell cell = {.text = phrases_text(arena, phrases_of(arena, system, tile, STYLE_PREV))};
  return formula_parse(arena, span_of_cell(&cell), DIALECT_PLAIN, &(Diagnostics){.arena = arena});
}

void propose_rows(Arena *arena, const System *system, const Check *check, TileList tiles,
                  Region *region) {
  FOR_EACH (tile, tiles)
    if (!can_be_written(arena, system, *tile))
      return;
  const char *variable = machine_variable(system->machine, check->variable)->name;
  Draft draft = {arena,
                 system->spec,
                 variable,
                 home_of(system->spec, check, variable),
                 check->table ? "gap" : arena_printf(arena, "%s_gap", variable),
                 0};
  FOR_EACH (tile, tiles) {
    PhraseList phrases = phrases_of(arena, system, *tile, STYLE_PREV);
    NameList row = draft.layout ? draft_row(&draft, phrases) : (NameList){0};
    draft.layout = row.count ? draft.layout : NULL;
    LIST_PUSH(arena, region->rows, row);
  }
  if (draft.layout) {
    region->grid = draft.layout->grid;
    for (size_t column = 0; column < region->grid->column_count; column++)
      LIST_PUSH(arena, region->header, grid_cell(region->grid, 0, column)->text);
    return;
  }
  region->header = check->table ? pair_of(arena, "Condition", variable)
                                : pair_of(arena, "Precondition", "Postcondition");
  for (size_t i = 0; i < tiles.count; i++)
    region->rows.items[i] =
        pair_of(arena, phrases_text(arena, phrases_of(arena, system, tiles.items[i], STYLE_PREV)),
                check->table ? "?" : postcondition(&draft));
}
