// A finite machine as diagrams. A set of states is over the old bits of its remembered variables.
#pragma once

#include "engine/bdd/diagrams.h"
#include "engine/memory.h"
#include "engine/solver/blast.h"

// One bit of a variable, as the diagrams' variables for its old and its new value.
typedef struct {
  VariableId variable;
  uint32_t position;
  int old, new; // `old` is negative unless the variable is remembered
  int spare;    // for a state between the two; negative like `old`, or with no spares
} Digit;

// A conjunct of a step relation, and the variables that no later conjunct reads.
typedef struct {
  BDD relation;
  bool rows; // it is made of requirements rows
  BDD done_forward, done_backward;
} Cluster;

// The start, or the steps on which one input moves, or all steps. What cannot change is left out of
// the relation.
typedef struct {
  VariableId mover; // or NO_VARIABLE
  bool *changes;    // by variable: a remembered or free one that has new bits here
  LIST(Cluster) clusters;
  bddPair *to_new;            // renames the old bits of those that change
  BDD forget_new, forget_old; // variables that images lose as well, while buttons are forgotten
  BDD *labels;                // for each condition, the steps on which it holds
} Move;

typedef struct {
  Arena *arena;
  Diagrams *diagrams;
  const Machine *machine;
  Memory memory;
  const Condition *conditions;
  size_t condition_count;

  LIST(Digit) digits; // in the diagrams' order
  size_t variable_count;
  Blaster *blaster;
  GateDiagrams gates;
  bddPair *to_old;
  Move start;
  LIST(Move) moves; // by the order of their inputs
  bool forgetful;   // see buttons.h
} Symbolic;

// It ends with `arena`. NULL if the machine is not finite, or has too many bits. Else see
// diagrams_failed.
typedef Symbolic *SymbolicMaker(Arena *arena, const Machine *machine, const Condition *conditions,
                                size_t count, Deadline deadline);
SymbolicMaker symbolic_new;
// For small machines: with a spare for each remembered bit, so that relations can be composed.
SymbolicMaker symbolic_new_with_spares;
