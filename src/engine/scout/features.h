// What the scout tells states apart by: discrete variables, bands of numbers and comparisons. Each
// feature has a few values, and the values of all features are numbered in one row.
#pragma once

#include "engine/problem.h"
#include "run/evaluator.h"

typedef struct {
  Term term; // a variable or a comparison, over OP_NEW
  uint32_t first_value, value_count;
} Feature;

typedef struct {
  const Machine *machine;
  LIST(Feature) list;
  // So many come first that last. The others follow from inputs that any step can change at will.
  size_t lasting;
  size_t value_count, lasting_values;
  IndexList counts; // the positions of the small numbers that the system keeps
} Features;

// A number that has at most `bands` values is a feature. With `split_all` every number is, in that
// many bands.
Features features_of(Arena *arena, const Problem *problem, uint32_t bands, bool split_all);
// The value of each, in the state that the evaluator has just computed.
void features_read(const Features *features, const Evaluator *evaluator, uint32_t *values);
// For each value of a lasting feature, that a state has it; TERM_FALSE for a wide band.
TermList features_formulas(Arena *arena, const Features *features);
