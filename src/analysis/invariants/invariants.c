#include "analysis/invariants/invariants.h"

#include "analysis/explain/phrase.h"
#include "analysis/invariants/guesses.h"
#include "base/index_map.h"
#include "engine/prove/inductive.h"
#include "engine/step_solver.h"

enum { MOST_CONFLICTS = 10000 };

typedef struct {
  Arena *arena;
  const Machine *machine;
  Solvers *solvers;
  TermList *known; // by variable: what is assumed of it, or has been found
  Invariants result;
} Pruner;

bool reads_only_declared(const Machine *machine, Term term) {
  g_autoptr(Arena) scratch = arena_new();
  TermList leaves = terms_leaves(scratch, machine->terms, &term, 1);
  FOR_EACH (leaf, leaves)
    if (machine_variable(machine, term_node(machine->terms, *leaf).index)->hidden)
      return false;
  return true;
}

Term invariant_term(Terms *terms, const Invariant *invariant) {
  return term_implies(terms, invariant->premise, term_all_of(terms, invariant->conclusions));
}

const char *invariant_text(Arena *arena, const System *system, const Invariant *invariant) {
  const Machine *machine = system->machine;
  TermList literals = {0};
  g_autoptr(GString) others = g_string_new(NULL);
  FOR_EACH (conclusion, invariant->conclusions) {
    TermList parts = term_conjuncts(arena, machine->terms, *conclusion);
    FOR_EACH (part, parts)
      if (term_op(machine->terms, *part) != OP_OR)
        LIST_PUSH(arena, literals, *part);
      else
        g_string_append_printf(
            others, invariant->conclusions.count + parts.count > 2 ? " and (%s)" : " and %s",
            term_text(arena, machine, *part, STYLE_PREV));
  }
  const char *plain = phrases_text(arena, phrases_of(arena, system, literals, STYLE_PREV));
  const char *all = literals.count ? arena_printf(arena, "%s%s", plain, others->str)
                                   : arena_strdup(arena, others->str + strlen(" and "));
  return invariant->premise == TERM_TRUE
             ? all
             : arena_printf(arena, "%s => %s",
                            term_text(arena, machine, invariant->premise, STYLE_PREV), all);
}

IndexList invariant_subjects(Arena *arena, const System *system) {
  IndexList subjects = {0};
  FOR_EACH (table, system->tables)
    LIST_PUSH(arena, subjects, table->variable);
  for (VariableId id = 0; id < system->machine->variables.count; id++)
    if (machine_variable(system->machine, id)->role == ROLE_OUTPUT)
      LIST_PUSH(arena, subjects, id);
  return subjects;
}

static void note_assumptions(Pruner *pruner) {
  Terms *terms = pruner->machine->terms;
  FOR_EACH (constraint, pruner->machine->constraints) {
    if (constraint->kind != CONSTRAINT_ASSUMPTION ||
        term_has(terms, constraint->on_step, READS_OLD))
      continue;
    TermList leaves = terms_leaves(pruner->arena, terms, &constraint->on_step, 1);
    FOR_EACH (leaf, leaves)
      LIST_PUSH(pruner->arena, pruner->known[term_node(terms, *leaf).index], constraint->on_step);
  }
}

// The last go first, so that the plainest of equivalent conclusions stays.
static TermList without_implied(Pruner *pruner, Solver *solver, Invariant invariant) {
  Terms *terms = pruner->machine->terms;
  Term *conclusions = invariant.conclusions.items;
  for (size_t i = invariant.conclusions.count; i-- > 0;) {
    Term tested = conclusions[i];
    conclusions[i] = TERM_TRUE;
    Term others = term_all(terms, conclusions, invariant.conclusions.count);
    if (solver_check(solver, (Term[]){invariant.premise, others, term_not(terms, tested)}, 3) !=
        SOLVED_NO)
      conclusions[i] = tested;
  }
  TermList kept = {0};
  FOR_EACH (conclusion, invariant.conclusions)
    if (*conclusion != TERM_TRUE)
      LIST_PUSH(pruner->arena, kept, *conclusion);
  return kept;
}

// `goals` has one for each guess.
static void keep_proved(Pruner *pruner, VariableId subject, Guesses guesses, const Goal *goals) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = pruner->machine->terms;
  Solver *solver = solver_new(scratch, pruner->solvers, terms);
  solver_limit(solver, MOST_CONFLICTS);
  FOR_EACH (id, guesses.neighbours)
    FOR_EACH (known, pruner->known[*id])
      solver_assert(solver, *known);
  for (size_t i = 0; i < guesses.guesses.count;) {
    Invariant invariant = {subject, guesses.guesses.items[i].premise, {0}};
    for (; i < guesses.guesses.count && guesses.guesses.items[i].premise == invariant.premise;
         i++) {
      pruner->result.undecided += goals[i].outcome == OUTCOME_UNKNOWN;
      if (goals[i].outcome == OUTCOME_UNREACHABLE)
        LIST_PUSH(scratch, invariant.conclusions, guesses.guesses.items[i].conclusion);
    }
    invariant.conclusions = without_implied(pruner, solver, invariant);
    if (!invariant.conclusions.count)
      continue;
    LIST_PUSH(pruner->arena, pruner->result.list, invariant);
    LIST_PUSH(pruner->arena, pruner->known[subject], invariant_term(terms, &invariant));
    solver_assert(solver, LIST_LAST(pruner->known[subject]));
  }
}

static Term guess_of(const Machine *machine, const Goal *goal) {
  Term holds = term_not(machine->terms, goal->condition.on_step);
  Term started = machine_variable(machine, VARIABLE_STARTED)->new;
  return machine->event_driven ? holds : term_implies(machine->terms, started, holds);
}

static void prove_inductive(Induction *induction, Goal *goals, size_t count) {
  g_autoptr(Arena) scratch = arena_new();
  const Problem *problem = induction->problem;
  TermList open = {0};
  for (Goal *goal = goals; goal < goals + count; goal++)
    if (goal->outcome == OUTCOME_UNKNOWN)
      LIST_PUSH(scratch, open, guess_of(problem->machine, goal));
  if (!open.count || !induction_learn(induction, open))
    return;
  IndexMap *proved = index_map_new(scratch);
  FOR_EACH (lemma, problem->lemmas)
    index_map_add(proved, *lemma);
  for (Goal *goal = goals; goal < goals + count; goal++)
    if (index_map_has(proved, guess_of(problem->machine, goal)))
      goal->outcome = OUTCOME_UNREACHABLE;
}

// Among thousands of guesses, the false ones that only long runs break can take all the engine's
// time. Most of the true ones follow by induction, one table after the other.
static void prove_table_by_table(Solvers *solvers, Machine *machine, const Guesses *guesses,
                                 size_t count, Goal *goals) {
  g_autoptr(Arena) arena = arena_new();
  Problem problem = {.arena = arena,
                     .solvers = solvers,
                     .machine = machine,
                     .lemmas = machine_facts(arena, machine)};
  Induction *induction = induction_new(arena, &problem);
  for (size_t i = 0; i < count && !problem_out_of_time(&problem);
       goals += guesses[i++].guesses.count)
    prove_inductive(induction, goals, guesses[i].guesses.count);
}

// The last subjects have the largest slices, whose lemmas then serve the others.
static Guesses *guess_for_all(Arena *arena, const System *system, Engine *engine, Solvers *solvers,
                              IndexList subjects, unsigned forms, bool *cut_short) {
  Guesses *guesses = ARENA_ARRAY(arena, Guesses, subjects.count);
  LemmaStore store = {engine,
                      ARENA_ARRAY(arena, const TermList *, system->machine->variables.count)};
  Deadline deadline = solvers_deadline(solvers), guessing = deadline_share(deadline, 0.25);
  for (size_t i = subjects.count; i-- > 0;) {
    solvers_set_deadline(solvers, deadline_share(guessing, 0.5));
    guesses[i] = guess_invariants(arena, system, &store, subjects.items[i], forms);
    *cut_short |= deadline_passed(solvers_deadline(solvers));
  }
  solvers_set_deadline(solvers, deadline);
  return guesses;
}

Invariants generate_invariants(Arena *arena, const System *system, Engine *engine, Solvers *solvers,
                               IndexList subjects, unsigned forms) {
  g_autoptr(Arena) scratch = arena_new();
  const Machine *machine = system->machine;
  Terms *terms = machine->terms;
  bool cut_short = false;
  Guesses *guesses = guess_for_all(scratch, system, engine, solvers, subjects, forms, &cut_short);
  LIST(Goal) goals = {0};
  Deadline deadline = solvers_deadline(solvers);
  for (size_t i = 0; i < subjects.count; i++) {
    FOR_EACH (guess, guesses[i].guesses) {
      Term broken = term_and(terms, guess->premise, term_not(terms, guess->conclusion));
      LIST_PUSH(scratch, goals,
                {.condition = condition_of(broken, machine->event_driven), .want = WANT_PROOF});
    }
  }
  Pruner pruner = {arena, machine, solvers,
                   ARENA_ARRAY(scratch, TermList, machine->variables.count),
                   .result = {.cut_short = cut_short}};
  if (!goals.count)
    return pruner.result;
  // Some time is kept for pruning.
  solvers_set_deadline(solvers, deadline_share(deadline, 0.5));
  engine_decide(engine, goals.items, goals.count);
  if (deadline_passed(solvers_deadline(solvers))) {
    solvers_set_deadline(solvers, deadline_share(deadline, 0.7));
    prove_table_by_table(solvers, system->machine, guesses, subjects.count, goals.items);
  }
  solvers_set_deadline(solvers, deadline);
  note_assumptions(&pruner);
  for (size_t i = 0, first = 0; i < subjects.count; first += guesses[i++].guesses.count)
    keep_proved(&pruner, subjects.items[i], guesses[i], goals.items + first);
  return pruner.result;
}
