#include "analysis/diff/round.h"

#include "analysis/diff/onward.h"
#include "run/step.h"

#define GLANCE_SECONDS 0.1
// For the first search from the start.
#define BRIEF_SECONDS 2.0
// Searches in two legs and from the start then take turns, which grow.
#define FIRST_TURN_SECONDS 5.0
#define TURN_GROWTH 4

typedef LIST(Goal *) GoalRefs;

Round round_of(Product *product, unsigned jobs) {
  Round round = {product, jobs,
                 .engine = engine_new(product->arena, product->machine, product->solvers,
                                      (EngineOptions){.jobs = jobs})};
  for (VariableId id = 0; id < product->follower.revision->width; id++)
    if (product_has_edited(product, id))
      LIST_PUSH(product->arena, round.edited, id);
  return round;
}

// For each edited variable that the conditions depend on, the steps on which it differs.
static TermList partings_behind(Arena *arena, const Round *round, const Condition *conditions,
                                size_t count) {
  const Slice *slice = engine_slice(round->engine, arena, conditions, count, false);
  TermList partings = {0};
  FOR_EACH (id, round->edited)
    if (slice_variable(slice, round->product->follower.ids[*id]) != NO_VARIABLE)
      LIST_PUSH(arena, partings, product_differ(round->product, *id).on_step);
  return partings;
}

// It has one more conjunct: that the output or an edited variable behind it differs. A search goes
// on first from the states where most conjuncts hold.
Condition round_differ(const Round *round, VariableId output) {
  Condition differ = product_differ(round->product, output);
  if (differ.on_step == TERM_FALSE || !round->edited.count ||
      (round->edited.count == 1 && round->edited.items[0] == output))
    return differ;
  g_autoptr(Arena) arena = arena_new();
  Terms *terms = round->product->machine->terms;
  TermList partings = partings_behind(arena, round, &differ, 1);
  LIST_PUSH(arena, partings, differ.on_step);
  differ.on_step = term_and(terms, differ.on_step, term_any_of(terms, partings));
  return differ;
}

static void decide(const Round *round, Goal *goals, size_t count, Deadline deadline) {
  solvers_set_deadline(round->product->solvers, deadline);
  engine_decide(round->engine, goals, count);
}

static size_t count_goals(const Round *round, Outcome outcome) {
  size_t count = 0;
  FOR_EACH (goal, round->goals)
    count += goal->outcome == outcome;
  return count;
}

// That every variable stays with its partner says more than the goals do, and is often inductive
// where they are not. If it is proved, so are they.
static bool prove_at_once(Round *round, Deadline deadline) {
  g_autoptr(Arena) arena = arena_new();
  Product *product = round->product;
  const Revision *follower = product->follower.revision;
  TermList starts = {0}, steps = {0};
  FOR_EACH (goal, round->goals) {
    LIST_PUSH(arena, starts, goal->condition.at_start);
    LIST_PUSH(arena, steps, goal->condition.on_step);
  }
  for (VariableId id = 0; id < follower->width; id++)
    if (product->sharing.own[id] && follower->partners[id] != NO_VARIABLE)
      LIST_PUSH(arena, steps, product_differ(product, id).on_step);
  LIST_PUSH(arena, steps, product->lost);
  Terms *terms = product->machine->terms;
  Goal any = {{term_any_of(terms, starts), term_any_of(terms, steps)}, .want = WANT_PROOF};
  decide(round, &any, 1, deadline);
  if (any.outcome == OUTCOME_UNREACHABLE)
    FOR_EACH (goal, round->goals)
      goal->outcome = OUTCOME_UNREACHABLE;
  return any.outcome == OUTCOME_UNREACHABLE;
}

static TermList partings_behind_open_goals(Arena *arena, const Round *round) {
  LIST(Condition) open = {0};
  FOR_EACH (goal, round->goals)
    if (goal->outcome == OUTCOME_UNKNOWN)
      LIST_PUSH(arena, open, goal->condition);
  return partings_behind(arena, round, open.items, open.count);
}

static Deadline leg_deadline(Deadline deadline, double seconds) {
  return deadline_within(deadline_share(deadline, 0.5), seconds);
}

// The way to an edit and the way from there to an output may each be easy to find, and the two
// together not. So this looks for a run on which an edited variable parts, and goes on from its
// end.
static void search_in_two_legs(Round *round, Deadline deadline, double seconds) {
  g_autoptr(Arena) arena = arena_new();
  Product *product = round->product;
  const Machine *machine = product->machine;
  TermList partings = partings_behind_open_goals(arena, round);
  while (count_goals(round, OUTCOME_UNKNOWN)) {
    Goal parts = {{TERM_FALSE, term_any_of(machine->terms, partings)}, .want = WANT_TRACE};
    decide(round, &parts, 1, leg_deadline(deadline, seconds));
    if (parts.outcome != OUTCOME_REACHED)
      return;
    solvers_set_deadline(product->solvers, leg_deadline(deadline, seconds));
    reach_onward(product->arena, product->solvers, machine, parts.trace, round->jobs,
                 round->goals.items, round->goals.count);
    FOR_EACH (parting, partings)
      if (trace_meets(machine, parts.trace, trace_steps(parts.trace),
                      (Condition){TERM_FALSE, *parting}))
        *parting = TERM_FALSE;
  }
}

// Decides these goals afresh. Each keeps the run that it has, unless the new one is no longer.
static void search_again(Round *round, GoalRefs goals, Deadline deadline) {
  g_autoptr(Arena) arena = arena_new();
  Goal *again = ARENA_ARRAY(arena, Goal, goals.count);
  for (size_t i = 0; i < goals.count; i++)
    again[i] = *goals.items[i];
  decide(round, again, goals.count, deadline);
  for (size_t i = 0; i < goals.count; i++) {
    const Trace *known = goals.items[i]->trace;
    if (!known || (again[i].trace && trace_steps(again[i].trace) <= trace_steps(known)))
      *goals.items[i] = again[i];
  }
}

// After a search from the start that ran out of time.
static void search_at_length(Round *round, Deadline deadline) {
  g_autoptr(Arena) arena = arena_new();
  GoalRefs unfinished = {0};
  FOR_EACH (goal, round->goals)
    if (goal->outcome == OUTCOME_REACHED && !goal->shortest)
      LIST_PUSH(arena, unfinished, goal);
  for (double seconds = FIRST_TURN_SECONDS;; seconds *= TURN_GROWTH) {
    search_in_two_legs(round, deadline_share(deadline, 0.5), seconds);
    FOR_EACH (goal, round->goals)
      if (goal->outcome == OUTCOME_UNKNOWN)
        LIST_PUSH(arena, unfinished, goal);
    Deadline turn = deadline_within(deadline, 2 * seconds);
    search_again(round, unfinished, turn);
    if (!deadline_passed(turn) || deadline_passed(deadline) || !count_goals(round, OUTCOME_UNKNOWN))
      return;
    unfinished.count = 0;
  }
}

void round_search(Round *round, Deadline deadline) {
  if (prove_at_once(round, deadline_within(deadline, GLANCE_SECONDS)))
    return;
  Deadline brief = deadline_within(deadline_share(deadline, 0.2), BRIEF_SECONDS);
  decide(round, round->goals.items, round->goals.count, brief);
  if (deadline_passed(brief))
    search_at_length(round, deadline_share(deadline, 0.85));
  if (count_goals(round, OUTCOME_UNKNOWN) && !count_goals(round, OUTCOME_REACHED))
    prove_at_once(round, deadline);
}
