// A pattern's monitor. Intervals that are open together all close together, and one of them is
// always the hardest to satisfy, so one set of memories serves them all. Outside the scope every
// memory is false or 0.
#include "system/monitor/watcher.h"

typedef struct {
  Watcher *watcher;
  Terms *terms;
  const Pattern *pattern;
  Term opens, inside, closes;
} Scope;

// What a body makes of one state.
typedef struct {
  Term breach; // it is broken here
  Term owed;   // the states before this one leave something owed
  Term owing;  // so do those up to this one
  Term stalls; // something stays owed and comes no nearer to being paid
} Reading;

static Term atom(const Scope *scope, uint32_t index) {
  return watcher_atom(scope->watcher, index);
}

static const char *quoted(const Scope *scope, uint32_t index) {
  return claim_quote(scope->watcher->arena, scope->watcher->property->claim, &index, 1);
}

static const char *quoted_chain(const Scope *scope, IndexList chain) {
  return claim_quote(scope->watcher->arena, scope->watcher->property->claim, chain.items,
                     chain.count);
}

#define LABEL(scope, ...) arena_printf((scope)->watcher->arena, __VA_ARGS__)

static Term but_not(Terms *terms, Term a, Term b) {
  return term_and(terms, a, term_not(terms, b));
}

static Reading only_breach(Term breach) {
  return (Reading){breach, TERM_FALSE, TERM_FALSE, TERM_FALSE};
}

typedef struct {
  Term may_begin;
  Term forgets; // what came before this state does not count
  Term breaker; // no chain goes on from this state
} ChainRules;

// That the chain's last link comes in this state, after the others, all inside the interval.
static Term chain_ends(const Scope *scope, IndexList chain, ChainRules rules) {
  Terms *terms = scope->terms;
  Term ready = rules.may_begin;
  for (size_t k = 0; k + 1 < chain.count; k++) {
    Memory seen = watcher_flag(scope->watcher, "link", false);
    Term earlier = but_not(terms, seen.was, rules.forgets);
    Term now = term_or(terms, earlier, term_and(terms, ready, atom(scope, chain.items[k])));
    watcher_keep(scope->watcher, seen,
                 term_and(terms, scope->inside, but_not(terms, now, rules.breaker)));
    ready = earlier;
  }
  return term_and(terms, scope->inside, term_and(terms, ready, atom(scope, LIST_LAST(chain))));
}

// That `term` has held in the interval, up to this state; `forgets` starts afresh.
static Term so_far(const Scope *scope, const char *name, Term term, Term forgets, Term *before) {
  Terms *terms = scope->terms;
  Memory held = watcher_flag(scope->watcher, name, false);
  if (before)
    *before = held.was;
  Term now = term_or(terms, but_not(terms, held.was, forgets), term);
  return watcher_keep(scope->watcher, held, term_and(terms, scope->inside, now));
}

static void add_cause_premise(const Scope *scope, Term cause) {
  const Pattern *pattern = scope->pattern;
  const char *what = quoted_chain(scope, pattern->object);
  const char *idle = LABEL(scope, "%s never occurs%s", what,
                           pattern->scope == SCOPE_GLOBALLY ? "" : " inside its scope");
  watcher_premise(scope->watcher, cause, idle);
  if (!pattern_needs_closing(pattern))
    return;
  Term before = TERM_FALSE;
  so_far(scope, "caused", cause, TERM_FALSE, &before);
  watcher_premise(scope->watcher, term_and(scope->terms, scope->closes, before),
                  LABEL(scope, "its scope never closes once %s has occurred", what));
}

// The newest interval has seen least of what must come first.
static Reading read_precedence(const Scope *scope) {
  const Pattern *pattern = scope->pattern;
  Term ends =
      chain_ends(scope, pattern->subject, (ChainRules){TERM_TRUE, scope->opens, TERM_FALSE});
  Term too_soon = term_not(scope->terms, so_far(scope, "preceded", ends, scope->opens, NULL));
  add_cause_premise(
      scope, chain_ends(scope, pattern->object, (ChainRules){TERM_TRUE, TERM_FALSE, TERM_FALSE}));
  if (pattern->object.count > 1) {
    Term begins = term_and(scope->terms, too_soon, atom(scope, pattern->object.items[0]));
    watcher_milestone(scope->watcher, term_and(scope->terms, scope->inside, begins),
                      LABEL(scope, "%s comes too soon", quoted(scope, pattern->object.items[0])));
  }
  return only_breach(
      chain_ends(scope, pattern->object, (ChainRules){too_soon, TERM_FALSE, TERM_FALSE}));
}

static Term count_up(Terms *terms, Term count, Term when, Term most) {
  Term grows = term_and(terms, when, term_less(terms, count, most));
  return term_if(terms, grows, term_add(terms, count, term_int(terms, 1)), count);
}

// The oldest interval has seen the most stretches, and the newest the fewest.
static Reading read_stretches(const Scope *scope, Term p) {
  Watcher *watcher = scope->watcher;
  Terms *terms = scope->terms;
  const Pattern *pattern = scope->pattern;
  Term zero = term_int(terms, 0), times = term_int(terms, pattern->times);
  if (pattern->times == 0)
    return only_breach(pattern->body == BODY_AT_LEAST ? TERM_FALSE : p);
  Memory during = watcher_flag(watcher, "stretch", false);
  Term begins = but_not(terms, watcher_keep(watcher, during, p), during.was);
  Reading reading = only_breach(TERM_FALSE);
  if (pattern->body != BODY_AT_LEAST) {
    Memory most = watcher_counter(watcher, "most", SORT_INT, num_int(pattern->times));
    watcher_keep(watcher, most,
                 term_if(terms, scope->inside, count_up(terms, most.was, begins, times), zero));
    reading.breach = term_and(terms, begins, term_at_most(terms, times, most.was));
  }
  if (pattern->body != BODY_AT_MOST) {
    Memory least = watcher_counter(watcher, "least", SORT_INT, num_int(pattern->times));
    Term count = term_if(terms, scope->opens, term_if(terms, p, term_int(terms, 1), zero),
                         count_up(terms, least.was, begins, times));
    watcher_keep(watcher, least, term_if(terms, scope->inside, count, zero));
    reading.owed = term_less(terms, least.was, times);
    reading.owing = term_and(terms, scope->inside, term_less(terms, count, times));
    reading.stalls = but_not(terms, reading.owing, begins);
  }
  return reading;
}

// The causes whose effect next needs one particular link. Older causes are never at earlier links.
typedef struct {
  Memory owed;
  Term stays, moves_on; // in this state, were there no breaker
  Term owing;
} Level;

// Each level keeps the age of its oldest cause. Returns that a cause is overdue in this state.
static Term read_ages(const Scope *scope, const Level *levels, size_t count, Term breaker) {
  Terms *terms = scope->terms;
  const Pattern *pattern = scope->pattern;
  Pace pace = pattern->within == WITHIN_STEPS ? (Pace){SORT_INT, pattern->limit, term_int(terms, 1)}
                                              : clock_pace(scope->watcher->system, pattern->limit);
  Term zero = term_constant(terms, pace.sort, num_int(0));
  Term limit = term_constant(terms, pace.sort, pace.limit);
  Memory *ages = ARENA_ARRAY(scope->watcher->arena, Memory, count);
  Term *grown = ARENA_ARRAY(scope->watcher->arena, Term, count);
  Term late = TERM_FALSE, oldest = zero;
  for (size_t k = 0; k < count; k++) {
    ages[k] = watcher_counter(scope->watcher, "age", pace.sort, pace.limit);
    Term age = term_add(terms, ages[k].was, pace.advance), over = term_less(terms, limit, age);
    late = term_or(terms, late, term_and(terms, levels[k].owed.was, over));
    grown[k] = term_if(terms, levels[k].owed.was, term_if(terms, over, limit, age), zero);
    oldest = term_if(terms, k + 1 < count ? levels[k].owed.was : levels[k].stays, grown[k], oldest);
  }
  for (size_t k = 0; k < count; k++) {
    Term age = k == 0 ? term_if(terms, breaker, oldest, grown[0])
                      : term_if(terms, levels[k].stays, grown[k], grown[k - 1]);
    watcher_keep(scope->watcher, ages[k], term_if(terms, levels[k].owing, age, zero));
  }
  return late;
}

// Causes are answered oldest first, so all are answered if again and again some are.
static Reading read_effect(const Scope *scope, Term cause) {
  Terms *terms = scope->terms;
  const Pattern *pattern = scope->pattern;
  size_t count = pattern->subject.count;
  Term breaker = count > 1 ? atom(scope, pattern->without) : TERM_FALSE;
  Term binding = but_not(terms, scope->inside, atom(scope, pattern->unless));
  Level *levels = ARENA_ARRAY(scope->watcher->arena, Level, count);
  Reading reading = only_breach(TERM_FALSE);
  Term unpaid = TERM_FALSE;
  for (size_t k = 0; k < count; k++) {
    Level *level = &levels[k];
    level->owed = watcher_flag(scope->watcher, "owed", false);
    Term here = term_or(terms, level->owed.was, k == 0 ? cause : TERM_FALSE);
    level->stays = but_not(terms, here, atom(scope, pattern->subject.items[k]));
    level->moves_on = term_and(terms, here, atom(scope, pattern->subject.items[k]));
    reading.owed = term_or(terms, reading.owed, level->owed.was);
    unpaid = term_or(terms, unpaid, k + 1 < count ? here : level->stays);
  }
  for (size_t k = 0; k < count; k++) {
    Term waits = term_or(terms, levels[k].stays, k > 0 ? levels[k - 1].moves_on : TERM_FALSE);
    waits = term_if(terms, breaker, k == 0 ? unpaid : TERM_FALSE, waits);
    levels[k].owing = watcher_keep(scope->watcher, levels[k].owed, term_and(terms, binding, waits));
  }
  reading.owing = term_and(terms, binding, unpaid);
  reading.stalls = but_not(terms, reading.owing, levels[count - 1].moves_on);
  if (pattern->within)
    reading.breach = read_ages(scope, levels, count, breaker);
  return reading;
}

// What must exist is owed from each opening, and from the outset where nothing opens the scope.
static Reading read_existence(const Scope *scope) {
  Term outset = scope->pattern->opener == NO_ATOM ? scope->watcher->first : TERM_FALSE;
  Reading reading = read_effect(scope, term_or(scope->terms, scope->opens, outset));
  reading.owed = term_or(scope->terms, reading.owed, outset);
  return reading;
}

static Reading read_response(const Scope *scope) {
  const Pattern *pattern = scope->pattern;
  Term breaker = pattern->subject.count == 1 ? atom(scope, pattern->without) : TERM_FALSE;
  Term cause = chain_ends(scope, pattern->object, (ChainRules){TERM_TRUE, TERM_FALSE, breaker});
  add_cause_premise(scope, cause);
  Reading reading = read_effect(scope, cause);
  watcher_milestone(
      scope->watcher, but_not(scope->terms, reading.owing, reading.owed),
      LABEL(scope, "the cause: %s is owed from here on", quoted_chain(scope, pattern->subject)));
  return reading;
}

static Reading read_body(const Scope *scope) {
  Term p = atom(scope, scope->pattern->subject.items[0]);
  switch (scope->pattern->body) {
  case BODY_UNIVERSALITY:
    return only_breach(but_not(scope->terms, scope->inside, p));
  case BODY_EXISTENCE:
    return read_existence(scope);
  case BODY_PRECEDENCE:
    return read_precedence(scope);
  case BODY_RESPONSE:
    return read_response(scope);
  default:
    return read_stretches(scope, term_and(scope->terms, scope->inside, p));
  }
}

static Scope read_scope(Watcher *watcher, const Pattern *pattern) {
  Terms *terms = watcher->terms;
  Scope scope = {watcher, terms, pattern, TERM_FALSE, TERM_TRUE, TERM_FALSE};
  if (pattern->scope == SCOPE_GLOBALLY)
    return scope;
  Memory inside = watcher_flag(watcher, "inside", pattern->opener == NO_ATOM);
  Term opener = atom(&scope, pattern->opener), closer = atom(&scope, pattern->closer);
  scope.opens = but_not(terms, opener, pattern->scope == SCOPE_AFTER ? inside.was : closer);
  scope.inside =
      watcher_keep(watcher, inside, but_not(terms, term_or(terms, inside.was, opener), closer));
  scope.closes = term_and(terms, inside.was, closer);

  if (pattern->opener != NO_ATOM) {
    bool newest =
        pattern_counts_from_opening(pattern) && !pattern->within && pattern->body != BODY_EXACTLY;
    const char *name = quoted(&scope, pattern->opener);
    watcher_milestone(watcher, but_not(terms, scope.opens, newest ? TERM_FALSE : inside.was),
                      LABEL(&scope, "%s opens the scope", name));
    watcher_premise(watcher, opener, LABEL(&scope, "its scope never opens: %s never holds", name));
  }
  if (pattern->closer != NO_ATOM) {
    const char *name = quoted(&scope, pattern->closer);
    watcher_premise(
        watcher, scope.inside,
        LABEL(&scope, "its scope is empty: %s already holds wherever it would open", name));
    if (pattern_needs_closing(pattern))
      watcher_premise(
          watcher, scope.closes,
          LABEL(&scope, "its scope never closes: %s never comes while it is open", name));
  }
  return scope;
}

static const char *breach_label(const Scope *scope) {
  const Pattern *pattern = scope->pattern;
  const char *subject = quoted_chain(scope, pattern->subject);
  if (pattern->within)
    return LABEL(scope, "%s is overdue: the limit is %s", subject, pattern->limit_text);
  if (pattern->body == BODY_PRECEDENCE)
    return LABEL(scope, "%s has occurred, and %s did not come first",
                 quoted_chain(scope, pattern->object), subject);
  if (pattern->body == BODY_UNIVERSALITY)
    return LABEL(scope, "%s is false, but must hold", subject);
  return LABEL(scope,
               pattern->times ? "%s becomes true once too often" : "%s holds, but must be absent",
               subject);
}

static void read_pattern(Watcher *watcher, const void *context) {
  const Pattern *pattern = context;
  Terms *terms = watcher->terms;
  Scope scope = read_scope(watcher, pattern);
  Reading reading = read_body(&scope);
  Term short_of = term_and(terms, scope.closes, reading.owed), failure = reading.breach;
  Term doomed = TERM_FALSE;
  if (pattern_needs_closing(pattern)) {
    so_far(&scope, "breached", reading.breach, TERM_FALSE, &doomed);
    failure = term_and(terms, scope.closes, doomed);
  }
  watcher_fault(watcher, but_not(terms, reading.breach, doomed), breach_label(&scope));
  if (pattern->closer != NO_ATOM) {
    const char *closes = LABEL(&scope, "%s closes the scope", quoted(&scope, pattern->closer));
    watcher_milestone(watcher, but_not(terms, term_and(terms, scope.closes, doomed), short_of),
                      closes);
    watcher_fault(
        watcher, short_of,
        LABEL(&scope, "%s with %s still owed", closes, quoted_chain(&scope, pattern->subject)));
  }
  watcher_set(watcher, &watcher->monitor->failure, term_or(terms, failure, short_of));
  watcher_set(watcher, &watcher->monitor->owing, reading.owing);
  if (pattern_can_starve(pattern))
    watcher_starves(watcher, reading.stalls);
}

const Monitor *monitor_add_pattern(System *system, const Property *property,
                                   const Pattern *pattern) {
  return watcher_run(system, property, read_pattern, pattern);
}
