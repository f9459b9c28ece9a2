// The machine becomes Horn clauses over one relation, which holds of the reachable values of its
// remembered variables.
#include "engine/spacer.h"

#include "engine/memory.h"
#include "engine/search/guided.h"
#include "engine/solver/smt_read.h"

typedef struct {
  Arena *arena;
  Smt *smt;
  Question question;
  Memory memory;
  Z3_fixedpoint clauses;
  Z3_func_decl reachable, reached;
  TermList old, new; // the relation's arguments
} Horn;

static Z3_ast is_reachable(const Horn *horn, SmtWriter *writer, TermList state) {
  Z3_ast *arguments = ARENA_ARRAY(horn->arena, Z3_ast, state.count);
  for (size_t i = 0; i < state.count; i++)
    arguments[i] = smt_write(writer, state.items[i]);
  return Z3_mk_app(horn->smt->context, horn->reachable, state.count, arguments);
}

// What a start or a step must satisfy, over the arguments and the free variables.
static Term premise(const Horn *horn, Phase phase, bool to_goal) {
  const Question *question = &horn->question;
  const Machine *machine = question->machine;
  Terms *terms = machine->terms;
  Substitution *inlined = substitution_new(horn->arena, terms, terms);
  memory_inline(&horn->memory, phase, inlined);
  bool with_rows = phase == PHASE_START || !to_goal || !question->before_rows;
  Term given[] = {machine_constraints(machine, phase, with_rows),
                  to_goal ? condition_term(question->condition, phase) : TERM_TRUE,
                  phase == PHASE_STEP ? machine_before(machine, question->known) : TERM_TRUE};
  TermList parts = {0};
  LIST_PUSH(horn->arena, parts, substitute(inlined, term_all(terms, given, G_N_ELEMENTS(given))));
  for (size_t i = 0; !to_goal && i < horn->new.count; i++)
    LIST_PUSH(horn->arena, parts,
              term_equal(terms, horn->new.items[i], substitute(inlined, horn->new.items[i])));
  return term_all_of(terms, parts);
}

static bool add_clause(const Horn *horn, Phase phase, bool to_goal) {
  Z3_context z3 = horn->smt->context;
  SmtWriter *writer = smt_writer_new(horn->arena, horn->smt, horn->question.machine->terms);
  Term formula = premise(horn, phase, to_goal);
  if (term_has(writer->terms, formula, NONLINEAR))
    return false;
  LIST(Z3_ast) body = {0};
  LIST(Z3_app) bound = {0};
  LIST_PUSH(horn->arena, body, smt_write(writer, formula));
  if (phase == PHASE_STEP)
    LIST_PUSH(horn->arena, body, is_reachable(horn, writer, horn->old));
  Z3_ast head =
      to_goal ? Z3_mk_app(z3, horn->reached, 0, NULL) : is_reachable(horn, writer, horn->new);
  FOR_EACH (leaf, writer->leaves) {
    LIST_PUSH(horn->arena, body, smt_domain(writer, *leaf));
    LIST_PUSH(horn->arena, bound, Z3_to_app(z3, smt_written(writer, *leaf)));
  }
  Z3_ast clause = Z3_mk_implies(z3, Z3_mk_and(z3, body.count, body.items), head);
  if (bound.count)
    clause = Z3_mk_forall_const(z3, 0, bound.count, bound.items, 0, NULL, clause);
  Z3_fixedpoint_add_rule(z3, horn->clauses, clause, NULL);
  return Z3_get_error_code(z3) == Z3_OK;
}

static Z3_func_decl declare(const Horn *horn, const char *name, TermList arguments) {
  Z3_context z3 = horn->smt->context;
  Z3_sort *sorts = ARENA_ARRAY(horn->arena, Z3_sort, arguments.count);
  for (size_t i = 0; i < arguments.count; i++)
    sorts[i] = smt_sort(horn->smt, term_sort(horn->question.machine->terms, arguments.items[i]));
  Z3_func_decl relation =
      Z3_mk_fresh_func_decl(z3, name, arguments.count, sorts, horn->smt->boolean);
  Z3_fixedpoint_register_relation(z3, horn->clauses, relation);
  return relation;
}

static bool write_clauses(Horn *horn) {
  const Machine *machine = horn->question.machine;
  Z3_context z3 = horn->smt->context;
  // These rewrite the relation, after which its invariant cannot be read.
  static const SmtSetting settings[] = {{"xform.slice", SETTING_FLAG, false},
                                        {"xform.inline_linear", SETTING_FLAG, false},
                                        {"xform.inline_eager", SETTING_FLAG, false},
                                        {"xform.coi", SETTING_FLAG, false},
                                        {"xform.compress_unbound", SETTING_FLAG, false},
                                        {"xform.subsumption_checker", SETTING_FLAG, false}};
  Z3_params params = smt_settings(horn->arena, horn->smt, settings, G_N_ELEMENTS(settings));
  Z3_params_set_symbol(z3, params, Z3_mk_string_symbol(z3, "engine"),
                       Z3_mk_string_symbol(z3, "spacer"));
  horn->clauses = SMT_OWN(horn->arena, horn->smt, fixedpoint, Z3_mk_fixedpoint(z3));
  Z3_fixedpoint_set_params(z3, horn->clauses, params);
  for (VariableId id = 0; id < machine->variables.count; id++)
    if (horn->memory.remembered[id]) {
      LIST_PUSH(horn->arena, horn->old, machine_variable(machine, id)->old);
      LIST_PUSH(horn->arena, horn->new, machine_variable(machine, id)->new);
    }
  horn->reachable = declare(horn, "reachable", horn->new);
  horn->reached = declare(horn, "reached", (TermList){0});
  return add_clause(horn, PHASE_START, false) && add_clause(horn, PHASE_STEP, false) &&
         add_clause(horn, PHASE_START, true) && add_clause(horn, PHASE_STEP, true);
}

static Answer read_proof(const Horn *horn) {
  Terms *terms = horn->question.machine->terms;
  Z3_ast cover =
      Z3_fixedpoint_get_cover_delta(horn->smt->context, horn->clauses, -1, horn->reachable);
  Term invariant =
      cover ? smt_read(smt_writer_new(horn->arena, horn->smt, terms), cover, horn->new) : NO_TERM;
  if (!invariant)
    return (Answer){0};
  return (Answer){.outcome = OUTCOME_UNREACHABLE,
                  .invariant = term_and(terms, invariant, memory_invariant(&horn->memory))};
}

static bool read_state(const Horn *horn, Z3_app fact, Num *state) {
  for (unsigned i = 0; i < horn->new.count; i++)
    if (!smt_read_value(horn->smt, horn->arena, Z3_get_app_arg(horn->smt->context, fact, i),
                        &state[i]))
      return false;
  return true;
}

// Spacer's derivation is a chain of inferences. The last argument of each is its conclusion, and
// the one before it the derivation of its premise.
static Trace *read_states(const Horn *horn) {
  Z3_context z3 = horn->smt->context;
  LIST(Num *) backward = {0};
  for (Z3_ast step = Z3_fixedpoint_get_answer(z3, horn->clauses); step && Z3_is_app(z3, step);) {
    Z3_app inference = Z3_to_app(z3, step);
    Z3_decl_kind kind = Z3_get_decl_kind(z3, Z3_get_app_decl(z3, inference));
    if (kind != Z3_OP_PR_HYPER_RESOLVE && kind != Z3_OP_PR_MODUS_PONENS)
      break;
    unsigned count = Z3_get_app_num_args(z3, inference);
    Z3_app fact = Z3_to_app(z3, Z3_get_app_arg(z3, inference, count - 1));
    if (Z3_get_app_decl(z3, fact) == horn->reachable) {
      LIST_PUSH(horn->arena, backward, ARENA_ARRAY(horn->arena, Num, horn->new.count));
      if (!read_state(horn, fact, LIST_LAST(backward)))
        return NULL;
    }
    step = Z3_get_app_arg(z3, inference, kind == Z3_OP_PR_MODUS_PONENS ? 0 : count - 2);
  }
  Trace *states = trace_new(horn->arena, horn->new.count);
  while (backward.count)
    trace_append(horn->arena, states, (int64_t)states->rows.count, 0,
                 backward.items[--backward.count]);
  return states;
}

Answer decide_by_spacer(Arena *arena, Solvers *solvers, Question question) {
  g_autoptr(Arena) scratch = arena_new();
  Horn horn = {.arena = scratch,
               .smt = solvers_smt(solvers),
               .question = question,
               .memory = memory_of(scratch, question.machine, &question.condition, 1)};
  // Spacer would drop a relation that has no start, and then say that it holds everywhere.
  Solved starts =
      solve_once(solvers, question.machine->terms, premise(&horn, PHASE_START, false), 0);
  if (starts == SOLVED_NO)
    return (Answer){.outcome = OUTCOME_UNREACHABLE, .invariant = TERM_FALSE};
  if (starts == SOLVED_UNKNOWN || !write_clauses(&horn))
    return (Answer){0};
  Z3_context z3 = horn.smt->context;
  smt_begin(horn.smt, solvers_deadline(solvers));
  Z3_lbool result = Z3_fixedpoint_query(z3, horn.clauses, Z3_mk_app(z3, horn.reached, 0, NULL));
  if (!smt_end(horn.smt) || result == Z3_L_UNDEF)
    return (Answer){0};
  if (result == Z3_L_FALSE)
    return read_proof(&horn);
  Guide guide = {read_states(&horn), horn.new.items};
  if (!guide.run)
    return (Answer){.outcome = OUTCOME_REACHED};
  return (Answer){.outcome = OUTCOME_REACHED,
                  .trace =
                      guided_run(arena, solvers, question, guide, (int64_t)guide.run->rows.count)};
}
