#include "analysis/graph/excerpt.h"

#include "analysis/graph/parts.h"
#include "spec/claim/claim.h"
#include "system/system.h"
#include "system/term_walk.h"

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
static void keep_forcing_assumptions(Parts *parts) {
  const System *system = system_build(parts->arena, parts->spec);
  FOR_EACH (assumption, system->assumptions)
    if (!allows_rest(parts->arena, system->machine,
                     &system->machine->constraints.items[assumption->constraint]))
      parts_keep(parts, part_of(parts, assumption->cell));
}

static bool is_free_to_change(const Parts *parts, const Symbol *input) {
  const Type *type = &input->type;
  bool fixed = type->values ? type->values->values.count < 2
                            : type->ranged && !num_compare(type->low, type->high);
  return !fixed && !parts->assumed[input->index];
}

// Whether some input that is left out can always change. If none can, all are kept.
static bool drop_inputs(Parts *parts) {
  FOR_EACH (variable, parts->spec->variables)
    if (symbol_is_input(*variable) && !parts->kept[part_declaring(parts, *variable)] &&
        is_free_to_change(parts, *variable))
      return true;
  FOR_EACH (variable, parts->spec->variables)
    if (symbol_is_input(*variable))
      parts_keep(parts, part_declaring(parts, *variable));
  return false;
}

typedef struct {
  const Parts *parts;
  bool found;
} Search;

static bool find_dropped(void *context, const Expression *expression, bool old G_GNUC_UNUSED) {
  Search *search = context;
  if (expression->kind == EXPRESSION_VARIABLE)
    search->found |= !search->parts->kept[part_declaring(search->parts, expression->symbol)];
  return !search->found;
}

// Returns whether a temporal one is among them.
static bool keep_properties(Parts *parts) {
  bool temporal = false;
  FOR_EACH (property, parts->spec->properties) {
    Search search = {parts, false};
    if (property->formula)
      expression_walk(property->formula, find_dropped, &search);
    expression_walk_all(property->atoms, find_dropped, &search);
    if (search.found)
      continue;
    parts_keep(parts, part_of(parts, property->cell));
    temporal |= !property->formula;
  }
  if (temporal)
    FOR_EACH (fairness, parts->spec->fairness)
      parts_keep(parts, part_of(parts, fairness->cell));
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

static bool keeps_clock(const Parts *parts) {
  const Spec *spec = parts->spec;
  bool timed = false;
  FOR_EACH (function, spec->functions)
    FOR_EACH (rule, (*function)->rules)
      timed |= rule_is_timed(rule) && parts->kept[part_of(parts, rule->value_cell)];
  FOR_EACH (row, spec->rows)
    timed |= (is_timed(row->precondition) || is_timed(row->postcondition)) &&
             parts->kept[part_of(parts, row->cell)];
  const StatementList lists[] = {spec->assumptions, spec->fairness, spec->properties};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    FOR_EACH (statement, lists[i])
      timed |= statement_is_timed(statement) && parts->kept[part_of(parts, statement->cell)];
  return timed;
}

// With no sample time the clock stops at each `after` that is due, whichever table has it.
static void keep_deadlines(Parts *parts) {
  FOR_EACH (function, parts->spec->functions)
    FOR_EACH (rule, (*function)->rules)
      if (rule->mode_class && rule_is_timed(rule))
        parts_keep(parts, part_declaring(parts, (*function)->variable));
}

static void keep_steps(Parts *parts, Excerpt *excerpt, bool temporal) {
  const Spec *spec = parts->spec;
  keep_forcing_assumptions(parts);
  if (!spec->has_sample_time && keeps_clock(parts))
    keep_deadlines(parts);
  bool drops_clock = spec->timed && !keeps_clock(parts);
  excerpt->has_idle_steps = drops_clock || drop_inputs(parts);
  excerpt->idles_for_ever = drops_clock && temporal;
}

Excerpt excerpt_for(Arena *arena, const Spec *spec, const Graph *graph) {
  g_autoptr(Arena) scratch = arena_new();
  Parts *parts = parts_of(scratch, spec);
  FOR_EACH (node, graph->nodes)
    parts_keep(parts, part_declaring(parts, node->symbol));
  Excerpt excerpt = {.grids = ARENA_ARRAY(arena, KeptCells, spec->grids.count + 1)};
  bool temporal = keep_properties(parts);
  if (spec->event_driven)
    keep_steps(parts, &excerpt, temporal);
  for (size_t grid = 0; grid < spec->grids.count; grid++)
    excerpt.grids[grid] = kept_cells(arena, parts, grid);
  return excerpt;
}
