#include "engine/bdd/bdd_reach.h"

#include "engine/bdd/buttons.h"
#include "engine/bdd/formulas.h"
#include "engine/bdd/path.h"
#include "engine/search/guided.h"
#include "system/abstraction.h"

// A larger invariant would take longer to confirm than other methods take to find their own.
enum { LARGEST_INVARIANT = 200000 };

static Answer proof(Symbolic *symbolic, BDD reachable) {
  if (diagrams_failed(symbolic->diagrams) || bdd_nodecount(reachable) > LARGEST_INVARIANT)
    return (Answer){0};
  return (Answer){.outcome = OUTCOME_UNREACHABLE, .invariant = symbolic_term(symbolic, reachable)};
}

static Answer prove_forgetfully(Symbolic *symbolic, Steps last) {
  symbolic->forgetful = true;
  BDD reachable = symbolic_reachable(symbolic);
  bool reached = diagrams_meet(reachable, symbolic_preimage(symbolic, last, bddtrue));
  symbolic->forgetful = false;
  return reached ? (Answer){0} : proof(symbolic, reachable);
}

static Answer explore(Arena *arena, Symbolic *symbolic, bool before_rows) {
  Steps last = {0, before_rows};
  Path path = path_new(symbolic);
  if (path_begin(&path, (Steps){0}, bddtrue))
    return (Answer){.outcome = OUTCOME_REACHED, .trace = path_trace(arena, &path)};
  Answer answer = symbolic_find_buttons(symbolic) ? prove_forgetfully(symbolic, last) : (Answer){0};
  if (answer.outcome != OUTCOME_UNKNOWN)
    return answer;
  Search search = {.from = symbolic_starts(symbolic), .within = bddtrue, .steps = ALL_STEPS};
  search.target = symbolic_preimage(symbolic, last, bddtrue);
  BDD seen = search_run(symbolic, &search);
  if (!diagrams_meet(seen, search.target))
    return proof(symbolic, seen);
  if (!path_follow(&path, &search, search.target) || !path_step(&path, last, bddtrue))
    return (Answer){0};
  bool shortest = search.even_layers == search.layers.count;
  return (Answer){.outcome = OUTCOME_REACHED,
                  .trace = path_trace(arena, &path),
                  .cleared = (int64_t)search.even_layers + !shortest};
}

static Answer decide_finite(Arena *arena, Solvers *solvers, const Machine *machine,
                            const Condition *condition, bool before_rows) {
  g_autoptr(Arena) scratch = arena_new();
  Symbolic *symbolic = symbolic_new(scratch, machine, condition, 1, solvers_deadline(solvers));
  if (!symbolic)
    return (Answer){0};
  Answer answer = explore(arena, symbolic, before_rows);
  return diagrams_failed(symbolic->diagrams) ? (Answer){0} : answer;
}

// No run is shorter than the shortest abstract one, so `cleared` stands whatever the outcome.
static Answer concretely(Arena *arena, Solvers *solvers, Question question,
                         const Abstraction *abstraction, Answer answer) {
  if (answer.outcome == OUTCOME_UNREACHABLE)
    answer.invariant = abstraction_lift(abstraction, answer.invariant);
  if (answer.outcome != OUTCOME_REACHED)
    return answer;
  Guide guide = {answer.trace, abstraction_values(arena, abstraction)};
  answer.trace = guided_run(arena, solvers, question, guide, trace_steps(guide.run));
  answer.outcome = answer.trace ? OUTCOME_REACHED : OUTCOME_UNKNOWN;
  return answer;
}

Answer decide_by_bdd(Arena *arena, Solvers *solvers, Question question) {
  Answer abstract = {0};
  const Abstraction *intervals =
      abstract_intervals(arena, question.machine, &question.condition, 1);
  if (intervals)
    abstract = concretely(arena, solvers, question, intervals,
                          decide_finite(arena, solvers, intervals->machine, intervals->conditions,
                                        question.before_rows));
  if (abstract.outcome != OUTCOME_UNKNOWN)
    return abstract;
  Answer answer =
      decide_finite(arena, solvers, question.machine, &question.condition, question.before_rows);
  answer.cleared = MAX(answer.cleared, abstract.cleared);
  return answer;
}
