// Traces an unmet wish back through a step's terms, to a variable that has to change for it.
#pragma once

#include "run/evaluator.h"

typedef enum { SIDE_BELOW = 1, SIDE_AT = 2, SIDE_ABOVE = 4, SIDE_ANY = 7 } Side;

// That a term lies on one of some sides of a value. False and true are 0 and 1.
typedef struct {
  Term term;
  unsigned sides;
  Num value;
} Wish;

typedef LIST(Wish) WishList;

typedef struct {
  Arena *arena;
  const Machine *machine;
  const Evaluator *evaluator; // with the step as its latest run
  const bool *may_change;     // by free variable
  WishList pursued;           // about old values; none of them can be a means to itself
  GRand *random;              // breaks ties
} Tracing;

static inline bool wishes_equal(Wish a, Wish b) {
  return a.term == b.term && a.sides == b.sides && num_equal(a.value, b.value);
}

bool wish_is_met(const Evaluator *evaluator, Wish wish);
// A wish about an old value or a free variable's new one, on what looks like the easiest way. Old
// values come first. Its term is NO_TERM if no way is seen.
Wish first_need(const Tracing *tracing, Wish wish);
// The value in the domain that meets the wish and is nearest to it. False if there is none.
bool wish_value(Arena *arena, Wish wish, const Domain *domain, Num *value);
