// A test goal in words, for the matrix and for the screen.
#pragma once

#include "analysis/testing/goals.h"

// "covered", "infeasible" or "unknown".
const char *goal_status(Outcome outcome);
const char *goal_text(Arena *arena, const System *system, const TestGoal *goal);
// The variable whose table it is about.
const char *goal_table(const System *system, const TestGoal *goal);
// One that is too long to read is only called so.
const char *goal_formula(Arena *arena, const System *system, Term term);
