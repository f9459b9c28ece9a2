// The inside of an evaluator: its terms as instructions in order, each with a slot for its value.
#pragma once

#include "run/evaluator.h"

typedef struct {
  uint8_t op;
  bool numeric;   // its value is a number
  bool reads_old; // as a term, not through definitions
  uint32_t slot;
  bool is_long; // an OP_AND or OP_OR of more than three
  // Slots of the operands, of which a short junction repeats its last. For a long one, `a` to `b`
  // is a stretch of `operands` instead.
  union {
    struct {
      uint32_t a, b, c;
    };
    uint32_t operands[3];
  };
} Instruction;

typedef struct {
  VariableId variable;
  uint32_t slot;
} Transfer;

typedef LIST(Transfer) TransferList;

struct Evaluator {
  const Machine *machine;
  Phase phase;
  LIST(Instruction) instructions;
  IndexList operands;
  TransferList old_loads, new_loads, stores;
  IndexList free_variables;
  IndexList constraint_slots;
  uint32_t *slot_of; // by term; 0 for a term that it does not compute
  uint32_t term_count;
  Num *slots;
  uint32_t slot_count;

  // Few values of a large machine change from one run to the next, and only their readers are run.
  // These are NULL for a small one.
  uint32_t *readers;      // positions of instructions, slot by slot
  uint32_t *first_reader; // by slot
  uint64_t *stale;        // a bit for each instruction
  bool can_update;        // the slots hold a run, with no number that lives in a caller's arena
};

static inline size_t stale_words(const Evaluator *evaluator) {
  return evaluator->instructions.count / 64 + 1;
}

static inline uint32_t slot_of(const Evaluator *evaluator, Term term) {
  g_assert(term < evaluator->term_count && evaluator->slot_of[term]);
  return evaluator->slot_of[term];
}
