// Satisfiability of terms. Each leaf is an unknown that ranges over its domain. A solver uses SAT
// while all its terms are finite, and Z3 from the first one that is not, or where Z3 proves better
// at their arithmetic.
#pragma once

#include "base/deadline.h"
#include "system/term.h"

// What solvers share: Z3's context, which is made only when first needed, and the deadline. After
// a fork the child may go on using it.
typedef struct Solvers Solvers;

Solvers *solvers_new(Arena *arena, Deadline deadline);
Deadline solvers_deadline(const Solvers *solvers);
void solvers_set_deadline(Solvers *solvers, Deadline deadline);
// Brings the deadline forward to `seconds` from now, and returns the one to go back to.
Deadline solvers_narrow(Solvers *solvers, double seconds);

typedef struct Solver Solver;
typedef enum { SOLVED_NO, SOLVED_YES, SOLVED_UNKNOWN } Solved;

// It ends with `arena`, which must end before that of `solvers`.
Solver *solver_new(Arena *arena, Solvers *solvers, Terms *terms);
// One that uses Z3 from the start, for wide sums that SAT is poor at.
Solver *solver_new_arithmetic(Arena *arena, Solvers *solvers, Terms *terms);
// Each later check gives up after about this many conflicts, or as much other work; 0 for never.
void solver_limit(Solver *solver, uint32_t conflicts);

void solver_assert(Solver *solver, Term formula);
// Can all that was asserted hold together with `assumed`, which may be any formulas?
Solved solver_check(Solver *solver, const Term *assumed, size_t count);

// After SOLVED_YES, until the next assertion or check: the value of any term, even a new one.
// A leaf that the solver has not seen has its domain's default.
Num solver_value(Solver *solver, Arena *arena, Term term);
bool solver_holds(Solver *solver, Term formula);
// After SOLVED_NO, until the next assertion or check: whether the refutation used this assumption.
bool solver_needed(Solver *solver, Term assumed);

// One query on a solver of its own.
Solved solve_once(Solvers *solvers, Terms *terms, Term formula, uint32_t conflicts);
