#include "engine/solver.h"

#include "engine/solver/backend.h"
#include "engine/solver/smt.h"
#include "system/term_walk.h"

#include <assert.h>

struct Solvers {
  Arena *arena;
  Deadline deadline;
  Smt *smt; // or NULL
};

// Z3 gets an arena of its own now, so that it outlasts solvers that are made in `arena` later.
Solvers *solvers_new(Arena *arena, Deadline deadline) {
  Solvers *solvers = ARENA_NEW(arena, Solvers);
  *solvers = (Solvers){arena_child(arena), deadline, NULL};
  return solvers;
}

Deadline solvers_deadline(const Solvers *solvers) {
  return solvers->deadline;
}

void solvers_set_deadline(Solvers *solvers, Deadline deadline) {
  solvers->deadline = deadline;
}

Deadline solvers_narrow(Solvers *solvers, double seconds) {
  Deadline wider = solvers->deadline;
  solvers->deadline = deadline_within(wider, seconds);
  return wider;
}

Smt *solvers_smt(Solvers *solvers) {
  if (!solvers->smt)
    solvers->smt = smt_new(solvers->arena);
  return solvers->smt;
}

// SAT is quick to start and best at logic, and Z3 is best at wide arithmetic. Where there is some,
// a hard query goes back and forth between them with more patience each time.
enum { FIRST_PATIENCE = 3000, PATIENCE_GROWTH = 4 };

// A backend is made, and given the assertions, only when a check needs it.
typedef struct {
  Backend *backend;
  size_t given;
} Attached;

struct Solver {
  Arena *arena;
  Solvers *solvers;
  Terms *terms;
  uint32_t conflicts;
  TermList asserted;
  unsigned traits; // of all the terms that it has seen
  bool on_z3;
  Arena *backend_arena;
  Attached attached[2]; // SAT and Z3
  Backend *backend;     // that had the latest check

  Solved answer;
  bool plainly_false; // an assertion is TERM_FALSE
  bool assumed_false; // the latest check was refuted by an assumption that is TERM_FALSE
  Arena *model_arena; // for `values`
  GHashTable *values; // of terms in the latest model, or NULL
  LIST(Num) arguments;
};

Solver *solver_new(Arena *arena, Solvers *solvers, Terms *terms) {
  Solver *solver = ARENA_NEW(arena, Solver);
  *solver = (Solver){.arena = arena,
                     .solvers = solvers,
                     .terms = terms,
                     .answer = SOLVED_UNKNOWN,
                     .backend_arena = arena_child(arena),
                     .model_arena = arena_child(arena)};
  return solver;
}

Solver *solver_new_arithmetic(Arena *arena, Solvers *solvers, Terms *terms) {
  Solver *solver = solver_new(arena, solvers, terms);
  solver->traits = INFINITE;
  return solver;
}

void solver_limit(Solver *solver, uint32_t conflicts) {
  solver->conflicts = conflicts;
}

void solver_assert(Solver *solver, Term formula) {
  assert(formula != NO_TERM && term_sort(solver->terms, formula) == SORT_BOOL);
  solver->answer = SOLVED_UNKNOWN;
  solver->plainly_false |= formula == TERM_FALSE;
  solver->traits |= term_node(solver->terms, formula).traits;
  if (formula != TERM_TRUE)
    LIST_PUSH(solver->arena, solver->asserted, formula);
}

static Solved ask_backend(Solver *solver, const Term *assumed, size_t count, uint32_t conflicts) {
  Attached *own = &solver->attached[solver->on_z3];
  if (!own->backend)
    own->backend = (solver->on_z3 ? smt_backend_new : sat_backend_new)(
        solver->backend_arena, solver->solvers, solver->terms);
  solver->backend = own->backend;
  while (own->given < solver->asserted.count && !deadline_passed(solver->solvers->deadline))
    own->backend->add(own->backend, solver->asserted.items[own->given++]);
  return own->given < solver->asserted.count
             ? SOLVED_UNKNOWN
             : own->backend->check(own->backend, assumed, count, conflicts);
}

static Solved ask_backends(Solver *solver, const Term *assumed, size_t count) {
  unsigned traits = solver->traits & (INFINITE | NONLINEAR | WIDE_SUM);
  if (traits != WIDE_SUM) {
    solver->on_z3 = traits & INFINITE;
    return ask_backend(solver, assumed, count, solver->conflicts);
  }
  uint64_t most = solver->conflicts ? solver->conflicts : UINT32_MAX;
  for (uint64_t patience = FIRST_PATIENCE;; patience *= PATIENCE_GROWTH) {
    for (int turn = 0; turn < 2; turn++) {
      Solved solved = ask_backend(solver, assumed, count, (uint32_t)MIN(patience, most));
      if (solved != SOLVED_UNKNOWN || deadline_passed(solver->solvers->deadline))
        return solved;
      solver->on_z3 = !solver->on_z3;
    }
    if (patience >= most)
      return SOLVED_UNKNOWN;
  }
}

Solved solver_check(Solver *solver, const Term *assumed, size_t count) {
  arena_reset(solver->model_arena);
  solver->values = NULL;
  solver->assumed_false = false;
  for (size_t i = 0; i < count; i++) {
    assert(assumed[i] != NO_TERM && term_sort(solver->terms, assumed[i]) == SORT_BOOL);
    solver->assumed_false |= assumed[i] == TERM_FALSE;
    solver->traits |= term_node(solver->terms, assumed[i]).traits;
  }
  if (solver->plainly_false || solver->assumed_false) {
    solver->answer = SOLVED_NO;
  } else if (deadline_passed(solver->solvers->deadline)) {
    solver->answer = SOLVED_UNKNOWN;
  } else {
    solver->answer = ask_backends(solver, assumed, count);
  }
  return solver->answer;
}

static const Num *known_value(const Solver *solver, Term term) {
  return g_hash_table_lookup(solver->values, GUINT_TO_POINTER(term));
}

static void set_value(Solver *solver, Term term, Num value) {
  g_hash_table_insert(solver->values, GUINT_TO_POINTER(term),
                      arena_copy(solver->model_arena, &value, sizeof value));
}

static bool has_value(void *context, Term term) {
  Solver *solver = context;
  if (known_value(solver, term))
    return true;
  Num value;
  if (!solver->backend->value(solver->backend, solver->model_arena, term, &value))
    return false;
  set_value(solver, term, value);
  return true;
}

static void compute_value(void *context, Term term) {
  Solver *solver = context;
  TermNode node = term_node(solver->terms, term);
  if (node.op == OP_CONSTANT || op_is_leaf(node.op)) {
    set_value(solver, term, node.op == OP_CONSTANT ? *node.value : domain_default(node.domain));
    return;
  }
  solver->arguments.count = 0;
  for (size_t i = 0; i < node.count; i++)
    LIST_PUSH(solver->arena, solver->arguments, *known_value(solver, node.operands[i]));
  set_value(solver, term,
            op_value(solver->model_arena, node.op, solver->arguments.items, node.count));
}

Num solver_value(Solver *solver, Arena *arena, Term term) {
  assert(solver->answer == SOLVED_YES);
  Num value;
  if (solver->backend->value(solver->backend, arena, term, &value))
    return value;
  if (!solver->values)
    solver->values = arena_table(solver->model_arena, NULL, NULL);
  term_visit(solver->terms, term, has_value, compute_value, solver);
  return num_keep(arena, *known_value(solver, term));
}

bool solver_holds(Solver *solver, Term formula) {
  return !num_is_zero(solver_value(solver, solver->model_arena, formula));
}

bool solver_needed(Solver *solver, Term assumed) {
  assert(solver->answer == SOLVED_NO);
  if (solver->plainly_false || solver->assumed_false)
    return !solver->plainly_false && assumed == TERM_FALSE;
  return solver->backend->needed(solver->backend, assumed);
}

Solved solve_once(Solvers *solvers, Terms *terms, Term formula, uint32_t conflicts) {
  if (formula == TERM_TRUE)
    return SOLVED_YES;
  g_autoptr(Arena) arena = arena_new();
  Solver *solver = solver_new(arena, solvers, terms);
  solver_limit(solver, conflicts);
  solver_assert(solver, formula);
  return solver_check(solver, NULL, 0);
}
