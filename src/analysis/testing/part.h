// Aims that share a slice. Steps that reach them are sought in the slice, without a solver.
#pragma once

#include "analysis/testing/plan.h"
#include "engine/grouping.h"

typedef struct Part Part;

// The owners of the group's goals are its aims.
Part *part_new(Arena *arena, Slicer *slicer, const Group *group, Deadline deadline);
// If some steps reach unknown aims, and leave alone what is spoken for, they join the plan.
bool part_plan(Part *part, Plan *plan);
