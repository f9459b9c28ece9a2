#include "analysis/temporal/run.h"
#include "analysis/temporal/trace.h"

// Advice is worth a short wait, and no more.
static const double WARNING_SECONDS = 2, SUGGESTION_SECONDS = 0.5;

TemporalChecks *temporal_checks_new(CheckRun *run) {
  TemporalChecks *checks = ARENA_NEW(run->arena, TemporalChecks);
  checks->run = run;
  checks->task_of = arena_table(run->arena, NULL, NULL);
  return checks;
}

static bool is_plain_safety(const MonitorTask *task) {
  return task->monitor && task->monitor->starvation.stay == TERM_FALSE;
}

void temporal_add(TemporalChecks *checks, Result *result, GoalList *goals) {
  CheckRun *run = checks->run;
  if (checks->tasks.count == 0)
    checks->fair_steps = system_fair_steps(run->arena, run->system);
  MonitorTask *task = task_new(checks, result, monitor_add(run->system, result->check->property));
  LIST_PUSH(run->arena, checks->tasks, task);
  g_hash_table_insert(checks->task_of, result, task);
  if (is_plain_safety(task)) {
    result->violation = task->monitor->failure;
    LIST_PUSH(run->arena, *goals, (Goal){.condition = result->violation, .owner = result});
  }
}

// `G (x' > x)` fails at once, which is seldom what was meant.
static void note_step_formula(Arena *arena, Result *result) {
  const Property *property = result->check->property;
  for (uint32_t i = 0; i < property->atoms.count && result->suggestions.count == 0; i++) {
    Condition atom = property->atoms.items[i];
    if (atom.at_start == TERM_FALSE && atom.on_step != TERM_FALSE)
      LIST_PUSH(arena, result->suggestions,
                arena_printf(
                    arena,
                    "%s is about a step, so it is false in the start state. To "
                    "speak of steps alone, write an invariant, or say that its opposite is absent.",
                    claim_quote(arena, property->claim, &i, 1)));
  }
}

void temporal_explain(TemporalChecks *checks, Result *result, Finding *finding) {
  CheckRun *run = checks->run;
  const MonitorTask *task = g_hash_table_lookup(checks->task_of, result);
  explain_temporal_trace(run->arena, run->system, result->check->property, task->monitor, finding);
  const Claim *claim = result->check->property->claim;
  if (trace_steps(finding->trace) == 0 &&
      (claim->kind != CLAIM_PATTERN || claim->pattern.body == BODY_UNIVERSALITY))
    note_step_formula(run->arena, result);
}

static void settle(TemporalChecks *checks, MonitorTask *task) {
  CheckRun *run = checks->run;
  Result *result = task->result;
  if (task->endless.outcome == OUTCOME_REACHED &&
      !lasso_breaks_property(run->system, result->check->property, task->endless.lasso))
    task->endless =
        (FairGoal){.reason = "internal error: the run that was found does not violate the formula"};
  Verdict verdict = task_verdict(task);
  bool finite =
      task->finite.outcome != OUTCOME_UNREACHABLE && task->endless.outcome != OUTCOME_REACHED;
  result->method = finite ? task->finite.method : task->endless.method;
  if (verdict == VERDICT_UNKNOWN)
    result->reason = finite ? task->finite.reason : task->endless.reason;
  if (verdict == VERDICT_VIOLATED) {
    result->trace = finite ? task->finite.trace : task->endless.lasso;
    result->shortest = finite && task->finite.shortest;
    Finding finding = {.trace = result->trace, .shortest = result->shortest};
    temporal_explain(checks, result, &finding);
    LIST_PUSH(run->arena, result->findings, finding);
  }
  check_settle(run, result, verdict);
}

void temporal_finish(TemporalChecks *checks) {
  CheckRun *run = checks->run;
  MonitorTasks linear = {0};
  size_t branching = 0;
  FOR_EACH (task, checks->tasks) {
    branching += !(*task)->monitor;
    if ((*task)->monitor && !is_plain_safety(*task))
      LIST_PUSH(run->arena, linear, *task);
  }
  if (branching) {
    Deadline deadline = share_time(run->solvers, 0.5);
    tasks_decide(checks, linear);
    FOR_EACH (task, linear)
      if (task_verdict(*task) != VERDICT_UNKNOWN)
        settle(checks, *task);
    solvers_set_deadline(run->solvers, deadline);
    temporal_decide_branching(checks);
  }
  MonitorTasks open = {0};
  FOR_EACH (task, linear)
    if (!(*task)->result->settled)
      LIST_PUSH(run->arena, open, *task);
  tasks_decide(checks, open);
  FOR_EACH (task, open)
    settle(checks, *task);
}

void temporal_advise(TemporalChecks *checks) {
  const CheckOptions *options = checks->run->options;
  Solvers *solvers = checks->run->solvers;
  Deadline deadline = solvers_deadline(solvers);
  solvers_set_deadline(solvers, extras_deadline(checks->run, WARNING_SECONDS));
  if (!options->skip_warnings && options->only.count == 0)
    temporal_warn(checks);
  solvers_set_deadline(solvers, deadline_within(deadline, SUGGESTION_SECONDS));
  FOR_EACH (task, checks->tasks)
    if (!options->skip_findings && (*task)->endless.outcome == OUTCOME_REACHED)
      temporal_suggest_fairness(checks, *task);
  solvers_set_deadline(solvers, deadline);
}
