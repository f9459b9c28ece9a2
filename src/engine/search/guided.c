#include "engine/search/guided.h"

#include "engine/search/unroller.h"

enum {
  MOST_CONFLICTS = 20000,
  NEARBY_CONFLICTS = 300,
  MOST_ROUNDS = 4,
  NEARBY_STEPS = 12,
  MOST_VALUES = 1 << 20
};

typedef struct {
  Arena *arena;
  const Machine *machine;
  Terms *terms;
  Unroller *unroller;
  Solver *solver;
  const Trace *stem;
  LIST(Copy) copies; // the first is the start, or the end of the stem
} Run;

static Run run_begin(Arena *arena, Solvers *solvers, const Machine *machine, const Trace *stem) {
  Solver *solver = solver_new(arena, solvers, machine->terms);
  solver_limit(solver, MOST_CONFLICTS);
  Run run = {arena, machine, machine->terms, unroller_new(arena, machine, solver), solver,
             stem,  {0}};
  Copy first = stem ? (Copy){ARENA_ARRAY(arena, Term, machine->variables.count), NULL}
                    : unroller_start(run.unroller);
  for (VariableId id = 0; stem && id < machine->variables.count; id++)
    first.state[id] = term_constant(run.terms, machine_variable(machine, id)->domain.sort,
                                    LIST_LAST(stem->rows).values[id]);
  LIST_PUSH(arena, run.copies, first);
  return run;
}

static void require(Run *run, Term formula) {
  solver_assert(run->solver, substitute(LIST_LAST(run->copies).way, formula));
}

static void add_step(Run *run, bool with_rows) {
  LIST_PUSH(run->arena, run->copies,
            unroller_step(run->unroller, LIST_LAST(run->copies).state, NULL));
  require(run, run->unroller->assumptions);
  require(run, with_rows ? run->unroller->rows : TERM_TRUE);
}

static void aim(Run *run, Guide guide, int64_t step) {
  if (!guide.run->rows.count || step > trace_steps(guide.run))
    return;
  const Num *values = trace_state(run->arena, guide.run, step);
  for (size_t i = 0; i < guide.run->width; i++) {
    Term term = guide.aims[i];
    if (term)
      require(run, term_equal(run->terms, term,
                              term_constant(run->terms, term_sort(run->terms, term), values[i])));
  }
}

// Follows the guide from the start up to `last`.
static void follow(Run *run, Guide guide, int64_t last, bool rows_at_last) {
  aim(run, guide, 0);
  for (int64_t step = 1; step <= last; step++) {
    add_step(run, rows_at_last || step < last);
    aim(run, guide, step);
  }
}

static Trace *read_run(Arena *arena, const Run *run) {
  size_t width = run->machine->variables.count;
  Trace *trace = run->stem ? trace_copy(arena, run->stem) : trace_new(arena, width);
  Num *state = ARENA_ARRAY(run->arena, Num, width);
  for (size_t i = run->stem ? 1 : 0; i < run->copies.count; i++) {
    for (VariableId id = 0; id < width; id++)
      state[id] = solver_value(run->solver, arena, run->copies.items[i].state[id]);
    trace_append(arena, trace, trace->rows.count ? trace_steps(trace) + 1 : 0, 0, state);
  }
  return trace;
}

static bool too_long(const Machine *machine, int64_t steps) {
  return steps > MOST_VALUES / (int64_t)machine->variables.count;
}

Trace *guided_run(Arena *arena, Solvers *solvers, Question question, Guide guide, int64_t last) {
  g_autoptr(Arena) scratch = arena_new();
  if (too_long(question.machine, last))
    return NULL;
  Run run = run_begin(scratch, solvers, question.machine, NULL);
  follow(&run, guide, last, !question.before_rows);
  require(&run, condition_term(question.condition, last ? PHASE_STEP : PHASE_START));
  return solver_check(run.solver, NULL, 0) == SOLVED_YES ? read_run(arena, &run) : NULL;
}

// A copy at which the loop might begin, and what the steps since have done.
typedef struct {
  size_t copy;
  Term *met; // for each part of the rule, `stay` first
} Opening;

typedef struct {
  Run run;
  LoopRule rule;
  Memory memory;
  LIST(Opening) openings;
  Solved solved; // by the latest try at closing
} Looper;

static Looper looper_begin(Arena *arena, Solvers *solvers, const Machine *machine, LoopRule rule,
                           const Trace *stem) {
  return (Looper){run_begin(arena, solvers, machine, stem),
                  rule,
                  loop_memory(arena, machine, rule),
                  {0},
                  SOLVED_NO};
}

static void open_here(Looper *looper) {
  Run *run = &looper->run;
  Term *met = ARENA_ARRAY(run->arena, Term, looper->rule.recurring.count + 1);
  for (size_t i = 0; i <= looper->rule.recurring.count; i++)
    met[i] = term_bool(i == 0);
  LIST_PUSH(run->arena, looper->openings, (Opening){run->copies.count - 1, met});
}

static void add_loop_step(Looper *looper) {
  Run *run = &looper->run;
  add_step(run, true);
  Substitution *way = LIST_LAST(run->copies).way;
  FOR_EACH (opening, looper->openings) {
    opening->met[0] = term_and(run->terms, opening->met[0], substitute(way, looper->rule.stay));
    for (size_t i = 0; i < looper->rule.recurring.count; i++)
      opening->met[i + 1] = term_or(run->terms, opening->met[i + 1],
                                    substitute(way, looper->rule.recurring.items[i]));
  }
}

static Term closes(Looper *looper, Opening opening) {
  Run *run = &looper->run;
  TermList parts = {0};
  LIST_PUSH(run->arena, parts, term_all(run->terms, opening.met, looper->rule.recurring.count + 1));
  for (VariableId id = 0; id < run->machine->variables.count; id++)
    if (looper->memory.remembered[id])
      LIST_PUSH(run->arena, parts,
                term_equal(run->terms, run->copies.items[opening.copy].state[id],
                           LIST_LAST(run->copies).state[id]));
  return term_all_of(run->terms, parts);
}

static Trace *close_here(Arena *arena, Looper *looper) {
  Run *run = &looper->run;
  TermList ways = {0};
  FOR_EACH (opening, looper->openings)
    LIST_PUSH(run->arena, ways, closes(looper, *opening));
  Term any = term_any_of(run->terms, ways);
  looper->solved = solver_check(run->solver, &any, 1);
  if (looper->solved != SOLVED_YES)
    return NULL;
  Trace *lasso = read_run(arena, run);
  for (size_t i = 0; i < ways.count && lasso->loop == NO_LOOP; i++)
    if (solver_holds(run->solver, ways.items[i]))
      lasso->loop =
          trace_steps(lasso) - (int64_t)(run->copies.count - 1 - looper->openings.items[i].copy);
  return lasso;
}

Trace *guided_lasso(Arena *arena, Solvers *solvers, const Machine *machine, LoopRule rule,
                    const Trace *stem, Guide guide) {
  g_autoptr(Arena) scratch = arena_new();
  int64_t first = guide.run->loop, last = trace_steps(guide.run);
  if (too_long(machine, (stem ? 0 : first) + MOST_ROUNDS * (last - first)))
    return NULL;
  Looper looper = looper_begin(scratch, solvers, machine, rule, stem);
  if (!stem)
    follow(&looper.run, guide, first, true);
  Trace *lasso = NULL;
  for (size_t round = 0; round < MOST_ROUNDS && !lasso; round++) {
    open_here(&looper);
    for (int64_t step = first + 1; step <= last; step++) {
      add_loop_step(&looper);
      aim(&looper.run, guide, step);
    }
    lasso = close_here(arena, &looper);
  }
  return lasso;
}

Trace *nearby_lasso(Arena *arena, Solvers *solvers, const Machine *machine, LoopRule rule,
                    const Trace *stem) {
  g_autoptr(Arena) scratch = arena_new();
  Looper looper = looper_begin(scratch, solvers, machine, rule, stem);
  Trace *lasso = NULL;
  solver_limit(looper.run.solver, NEARBY_CONFLICTS);
  size_t most = NEARBY_STEPS + 2 * rule.recurring.count;
  for (size_t step = 0; step < most && !lasso && looper.solved != SOLVED_UNKNOWN; step++) {
    open_here(&looper);
    add_loop_step(&looper);
    lasso = close_here(arena, &looper);
  }
  return lasso;
}

Condition *loop_conditions(Arena *arena, LoopRule rule) {
  Condition *conditions = ARENA_ARRAY(arena, Condition, rule.recurring.count + 1);
  for (size_t i = 0; i <= rule.recurring.count; i++)
    conditions[i] = (Condition){TERM_FALSE, i ? rule.recurring.items[i - 1] : rule.stay};
  return conditions;
}

Memory loop_memory(Arena *arena, const Machine *machine, LoopRule rule) {
  return memory_of(arena, machine, loop_conditions(arena, rule), rule.recurring.count + 1);
}
