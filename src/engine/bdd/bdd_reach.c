#include "engine/bdd/bdd_reach.h"

#include "engine/bdd/buttons.h"
#include "engine/bdd/formulas.h"
#include "engine/bdd/path.h"
#include "engine/search/guided.h"
#include "engine/step_solver.h"
#include "system/abstraction.h"

// A larger invariant would take longer to confirm than other methods take to find their own.
enum { LARGEST_INVARIANT = 200000 };
// One of up to this many terms is taken to be quick to confirm.
enum { SMALL_INVARIANT = 2000 };

typedef Answer Explorer(Arena *arena, Symbolic *symbolic, bool before_rows);

static Answer proof(Symbolic *symbolic, BDD invariant) {
  if (diagrams_failed(symbolic->diagrams) || bdd_nodecount(invariant) > LARGEST_INVARIANT)
    return (Answer){0};
  return (Answer){.outcome = OUTCOME_UNREACHABLE, .invariant = symbolic_term(symbolic, invariant)};
}

static Answer prove_forgetfully(Symbolic *symbolic, Steps last) {
  symbolic->forgetful = true;
  BDD reachable = symbolic_reachable(symbolic);
  bool reached = diagrams_meet(reachable, symbolic_preimage(symbolic, last, bddtrue));
  symbolic->forgetful = false;
  return reached ? (Answer){0} : proof(symbolic, reachable);
}

static Answer explore_forward(Arena *arena, Symbolic *symbolic, bool before_rows) {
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

// The states that cannot come to the goal make an invariant, if all start states are among them.
static Answer explore_backward(Arena *arena, Symbolic *symbolic, bool before_rows) {
  (void)arena;
  Path path = path_new(symbolic);
  if (path_begin(&path, (Steps){0}, bddtrue))
    return (Answer){0};
  Search search = {.from = symbolic_preimage(symbolic, (Steps){0, before_rows}, bddtrue),
                   .within = bddtrue,
                   .steps = ALL_STEPS,
                   .backward = true};
  search.target = symbolic_starts(symbolic);
  BDD doomed = search_run(symbolic, &search);
  if (diagrams_meet(doomed, search.target))
    return (Answer){0};
  return proof(symbolic, keep(symbolic->diagrams, bdd_not(doomed)));
}

static Answer decide_finite(Arena *arena, Solvers *solvers, Question question, Explorer *explore) {
  g_autoptr(Arena) scratch = arena_new();
  Symbolic *symbolic =
      symbolic_new(scratch, question.machine, &question.condition, 1, solvers_deadline(solvers));
  if (!symbolic)
    return (Answer){0};
  Answer answer = explore(arena, symbolic, question.before_rows);
  return diagrams_failed(symbolic->diagrams) ? (Answer){0} : answer;
}

static Question asked_of(const Abstraction *abstraction, Question question) {
  return (Question){abstraction->machine, *abstraction->conditions, question.before_rows,
                    TERM_TRUE};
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

static Answer decide_in_intervals_first(Arena *arena, Solvers *solvers, Question question,
                                        Explorer *explore) {
  Answer abstract = {0};
  const Abstraction *intervals =
      abstract_intervals(arena, question.machine, &question.condition, 1);
  if (intervals)
    abstract = concretely(arena, solvers, question, intervals,
                          decide_finite(arena, solvers, asked_of(intervals, question), explore));
  if (abstract.outcome != OUTCOME_UNKNOWN)
    return abstract;
  Answer answer = decide_finite(arena, solvers, question, explore);
  answer.cleared = MAX(answer.cleared, abstract.cleared);
  return answer;
}

static Term within_ranges(Arena *arena, const Abstraction *ranges) {
  TermList parts = {0};
  for (VariableId id = 0; id < ranges->origins.count; id++)
    LIST_PUSH(arena, parts,
              term_within(ranges->concrete->terms, ranges->origins.items[id].value,
                          &machine_variable(ranges->machine, id)->domain));
  return term_all_of(ranges->concrete->terms, parts);
}

// Whether a solver shows, before the deadline, that the invariant answers the question.
static bool holds_up(Solvers *solvers, Question question, Term invariant) {
  g_autoptr(Arena) scratch = arena_new();
  const Machine *machine = question.machine;
  Terms *terms = machine->terms;
  Term broken = term_not(terms, invariant), rows = rows_hold(machine);
  Term before = machine_before(machine, term_and(terms, question.known, invariant));
  Term bad_start = term_or(terms, broken, question.condition.at_start);
  Term reaching[] = {before, question.condition.on_step, question.before_rows ? TERM_TRUE : rows};
  Term leaving[] = {before, broken, rows};
  Solver *start = step_solver_new(scratch, solvers, machine, PHASE_START);
  Solver *step = step_solver_new(scratch, solvers, machine, PHASE_STEP);
  return solver_check(start, &bad_start, 1) == SOLVED_NO &&
         solver_check(step, reaching, G_N_ELEMENTS(reaching)) == SOLVED_NO &&
         solver_check(step, leaving, G_N_ELEMENTS(leaving)) == SOLVED_NO;
}

static Answer decide(Arena *arena, Solvers *solvers, Question question, Explorer *explore) {
  const Abstraction *ranges = guess_ranges(arena, question.machine, question.condition);
  Answer answer = decide_in_intervals_first(
      arena, solvers, ranges ? asked_of(ranges, question) : question, explore);
  if (ranges) {
    answer = concretely(arena, solvers, question, ranges, answer);
    answer.cleared = 0;
  }
  if (answer.outcome != OUTCOME_UNREACHABLE)
    return answer;
  Terms *terms = question.machine->terms;
  if (ranges)
    answer.invariant = term_and(terms, within_ranges(arena, ranges), answer.invariant);
  // No other method gets a turn while the engine confirms a proof, which may take a solver far
  // longer than it took to find. So a large one is given only if that can be done in this turn.
  bool doubtful = ranges || terms_cone(arena, terms, &answer.invariant, 1).count > SMALL_INVARIANT;
  return !doubtful || holds_up(solvers, question, answer.invariant) ? answer : (Answer){0};
}

Answer decide_by_bdd(Arena *arena, Solvers *solvers, Question question) {
  return decide(arena, solvers, question, explore_forward);
}

Answer prove_by_bdd_backward(Arena *arena, Solvers *solvers, Question question) {
  return decide(arena, solvers, question, explore_backward);
}
