// What the free variables do on the steps after a state.
#pragma once

#include "run/stepper.h"

// A variable with no values is not spoken for, and one whose values have run out keeps the last.
typedef struct {
  Arena *arena;
  const Num *from;
  NumList *columns; // by variable
  size_t steps, most_steps;
} Plan;

// Steps count from 1.
static inline Num plan_value(const Plan *plan, VariableId id, size_t step) {
  NumList column = plan->columns[id];
  return column.items[MIN(step, column.count) - 1];
}
