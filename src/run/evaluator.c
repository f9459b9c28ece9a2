#include "run/program.h"

static inline int64_t junction(const Evaluator *evaluator, const Instruction *instruction,
                               int64_t settles) {
  const uint32_t *operands = evaluator->operands.items;
  for (uint32_t i = instruction->a; i < instruction->b; i++)
    if (evaluator->slots[operands[i]].numerator == settles)
      return settles;
  return !settles;
}

static inline Num arithmetic(Arena *numbers, Op op, Num a, Num b) {
  int64_t total;
  if (op <= OP_SUBTRACT && num_is_small_int(a) && num_is_small_int(b) &&
      !__builtin_add_overflow(a.numerator, op == OP_ADD ? b.numerator : -b.numerator, &total) &&
      total != INT64_MIN)
    return num_int(total);
  return op_value(numbers, op, (Num[]){a, b}, 2);
}

__attribute__((always_inline)) static inline void execute(Evaluator *evaluator, Arena *numbers,
                                                          const Instruction *at) {
  Num *slots = evaluator->slots, *result = &slots[at->slot];
  switch ((Op)at->op) {
  case OP_NOT:
    result->numerator = !slots[at->a].numerator;
    break;
  case OP_AND:
    result->numerator =
        at->is_long ? junction(evaluator, at, 0)
                    : slots[at->a].numerator & slots[at->b].numerator & slots[at->c].numerator;
    break;
  case OP_OR:
    result->numerator =
        at->is_long ? junction(evaluator, at, 1)
                    : slots[at->a].numerator | slots[at->b].numerator | slots[at->c].numerator;
    break;
  case OP_IF:
    *result = slots[slots[at->a].numerator ? at->b : at->c];
    break;
  case OP_EQUAL:
    result->numerator = num_equal(slots[at->a], slots[at->b]);
    break;
  case OP_LESS:
    result->numerator = num_compare(slots[at->a], slots[at->b]) < 0;
    break;
  case OP_AT_MOST:
    result->numerator = num_compare(slots[at->a], slots[at->b]) <= 0;
    break;
  default:
    *result = arithmetic(numbers, at->op, slots[at->a], slots[at->b]);
    evaluator->can_update &= result->denominator != 0;
  }
}

static inline bool is_identical(Num a, Num b) {
  return a.numerator == b.numerator && a.denominator == b.denominator;
}

static inline void mark_readers(Evaluator *evaluator, uint32_t slot) {
  for (uint32_t i = evaluator->first_reader[slot]; i < evaluator->first_reader[slot + 1]; i++)
    evaluator->stale[evaluator->readers[i] / 64] |= (uint64_t)1 << (evaluator->readers[i] % 64);
}

static inline void load(Evaluator *evaluator, TransferList loads, const Num *state, bool updates) {
  FOR_EACH (transfer, loads) {
    Num value = state[transfer->variable];
    if (updates && !is_identical(value, evaluator->slots[transfer->slot]))
      mark_readers(evaluator, transfer->slot);
    evaluator->slots[transfer->slot] = value;
    evaluator->can_update &= value.denominator != 0;
  }
}

// An instruction's readers come after it, so one pass finds them all.
static void execute_stale(Evaluator *evaluator, Arena *numbers) {
  for (size_t word = 0, words = stale_words(evaluator); word < words; word++)
    for (uint64_t *bits = &evaluator->stale[word]; *bits;) {
      const Instruction *at = &evaluator->instructions.items[64 * word + __builtin_ctzll(*bits)];
      *bits &= *bits - 1;
      Num before = evaluator->slots[at->slot];
      execute(evaluator, numbers, at);
      if (!is_identical(before, evaluator->slots[at->slot]))
        mark_readers(evaluator, at->slot);
    }
}

static void compute(Evaluator *evaluator, Arena *numbers, const Num *old, const Num *new) {
  bool updates = evaluator->can_update;
  evaluator->can_update = evaluator->readers;
  load(evaluator, evaluator->old_loads, old, updates);
  load(evaluator, evaluator->new_loads, new, updates);
  if (updates)
    execute_stale(evaluator, numbers);
  else
    FOR_EACH (instruction, evaluator->instructions)
      execute(evaluator, numbers, instruction);
}

void evaluator_run(Evaluator *evaluator, Arena *numbers, const Num *old, Num *new) {
  compute(evaluator, numbers, old, new);
  FOR_EACH (store, evaluator->stores)
    new[store->variable] = evaluator->slots[store->slot];
}

static bool is_in_domain(const Evaluator *evaluator, VariableId variable, const Num *state) {
  return domain_contains(&machine_variable(evaluator->machine, variable)->domain, state[variable]);
}

VariableId evaluator_confirm(Evaluator *evaluator, Arena *numbers, const Num *old, const Num *new) {
  FOR_EACH (load, evaluator->new_loads)
    if (!is_in_domain(evaluator, load->variable, new))
      return load->variable;
  compute(evaluator, numbers, old, new);
  FOR_EACH (store, evaluator->stores)
    if (!num_equal(new[store->variable], evaluator->slots[store->slot]) ||
        !is_in_domain(evaluator, store->variable, new))
      return store->variable;
  return NO_VARIABLE;
}

Num evaluator_value(const Evaluator *evaluator, Term term) {
  return evaluator->slots[slot_of(evaluator, term)];
}

bool evaluator_holds(const Evaluator *evaluator, Term term) {
  return !num_is_zero(evaluator_value(evaluator, term));
}

const Constraint *evaluator_broken(const Evaluator *evaluator, bool with_rows) {
  const Constraint *constraints = evaluator->machine->constraints.items;
  for (size_t i = 0; i < evaluator->constraint_slots.count; i++)
    if (!evaluator->slots[evaluator->constraint_slots.items[i]].numerator &&
        (with_rows || constraints[i].kind != CONSTRAINT_ROW))
      return &constraints[i];
  return NULL;
}

IndexList evaluator_free_variables(const Evaluator *evaluator) {
  return evaluator->free_variables;
}

uint64_t evaluator_cost(const Evaluator *evaluator) {
  return evaluator->slot_count + evaluator->operands.count / 4;
}
