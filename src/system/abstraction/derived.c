// A real that is only a formula of finite variables, such as `adc * 100 / 1023`, adds no states.
#include "system/abstraction/abstracting.h"

// The variables whose value in the start state is read: by its own terms, or on the step after it.
static IndexMap *read_at_start(Arena *arena, const Machine *machine, const Condition *conditions,
                               size_t count) {
  IndexMap *read = index_map_new(arena);
  for (Phase phase = PHASE_START; phase <= PHASE_STEP; phase++) {
    TermList roots = {0};
    FOR_EACH (variable, machine->variables)
      LIST_PUSH(arena, roots, variable_definition(variable, phase));
    FOR_EACH (constraint, machine->constraints)
      LIST_PUSH(arena, roots, constraint_term(constraint, phase));
    for (size_t i = 0; i < count; i++)
      LIST_PUSH(arena, roots, condition_term(conditions[i], phase));
    TermList leaves = terms_leaves(arena, machine->terms, roots.items, roots.count);
    FOR_EACH (leaf, leaves)
      if (phase == PHASE_START || term_op(machine->terms, *leaf) == OP_OLD)
        index_map_add(read, term_node(machine->terms, *leaf).index);
  }
  return read;
}

// The variable's value in any state, over OP_NEW; NO_TERM if that depends on more than the state.
static Term formula_of(const Machine *machine, const Variable *variable, bool start_is_read) {
  Terms *terms = machine->terms;
  if (!variable->next || term_has(terms, variable->next, READS_OLD))
    return NO_TERM;
  if (!start_is_read || variable->start == variable->next)
    return variable->next;
  if (!variable->start || term_op(terms, variable->start) != OP_CONSTANT)
    return NO_TERM;
  return term_if(terms, machine_variable(machine, VARIABLE_STARTED)->new, variable->next,
                 variable->start);
}

static bool reads_other_real(const Machine *machine, Term formula, const Term *formulas) {
  g_autoptr(Arena) scratch = arena_new();
  TermList leaves = terms_leaves(scratch, machine->terms, &formula, 1);
  FOR_EACH (leaf, leaves) {
    TermNode node = term_node(machine->terms, *leaf);
    if (node.sort == SORT_REAL && !formulas[node.index])
      return true;
  }
  return false;
}

// Sets their formulas, and returns them with each after those that it reads.
static IndexList choose_derived(Arena *arena, const Machine *machine, IndexMap *start_read,
                                Term *formulas) {
  IndexList order = machine_order(arena, machine, PHASE_STEP), derived = {0};
  FOR_EACH (id, order) {
    const Variable *variable = machine_variable(machine, *id);
    Term formula = variable->domain.sort == SORT_REAL
                       ? formula_of(machine, variable, index_map_has(start_read, *id))
                       : NO_TERM;
    if (formula && !reads_other_real(machine, formula, formulas)) {
      formulas[*id] = formula;
      LIST_PUSH(arena, derived, *id);
    }
  }
  return derived;
}

Abstraction *abstract_derived(Arena *arena, const Machine *machine, const Condition *conditions,
                              size_t count) {
  Term *formulas = ARENA_ARRAY(arena, Term, machine->variables.count);
  IndexList derived =
      choose_derived(arena, machine, read_at_start(arena, machine, conditions, count), formulas);
  if (!derived.count)
    return NULL;
  Abstracting self = abstracting_begin(arena, machine);
  self.result->exact = true;
  self.result->machine->terms->for_solvers = true;
  for (VariableId id = 0; id < machine->variables.count; id++)
    if (!formulas[id])
      abstracting_declare(&self, id, &machine_variable(machine, id)->domain);
  FOR_EACH (id, derived) {
    const Variable *variable = machine_variable(machine, *id);
    Term value = substitute(self.down, formulas[*id]);
    substitution_set(self.down, variable->new, value);
    substitution_set(self.down, variable->old, machine_before(self.result->machine, value));
  }
  for (VariableId id = 0; id < self.result->origins.count; id++)
    abstracting_define(&self, id);
  FOR_EACH (constraint, machine->constraints)
    if (constraint->kind != CONSTRAINT_ONE_MOVE)
      abstracting_constrain(&self, constraint, substitute(self.down, constraint->at_start),
                            substitute(self.down, constraint->on_step));
  return abstracting_end(&self, TERM_FALSE, conditions, count);
}
