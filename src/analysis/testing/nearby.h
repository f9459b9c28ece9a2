// Looks for the aims that lie a few steps or a wait away, in one part of the machine.
#pragma once

#include "analysis/testing/aim.h"
#include "engine/grouping.h"
#include "run/stepper.h"

// What the free variables of the whole do on the steps after a state. One with no values is not
// spoken for, and one whose values have run out keeps the last.
typedef struct {
  Arena *arena;
  const Num *from;
  NumList *columns; // by variable
  size_t steps, most_steps;
} Plan;

static inline Num plan_value(const Plan *plan, VariableId id, size_t step) {
  NumList column = plan->columns[id];
  return column.items[MIN(step, column.count) - 1];
}

typedef struct Nearby Nearby;

// The owners of the group's goals are its aims.
Nearby *nearby_new(Arena *arena, Slicer *slicer, const Group *group, Deadline deadline);
// If some steps reach unknown aims, and leave alone what is spoken for, they join the plan.
bool nearby_plan(Nearby *nearby, Plan *plan);
