// Forms of arithmetic that read worse than what the user wrote, but are far easier to solve.
#pragma once

#include "system/term.h"

// Where two sides of a comparison are fractions of bounded integers, such as `x` and `1.1 * y`,
// multiplies both by their denominators. False, with neither changed, for any others.
bool clear_denominators(Terms *terms, Term *a, Term *b);

// A real times an integer of few values, or anything divided by one, as a choice among linear
// terms. NO_TERM for other operands.
Term product_by_cases(Terms *terms, Term a, Term b);
Term quotient_by_cases(Terms *terms, Term a, Term b);
