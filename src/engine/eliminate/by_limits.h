// Eliminates a number on which each clause sets a limit: a value exists if no lower limit that
// applies lies above an upper one (Fourier and Motzkin's method). The result is again such clauses,
// so a chain or a sum of many outputs stays small, where test points would multiply it.
#pragma once

#include "engine/eliminate/clauses.h"

// `unknown op value` or, if `mirrored`, `value op unknown`.
typedef struct {
  Op op;
  bool mirrored;
  Term value; // of SORT_INT if the unknown is
} Limit;

// False unless `demand` is a comparison that reads the unknown once, and can be solved for it.
bool solve_for(Clauses *clauses, Term demand, uint32_t unknown, Limit *limit);
// Where some value of the unknown satisfies the group. NO_TERM if one of those clauses is no upper
// or lower limit, or there are too many.
Term eliminate_by_limits(Clauses *clauses, TermList group, uint32_t unknown);
