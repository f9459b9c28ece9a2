// The part of a machine that some conditions depend on, as a small machine of its own. Every run
// of the whole is a run of the slice, so what the slice cannot reach is unreachable. The reverse
// fails only where the dropped constraints end a run or forbid a step.
#pragma once

#include "system/machine.h"
#include "system/term_walk.h"

typedef struct {
  const Machine *whole;
  Machine *machine;
  IndexList origins;  // for each of its variables, that of the whole; ascending
  IndexList kept;     // the constraints of the whole that it keeps
  Substitution *down; // terms of the whole to terms of the slice, where it has their variables
  Substitution *up;
} Slice;

// Knows what reads what. Observers may be added to the machine between calls.
typedef struct Slicer Slicer;

// A variable that is `faultless` gets its plain definition in slices. It is asked once for each,
// and may be NULL.
Slicer *slicer_new(Arena *arena, const Machine *machine,
                   bool (*faultless)(void *context, VariableId variable), void *context);

typedef struct {
  IndexList variables, constraints; // ascending; without the one-move rule
  IndexList cut; // those of the variables that are left free, whatever defines them
} Cone;

typedef enum {
  REACH_STEP, // what the roots depend on within one step, with no regard to faults
  REACH_RUN,  // through all earlier steps too
  REACH_ALL,  // and all that any constraint depends on
} Reach;

// A constraint is in the cone when a variable whose new value it restricts is.
Cone slicer_cone(Slicer *slicer, Arena *arena, const Term *roots, size_t count, Reach reach);
// What lies within `distance` definitions of the roots. The variables at its edge are cut.
Cone slicer_vicinity(Slicer *slicer, Arena *arena, const Term *roots, size_t count,
                     size_t distance);
Cone cones_union(Arena *arena, Cone a, Cone b);
// The one-move rule as far as it concerns these variables.
Term slicer_one_move(Slicer *slicer, IndexList variables);
// `cone` is not of REACH_STEP.
Slice *slice_new(Slicer *slicer, Arena *arena, Cone cone);

Condition slice_condition(const Slice *slice, Condition whole);
// The slice's number for a variable of the whole, or NO_VARIABLE.
VariableId slice_variable(const Slice *slice, VariableId whole);
