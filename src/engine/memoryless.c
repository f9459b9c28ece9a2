#include "engine/memoryless.h"

#include "engine/step_solver.h"

// Anything harder is left to the methods that race.
enum { MOST_CONFLICTS = 20000 };
#define LONGEST_SECONDS 2.0

static bool is_faultless(void *context, VariableId variable) {
  Memoryless *memoryless = context;
  return memoryless_excludes(memoryless, machine_variable(memoryless->machine, variable)->fault,
                             true);
}

Memoryless *memoryless_new(Arena *arena, const Machine *machine, Solvers *solvers) {
  Memoryless *memoryless = ARENA_NEW(arena, Memoryless);
  *memoryless = (Memoryless){machine,
                             solvers,
                             slicer_new(arena, machine, is_faultless, memoryless),
                             {arena_table(arena, NULL, NULL), arena_table(arena, NULL, NULL)},
                             .series = arena_child(arena)};
  return memoryless;
}

// Says whether any requirements row was among what it asserted.
static bool assert_context(Memoryless *memoryless, Arena *arena, Solver *solver, Term term,
                           Phase phase, bool with_rows) {
  const Machine *machine = memoryless->machine;
  Cone cone = slicer_cone(memoryless->slicer, arena, &term, 1, REACH_STEP);
  TermList roots = {0};
  bool used_rows = false;
  if (phase == PHASE_STEP)
    LIST_PUSH(arena, roots, slicer_one_move(memoryless->slicer, cone.variables));
  FOR_EACH (index, cone.constraints) {
    const Constraint *constraint = &machine->constraints.items[*index];
    if (constraint->kind == CONSTRAINT_ROW && !with_rows)
      continue;
    used_rows |= constraint->kind == CONSTRAINT_ROW;
    LIST_PUSH(arena, roots, constraint_term(constraint, phase));
  }
  FOR_EACH (root, roots)
    solver_assert(solver, *root);
  LIST_PUSH(arena, roots, term);
  assert_definitions(solver, machine, phase, roots.items, roots.count);
  return used_rows;
}

// A table's fault is the `or` of its checks, so remembering alternatives saves asking twice.
static TermList open_alternatives(Memoryless *memoryless, Arena *arena, Term term, Phase phase) {
  TermList all = term_disjuncts(arena, memoryless->machine->terms, term), open = {0};
  FOR_EACH (part, all)
    if (!g_hash_table_contains(memoryless->impossible[phase], GUINT_TO_POINTER(*part)))
      LIST_PUSH(arena, open, *part);
  return open;
}

static void remember(Memoryless *memoryless, TermList parts, Phase phase) {
  FOR_EACH (part, parts)
    g_hash_table_add(memoryless->impossible[phase], GUINT_TO_POINTER(*part));
}

static bool excludes(Memoryless *memoryless, Term term, Phase phase, bool with_rows) {
  g_autoptr(Arena) arena = arena_new();
  Terms *terms = memoryless->machine->terms;
  TermList open = open_alternatives(memoryless, arena, term, phase);
  if (!open.count)
    return true;
  term = term_any(terms, open.items, open.count);
  Solver *solver = solver_new(arena, memoryless->solvers, terms);
  solver_limit(solver, MOST_CONFLICTS);
  solver_assert(solver, term);
  if (solver_check(solver, NULL, 0) == SOLVED_NO) {
    remember(memoryless, open, PHASE_START);
    remember(memoryless, open, PHASE_STEP);
    return true;
  }
  bool used_rows = assert_context(memoryless, arena, solver, term, phase, with_rows);
  if (solver_check(solver, NULL, 0) != SOLVED_NO)
    return false;
  if (!used_rows)
    remember(memoryless, open, phase);
  return true;
}

bool memoryless_excludes(Memoryless *memoryless, Condition condition, bool before_rows) {
  Deadline deadline = solvers_narrow(memoryless->solvers, LONGEST_SECONDS);
  bool excluded = excludes(memoryless, condition.on_step, PHASE_STEP, !before_rows) &&
                  excludes(memoryless, condition.at_start, PHASE_START, false);
  solvers_set_deadline(memoryless->solvers, deadline);
  return excluded;
}

static Solver *solver_with_context(Memoryless *memoryless, Term term) {
  g_autoptr(Arena) scratch = arena_new();
  Cone cone = slicer_cone(memoryless->slicer, scratch, &term, 1, REACH_STEP);
  bool covers = memoryless->solver;
  FOR_EACH (id, cone.variables)
    covers = covers && index_map_has(memoryless->known, *id);
  if (covers)
    return memoryless->solver;
  arena_reset(memoryless->series);
  memoryless->known = index_map_new(memoryless->series);
  FOR_EACH (id, cone.variables)
    index_map_add(memoryless->known, *id);
  Solver *solver = solver_new(memoryless->series, memoryless->solvers, memoryless->machine->terms);
  solver_limit(solver, MOST_CONFLICTS);
  assert_context(memoryless, scratch, solver, term, PHASE_STEP, true);
  return memoryless->solver = solver;
}

bool memoryless_excludes_next(Memoryless *memoryless, Condition condition) {
  Solver *solver = solver_with_context(memoryless, condition.on_step);
  Deadline deadline = solvers_narrow(memoryless->solvers, LONGEST_SECONDS);
  bool excluded = solver_check(solver, &condition.on_step, 1) == SOLVED_NO &&
                  excludes(memoryless, condition.at_start, PHASE_START, false);
  solvers_set_deadline(memoryless->solvers, deadline);
  return excluded;
}
