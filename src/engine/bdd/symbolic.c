#include "engine/bdd/symbolic.h"

#include "engine/bdd/move.h"
#include "engine/bdd/order.h"
#include "system/abstraction.h"

// BuDDy recurses once for each variable. Only far fewer leave any hope of composing relations.
enum { MOST_VARIABLES = 8000, MOST_WITH_SPARES = 300, WIDEST = 64 };

static Bit leaf_bit(Symbolic *symbolic, Term leaf, uint32_t position) {
  BitVector word = blast_word(symbolic->blaster, leaf);
  return position < word.width ? word.bits[position] : BIT_FALSE;
}

static void add_digit(Symbolic *symbolic, VariableId id, uint32_t position, bool spares) {
  const Variable *variable = machine_variable(symbolic->machine, id);
  bool remembered = symbolic->memory.remembered[id];
  if ((!remembered && variable->start && variable->next) ||
      leaf_bit(symbolic, variable->new, position) <= BIT_TRUE)
    return;
  Digit digit = {.variable = id, .position = position};
  digit.old = remembered ? (int)symbolic->variable_count++ : -1;
  digit.spare = remembered && spares ? (int)symbolic->variable_count++ : -1;
  digit.new = (int)symbolic->variable_count++;
  LIST_PUSH(symbolic->arena, symbolic->digits, digit);
}

static void lay_out(Symbolic *symbolic, bool spares) {
  BundleList bundles = order_variables(symbolic->arena, symbolic->machine, symbolic->conditions,
                                       symbolic->condition_count);
  FOR_EACH (bundle, bundles)
    for (uint32_t position = WIDEST; position-- > 0;)
      FOR_EACH (id, *bundle)
        add_digit(symbolic, *id, position, spares);
}

static void bind_digits(Symbolic *symbolic) {
  symbolic->gates =
      (GateDiagrams){.diagrams = symbolic->diagrams, .circuit = symbolic->blaster->circuit};
  symbolic->to_old = bdd_newpair();
  FOR_EACH (digit, symbolic->digits) {
    const Variable *variable = machine_variable(symbolic->machine, digit->variable);
    gate_diagrams_bind(&symbolic->gates, leaf_bit(symbolic, variable->new, digit->position),
                       digit->new);
    if (digit->old < 0)
      continue;
    gate_diagrams_bind(&symbolic->gates, leaf_bit(symbolic, variable->old, digit->position),
                       digit->old);
    bdd_setpair(symbolic->to_old, digit->new, digit->old);
  }
}

static Symbolic *build(Arena *arena, const Machine *machine, const Condition *conditions,
                       size_t count, Deadline deadline, bool spares) {
  size_t most = spares ? MOST_WITH_SPARES : MOST_VARIABLES;
  if (machine->variables.count > most || !machine_is_finite(machine, conditions, count))
    return NULL;
  Symbolic *symbolic = ARENA_NEW(arena, Symbolic);
  *symbolic = (Symbolic){.arena = arena,
                         .machine = machine,
                         .memory = memory_of(arena, machine, conditions, count),
                         .conditions = conditions,
                         .condition_count = count,
                         .blaster = blaster_new(arena, machine->terms)};
  lay_out(symbolic, spares);
  if (symbolic->variable_count > most)
    return NULL;
  symbolic->diagrams = diagrams_new(arena, symbolic->variable_count, deadline);
  bind_digits(symbolic);
  symbolic_add_moves(symbolic);
  return symbolic;
}

Symbolic *symbolic_new(Arena *arena, const Machine *machine, const Condition *conditions,
                       size_t count, Deadline deadline) {
  return build(arena, machine, conditions, count, deadline, false);
}

Symbolic *symbolic_new_with_spares(Arena *arena, const Machine *machine,
                                   const Condition *conditions, size_t count, Deadline deadline) {
  return build(arena, machine, conditions, count, deadline, true);
}
