#include "analysis/check/instances.h"

#include "run/step.h"

enum { MOST_INSTANCES = 40 };

// `formula` with the values in `solver`'s model or, if that is NULL, with the old values kept.
static Term instance(const Machine *machine, Term formula, TermList leaves, Solver *solver) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = machine->terms;
  Substitution *values = substitution_new(scratch, terms, terms);
  FOR_EACH (leaf, leaves) {
    const Variable *variable = machine_variable(machine, term_node(terms, *leaf).index);
    Num value =
        solver ? solver_value(solver, terms->arena, *leaf) : domain_default(&variable->domain);
    bool remembered = variable->role == ROLE_INPUT || variable->role == ROLE_OUTPUT;
    substitution_set(values, *leaf,
                     !solver && remembered ? variable->old
                                           : value_term(terms, variable->domain.sort, value));
  }
  return substitute(values, formula);
}

Goal decide_by_instances(CheckRun *run, const Check *check) {
  g_autoptr(Arena) scratch = arena_new();
  const Machine *machine = run->system->machine;
  Terms *terms = machine->terms;
  bool of_rows = check->kind == CHECK_CONSISTENT;
  Demands demands = of_rows ? run->rows : assumption_demands(scratch, machine, PHASE_STEP);
  Term formula = term_all_of(terms, demands.formulas);
  Term served = instance(machine, formula, demands.leaves, NULL);
  for (int round = 0; round < MOST_INSTANCES; round++) {
    Term open = term_not(terms, served),
         stuck = of_rows ? TERM_FALSE : machine_after(machine, open);
    Goal goal = check_goal(run, check, (Condition){stuck, of_rows ? open : stuck}, WANT_SHORTEST);
    engine_decide(run->engine, &goal, 1);
    if (goal.outcome != OUTCOME_REACHED)
      return goal;
    TraceStep *step = (of_rows ? last_step : step_after)(scratch, machine, goal.trace);
    step_open(step, demands.leaves);
    Solver *solver = solver_new(scratch, run->solvers, terms);
    Term here = substitute(step->values, formula);
    Solved solved = solver_check(solver, &here, 1);
    if (solved == SOLVED_NO)
      return goal;
    if (solved == SOLVED_UNKNOWN)
      break;
    served = term_or(terms, served, instance(machine, formula, demands.leaves, solver));
  }
  return (Goal){.reason =
                    "it could not be worked out where values exist that satisfy the formulas, "
                    "which may multiply or divide unknowns"};
}
