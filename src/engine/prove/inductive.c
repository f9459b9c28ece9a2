#include "engine/prove/inductive.h"

#include "engine/step_solver.h"
#include "run/walk.h"

// Candidates are tested this many at a time. Each model still strikes out all that it refutes.
enum { START_BATCH = 512, BATCH = 8, FEW_CANDIDATES = 16, WALK_PATIENCE = 48, WALK_LENGTH = 8 };
// More targets than this share one invariant, which then has to be confirmed only once.
enum { MOST_APART = 200 };

static Lemma lemma_of(const Induction *induction, Term now) {
  return (Lemma){now, machine_before(induction->problem->machine, now)};
}

Induction *induction_new(Arena *arena, Problem *problem) {
  Induction *induction = ARENA_NEW(arena, Induction);
  *induction =
      (Induction){.arena = arena,
                  .problem = problem,
                  .start = step_solver_new(arena, problem->solvers, problem->machine, PHASE_START),
                  .step = step_solver_new(arena, problem->solvers, problem->machine, PHASE_STEP),
                  .rows = rows_hold(problem->machine)};
  FOR_EACH (lemma, problem->lemmas)
    LIST_PUSH(arena, induction->lemmas, lemma_of(induction, *lemma));
  return induction;
}

static Term some_broken(Terms *terms, const Lemma *lemmas, size_t count) {
  g_autofree Term *parts = g_new(Term, count + 1);
  for (size_t i = 0; i < count; i++)
    parts[i] = lemmas[i].now;
  return term_not(terms, term_all(terms, parts, count));
}

static Term all_before(Terms *terms, LemmaList lemmas) {
  g_autofree Term *parts = g_new(Term, lemmas.count + 1);
  for (size_t i = 0; i < lemmas.count; i++)
    parts[i] = lemmas.items[i].before;
  return term_all(terms, parts, lemmas.count);
}

Solved induction_ask(Induction *induction, Term asked) {
  g_autofree Term *assumed = g_new(Term, induction->lemmas.count + 1);
  size_t count = 0;
  assumed[count++] = asked;
  FOR_EACH (lemma, induction->lemmas)
    assumed[count++] = lemma->before;
  return solver_check(induction->step, assumed, count);
}

static bool spare_the_start(Induction *induction, LemmaList candidates) {
  const Machine *machine = induction->problem->machine;
  Term started = machine_variable(machine, VARIABLE_STARTED)->new;
  for (size_t first = 0; first < candidates.count;) {
    size_t count = MIN(START_BATCH, candidates.count - first);
    Term broken = some_broken(machine->terms, candidates.items + first, count);
    Solved solved = solver_check(induction->start, &broken, 1);
    if (solved == SOLVED_UNKNOWN)
      return false;
    if (solved == SOLVED_NO)
      first += count;
    for (size_t i = first; solved == SOLVED_YES && i < first + count; i++)
      if (!solver_holds(induction->start, candidates.items[i].now))
        candidates.items[i].now = term_implies(machine->terms, started, candidates.items[i].now);
  }
  return true;
}

typedef struct {
  LemmaList *live;
  size_t position; // of the next batch
  Arena *arena;    // for the walk
  Walk *walk;
  size_t watched;
} Sieve;

// Goes by the walk's latest step or, with no walk, the solver's model. Returns how many it struck.
static size_t strike_refuted(Sieve *sieve, Solver *solver, const Walk *walk) {
  LemmaList *live = sieve->live;
  size_t kept = 0, position = sieve->position, before = live->count;
  for (size_t i = 0; i < before; i++)
    if (walk ? evaluator_holds(walk->stepper->evaluator, live->items[i].now)
             : solver_holds(solver, live->items[i].now))
      live->items[kept++] = live->items[i];
    else
      sieve->position -= i < position;
  live->count = kept;
  return before - kept;
}

// The model's new state satisfies all that is left, so whatever a step from it breaks is not
// inductive either. Such steps cost far less than the solver's.
static void walk_on(Induction *induction, Sieve *sieve) {
  const Machine *machine = induction->problem->machine;
  if (!sieve->walk || 2 * sieve->live->count < sieve->watched) {
    arena_reset(sieve->arena);
    TermList watched = {0};
    FOR_EACH (lemma, *sieve->live)
      LIST_PUSH(sieve->arena, watched, lemma->now);
    sieve->walk = walk_new(sieve->arena, machine, watched);
    sieve->watched = watched.count;
  }
  // Short walks that fan out from the latest state that struck something.
  g_autoptr(Arena) scratch = arena_new();
  Walk *walk = sieve->walk;
  walk->stepper->deadline = solvers_deadline(induction->problem->solvers);
  const Num *base = solved_state(scratch, induction->step, machine, OP_NEW);
  size_t patience = MAX(WALK_PATIENCE, evaluator_free_variables(walk->stepper->evaluator).count);
  for (size_t idle = 0; idle < patience && !stepper_is_spent(walk->stepper); idle++) {
    if (idle % WALK_LENGTH == 0)
      walk_restart(walk, base);
    if (walk_step(walk) && strike_refuted(sieve, NULL, walk)) {
      base = state_copy(scratch, walk->state, machine->variables.count);
      idle = 0;
    }
  }
}

static bool keep_inductive(Induction *induction, LemmaList *candidates) {
  Terms *terms = induction->problem->machine->terms;
  g_autoptr(Arena) arena = arena_new();
  // One assumption for many lemmas keeps the solver's learnt clauses short.
  Term known = all_before(terms, induction->lemmas);
  Sieve sieve = {.live = candidates, .arena = arena};
  // It goes round until a whole round has struck nothing.
  for (size_t unstruck = 0; unstruck < candidates->count;) {
    sieve.position = sieve.position < candidates->count ? sieve.position : 0;
    size_t count = MIN(BATCH, candidates->count - sieve.position);
    Term broken = some_broken(terms, candidates->items + sieve.position, count);
    Term assumed[] = {known, all_before(terms, *candidates), induction->rows, broken};
    Solved solved = solver_check(induction->step, assumed, G_N_ELEMENTS(assumed));
    if (solved == SOLVED_UNKNOWN)
      return false;
    if (solved == SOLVED_YES) {
      strike_refuted(&sieve, induction->step, NULL);
      if (candidates->count > FEW_CANDIDATES)
        walk_on(induction, &sieve);
      unstruck = 0;
    } else {
      sieve.position += count;
      unstruck += count;
    }
  }
  return true;
}

bool induction_learn(Induction *induction, TermList candidates) {
  g_autoptr(Arena) scratch = arena_new();
  Problem *problem = induction->problem;
  GHashTable *seen = arena_table(scratch, NULL, NULL);
  g_hash_table_add(seen, GUINT_TO_POINTER(TERM_TRUE));
  FOR_EACH (lemma, problem->lemmas)
    g_hash_table_add(seen, GUINT_TO_POINTER(*lemma));
  LemmaList live = {0};
  FOR_EACH (candidate, candidates)
    if (g_hash_table_add(seen, GUINT_TO_POINTER(*candidate)))
      LIST_PUSH(scratch, live, {*candidate, NO_TERM});
  if (!spare_the_start(induction, live))
    return false;
  FOR_EACH (lemma, live)
    *lemma = lemma_of(induction, lemma->now);
  if (!keep_inductive(induction, &live))
    return false;
  FOR_EACH (lemma, live) {
    LIST_PUSH(induction->arena, induction->lemmas, *lemma);
    LIST_PUSH(problem->arena, problem->lemmas, lemma->now);
  }
  return true;
}

// After a refutation: the lemmas that it used, those that keep them, and so on. NO_TERM if time
// ran out.
static Term needed_lemmas(Induction *induction) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = induction->problem->machine->terms;
  bool *taken = ARENA_ARRAY(scratch, bool, induction->lemmas.count);
  LemmaList needed = {0};
  for (size_t kept = 0;; kept = needed.count) {
    for (size_t i = 0; i < induction->lemmas.count; i++)
      if (!taken[i] && solver_needed(induction->step, induction->lemmas.items[i].before)) {
        taken[i] = true;
        LIST_PUSH(scratch, needed, induction->lemmas.items[i]);
      }
    if (kept == needed.count)
      return term_not(terms, some_broken(terms, needed.items, needed.count));
    Term broken = some_broken(terms, needed.items + kept, needed.count - kept);
    if (induction_ask(induction, term_and(terms, induction->rows, broken)) != SOLVED_NO)
      return NO_TERM;
  }
}

// NO_TERM unless the lemmas exclude the target.
static Term own_invariant(Induction *induction, Term step) {
  return induction_ask(induction, step) == SOLVED_NO ? needed_lemmas(induction) : NO_TERM;
}

void induction_conclude(Induction *induction, Method method) {
  Problem *problem = induction->problem;
  Terms *terms = problem->machine->terms;
  LemmaList lemmas = induction->lemmas;
  bool shares = problem_count(problem, target_is_undecided) > MOST_APART;
  Term known = shares ? all_before(terms, lemmas) : NO_TERM;
  Term all = shares ? term_not(terms, some_broken(terms, lemmas.items, lemmas.count)) : NO_TERM;
  FOR_EACH (target, problem->targets) {
    if (!target_is_undecided(target) ||
        solver_check(induction->start, &target->condition.at_start, 1) != SOLVED_NO)
      continue;
    Term step = target_step(problem, target);
    Term invariant = !shares ? own_invariant(induction, step)
                     : solver_check(induction->step, (Term[]){known, step}, 2) == SOLVED_NO
                         ? all
                         : NO_TERM;
    if (invariant)
      problem_prove(problem, target, method, invariant);
  }
}
