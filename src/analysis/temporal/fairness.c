// Looks for Fairness rows under which a property that a lasso refutes would hold.
#include "analysis/temporal/run.h"
#include "analysis/temporal/trace.h"
#include "base/words.h"
#include "run/step.h"
#include "system/term_text.h"

enum { MOST_CANDIDATES = 64, MOST_ROWS = 4 };

bool reads_inputs_alone(Arena *arena, const Machine *machine, Term term) {
  TermList leaves = terms_leaves(arena, machine->terms, &term, 1);
  FOR_EACH (leaf, leaves)
    if (machine_variable(machine, term_node(machine->terms, *leaf).index)->role != ROLE_INPUT)
      return false;
  return leaves.count > 0;
}

static bool reads_both_states(const Terms *terms, Term term) {
  return term_has(terms, term, READS_OLD) && term_has(terms, term, READS_NEW);
}

static bool is_simple_test(const Terms *terms, Term term) {
  Op op = term_op(terms, term);
  if (op == OP_EQUAL)
    return term_sort(terms, term_operand(terms, term, 0)) != SORT_BOOL;
  return op == OP_LESS || op == OP_AT_MOST ||
         (op_is_leaf(op) && term_sort(terms, term) == SORT_BOOL);
}

// What a guard asks of the inputs, such as `reset and not prev(reset) and not prev(smoke)`.
static Term input_event(Arena *arena, const Machine *machine, Term guard) {
  TermList parts = term_conjuncts(arena, machine->terms, guard), kept = {0};
  FOR_EACH (part, parts)
    if (reads_inputs_alone(arena, machine, *part))
      LIST_PUSH(arena, kept, *part);
  Term event = term_all_of(machine->terms, kept);
  return reads_both_states(machine->terms, event) ? event : NO_TERM;
}

static void add_candidate(Arena *arena, TermList *candidates, Term term) {
  FOR_EACH (known, *candidates)
    if (*known == term)
      return;
  if (term && candidates->count < MOST_CANDIDATES)
    LIST_PUSH(arena, *candidates, term);
}

// Of the inputs that the goal depends on: each test and its opposite, and then the events.
static TermList find_candidates(CheckRun *run, const FairGoal *goal) {
  g_autoptr(Arena) scratch = arena_new();
  Machine *machine = run->system->machine;
  Terms *terms = machine->terms;
  TermList roots = {0}, candidates = {0};
  LIST_PUSH(scratch, roots, goal->stay);
  const Slice *slice =
      engine_slice(run->engine, scratch, &(Condition){TERM_FALSE, goal->stay}, 1, false);
  FOR_EACH (id, slice->origins)
    LIST_PUSH(scratch, roots, machine_variable(machine, *id)->next);
  TermList cone = terms_cone(scratch, terms, roots.items, roots.count);
  FOR_EACH (term, cone) {
    if (reads_both_states(terms, *term) || !is_simple_test(terms, *term) ||
        !reads_inputs_alone(scratch, machine, *term))
      continue;
    Term test = term_has(terms, *term, READS_OLD) ? machine_after(machine, *term) : *term;
    add_candidate(run->arena, &candidates, test);
    add_candidate(run->arena, &candidates, term_not(terms, test));
  }
  FOR_EACH (term, cone)
    if (term_op(terms, *term) == OP_AND && candidates.count < MOST_CANDIDATES)
      add_candidate(run->arena, &candidates, input_event(scratch, machine, *term));
  return candidates;
}

static bool recurs_on(const Machine *machine, const Trace *lasso, Term term) {
  FOR_EACH (row, lasso->rows)
    if (row->step > lasso->loop &&
        trace_meets(machine, lasso, row->step, (Condition){TERM_FALSE, term}))
      return true;
  return false;
}

// Decides the goal with `rows` as further Fairness rows, but for the one at `left_out`.
static FairGoal decide_with(TemporalChecks *checks, Starvation starvation, TermList rows,
                            size_t left_out) {
  FairGoal goal = temporal_fair_goal(checks, starvation);
  for (size_t i = 0; i < rows.count; i++)
    if (i != left_out)
      LIST_PUSH(checks->run->arena, goal.recurring, rows.items[i]);
  fair_decide(temporal_fair_engine(checks), &goal, 1);
  return goal;
}

// Adds all that each lasso leaves undone, until no lasso is left. Nothing if one always is.
static TermList sufficient_rows(TemporalChecks *checks, const MonitorTask *task) {
  CheckRun *run = checks->run;
  TermList candidates = find_candidates(run, &task->endless), rows = {0};
  FairGoal goal = task->endless;
  while (goal.outcome == OUTCOME_REACHED) {
    size_t before = rows.count;
    FOR_EACH (candidate, candidates)
      if (*candidate && !recurs_on(run->system->machine, goal.lasso, *candidate)) {
        LIST_PUSH(run->arena, rows, *candidate);
        *candidate = NO_TERM;
      }
    if (rows.count == before)
      break;
    goal = decide_with(checks, task->monitor->starvation, rows, SIZE_MAX);
  }
  return goal.outcome == OUTCOME_UNREACHABLE ? rows : (TermList){0};
}

void temporal_suggest_fairness(TemporalChecks *checks, const MonitorTask *task) {
  CheckRun *run = checks->run;
  if (task->finite.outcome != OUTCOME_UNREACHABLE ||
      deadline_passed(solvers_deadline(run->solvers)))
    return;
  TermList rows = sufficient_rows(checks, task);
  for (size_t i = rows.count; i-- > 0 && rows.count > 1;)
    if (decide_with(checks, task->monitor->starvation, rows, i).outcome == OUTCOME_UNREACHABLE)
      rows.items[i] = rows.items[--rows.count];
  // Rows that no run can meet would prove anything.
  if (rows.count == 0 || rows.count > MOST_ROWS ||
      decide_with(checks, (Starvation){.stay = TERM_TRUE}, rows, SIZE_MAX).outcome !=
          OUTCOME_REACHED)
    return;
  NameList texts = {0};
  FOR_EACH (row, rows)
    LIST_PUSH(run->arena, texts,
              arena_printf(run->arena, "`%s`",
                           term_text(run->arena, run->system->machine, *row, STYLE_PREV)));
  LIST_PUSH(
      run->arena, task->result->suggestions,
      arena_printf(run->arena,
                   "It fails only if the environment stops doing something. If that cannot happen, "
                   "add the Fairness row%s %s, and it holds.",
                   plural(rows.count), and_list(run->arena, texts)));
}
