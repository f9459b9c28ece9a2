#include "analysis/testing/rounds.h"

#include "base/order.h"
#include "engine/memoryless.h"

// The engine works out a whole run for each aim, so it gets a few at a time: the tests that come of
// those reach many of the others. A round's time is limited, lest one hard aim starve the rest.
enum { ROUND_SIZE = 48, PATIENCE_GROWTH = 4 };
#define FIRST_ROUND_SECONDS 2.0

static int64_t steps_to(const Goal *goal) {
  return goal->trace ? trace_steps(goal->trace) : -1;
}

static int longest_first(const void *left, const void *right) {
  const Goal *a = left, *b = right;
  if (steps_to(a) != steps_to(b))
    return steps_to(a) < steps_to(b) ? 1 : -1;
  return ORDER(a->owner, b->owner);
}

typedef struct {
  Engine *engine;
  Solvers *solvers;
  AimList aims;
  RunFound *found;
  void *context;
} Rounds;

// True if an aim is left that more time might decide.
static bool ask_round(Rounds *rounds, Goal *goals, size_t count, double seconds) {
  Deadline deadline = solvers_narrow(rounds->solvers, seconds);
  engine_decide(rounds->engine, goals, count);
  bool timed_out = deadline_passed(solvers_deadline(rounds->solvers));
  solvers_set_deadline(rounds->solvers, deadline);
  qsort(goals, count, sizeof(Goal), longest_first);
  for (Goal *goal = goals; goal < goals + count; goal++)
    if (goal->outcome == OUTCOME_UNREACHABLE)
      ((Aim *)goal->owner)->outcome = OUTCOME_UNREACHABLE;
  for (Goal *goal = goals; goal < goals + count; goal++)
    if (goal->trace && ((Aim *)goal->owner)->outcome == OUTCOME_UNKNOWN)
      rounds->found(rounds->context, goal->owner, goal->trace);
  return timed_out;
}

// Asks once about each aim that is still unknown when its turn comes.
static bool ask_all(Rounds *rounds, double seconds) {
  g_autofree Goal *goals = g_new(Goal, ROUND_SIZE);
  size_t count = 0;
  bool timed_out = false;
  // The last aims are about the tables that depend on most, so their runs pass through others.
  for (size_t i = rounds->aims.count; i-- && !deadline_passed(solvers_deadline(rounds->solvers));) {
    Aim *aim = &rounds->aims.items[i];
    if (aim->outcome == OUTCOME_UNKNOWN)
      goals[count++] = (Goal){.condition = aim->condition, .want = WANT_TRACE, .owner = aim};
    if (count == ROUND_SIZE || (count && !i)) {
      timed_out |= ask_round(rounds, goals, count, seconds);
      count = 0;
    }
  }
  return timed_out;
}

void decide_aims(Machine *machine, AimList aims, SuiteOptions options, RunFound *found,
                 void *context) {
  g_autoptr(Arena) arena = arena_new();
  Memoryless *memoryless = memoryless_new(arena, machine, options.solvers);
  Deadline deadline = solvers_deadline(options.solvers), quick = deadline_share(deadline, 0.5);
  FOR_EACH (aim, aims)
    if (aim->outcome == OUTCOME_UNKNOWN && !deadline_passed(quick) &&
        memoryless_excludes_next(memoryless, aim->condition))
      aim->outcome = OUTCOME_UNREACHABLE;
  Rounds rounds = {
      engine_new(arena, machine, options.solvers, (EngineOptions){.jobs = options.jobs}),
      options.solvers, aims, found, context};
  double seconds = FIRST_ROUND_SECONDS;
  while (ask_all(&rounds, seconds))
    seconds *= PATIENCE_GROWTH;
}
