#include "analysis/graph/parts.h"

#include "base/reach.h"

static bool is_function_table(const Layout *layout) {
  return layout->kind >= GRID_CONDITIONS && layout->kind <= GRID_EVENT_MATRIX;
}

static uint32_t part_at(const Parts *parts, size_t grid, size_t row, size_t column) {
  const Layout *layout = &parts->spec->grids.items[grid];
  if (is_function_table(layout))
    row = layout->columns[column].role == COLUMN_RESULT ? layout->grid->row_count + column : 0;
  return parts->first_part[grid] + (uint32_t)row;
}

uint32_t part_of(const Parts *parts, const Cell *cell) {
  const uint32_t *part = g_hash_table_lookup(parts->of_cell, cell);
  return part ? *part : 0;
}

uint32_t part_declaring(const Parts *parts, const Symbol *symbol) {
  return part_of(parts, symbol->declared.cell);
}

static void need(Parts *parts, uint32_t part, uint32_t needed) {
  LIST_PUSH(parts->arena, parts->needs[part], needed);
}

void parts_keep(Parts *parts, uint32_t part) {
  mark_reachable(parts->needs, part, parts->kept);
}

// Part 0 stands for the command line, which is always kept.
static void number_parts(Parts *parts) {
  const Spec *spec = parts->spec;
  size_t count = 1;
  for (size_t i = 0; i < spec->grids.count; i++) {
    const Grid *grid = spec->grids.items[i].grid;
    parts->first_part[i] = (uint32_t)count;
    count += grid->row_count + grid->column_count;
  }
  parts->first_part[spec->grids.count] = (uint32_t)count;
  count += spec->rows.count + spec->grids.count;
  parts->needs = ARENA_ARRAY(parts->arena, IndexList, count);
  parts->kept = ARENA_ARRAY(parts->arena, bool, count);
}

static void divide_grid(Parts *parts, size_t index) {
  const Layout *layout = &parts->spec->grids.items[index];
  const Grid *grid = layout->grid;
  uint32_t *part = ARENA_ARRAY(parts->arena, uint32_t, grid->row_count * grid->column_count);
  for (size_t row = 0; row < grid->row_count; row++)
    for (size_t column = 0; column < grid->column_count; column++, part++) {
      *part = part_at(parts, index, row, column);
      g_hash_table_insert(parts->of_cell, grid_cell(grid, row, column), part);
      if (!parts->needs[*part].count)
        need(parts, *part, parts->first_part[index]);
      if (layout->kind == GRID_SETTINGS)
        need(parts, 0, *part);
    }
}

static void link_names(Parts *parts) {
  const Spec *spec = parts->spec;
  // An enumeration's value comes with the type of whatever it is compared with or given to.
  FOR_EACH (use, spec->uses)
    if (use->symbol && !use->declares && use->symbol->kind != SYMBOL_VALUE)
      need(parts, part_of(parts, use->span.cell), part_declaring(parts, use->symbol));
  FOR_EACH (function, spec->functions) {
    uint32_t variable = part_declaring(parts, (*function)->variable);
    need(parts, variable, part_of(parts, (*function)->cell));
    FOR_EACH (rule, (*function)->rules) {
      need(parts, variable, part_of(parts, rule->value_cell));
      if (rule->mode_class)
        need(parts, variable, part_declaring(parts, rule->mode_class));
    }
  }
}

// Whatever limits a variable comes with it, and so does each variable through which it is limited.
// Returns, for each variable, whether it is limited.
static const bool *link_limited(Parts *parts, const bool *named, bool by_rows) {
  const Spec *spec = parts->spec;
  IndexList *reads = ARENA_ARRAY(parts->arena, IndexList, spec->variables.count + 1);
  FOR_EACH (edge, spec->dependencies)
    if (!by_rows || (!edge->old && edge->read->follows_rows))
      LIST_PUSH(parts->arena, reads[edge->reader->index], (uint32_t)edge->read->index);
  bool *limited = ARENA_ARRAY(parts->arena, bool, spec->variables.count + 1);
  for (uint32_t variable = 0; variable < spec->variables.count; variable++)
    if (named[variable])
      mark_reachable(reads, variable, limited);
  FOR_EACH (reader, spec->variables)
    if (limited[(*reader)->index])
      FOR_EACH (read, reads[(*reader)->index])
        need(parts, part_declaring(parts, spec->variables.items[*read]),
             part_declaring(parts, *reader));
  return limited;
}

// A walk over assumptions or requirements rows.
typedef struct {
  Parts *parts;
  uint32_t limit; // the part whose formula is being walked
  bool *named;    // for each variable: one of the formulas limits it directly
  bool found;     // this formula does so to some variable
} Limiting;

static Limiting limiting_start(Parts *parts) {
  return (Limiting){parts,
                    .named = ARENA_ARRAY(parts->arena, bool, parts->spec->variables.count + 1)};
}

static bool note_assumed(void *context, const Expression *expression, bool old G_GNUC_UNUSED) {
  Limiting *walk = context;
  if (expression->kind == EXPRESSION_VARIABLE) {
    walk->found = walk->named[expression->symbol->index] = true;
    need(walk->parts, part_declaring(walk->parts, expression->symbol), walk->limit);
  }
  return true;
}

static bool note_required(void *context, const Expression *expression, bool old) {
  if (!old && expression->kind == EXPRESSION_VARIABLE && expression->symbol->follows_rows)
    note_assumed(context, expression, old);
  return !old;
}

static void link_rows(Parts *parts) {
  const Spec *spec = parts->spec;
  uint32_t families = parts->first_part[spec->grids.count];
  Limiting walk = limiting_start(parts);
  FOR_EACH (row, spec->rows) {
    uint32_t part = walk.limit = part_of(parts, row->cell);
    uint32_t children = families + (uint32_t)(row - spec->rows.items);
    uint32_t siblings =
        families + (uint32_t)(row->parent == NO_ROW ? spec->rows.count + row->grid : row->parent);
    need(parts, siblings, part);
    need(parts, siblings, children);
    if (row->otherwise)
      need(parts, part, siblings);
    if (row->parent != NO_ROW)
      need(parts, part, part_of(parts, spec->rows.items[row->parent].cell));
    // A precondition limits the outputs that it reads through its children's postconditions too.
    walk.found = false;
    expression_walk(row->precondition, note_required, &walk);
    if (walk.found)
      need(parts, part, children);
    expression_walk(row->postcondition, note_required, &walk);
  }
  link_limited(parts, walk.named, true);
}

static void link_assumptions(Parts *parts) {
  Limiting walk = limiting_start(parts);
  FOR_EACH (assumption, parts->spec->assumptions) {
    walk.limit = part_of(parts, assumption->cell);
    expression_walk(assumption->formula, note_assumed, &walk);
    if (assumption->formula->traits & TRAIT_TIMED)
      need(parts, 0, walk.limit);
  }
  parts->assumed = link_limited(parts, walk.named, false);
}

// An output needs a requirements table, if only an empty one.
static void link_requirements_header(Parts *parts) {
  const Spec *spec = parts->spec;
  for (size_t grid = 0; grid < spec->grids.count; grid++)
    if (spec->grids.items[grid].kind == GRID_REQUIREMENTS) {
      FOR_EACH (variable, spec->variables)
        if (symbol_is_output(*variable))
          need(parts, part_declaring(parts, *variable), parts->first_part[grid]);
      return;
    }
}

KeptCells kept_cells(Arena *arena, const Parts *parts, size_t index) {
  const Layout *layout = &parts->spec->grids.items[index];
  bool *rows = ARENA_ARRAY(arena, bool, layout->grid->row_count + 1);
  bool *columns = ARENA_ARRAY(arena, bool, layout->grid->column_count + 1);
  for (size_t row = 0; row < layout->grid->row_count; row++)
    rows[row] = parts->kept[parts->first_part[index] + (is_function_table(layout) ? 0 : row)];
  for (size_t column = 0; column < layout->grid->column_count; column++)
    columns[column] = parts->kept[part_at(parts, index, 0, column)];
  return (KeptCells){rows, columns};
}

Parts *parts_of(Arena *arena, const Spec *spec) {
  Parts *parts = ARENA_NEW(arena, Parts);
  *parts = (Parts){arena, spec, ARENA_ARRAY(arena, uint32_t, spec->grids.count + 1),
                   .of_cell = arena_table(arena, NULL, NULL)};
  number_parts(parts);
  for (size_t grid = 0; grid < spec->grids.count; grid++)
    if (spec->grids.items[grid].kind != GRID_OTHER)
      divide_grid(parts, grid);
  link_names(parts);
  link_rows(parts);
  link_assumptions(parts);
  link_requirements_header(parts);
  parts_keep(parts, 0);
  return parts;
}
