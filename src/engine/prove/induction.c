#include "engine/methods.h"
#include "engine/prove/candidates.h"
#include "engine/prove/leads.h"

enum { LARGEST_PART = 24, PART_SCOUTING = 200000 };

// Each conjunct of a claim about one state is a candidate of its own.
static void add_claims(Arena *arena, const Problem *problem, TermList *candidates) {
  Terms *terms = problem->machine->terms;
  FOR_EACH (target, problem->targets) {
    if (!target_is_undecided(target))
      continue;
    TermList parts = term_disjuncts(arena, terms, target->condition.on_step);
    FOR_EACH (part, parts)
      if (!term_has(terms, *part, READS_OLD))
        LIST_PUSH(arena, *candidates, term_not(terms, *part));
      else if (!term_has(terms, *part, READS_NEW))
        LIST_PUSH(arena, *candidates, term_not(terms, machine_after(problem->machine, *part)));
  }
}

static void prove_with(Arena *arena, Problem *problem, TermList candidates) {
  add_claims(arena, problem, &candidates);
  Induction *induction = induction_new(arena, problem);
  if (induction_learn(induction, candidates))
    induction_conclude(induction, METHOD_INDUCTION);
}

void prove_by_induction(Problem *problem) {
  g_autoptr(Arena) arena = arena_new();
  prove_with(arena, problem, (TermList){0});
}

void prove_by_generated_invariants(Problem *problem) {
  g_autoptr(Arena) arena = arena_new();
  prove_with(arena, problem, candidate_invariants(arena, problem));
}

void prove_by_focused_invariants(Problem *problem) {
  g_autoptr(Arena) arena = arena_new();
  if (problem->machine->variables.count > LARGEST_PART)
    prove_with(arena, problem, focused_candidates(arena, problem));
}

void prove_by_timers(Problem *problem) {
  FOR_EACH (target, problem->targets) {
    if (!target_is_undecided(target) || problem_out_of_time(problem))
      continue;
    g_autoptr(Arena) arena = arena_new();
    Counters counters = counters_for(arena, problem->machine, target->condition);
    if (!counters.named.count)
      continue;
    Induction *induction = induction_new(arena, problem);
    if (!induction_learn(induction, timer_candidates(arena, problem, counters)))
      return;
    TermList candidates = lead_limits(arena, induction, counters);
    add_claims(arena, problem, &candidates);
    if (induction_learn(induction, candidates))
      induction_conclude(induction, METHOD_INDUCTION);
  }
}

TermList generated_lemmas(Arena *result, Solvers *solvers, Slice *slice) {
  g_autoptr(Arena) arena = arena_new();
  Problem *part = problem_new(arena, solvers, slice);
  // With a target that it cannot reach, the scout samples all that it can.
  Goal nothing = {.want = WANT_TRACE};
  problem_add_target(part, &nothing, (Condition){TERM_FALSE, TERM_FALSE});
  scout(part, PART_SCOUTING);
  wander(part);
  size_t facts = part->lemmas.count;
  induction_learn(induction_new(arena, part), candidate_invariants(arena, part));
  TermList lemmas = {0};
  for (size_t i = facts; i < part->lemmas.count; i++)
    LIST_PUSH(result, lemmas, substitute(slice->up, part->lemmas.items[i]));
  return lemmas;
}

void prove_by_parts(Problem *problem) {
  const Machine *machine = problem->machine;
  if (machine->variables.count <= LARGEST_PART)
    return;
  g_autoptr(Arena) arena = arena_new();
  Slicer *slicer = slicer_new(arena, machine, NULL, NULL);
  bool *wanted = problem_remembered(arena, problem);
  IndexList order = machine_order(arena, machine, PHASE_STEP);
  size_t known = problem->lemmas.count;
  // Those that read others come first, and cover them.
  for (size_t i = order.count; i-- > 1 && !problem_out_of_time(problem);) {
    const Variable *variable = machine_variable(machine, order.items[i]);
    if (!wanted[order.items[i]] || variable->role == ROLE_INPUT)
      continue;
    g_autoptr(Arena) scratch = arena_new();
    Cone cone = slicer_cone(slicer, scratch, &variable->new, 1, REACH_RUN);
    if (cone.variables.count > LARGEST_PART)
      continue;
    FOR_EACH (id, cone.variables)
      wanted[*id] = false;
    TermList lemmas = generated_lemmas(scratch, problem->solvers, slice_new(slicer, scratch, cone));
    FOR_EACH (lemma, lemmas)
      LIST_PUSH(problem->arena, problem->lemmas, *lemma);
  }
  if (problem->lemmas.count > known)
    prove_by_induction(problem);
}
