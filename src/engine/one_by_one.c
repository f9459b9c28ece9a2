// Puts a problem's targets to the methods that answer one question at a time.
#include "engine/bdd/bdd_reach.h"
#include "engine/methods.h"
#include "engine/spacer.h"

static void take_answer(Problem *problem, Target *target, Method method, Answer answer,
                        Term known) {
  problem_clear(problem, target, answer.cleared);
  if (answer.outcome == OUTCOME_UNREACHABLE)
    problem_prove(problem, target, method,
                  term_and(problem->machine->terms, known, answer.invariant));
  else if (answer.outcome == OUTCOME_REACHED && (answer.trace || target->goal->want == WANT_PROOF))
    problem_reach(problem, target, method, answer.trace);
}

static void decide_each(Problem *problem, Method method, Decider *decide,
                        bool (*wanted)(const Target *)) {
  Deadline deadline = solvers_deadline(problem->solvers);
  Term known = term_all(problem->machine->terms, problem->lemmas.items, problem->lemmas.count);
  size_t left = problem_count(problem, wanted);
  bool wanted_more = false;
  FOR_EACH (target, problem->targets) {
    if (!wanted(target))
      continue;
    g_autoptr(Arena) arena = arena_new();
    solvers_set_deadline(problem->solvers, deadline_share(deadline, 1.0 / (double)left--));
    Question question = {problem->machine, target->condition, target->goal->before_rows, known};
    take_answer(problem, target, method, decide(arena, problem->solvers, question), known);
    wanted_more |= problem_out_of_time(problem);
  }
  // Ending before the deadline would say that more time cannot help.
  solvers_set_deadline(problem->solvers, wanted_more ? (Deadline){0} : deadline);
}

void decide_each_by_bdd(Problem *problem) {
  decide_each(problem, METHOD_BDD, decide_by_bdd, target_wants_deep_run);
}

void prove_each_by_bdd_backward(Problem *problem) {
  decide_each(problem, METHOD_BDD, prove_by_bdd_backward, target_is_undecided);
}

void decide_each_by_spacer(Problem *problem) {
  decide_each(problem, METHOD_SPACER, decide_by_spacer, target_is_undecided);
}
