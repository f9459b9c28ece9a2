// Finds where guards overlap or leave a gap by cutting their space in two, again and again. On a
// decision table that takes about n log n steps, where one query to a solver takes far more.
#pragma once

#include "system/guards/box.h"

typedef struct {
  uint32_t first, second; // first < second
} GuardPair;

typedef LIST(GuardPair) GuardPairs;

typedef struct {
  bool done;        // false if the guards are too tangled, and then the rest means nothing
  GuardPairs pairs; // in order; any two guards with different results that can both hold are here
  Term gap;         // if it was asked for; holds exactly where no guard does
} Partition;

// `results` has a term for each guard, or is NULL if no pairs are wanted.
Partition partition_guards(Arena *arena, Terms *terms, TermList guards, const Term *results,
                           bool with_gap);
