// Forms of arithmetic that read worse than what the user wrote, but are far easier to solve.
#pragma once

#include "system/term.h"

// Where two sides of a comparison are fractions of bounded integers, such as `x` and `1.1 * y`,
// multiplies both by their denominators. False, with neither changed, for any others.
bool clear_denominators(Terms *terms, Term *a, Term *b);

// The product or quotient `a op few` as a choice among linear terms. NO_TERM unless `a` reads a
// real variable, and `few` is an integer of few values.
Term by_cases(Terms *terms, Op op, Term a, Term few);
