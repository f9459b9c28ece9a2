// Z3's incremental core, with its complete method for products of reals as a second opinion.
#include "engine/solver/backend.h"
#include "engine/solver/smt_write.h"

#include <assert.h>

// In Z3's resource units, which count work and so give the same answers on any computer.
enum {
  WORK_PER_CONFLICT = 200,
  WORK_PER_TERM = 20,
  LEAST_WORK = 20000,
  FIRST_NONLINEAR_WORK = 50000
};
// Z3 counts little of its work on products, so there a limit is one of time as well.
static const double SECONDS_PER_NONLINEAR_WORK = 5e-6;

typedef struct {
  Backend backend;
  Arena *arena;
  Solvers *solvers;
  Smt *smt;
  SmtWriter *writer;
  size_t bounded_leaves;
  bool nonlinear;
  LIST(Z3_ast) facts, assumed;
  GHashTable *switches; // for each formula ever assumed, a Boolean that implies it

  Arena *solver_arena;
  Z3_solver solver; // or NULL
  size_t facts_given;
  unsigned work;
  Deadline deadline; // of the check in hand

  Arena *answer_arena;
  Z3_solver answerer;
  Z3_model model;   // or NULL until it is asked for
  GHashTable *core; // likewise
} SmtBackend;

static Z3_ast translate(SmtBackend *self, Term formula) {
  SmtWriter *writer = self->writer;
  Z3_ast expression = smt_write(writer, formula);
  self->nonlinear |= term_has(writer->terms, formula, NONLINEAR);
  while (self->bounded_leaves < writer->leaves.count) {
    Term leaf = writer->leaves.items[self->bounded_leaves++];
    LIST_PUSH(self->arena, self->facts, smt_domain(writer, leaf));
  }
  return expression;
}

static void smt_add(Backend *backend, Term formula) {
  SmtBackend *self = (SmtBackend *)backend;
  Z3_ast fact = translate(self, formula);
  LIST_PUSH(self->arena, self->facts, fact);
}

static Z3_ast switch_for(SmtBackend *self, Term formula) {
  Z3_ast result = g_hash_table_lookup(self->switches, GUINT_TO_POINTER(formula));
  if (result)
    return result;
  Z3_context z3 = self->smt->context;
  const Terms *terms = self->writer->terms;
  Z3_ast expression = result = translate(self, formula);
  Term atom = term_op(terms, formula) == OP_NOT ? term_operand(terms, formula, 0) : formula;
  if (!op_is_leaf(term_op(terms, atom))) {
    result = Z3_mk_const(z3, Z3_mk_int_symbol(z3, (int)formula), self->smt->boolean);
    LIST_PUSH(self->arena, self->facts, Z3_mk_implies(z3, result, expression));
  }
  g_hash_table_insert(self->switches, GUINT_TO_POINTER(formula), result);
  return result;
}

static void limit_work(SmtBackend *self, Z3_solver solver, unsigned work) {
  SmtSetting limit = {"rlimit", SETTING_COUNT, work};
  Z3_solver_set_params(self->smt->context, solver,
                       smt_settings(self->answer_arena, self->smt, &limit, 1));
}

// Gives `solver` the facts from `first` on, and asks it.
static Solved ask(SmtBackend *self, Z3_solver solver, size_t first, size_t assumed_count) {
  Z3_context z3 = self->smt->context;
  smt_begin(self->smt, self->deadline);
  for (size_t i = first; i < self->facts.count && Z3_get_error_code(z3) == Z3_OK; i++)
    Z3_solver_assert(z3, solver, self->facts.items[i]);
  Z3_lbool answer = Z3_L_UNDEF;
  if (Z3_get_error_code(z3) == Z3_OK)
    answer = Z3_solver_check_assumptions(z3, solver, assumed_count, self->assumed.items);
  self->answerer = solver;
  if (!smt_end(self->smt) || answer == Z3_L_UNDEF)
    return SOLVED_UNKNOWN;
  return answer == Z3_L_TRUE ? SOLVED_YES : SOLVED_NO;
}

static Solved ask_core(SmtBackend *self, unsigned work) {
  Smt *smt = self->smt;
  bool fresh = !self->solver;
  if (fresh) {
    self->solver = SMT_OWN(self->solver_arena, smt, solver, Z3_mk_simple_solver(smt->context));
    self->facts_given = 0;
  }
  if (fresh || work != self->work)
    limit_work(self, self->solver, work);
  self->work = work;
  Solved solved = ask(self, self->solver, self->facts_given, self->assumed.count);
  self->facts_given = self->facts.count;
  // One that was stopped may be halfway through taking in an assertion.
  if (solved == SOLVED_UNKNOWN) {
    arena_reset(self->solver_arena);
    self->solver = NULL;
  }
  return solved;
}

static Solved ask_nlsat(SmtBackend *self, unsigned work) {
  Smt *smt = self->smt;
  Z3_context z3 = smt->context;
  Z3_tactic tactic = SMT_OWN(self->answer_arena, smt, tactic, Z3_mk_tactic(z3, "qfnra-nlsat"));
  Z3_solver solver = SMT_OWN(self->answer_arena, smt, solver, Z3_mk_solver_from_tactic(z3, tactic));
  limit_work(self, solver, work);
  FOR_EACH (assumed, self->assumed)
    Z3_solver_assert(z3, solver, *assumed);
  return ask(self, solver, 0, 0);
}

static bool smt_value(Backend *backend, Arena *arena, Term term, Num *value) {
  SmtBackend *self = (SmtBackend *)backend;
  Z3_context z3 = self->smt->context;
  TermNode node = term_node(self->writer->terms, term);
  Z3_ast leaf = op_is_leaf(node.op) ? smt_written(self->writer, term) : NULL;
  if (!leaf)
    return false;
  if (!self->model)
    self->model =
        SMT_OWN(self->answer_arena, self->smt, model, Z3_solver_get_model(z3, self->answerer));
  assert(self->model);
  Z3_ast given = Z3_model_get_const_interp(z3, self->model, Z3_get_app_decl(z3, (Z3_app)leaf));
  if (!given)
    *value = node.sort == SORT_BOOL ? num_int(0) : domain_default(node.domain);
  return !given || smt_read_value(self->smt, arena, given, value);
}

static bool model_is_rational(SmtBackend *self) {
  Num value;
  FOR_EACH (leaf, self->writer->leaves)
    if (!smt_value(&self->backend, self->answer_arena, *leaf, &value))
      return false;
  return true;
}

static void forget_answer(SmtBackend *self) {
  arena_reset(self->answer_arena);
  self->model = NULL;
  self->core = NULL;
}

// Either method may run for ever on what the other finds easy, so they take ever longer turns.
static Solved check_nonlinear(SmtBackend *self, unsigned most) {
  for (uint64_t work = FIRST_NONLINEAR_WORK; work <= UINT_MAX; work *= 4) {
    bool last = most && work >= most, irrational = false;
    for (int turn = 0; turn < 2; turn++) {
      if (deadline_passed(self->deadline))
        return SOLVED_UNKNOWN;
      forget_answer(self);
      Solved solved = (turn ? ask_nlsat : ask_core)(self, last ? most : work);
      if (solved == SOLVED_NO || (solved == SOLVED_YES && model_is_rational(self)))
        return solved;
      irrational |= solved == SOLVED_YES;
    }
    if (last || irrational)
      break;
  }
  return SOLVED_UNKNOWN;
}

static Solved smt_check(Backend *backend, const Term *assumed, size_t count, uint32_t conflicts) {
  SmtBackend *self = (SmtBackend *)backend;
  forget_answer(self);
  self->assumed.count = 0;
  for (size_t i = 0; i < count; i++)
    LIST_PUSH(self->arena, self->assumed, switch_for(self, assumed[i]));
  // Taking in the facts counts as work too.
  uint64_t allowed = LEAST_WORK + (uint64_t)conflicts * WORK_PER_CONFLICT +
                     (uint64_t)g_hash_table_size(self->writer->expressions) * WORK_PER_TERM;
  unsigned work = conflicts ? MIN(allowed, UINT_MAX) : 0;
  self->deadline = solvers_deadline(self->solvers);
  if (self->nonlinear && work)
    self->deadline = deadline_within(self->deadline, work * SECONDS_PER_NONLINEAR_WORK);
  return self->nonlinear ? check_nonlinear(self, work) : ask_core(self, work);
}

static bool smt_needed(Backend *backend, Term assumed) {
  SmtBackend *self = (SmtBackend *)backend;
  Z3_context z3 = self->smt->context;
  if (self->answerer != self->solver)
    return true;
  if (!self->core) {
    self->core = arena_table(self->answer_arena, NULL, NULL);
    Z3_ast_vector core = SMT_OWN(self->answer_arena, self->smt, ast_vector,
                                 Z3_solver_get_unsat_core(z3, self->solver));
    for (unsigned i = 0; i < Z3_ast_vector_size(z3, core); i++)
      g_hash_table_add(self->core, Z3_ast_vector_get(z3, core, i));
  }
  return g_hash_table_contains(self->core,
                               g_hash_table_lookup(self->switches, GUINT_TO_POINTER(assumed)));
}

Backend *smt_backend_new(Arena *arena, Solvers *solvers, Terms *terms) {
  SmtBackend *self = ARENA_NEW(arena, SmtBackend);
  Smt *smt = solvers_smt(solvers);
  *self = (SmtBackend){.backend = {smt_add, smt_check, smt_value, smt_needed},
                       .arena = arena,
                       .solvers = solvers,
                       .smt = smt,
                       .writer = smt_writer_new(arena, smt, terms),
                       .switches = arena_table(arena, NULL, NULL),
                       .solver_arena = arena_child(arena),
                       .answer_arena = arena_child(arena)};
  return &self->backend;
}
