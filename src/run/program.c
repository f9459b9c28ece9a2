// Compiles a machine's terms into an evaluator's instructions.
#include "run/program.h"
#include "system/term_walk.h"

// Below this many instructions it is quicker to run them all than to find out which need it.
enum { FEWEST_FOR_READERS = 200 };

static void compile_operation(Evaluator *evaluator, Arena *arena, TermNode node, uint32_t slot) {
  Instruction instruction = {.op = node.op,
                             .numeric = sort_is_number(node.sort),
                             .reads_old = node.traits & READS_OLD,
                             .slot = slot};
  if (node.count > 3) {
    instruction.is_long = true;
    instruction.a = (uint32_t)evaluator->operands.count;
    instruction.b = instruction.a + node.count;
    for (uint32_t i = 0; i < node.count; i++)
      LIST_PUSH(arena, evaluator->operands, slot_of(evaluator, node.operands[i]));
  } else {
    instruction.a = slot_of(evaluator, node.operands[0]);
    instruction.b = node.count > 1 ? slot_of(evaluator, node.operands[1]) : 0;
    instruction.c = node.op <= OP_IF ? slot_of(evaluator, node.operands[node.count - 1]) : 0;
  }
  LIST_PUSH(arena, evaluator->instructions, instruction);
}

static uint32_t compile(Evaluator *evaluator, Arena *arena, Term term) {
  TermNode node = term_node(evaluator->machine->terms, term);
  g_assert(node.op != OP_FRESH);
  if (node.op == OP_NEW) {
    Term definition =
        variable_definition(machine_variable(evaluator->machine, node.index), evaluator->phase);
    if (definition) {
      LIST_PUSH(arena, evaluator->stores, {node.index, slot_of(evaluator, definition)});
      return slot_of(evaluator, definition);
    }
  }
  uint32_t slot = evaluator->slot_count++;
  evaluator->slots[slot] = node.op == OP_CONSTANT ? *node.value : num_int(0);
  if (node.op == OP_OLD) {
    LIST_PUSH(arena, evaluator->old_loads, {node.index, slot});
  } else if (node.op == OP_NEW) {
    LIST_PUSH(arena, evaluator->new_loads, {node.index, slot});
    LIST_PUSH(arena, evaluator->free_variables, node.index);
  } else if (node.op != OP_CONSTANT) {
    compile_operation(evaluator, arena, node, slot);
  }
  return slot;
}

// The observers that the watched terms read, now or through earlier steps.
static void push_observers(Arena *arena, const Machine *machine, const Term *watched, size_t count,
                           TermList *roots) {
  bool *wanted = ARENA_ARRAY(arena, bool, machine->variables.count);
  TermList pending = {.items = (Term *)watched, .count = count};
  while (pending.count) {
    TermList leaves = terms_leaves(arena, machine->terms, pending.items, pending.count);
    pending = (TermList){0};
    FOR_EACH (leaf, leaves) {
      VariableId id = term_node(machine->terms, *leaf).index;
      const Variable *variable = machine_variable(machine, id);
      if (!variable->observer || wanted[id])
        continue;
      wanted[id] = true;
      LIST_PUSH(arena, *roots, variable->new);
      LIST_PUSH(arena, pending, variable->start);
      LIST_PUSH(arena, pending, variable->next);
    }
  }
}

static IndexList operand_slots(const Evaluator *evaluator, Instruction *instruction) {
  if (instruction->is_long)
    return (IndexList){.items = evaluator->operands.items + instruction->a,
                       .count = instruction->b - instruction->a};
  return (IndexList){.items = instruction->operands, .count = G_N_ELEMENTS(instruction->operands)};
}

// A counting sort of all uses by the slot that they read.
static void list_readers(Evaluator *evaluator, Arena *arena) {
  uint32_t *first = ARENA_ARRAY(arena, uint32_t, evaluator->slot_count + 1);
  FOR_EACH (instruction, evaluator->instructions) {
    IndexList slots = operand_slots(evaluator, instruction);
    FOR_EACH (slot, slots)
      first[*slot]++;
  }
  for (uint32_t slot = 0; slot < evaluator->slot_count; slot++)
    first[slot + 1] += first[slot];
  evaluator->readers = ARENA_ARRAY(arena, uint32_t, first[evaluator->slot_count]);
  for (uint32_t i = 0; i < evaluator->instructions.count; i++) {
    IndexList slots = operand_slots(evaluator, &evaluator->instructions.items[i]);
    FOR_EACH (slot, slots)
      evaluator->readers[--first[*slot]] = i;
  }
  evaluator->first_reader = first;
  evaluator->stale = ARENA_ARRAY(arena, uint64_t, stale_words(evaluator));
}

Evaluator *evaluator_new(Arena *arena, const Machine *machine, Phase phase, const Term *watched,
                         size_t watched_count) {
  g_autoptr(Arena) scratch = arena_new();
  TermList roots = {0};
  LIST_PUSH(scratch, roots, TERM_FALSE);
  LIST_PUSH(scratch, roots, TERM_TRUE);
  FOR_EACH (variable, machine->variables)
    if (!variable->observer)
      LIST_PUSH(scratch, roots, variable->new);
  push_observers(scratch, machine, watched, watched_count, &roots);
  FOR_EACH (constraint, machine->constraints)
    LIST_PUSH(scratch, roots, constraint_term(constraint, phase));
  for (size_t i = 0; i < watched_count; i++)
    if (phase == PHASE_STEP || !term_has(machine->terms, watched[i], READS_OLD))
      LIST_PUSH(scratch, roots, watched[i]);
  TermList cone = machine_cone(scratch, machine, phase, roots.items, roots.count);

  Evaluator *evaluator = ARENA_NEW(arena, Evaluator);
  *evaluator = (Evaluator){.machine = machine,
                           .phase = phase,
                           .slot_of = ARENA_ARRAY(arena, uint32_t, machine->terms->count),
                           .term_count = machine->terms->count,
                           .slots = ARENA_ARRAY(arena, Num, cone.count + 1),
                           .slot_count = 1};
  evaluator->slots[0] = num_int(0);
  FOR_EACH (term, cone)
    evaluator->slot_of[*term] = compile(evaluator, arena, *term);
  FOR_EACH (constraint, machine->constraints)
    LIST_PUSH(arena, evaluator->constraint_slots,
              slot_of(evaluator, constraint_term(constraint, phase)));
  if (evaluator->instructions.count >= FEWEST_FOR_READERS)
    list_readers(evaluator, arena);
  return evaluator;
}
