#include "engine/confirm.h"

#include "engine/calm.h"
#include "engine/step_solver.h"

struct Confirmer {
  Arena *arena;
  Solvers *solvers;
  const Slice *slice;
  Solver *start, *step;
  Term rows;
  GHashTable *inductive;
};

Confirmer *confirmer_new(Arena *arena, Solvers *solvers, const Slice *slice) {
  Confirmer *confirmer = ARENA_NEW(arena, Confirmer);
  *confirmer = (Confirmer){.arena = arena, .solvers = solvers, .slice = slice, .rows = TERM_TRUE};
  return confirmer;
}

// It leaves out only what it cannot need, and leaving something out never helps a proof.
static Solver *original_solver(Confirmer *confirmer, Phase phase) {
  const Machine *whole = confirmer->slice->whole;
  Arena *arena = confirmer->arena;
  Solver *solver = solver_new(arena, confirmer->solvers, whole->terms);
  TermList roots = {0}, rows = {0};
  FOR_EACH (id, confirmer->slice->origins)
    LIST_PUSH(arena, roots, machine_variable(whole, *id)->new);
  assert_definitions(solver, whole, phase, roots.items, roots.count);
  FOR_EACH (index, confirmer->slice->kept) {
    const Constraint *constraint = &whole->constraints.items[*index];
    if (constraint->kind == CONSTRAINT_ROW && phase == PHASE_STEP)
      LIST_PUSH(arena, rows, constraint->on_step);
    else
      solver_assert(solver, constraint_term(constraint, phase));
  }
  FOR_EACH (constraint, whole->constraints)
    if (constraint->kind == CONSTRAINT_ONE_MOVE)
      solver_assert(solver, constraint_term(constraint, phase));
  if (phase == PHASE_STEP)
    confirmer->rows = term_all(whole->terms, rows.items, rows.count);
  return solver;
}

static Solved counterexample(Confirmer *confirmer, const Goal *goal, Term invariant) {
  const Machine *whole = confirmer->slice->whole;
  Term before = machine_before(whole, invariant), broken = term_not(whole->terms, invariant);
  Term rows = goal->before_rows ? TERM_TRUE : confirmer->rows;
  Solved solved = solver_check(confirmer->start, &goal->condition.at_start, 1);
  if (solved == SOLVED_NO)
    solved = solver_check(confirmer->step, (Term[]){before, rows, goal->condition.on_step}, 3);
  if (solved != SOLVED_NO ||
      g_hash_table_contains(confirmer->inductive, GUINT_TO_POINTER(invariant)))
    return solved;
  solved = solver_check(confirmer->start, &broken, 1);
  if (solved == SOLVED_NO)
    solved = solver_check(confirmer->step, (Term[]){before, confirmer->rows, broken}, 3);
  if (solved == SOLVED_NO)
    g_hash_table_add(confirmer->inductive, GUINT_TO_POINTER(invariant));
  return solved;
}

void confirm_proof(Confirmer *confirmer, const Target *target) {
  if (!confirmer->step) {
    confirmer->start = original_solver(confirmer, PHASE_START);
    confirmer->step = original_solver(confirmer, PHASE_STEP);
    confirmer->inductive = arena_table(confirmer->arena, NULL, NULL);
  }
  Goal *goal = target->goal;
  Term invariant = substitute(confirmer->slice->up, target->invariant);
  Solved solved = counterexample(confirmer, goal, invariant);
  if (solved == SOLVED_NO) {
    goal->outcome = OUTCOME_UNREACHABLE;
    goal->invariant = invariant;
  } else {
    goal->reason = solved == SOLVED_YES ? "internal error: a proof failed its confirmation"
                                        : "a proof was found, but could not be confirmed in time";
  }
}

bool confirm_run(Arena *arena, Steppers steppers, const Problem *problem, const Target *target) {
  Goal *goal = target->goal;
  ReplayClaim claim = {.reached = goal->condition, .before_rows = goal->before_rows};
  g_autoptr(Arena) scratch = arena_new();
  const Trace *run = target->run;
  if (goal->want == WANT_SHORTEST)
    run = calm_run(scratch, problem->machine, run, target->condition.on_step, goal->before_rows);
  const Trace *trace =
      extend_with(arena, problem->solvers, steppers, problem->slice, run, goal->before_rows);
  if (!trace)
    return false;
  Evaluator *const evaluators[] = {steppers.of[PHASE_START]->evaluator,
                                   steppers.of[PHASE_STEP]->evaluator};
  const char *fault = replay_with(arena, problem->slice->whole, evaluators, trace, claim);
  if (fault) {
    goal->reason = arena_printf(arena, "internal error: a run failed its replay (%s)", fault);
    return true;
  }
  goal->outcome = OUTCOME_REACHED;
  goal->trace = trace;
  goal->shortest = target->cleared >= trace_steps(trace);
  return true;
}
