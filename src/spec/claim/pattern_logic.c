// A pattern as LTL or CTL: a body that speaks of the states up to the scope's end, inside a
// wrapper that says where it applies.
//
// One composition serves both logics. Putting A before each operator keeps the meaning as long as
// the state that fulfils an `until` can be told from the run so far, and these bodies see to that.
#include "spec/claim/claim.h"

typedef struct {
  Temporals *store;
  const Pattern *pattern;
  bool branching;
  const Temporal *closer, *without, *unless; // false where the pattern has none
  // LTL can ask first whether the interval closes. CTL cannot, so there a breach demands instead
  // that it never does. Otherwise this is false.
  const Temporal *excuse;
} Composer;

typedef const Temporal *Part;

static Part hole(const Composer *c, uint32_t atom) {
  return atom == NO_ATOM ? temporal_bool(c->store, false) : temporal_atom(c->store, atom);
}

static Part negation(const Composer *c, Part a) {
  return temporal_unary(c->store, TEMPORAL_NOT, a);
}

static Part both(const Composer *c, Part a, Part b) {
  return temporal_binary(c->store, TEMPORAL_AND, a, b);
}

static Part either(const Composer *c, Part a, Part b) {
  return temporal_binary(c->store, TEMPORAL_OR, a, b);
}

static Part implies(const Composer *c, Part a, Part b) {
  return temporal_binary(c->store, TEMPORAL_IMPLIES, a, b);
}

static Part on_all_paths(const Composer *c, Part path) {
  return c->branching ? temporal_unary(c->store, TEMPORAL_ALL_PATHS, path) : path;
}

static Part next(const Composer *c, Part a) {
  return a->op == TEMPORAL_FALSE ? a : on_all_paths(c, temporal_unary(c->store, TEMPORAL_NEXT, a));
}

static Part weak_until(const Composer *c, Part a, Part b) {
  return on_all_paths(c, temporal_binary(c->store, TEMPORAL_WEAK_UNTIL, a, b));
}

// `a` holds until `b` does or the interval ends.
static Part up_to(const Composer *c, Part a, Part b) {
  return weak_until(c, a, either(c, c->closer, b));
}

static Part throughout(const Composer *c, Part a) {
  return weak_until(c, a, c->closer);
}

// `b` comes inside the interval, and `a` holds until then.
static Part reaches(const Composer *c, Part a, Part b) {
  Part inside = negation(c, c->closer);
  TemporalOp op = c->excuse->op == TEMPORAL_FALSE ? TEMPORAL_UNTIL : TEMPORAL_WEAK_UNTIL;
  return on_all_paths(c, temporal_binary(c->store, op, both(c, inside, a), both(c, inside, b)));
}

static Part sometime(const Composer *c, Part a) {
  return reaches(c, temporal_bool(c->store, true), a);
}

static Part at_most(const Composer *c, Part p, uint32_t times) {
  Part rest = throughout(c, implies(c, p, c->excuse));
  for (uint32_t i = 0; i < times; i++)
    rest = up_to(c, negation(c, p), up_to(c, p, rest));
  return rest;
}

static Part at_least(const Composer *c, Part p, uint32_t times) {
  Part rest = times ? sometime(c, p) : temporal_bool(c->store, true);
  for (uint32_t i = 1; i < times; i++)
    rest = sometime(c, both(c, p, sometime(c, both(c, negation(c, p), rest))));
  return rest;
}

// Wherever a chain that starts here and that `breaker` does not break is complete, `demand` holds.
static Part after_chain(const Composer *c, IndexList chain, Part breaker, Part demand) {
  Part rest = implies(c, hole(c, LIST_LAST(chain)), demand);
  Part end = both(c, breaker, rest);
  for (size_t i = chain.count - 1; i-- > 0;) {
    Part link = both(c, hole(c, chain.items[i]), negation(c, breaker));
    rest = implies(c, link, next(c, up_to(c, rest, end)));
    end = breaker;
  }
  return rest;
}

static Part precedence(const Composer *c) {
  IndexList earlier = c->pattern->subject;
  Part not_yet = after_chain(c, c->pattern->object, hole(c, NO_ATOM), c->excuse);
  Part rest = up_to(c, not_yet, hole(c, LIST_LAST(earlier)));
  for (size_t i = earlier.count - 1; i-- > 0;)
    rest = up_to(c, not_yet, both(c, both(c, not_yet, hole(c, earlier.items[i])), next(c, rest)));
  return rest;
}

static Part open_ended_effect(const Composer *c, Part breaker) {
  IndexList chain = c->pattern->subject;
  Part unbroken = negation(c, breaker), rest = NULL;
  for (size_t i = chain.count; i-- > 0;) {
    Part link = hole(c, chain.items[i]);
    if (rest)
      link = both(c, both(c, link, unbroken), next(c, rest));
    link = either(c, link, c->unless);
    rest = i == 0 ? sometime(c, link) : reaches(c, unbroken, link);
  }
  return rest;
}

// `owed[k]` says that the links from k on come in time. Each round allows one step more.
static Part timely_effect(const Composer *c, Part breaker) {
  IndexList chain = c->pattern->subject;
  Part *owed = ARENA_ARRAY(c->store->arena, Part, chain.count);
  for (size_t k = 0; k < chain.count; k++)
    owed[k] = c->excuse;
  for (int64_t round = 0; round <= c->pattern->limit.numerator; round++) {
    Part restart = next(c, owed[0]);
    for (size_t k = 0; k < chain.count; k++) {
      Part link = hole(c, chain.items[k]), go_on = next(c, owed[k]);
      bool last = k + 1 == chain.count;
      if (!last)
        go_on = either(c, both(c, link, next(c, owed[k + 1])), go_on);
      if (chain.count > 1)
        go_on = either(c, both(c, negation(c, breaker), go_on), both(c, breaker, restart));
      Part met = last ? either(c, link, c->unless) : c->unless;
      owed[k] = both(c, negation(c, c->closer), either(c, met, go_on));
    }
  }
  return owed[0];
}

static Part effect(const Composer *c) {
  Part breaker = c->pattern->subject.count > 1 ? c->without : hole(c, NO_ATOM);
  return c->pattern->within ? timely_effect(c, breaker) : open_ended_effect(c, breaker);
}

static Part body(const Composer *c) {
  const Pattern *pattern = c->pattern;
  Part p = hole(c, pattern->subject.items[0]);
  switch (pattern->body) {
  case BODY_ABSENCE:
    return at_most(c, p, 0);
  case BODY_UNIVERSALITY:
    return throughout(c, either(c, p, c->excuse));
  case BODY_EXISTENCE:
    return effect(c);
  case BODY_AT_MOST:
    return at_most(c, p, pattern->times);
  case BODY_AT_LEAST:
    return at_least(c, p, pattern->times);
  case BODY_EXACTLY:
    return both(c, at_least(c, p, pattern->times), at_most(c, p, pattern->times));
  case BODY_PRECEDENCE:
    return precedence(c);
  default: {
    Part breaker = pattern->subject.count == 1 ? c->without : hole(c, NO_ATOM);
    return throughout(c, after_chain(c, pattern->object, breaker, effect(c)));
  }
  }
}

static Part in_scope(const Composer *c, Part inner) {
  const Pattern *pattern = c->pattern;
  Part opener = hole(c, pattern->opener);
  Part counts = pattern_needs_closing(pattern) && !c->branching
                    ? temporal_unary(c->store, TEMPORAL_EVENTUALLY, c->closer)
                    : temporal_bool(c->store, true);
  if (pattern->opener == NO_ATOM)
    return implies(c, counts, inner);
  if (pattern->scope == SCOPE_AFTER)
    return weak_until(c, negation(c, opener), both(c, opener, inner));
  Part opens = both(c, both(c, opener, negation(c, c->closer)), counts);
  return weak_until(c, implies(c, opens, inner), hole(c, NO_ATOM));
}

static bool has_formula(const Pattern *pattern) {
  if (pattern->within == WITHIN_SECONDS || pattern->limit_formula)
    return false;
  return pattern->times <= CLAIM_LONGEST_FORM &&
         pattern->subject.count + pattern->object.count <= CLAIM_LONGEST_FORM &&
         num_compare(pattern->limit, num_int(CLAIM_LONGEST_FORM)) <= 0;
}

static Part compose(const Claim *claim, bool branching) {
  const Pattern *pattern = &claim->pattern;
  if (claim->kind != CLAIM_PATTERN || !has_formula(pattern))
    return NULL;
  Composer c = {.store = claim->store, .pattern = pattern, .branching = branching};
  c.closer = hole(&c, pattern->closer);
  c.without = hole(&c, pattern->without);
  c.unless = hole(&c, pattern->unless);
  c.excuse = hole(&c, NO_ATOM);
  if (branching && pattern_needs_closing(pattern))
    c.excuse = weak_until(&c, negation(&c, c.closer), hole(&c, NO_ATOM));
  return in_scope(&c, body(&c));
}

// The LTL that a CTL formula equals, where it plainly has one: no choice in it depends on the
// future.
static Part as_linear(Temporals *store, Part formula) {
  Part a = formula->left, b = formula->right;
  TemporalOp op = formula->op;
  if (formula->timeless)
    return formula;
  if (op == TEMPORAL_ALL_PATHS || op == TEMPORAL_NEXT || op == TEMPORAL_ALWAYS) {
    a = as_linear(store, a);
    return !a || op == TEMPORAL_ALL_PATHS ? a : temporal_unary(store, op, a);
  }
  if (op >= TEMPORAL_EVENTUALLY && op <= TEMPORAL_RELEASE)
    return a->timeless && (!b || b->timeless) ? formula : NULL;
  bool guarded = (op == TEMPORAL_IMPLIES && a->timeless) ||
                 (op == TEMPORAL_OR && (a->timeless || b->timeless));
  if (op != TEMPORAL_AND && !guarded)
    return NULL;
  a = as_linear(store, a);
  b = as_linear(store, b);
  return a && b ? temporal_binary(store, op, a, b) : NULL;
}

const Temporal *claim_ltl(const Claim *claim) {
  if (claim->kind == CLAIM_CTL)
    return as_linear(claim->store, claim->formula);
  return claim->kind == CLAIM_LTL ? claim->formula : compose(claim, false);
}

bool pattern_may_restart(const Pattern *pattern) {
  return pattern->without != NO_ATOM && pattern->subject.count > 1 && !pattern->within;
}

const Temporal *claim_ctl(const Claim *claim) {
  if (claim->kind == CLAIM_CTL)
    return claim->formula;
  return pattern_may_restart(&claim->pattern) ? NULL : compose(claim, true);
}

// Whether it demands that something happen, and does not only forbid.
static bool pattern_demands(const Pattern *pattern) {
  bool counts_up = pattern->body == BODY_AT_LEAST || pattern->body == BODY_EXACTLY;
  return pattern->body == BODY_EXISTENCE || pattern->body == BODY_RESPONSE ||
         (counts_up && pattern->times > 0);
}

bool pattern_can_starve(const Pattern *pattern) {
  return pattern_demands(pattern) && !pattern->within && !pattern_needs_closing(pattern);
}

bool pattern_counts_from_opening(const Pattern *pattern) {
  return pattern->body == BODY_PRECEDENCE ||
         (pattern_demands(pattern) && pattern->body != BODY_RESPONSE);
}
