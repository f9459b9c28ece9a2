// A specification is taken as a graph of parts, each of which needs others. A part is a table's
// header, a row of a dictionary or a requirements table, or a function table's result column.
#include "analysis/graph/excerpt.h"

#include "base/reach.h"
#include "spec/claim/claim.h"
#include "system/system.h"
#include "system/term_walk.h"

typedef struct {
  Arena *arena;
  const Spec *spec;
  uint32_t *first_part; // of each grid (its rows, then its columns), then of the rows' families
  GHashTable *parts;    // of cells
  IndexList *needs;
  bool *kept;
  uint32_t reader; // the part whose expression is being walked
  bool *marks;     // for each variable, as that walk uses them
  bool found;
} Cutter;

static bool is_function_table(const Layout *layout) {
  return layout->kind >= GRID_CONDITIONS && layout->kind <= GRID_EVENT_MATRIX;
}

static uint32_t part_at(const Cutter *cutter, size_t grid, size_t row, size_t column) {
  const Layout *layout = &cutter->spec->grids.items[grid];
  if (is_function_table(layout))
    row = layout->columns[column].role == COLUMN_RESULT ? layout->grid->row_count + column : 0;
  return cutter->first_part[grid] + (uint32_t)row;
}

static uint32_t part_of(const Cutter *cutter, const Cell *cell) {
  const uint32_t *part = g_hash_table_lookup(cutter->parts, cell);
  return part ? *part : 0;
}

static uint32_t declaration(const Cutter *cutter, const Symbol *symbol) {
  return part_of(cutter, symbol->declared.cell);
}

static void need(Cutter *cutter, uint32_t part, uint32_t needed) {
  LIST_PUSH(cutter->arena, cutter->needs[part], needed);
}

static void keep(Cutter *cutter, uint32_t part) {
  mark_reachable(cutter->needs, part, cutter->kept);
}

// Part 0 stands for the command line, which is always kept.
static void number_parts(Cutter *cutter) {
  const Spec *spec = cutter->spec;
  size_t count = 1;
  for (size_t i = 0; i < spec->grids.count; i++) {
    const Grid *grid = spec->grids.items[i].grid;
    cutter->first_part[i] = (uint32_t)count;
    count += grid->row_count + grid->column_count;
  }
  cutter->first_part[spec->grids.count] = (uint32_t)count;
  count += spec->rows.count + spec->grids.count;
  cutter->needs = ARENA_ARRAY(cutter->arena, IndexList, count);
  cutter->kept = ARENA_ARRAY(cutter->arena, bool, count);
}

static void divide_grid(Cutter *cutter, size_t index) {
  const Layout *layout = &cutter->spec->grids.items[index];
  const Grid *grid = layout->grid;
  uint32_t *parts = ARENA_ARRAY(cutter->arena, uint32_t, grid->row_count * grid->column_count);
  for (size_t row = 0; row < grid->row_count; row++)
    for (size_t column = 0; column < grid->column_count; column++, parts++) {
      *parts = part_at(cutter, index, row, column);
      g_hash_table_insert(cutter->parts, grid_cell(grid, row, column), parts);
      if (!cutter->needs[*parts].count)
        need(cutter, *parts, cutter->first_part[index]);
      if (layout->kind == GRID_SETTINGS)
        need(cutter, 0, *parts);
    }
}

static void link_names(Cutter *cutter) {
  const Spec *spec = cutter->spec;
  // An enumeration's value comes with the type of whatever it is compared with or given to.
  FOR_EACH (use, spec->uses)
    if (use->symbol && !use->declares && use->symbol->kind != SYMBOL_VALUE)
      need(cutter, part_of(cutter, use->span.cell), declaration(cutter, use->symbol));
  FOR_EACH (function, spec->functions) {
    uint32_t variable = declaration(cutter, (*function)->variable);
    need(cutter, variable, part_of(cutter, (*function)->cell));
    FOR_EACH (rule, (*function)->rules) {
      need(cutter, variable, part_of(cutter, rule->value_cell));
      if (rule->mode_class)
        need(cutter, variable, declaration(cutter, rule->mode_class));
    }
  }
}

// Whatever limits a variable comes with it, and so does each variable through which it is limited.
static void link_limited(Cutter *cutter, bool by_rows) {
  const Spec *spec = cutter->spec;
  IndexList *reads = ARENA_ARRAY(cutter->arena, IndexList, spec->variables.count + 1);
  FOR_EACH (edge, spec->dependencies)
    if (!by_rows || (!edge->old && edge->read->follows_rows))
      LIST_PUSH(cutter->arena, reads[edge->reader->index], (uint32_t)edge->read->index);
  bool *limited = ARENA_ARRAY(cutter->arena, bool, spec->variables.count + 1);
  for (uint32_t variable = 0; variable < spec->variables.count; variable++)
    if (cutter->marks[variable])
      mark_reachable(reads, variable, limited);
  FOR_EACH (reader, spec->variables)
    if (limited[(*reader)->index])
      FOR_EACH (read, reads[(*reader)->index])
        need(cutter, declaration(cutter, spec->variables.items[*read]),
             declaration(cutter, *reader));
  cutter->marks = limited;
}

static bool note_assumed(void *context, const Expression *expression, bool old) {
  (void)old;
  Cutter *cutter = context;
  if (expression->kind == EXPRESSION_VARIABLE) {
    cutter->marks[expression->symbol->index] = true;
    need(cutter, declaration(cutter, expression->symbol), cutter->reader);
  }
  return true;
}

static bool note_required(void *context, const Expression *expression, bool old) {
  Cutter *cutter = context;
  if (!old && expression->kind == EXPRESSION_VARIABLE && expression->symbol->follows_rows) {
    cutter->found = true;
    note_assumed(context, expression, old);
  }
  return !old;
}

static void link_rows(Cutter *cutter) {
  const Spec *spec = cutter->spec;
  uint32_t families = cutter->first_part[spec->grids.count];
  cutter->marks = ARENA_ARRAY(cutter->arena, bool, spec->variables.count + 1);
  FOR_EACH (row, spec->rows) {
    uint32_t part = cutter->reader = part_of(cutter, row->cell);
    uint32_t children = families + (uint32_t)(row - spec->rows.items);
    uint32_t siblings =
        families + (uint32_t)(row->parent == NO_ROW ? spec->rows.count + row->grid : row->parent);
    need(cutter, siblings, part);
    need(cutter, siblings, children);
    if (row->otherwise)
      need(cutter, part, siblings);
    if (row->parent != NO_ROW)
      need(cutter, part, part_of(cutter, spec->rows.items[row->parent].cell));
    // A precondition limits the outputs that it reads through its children's postconditions too.
    cutter->found = false;
    expression_walk(row->precondition, note_required, cutter);
    if (cutter->found)
      need(cutter, part, children);
    expression_walk(row->postcondition, note_required, cutter);
  }
  link_limited(cutter, true);
}

static void link_assumptions(Cutter *cutter) {
  cutter->marks = ARENA_ARRAY(cutter->arena, bool, cutter->spec->variables.count + 1);
  FOR_EACH (assumption, cutter->spec->assumptions) {
    cutter->reader = part_of(cutter, assumption->cell);
    expression_walk(assumption->formula, note_assumed, cutter);
    if (assumption->formula->traits & TRAIT_TIMED)
      need(cutter, 0, cutter->reader);
  }
  link_limited(cutter, false);
}

// Whether an assumption holds on each step on which other inputs than its own change.
static bool allows_rest(Arena *arena, const Machine *machine, const Constraint *assumption) {
  Substitution *at_rest = substitution_new(arena, machine->terms, machine->terms);
  TermList leaves = terms_leaves(arena, machine->terms, &assumption->on_step, 1);
  FOR_EACH (leaf, leaves) {
    const Variable *variable = machine_variable(machine, term_node(machine->terms, *leaf).index);
    if (variable->role != ROLE_INPUT)
      return false;
    substitution_set(at_rest, *leaf, variable->old);
  }
  return assumption->at_start == assumption->on_step ||
         substitute(at_rest, assumption->on_step) == TERM_TRUE;
}

// One input changes at a time, so an assumption that forces one to change holds back all others.
static void keep_forcing_assumptions(Cutter *cutter) {
  const System *system = system_build(cutter->arena, cutter->spec);
  FOR_EACH (assumption, system->assumptions)
    if (!allows_rest(cutter->arena, system->machine,
                     &system->machine->constraints.items[assumption->constraint]))
      keep(cutter, part_of(cutter, assumption->cell));
}

static bool is_free_to_change(const Cutter *cutter, const Symbol *input) {
  const Type *type = &input->type;
  bool fixed = type->values ? type->values->values.count < 2
                            : type->ranged && !num_compare(type->low, type->high);
  return !fixed && !cutter->marks[input->index];
}

// Whether some input that is left out can always change. If none can, all are kept.
static bool drop_inputs(Cutter *cutter) {
  FOR_EACH (variable, cutter->spec->variables)
    if (symbol_is_input(*variable) && !cutter->kept[declaration(cutter, *variable)] &&
        is_free_to_change(cutter, *variable))
      return true;
  FOR_EACH (variable, cutter->spec->variables)
    if (symbol_is_input(*variable))
      keep(cutter, declaration(cutter, *variable));
  return false;
}

static bool find_dropped(void *context, const Expression *expression, bool old) {
  (void)old;
  Cutter *cutter = context;
  if (expression->kind == EXPRESSION_VARIABLE)
    cutter->found |= !cutter->kept[declaration(cutter, expression->symbol)];
  return !cutter->found;
}

// Returns whether a temporal one is among them.
static bool keep_properties(Cutter *cutter) {
  bool temporal = false;
  FOR_EACH (property, cutter->spec->properties) {
    cutter->found = false;
    if (property->formula)
      expression_walk(property->formula, find_dropped, cutter);
    expression_walk_all(property->atoms, find_dropped, cutter);
    if (cutter->found)
      continue;
    keep(cutter, part_of(cutter, property->cell));
    temporal |= !property->formula;
  }
  if (temporal)
    FOR_EACH (fairness, cutter->spec->fairness)
      keep(cutter, part_of(cutter, fairness->cell));
  return temporal;
}

static bool is_timed(const Expression *expression) {
  return expression && expression->traits & TRAIT_TIMED;
}

static bool rule_is_timed(const Rule *rule) {
  return is_timed(rule->guard) || is_timed(rule->value);
}

static bool statement_is_timed(const Statement *statement) {
  FOR_EACH (atom, statement->atoms)
    if (is_timed(*atom))
      return true;
  return is_timed(statement->formula) || (statement->claim && claim_reads_clock(statement->claim));
}

static bool keeps_clock(const Cutter *cutter) {
  const Spec *spec = cutter->spec;
  bool timed = false;
  FOR_EACH (function, spec->functions)
    FOR_EACH (rule, (*function)->rules)
      timed |= rule_is_timed(rule) && cutter->kept[part_of(cutter, rule->value_cell)];
  FOR_EACH (row, spec->rows)
    timed |= (is_timed(row->precondition) || is_timed(row->postcondition)) &&
             cutter->kept[part_of(cutter, row->cell)];
  const StatementList lists[] = {spec->assumptions, spec->fairness, spec->properties};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    FOR_EACH (statement, lists[i])
      timed |= statement_is_timed(statement) && cutter->kept[part_of(cutter, statement->cell)];
  return timed;
}

// With no sample time the clock stops at each `after` that is due, whichever table has it.
static void keep_deadlines(Cutter *cutter) {
  FOR_EACH (function, cutter->spec->functions)
    FOR_EACH (rule, (*function)->rules)
      if (rule->mode_class && rule_is_timed(rule))
        keep(cutter, declaration(cutter, (*function)->variable));
}

static void keep_steps(Cutter *cutter, Excerpt *excerpt, bool temporal) {
  const Spec *spec = cutter->spec;
  keep_forcing_assumptions(cutter);
  if (!spec->has_sample_time && keeps_clock(cutter))
    keep_deadlines(cutter);
  bool drops_clock = spec->timed && !keeps_clock(cutter);
  excerpt->has_idle_steps = drops_clock || drop_inputs(cutter);
  excerpt->idles_for_ever = drops_clock && temporal;
}

// An output needs a requirements table, if only an empty one.
static void keep_requirements_header(Cutter *cutter) {
  const Spec *spec = cutter->spec;
  for (size_t grid = 0; grid < spec->grids.count; grid++)
    if (spec->grids.items[grid].kind == GRID_REQUIREMENTS) {
      FOR_EACH (variable, spec->variables)
        if (symbol_is_output(*variable))
          need(cutter, declaration(cutter, *variable), cutter->first_part[grid]);
      return;
    }
}

static KeptCells kept_cells(Arena *arena, const Cutter *cutter, size_t index) {
  const Layout *layout = &cutter->spec->grids.items[index];
  bool *rows = ARENA_ARRAY(arena, bool, layout->grid->row_count + 1);
  bool *columns = ARENA_ARRAY(arena, bool, layout->grid->column_count + 1);
  for (size_t row = 0; row < layout->grid->row_count; row++)
    rows[row] = cutter->kept[cutter->first_part[index] + (is_function_table(layout) ? 0 : row)];
  for (size_t column = 0; column < layout->grid->column_count; column++)
    columns[column] = cutter->kept[part_at(cutter, index, 0, column)];
  return (KeptCells){rows, columns};
}

Excerpt excerpt_for(Arena *arena, const Spec *spec, const Graph *graph) {
  g_autoptr(Arena) scratch = arena_new();
  Cutter cutter = {.arena = scratch,
                   .spec = spec,
                   .first_part = ARENA_ARRAY(scratch, uint32_t, spec->grids.count + 1),
                   .parts = arena_table(scratch, NULL, NULL)};
  number_parts(&cutter);
  for (size_t grid = 0; grid < spec->grids.count; grid++)
    if (spec->grids.items[grid].kind != GRID_OTHER)
      divide_grid(&cutter, grid);
  link_names(&cutter);
  link_rows(&cutter);
  link_assumptions(&cutter);
  keep_requirements_header(&cutter);
  keep(&cutter, 0);
  FOR_EACH (node, graph->nodes)
    keep(&cutter, declaration(&cutter, node->symbol));
  Excerpt excerpt = {.grids = ARENA_ARRAY(arena, KeptCells, spec->grids.count + 1)};
  bool temporal = keep_properties(&cutter);
  if (spec->event_driven)
    keep_steps(&cutter, &excerpt, temporal);
  for (size_t grid = 0; grid < spec->grids.count; grid++)
    excerpt.grids[grid] = kept_cells(arena, &cutter, grid);
  return excerpt;
}
