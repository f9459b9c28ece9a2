#include "engine/solver/circuit.h"

#include "base/order.h"

enum { FIRST_SLOTS = 256 };

Circuit *circuit_new(Arena *arena) {
  Circuit *circuit = ARENA_NEW(arena, Circuit);
  circuit->arena = arena;
  circuit->slot_count = FIRST_SLOTS;
  circuit->slots = ARENA_ARRAY(arena, uint32_t, FIRST_SLOTS);
  LIST_PUSH(arena, circuit->gates, (Gate){.kind = GATE_FALSE});
  return circuit;
}

Bit bit_input(Circuit *circuit) {
  LIST_PUSH(circuit->arena, circuit->gates, (Gate){.kind = GATE_INPUT});
  return gate_bit(circuit->gates.count - 1);
}

// The slot that holds this gate, or the empty one where it belongs.
static uint32_t *find_slot(const Circuit *circuit, Gate gate) {
  uint64_t hash = gate.kind;
  for (size_t i = 0; i < gate.count; i++)
    hash = (hash + gate.operands[i]) * 0x9E3779B97F4A7C15U;
  for (size_t at = hash >> 32;; at++) {
    uint32_t *slot = &circuit->slots[at & (circuit->slot_count - 1)];
    const Gate *other = &circuit->gates.items[*slot];
    if (!*slot || (other->kind == gate.kind && other->count == gate.count &&
                   !memcmp(other->operands, gate.operands, gate.count * sizeof(Bit))))
      return slot;
  }
}

static void grow_slots(Circuit *circuit) {
  circuit->slot_count *= 4;
  circuit->slots = ARENA_ARRAY(circuit->arena, uint32_t, circuit->slot_count);
  for (uint32_t i = 0; i < circuit->gates.count; i++)
    if (circuit->gates.items[i].count)
      *find_slot(circuit, circuit->gates.items[i]) = i;
}

static Bit share(Circuit *circuit, GateKind kind, const Bit *operands, size_t count) {
  while (2 * circuit->gates.count > circuit->slot_count)
    grow_slots(circuit);
  Gate gate = {kind, count, operands};
  uint32_t *slot = find_slot(circuit, gate);
  if (!*slot) {
    gate.operands = arena_copy(circuit->arena, operands, count * sizeof(Bit));
    *slot = circuit->gates.count;
    LIST_PUSH(circuit->arena, circuit->gates, gate);
  }
  return gate_bit(*slot);
}

Bit bit_and(Circuit *circuit, Bit a, Bit b) {
  Bit low = MIN(a, b), high = MAX(a, b);
  if (low == BIT_FALSE || low == bit_not(high))
    return BIT_FALSE;
  if (low == BIT_TRUE || low == high)
    return high;
  return share(circuit, GATE_AND, (Bit[]){low, high}, 2);
}

Bit bit_all(Circuit *circuit, const Bit *operands, size_t count) {
  if (count <= 2)
    return count ? bit_and(circuit, operands[0], operands[count - 1]) : BIT_TRUE;
  circuit->scratch.count = 0;
  for (size_t i = 0; i < count; i++)
    LIST_PUSH(circuit->arena, circuit->scratch, operands[i]);
  Bit *sorted = circuit->scratch.items, last = BIT_TRUE;
  qsort(sorted, count, sizeof(Bit), compare_indices);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (sorted[i] == bit_not(last))
      return BIT_FALSE;
    if (sorted[i] != last)
      last = sorted[kept++] = sorted[i];
  }
  return kept < 2 ? last : share(circuit, GATE_AND, sorted, kept);
}

Bit bit_or(Circuit *circuit, Bit a, Bit b) {
  return bit_not(bit_and(circuit, bit_not(a), bit_not(b)));
}

Bit bit_xor(Circuit *circuit, Bit a, Bit b) {
  return bit_if(circuit, MIN(a, b), bit_not(MAX(a, b)), MAX(a, b));
}

Bit bit_if(Circuit *circuit, Bit condition, Bit then, Bit otherwise) {
  Bit test = condition & ~1U;
  Bit yes = bit_negated(condition) ? otherwise : then;
  Bit no = bit_negated(condition) ? then : otherwise;
  if (test == BIT_FALSE || yes == no)
    return no;
  if (yes == BIT_TRUE || yes == test)
    return bit_or(circuit, test, no);
  if (yes == BIT_FALSE || yes == bit_not(test))
    return bit_and(circuit, bit_not(test), no);
  if (no == BIT_FALSE || no == test)
    return bit_and(circuit, test, yes);
  if (no == BIT_TRUE || no == bit_not(test))
    return bit_or(circuit, bit_not(test), yes);
  Bit flip = bit_negated(yes);
  return share(circuit, GATE_IF, (Bit[]){test, yes ^ flip, no ^ flip}, 3) ^ flip;
}

// On the stack, a plain bit stands for a gate still to be opened, and a negated one for a gate
// whose operands are done.
void circuit_visit(Circuit *circuit, IndexList *stack, Bit root,
                   bool (*done)(void *context, uint32_t gate),
                   void (*visit)(void *context, uint32_t gate), void *context) {
  LIST_PUSH(circuit->arena, *stack, gate_bit(bit_gate(root)));
  while (stack->count) {
    Bit top = stack->items[--stack->count];
    if (done(context, bit_gate(top)))
      continue;
    if (bit_negated(top)) {
      visit(context, bit_gate(top));
      continue;
    }
    LIST_PUSH(circuit->arena, *stack, bit_not(top));
    Gate gate = circuit->gates.items[bit_gate(top)];
    for (size_t i = gate.count; i-- > 0;)
      LIST_PUSH(circuit->arena, *stack, gate_bit(bit_gate(gate.operands[i])));
  }
}
