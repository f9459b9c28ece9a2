// What the free variables do on the steps after a state.
#pragma once

#include "run/steer/outing.h"

// A variable with no values is not spoken for, and one whose values have run out keeps the last.
typedef struct {
  Arena *arena;
  const Num *from;
  NumList *columns; // by variable
  size_t steps, most_steps;
} Plan;
