#include "engine/memory.h"

static bool *old_values_read(Arena *arena, const Machine *machine, const Condition *conditions,
                             size_t count) {
  TermList roots = {0};
  FOR_EACH (variable, machine->variables) {
    LIST_PUSH(arena, roots, variable->next);
    LIST_PUSH(arena, roots, variable->moves);
  }
  FOR_EACH (constraint, machine->constraints)
    LIST_PUSH(arena, roots, constraint->on_step);
  for (size_t i = 0; i < count; i++)
    LIST_PUSH(arena, roots, conditions[i].on_step);
  TermList leaves = terms_leaves(arena, machine->terms, roots.items, roots.count);
  bool *read = ARENA_ARRAY(arena, bool, machine->variables.count);
  FOR_EACH (leaf, leaves)
    if (term_op(machine->terms, *leaf) == OP_OLD)
      read[term_node(machine->terms, *leaf).index] = true;
  return read;
}

static bool follows_from_known(const Memory *memory, const Variable *variable) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = memory->machine->terms;
  if (!variable->next || variable->next != variable->start)
    return false;
  TermList leaves = terms_leaves(scratch, terms, &variable->next, 1);
  FOR_EACH (leaf, leaves) {
    VariableId read = term_node(terms, *leaf).index;
    if (!memory->remembered[read] && !memory->derived[read])
      return false;
  }
  return true;
}

Memory memory_of(Arena *arena, const Machine *machine, const Condition *conditions, size_t count) {
  Memory memory = {
      machine,
      {machine_order(arena, machine, PHASE_START), machine_order(arena, machine, PHASE_STEP)},
      old_values_read(arena, machine, conditions, count),
      ARENA_ARRAY(arena, bool, machine->variables.count)};
  FOR_EACH (id, memory.orders[PHASE_STEP]) {
    memory.derived[*id] = follows_from_known(&memory, machine_variable(machine, *id));
    memory.remembered[*id] &= !memory.derived[*id];
  }
  return memory;
}

void memory_inline(const Memory *memory, Phase phase, Substitution *substitution) {
  const Machine *machine = memory->machine;
  FOR_EACH (id, memory->orders[PHASE_STEP]) {
    const Variable *variable = machine_variable(machine, *id);
    if (phase == PHASE_STEP && memory->derived[*id])
      substitution_set(substitution, variable->old,
                       substitute(substitution, machine_before(machine, variable->next)));
  }
  FOR_EACH (id, memory->orders[phase]) {
    const Variable *variable = machine_variable(machine, *id);
    Term definition = variable_definition(variable, phase);
    if (definition)
      substitution_set(substitution, variable->new, substitute(substitution, definition));
  }
}

Term memory_invariant(const Memory *memory) {
  g_autoptr(Arena) scratch = arena_new();
  const Machine *machine = memory->machine;
  TermList parts = {0};
  for (VariableId id = 0; id < machine->variables.count; id++) {
    const Variable *variable = machine_variable(machine, id);
    if (memory->derived[id])
      LIST_PUSH(scratch, parts, term_equal(machine->terms, variable->new, variable->next));
  }
  return term_all_of(machine->terms, parts);
}
