// Bounded model checking: one more copy of the step at a time, so the first run is the shortest.
#include "engine/methods.h"
#include "engine/search/unroller.h"

// Deeper runs are for the methods that leap.
enum { DEEPEST = 2000 };

typedef struct {
  Problem *problem;
  Unroller *unroller;
  LIST(Term *) states;
} Unrolling;

static bool wants_more(const Problem *problem) {
  FOR_EACH (target, problem->targets)
    if (target_wants_run(target, target->cleared) && target->cleared <= DEEPEST)
      return true;
  return false;
}

static Trace *model_run(Unrolling *unrolling, Arena *arena) {
  Trace *run = trace_new(arena, unrolling->problem->machine->variables.count);
  for (size_t step = 0; step < unrolling->states.count; step++)
    unroller_read(unrolling->unroller, arena, run, (int64_t)step, 0, unrolling->states.items[step]);
  return run;
}

// Asks for all targets at once, again and again until none is left that the last step can reach.
static bool search_last_step(Unrolling *unrolling, Copy copy) {
  Problem *problem = unrolling->problem;
  Solver *solver = unrolling->unroller->solver;
  int64_t step = (int64_t)unrolling->states.count - 1;
  g_autoptr(Arena) scratch = arena_new();
  size_t count = problem->targets.count;
  Term *hits = ARENA_ARRAY(scratch, Term, count);
  for (Solved solved = SOLVED_YES; solved == SOLVED_YES;) {
    for (size_t i = 0; i < count; i++) {
      const Target *target = &problem->targets.items[i];
      hits[i] =
          target_wants_run(target, step)
              ? unroller_target(unrolling->unroller, copy, step ? PHASE_STEP : PHASE_START, target)
              : TERM_FALSE;
    }
    Term any = term_any(problem->machine->terms, hits, count);
    solved = any == TERM_FALSE ? SOLVED_NO : solver_check(solver, &any, 1);
    if (solved == SOLVED_UNKNOWN)
      return false;
    const Trace *run = solved == SOLVED_YES ? model_run(unrolling, scratch) : NULL;
    for (size_t i = 0; run && i < count; i++)
      if (solver_holds(solver, hits[i]))
        problem_reach(problem, &problem->targets.items[i], METHOD_UNROLL, run);
  }
  FOR_EACH (target, problem->targets)
    if (target_wants_run(target, step))
      problem_clear(problem, target, step + 1);
  return true;
}

void search_by_unrolling(Problem *problem) {
  if (!wants_more(problem))
    return;
  g_autoptr(Arena) arena = arena_new();
  Solver *solver = solver_new(arena, problem->solvers, problem->machine->terms);
  Unroller *unroller = unroller_new(arena, problem->machine, solver);
  Unrolling unrolling = {.problem = problem, .unroller = unroller};
  Copy copy = unroller_start(unroller);
  LIST_PUSH(arena, unrolling.states, copy.state);
  while (search_last_step(&unrolling, copy) && wants_more(problem) &&
         !problem_out_of_time(problem)) {
    // Only now, since a target may not need the rows on its last step.
    if (unrolling.states.count > 1)
      solver_assert(solver, substitute(copy.way, unroller->rows));
    copy = unroller_step(unroller, copy.state, NULL);
    solver_assert(solver, substitute(copy.way, unroller->assumptions));
    LIST_PUSH(arena, unrolling.states, copy.state);
  }
}
