// Büchi automata for LTL formulas, and what they tell of a formula.
#pragma once

#include "spec/logic/temporal.h"

// A run may take it on a letter with all atoms of `high` and none of `low`, a bit for each. It
// is accepted if it puts off no promise for ever.
typedef struct {
  uint32_t from, to;
  uint64_t high, low;
  uint64_t put_off;
} Edge;

// State 0 is the first. From every state some run is accepted, so a formula that no run satisfies
// has no states.
typedef struct {
  size_t state_count;
  LIST(Edge) edges; // ordered by `from`
} Automaton;

typedef enum { ANSWER_TOO_LARGE, ANSWER_NO, ANSWER_YES } AutomatonAnswer;

// For the formula or its negation; NULL if it is too large to build in a moment.
const Automaton *automaton_new(Arena *arena, Temporals *store, const Temporal *formula,
                               bool negated);
// Whether each run that `opposite` accepts has a beginning that `automaton` cannot read.
AutomatonAnswer automaton_is_safety(const Automaton *automaton, const Automaton *opposite);
// Whether it can read every finite word.
AutomatonAnswer automaton_is_liveness(const Automaton *automaton);
// A word that it accepts; of length 0 if there is none.
Word automaton_word(Arena *arena, const Automaton *automaton, size_t atom_count);

// For those who make automata.
enum { AUTOMATON_MOST_STATES = 2000, AUTOMATON_MOST_EDGES = 100000 };
// Drops the states from which no run is accepted.
void automaton_trim(Automaton *automaton);
