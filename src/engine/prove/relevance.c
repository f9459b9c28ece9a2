#include "engine/prove/relevance.h"

#include "base/order.h"
#include "system/term_walk.h"

// A number that is only ever copied, such as a setting, misleads nobody.
static bool is_counter(Arena *arena, const Machine *machine, const Variable *variable) {
  if (!sort_is_number(variable->domain.sort))
    return false;
  TermList cone = terms_cone(arena, machine->terms, &variable->next, 1);
  FOR_EACH (term, cone)
    if (term_op(machine->terms, *term) >= OP_ADD && term_has(machine->terms, *term, READS_OLD))
      return true;
  return false;
}

// By variable. What the user did not declare is a monitor or a timer that the claim names.
static bool *named_by(Arena *arena, const Machine *machine, Condition condition) {
  bool *named = ARENA_ARRAY(arena, bool, machine->variables.count);
  TermList pending = {0};
  LIST_PUSH(arena, pending, condition.at_start);
  LIST_PUSH(arena, pending, condition.on_step);
  for (size_t i = 0; i < pending.count; i++) {
    TermList leaves = terms_leaves(arena, machine->terms, &pending.items[i], 1);
    FOR_EACH (leaf, leaves) {
      VariableId id = term_node(machine->terms, *leaf).index;
      if (!named[id] && machine_variable(machine, id)->hidden)
        LIST_PUSH(arena, pending, machine_variable(machine, id)->next);
      named[id] = true;
    }
  }
  return named;
}

static bool watches(Arena *arena, const Machine *machine, const Variable *counter,
                    const bool *named) {
  TermList leaves = terms_leaves(arena, machine->terms, &counter->next, 1);
  FOR_EACH (leaf, leaves) {
    VariableId id = term_node(machine->terms, *leaf).index;
    if (named[id] && !machine_variable(machine, id)->hidden &&
        machine_variable(machine, id)->role != ROLE_CLOCK)
      return true;
  }
  return false;
}

Counters counters_for(Arena *arena, const Machine *machine, Condition claim) {
  g_autoptr(Arena) scratch = arena_new();
  const bool *named = named_by(scratch, machine, claim);
  Counters counters = {0};
  for (VariableId id = 0; id < machine->variables.count; id++) {
    const Variable *variable = machine_variable(machine, id);
    if (named[id])
      LIST_PUSH(arena, counters.read, id);
    if (!is_counter(scratch, machine, variable))
      continue;
    IndexList *kind = named[id]                                    ? &counters.named
                      : watches(scratch, machine, variable, named) ? &counters.watching
                                                                   : &counters.idle;
    LIST_PUSH(arena, *kind, id);
  }
  return counters;
}

IndexList modes_read_by(Arena *arena, const Machine *machine, VariableId id) {
  IndexList modes = {0};
  TermList leaves = terms_leaves(arena, machine->terms, &machine_variable(machine, id)->next, 1);
  FOR_EACH (leaf, leaves) {
    TermNode node = term_node(machine->terms, *leaf);
    if (node.sort >= SORT_FIRST_ENUMERATION && machine_variable(machine, node.index)->next &&
        !has_index(modes, node.index))
      LIST_PUSH(arena, modes, node.index);
  }
  return modes;
}
