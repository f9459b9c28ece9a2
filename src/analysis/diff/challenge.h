// Puts a run of the product to the follower alone, with all its own freedom.
#pragma once

#include "analysis/diff/product.h"
#include "analysis/logic/conflict.h"
#include "system/slice.h"

// Can the follower take the run's inputs, keep to `demanded`, and give the leader's values?
typedef struct {
  Arena *arena;
  const Product *product;
  const Trace *trace;
  Condition demanded;
  IndexList pinned;
  Cone cone;
} Challenge;

// A longer run is not put to a solver.
enum { LONGEST_UNROLLED = 100000 };

// Whether the environment gives the start value of a follower's variable.
bool start_is_given(const Product *product, VariableId id);
// Unrolls the whole run for a solver. The members are positions among the pinned variables.
Conflict challenge_decide(const Challenge *challenge);
