// What the values on a step rest on.
#pragma once

#include "run/step.h"

// The variables that the roots' values rest on, nearest first. A branch that is not taken and an
// operand that is not needed lead nowhere, and a new value leads on to what it was computed from.
IndexList step_causes(Arena *arena, TraceStep *step, TermList roots);
