// Decides monitors: by a finite run, by a bound on the wait, or by an endless run.
#include "analysis/temporal/run.h"

// For each attempt to bound a wait.
static const double WAIT_SECONDS = 1;

FairEngine *temporal_fair_engine(TemporalChecks *checks) {
  CheckRun *run = checks->run;
  if (!checks->fair)
    checks->fair = fair_engine_new(run->arena, run->system->machine, run->engine, run->solvers);
  return checks->fair;
}

FairGoal temporal_fair_goal(const TemporalChecks *checks, Starvation starvation) {
  FairGoal goal = {.stay = starvation.stay};
  FOR_EACH (step, checks->fair_steps)
    LIST_PUSH(checks->run->arena, goal.recurring, *step);
  FOR_EACH (step, starvation.recur)
    LIST_PUSH(checks->run->arena, goal.recurring, *step);
  return goal;
}

MonitorTask *task_new(TemporalChecks *checks, Result *result, const Monitor *monitor) {
  MonitorTask *task = ARENA_NEW(checks->run->arena, MonitorTask);
  *task = (MonitorTask){.result = result, .monitor = monitor};
  if (!monitor)
    return task;
  task->finite.condition = monitor->failure;
  task->endless = temporal_fair_goal(checks, monitor->starvation);
  if (condition_is_never(monitor->failure))
    task->finite.outcome = OUTCOME_UNREACHABLE;
  if (monitor->starvation.stay == TERM_FALSE)
    task->endless.outcome = OUTCOME_UNREACHABLE;
  return task;
}

Verdict task_verdict(const MonitorTask *task) {
  Outcome finite = task->finite.outcome, endless = task->endless.outcome;
  if (finite == OUTCOME_REACHED || endless == OUTCOME_REACHED)
    return VERDICT_VIOLATED;
  return finite == OUTCOME_UNREACHABLE && endless == OUTCOME_UNREACHABLE ? VERDICT_PROVED
                                                                         : VERDICT_UNKNOWN;
}

// Whether the task's verdict waits on the goal that has this outcome.
static bool awaits(const MonitorTask *task, Outcome outcome) {
  return task_verdict(task) == VERDICT_UNKNOWN && outcome == OUTCOME_UNKNOWN;
}

static void decide_finite(TemporalChecks *checks, MonitorTasks tasks) {
  Arena *arena = checks->run->arena;
  MonitorTasks open = {0};
  GoalList goals = {0};
  FOR_EACH (task, tasks)
    if (awaits(*task, (*task)->finite.outcome)) {
      LIST_PUSH(arena, open, *task);
      LIST_PUSH(arena, goals, (*task)->finite);
    }
  if (goals.count)
    engine_decide(checks->run->engine, goals.items, goals.count);
  for (size_t i = 0; i < open.count; i++)
    open.items[i]->finite = goals.items[i];
}

static void decide_endless(TemporalChecks *checks, MonitorTasks tasks) {
  Arena *arena = checks->run->arena;
  MonitorTasks open = {0};
  LIST(FairGoal) goals = {0};
  FOR_EACH (task, tasks)
    if (awaits(*task, (*task)->endless.outcome)) {
      LIST_PUSH(arena, open, *task);
      LIST_PUSH(arena, goals, (*task)->endless);
    }
  if (goals.count)
    fair_decide(temporal_fair_engine(checks), goals.items, goals.count);
  for (size_t i = 0; i < open.count; i++)
    open.items[i]->endless = goals.items[i];
}

// A wait that a timer ends is a safety matter, which is far easier to prove.
static void bound_waits(TemporalChecks *checks, MonitorTasks tasks) {
  CheckRun *run = checks->run;
  MonitorTasks open = {0};
  GoalList goals = {0};
  FOR_EACH (task, tasks) {
    Term overlong = awaits(*task, (*task)->endless.outcome)
                        ? monitor_outlasts_timers(run->system, (*task)->endless.stay)
                        : NO_TERM;
    if (overlong) {
      LIST_PUSH(run->arena, open, *task);
      LIST_PUSH(run->arena, goals, (Goal){.condition = {TERM_FALSE, overlong}, .want = WANT_PROOF});
    }
  }
  Deadline deadline = share_time(run->solvers, 0.25);
  solvers_narrow(run->solvers, WAIT_SECONDS * (double)goals.count);
  if (goals.count)
    engine_decide(run->engine, goals.items, goals.count);
  solvers_set_deadline(run->solvers, deadline);
  for (size_t i = 0; i < open.count; i++)
    if (goals.items[i].outcome == OUTCOME_UNREACHABLE)
      open.items[i]->endless = (FairGoal){.outcome = OUTCOME_UNREACHABLE, .method = "bounded wait"};
}

// A finite run is the plainer evidence, so it is looked for first, but not with all the time.
void tasks_decide(TemporalChecks *checks, MonitorTasks tasks) {
  Solvers *solvers = checks->run->solvers;
  Deadline deadline = share_time(solvers, 1.0 / 3);
  decide_finite(checks, tasks);
  bool cut_short = deadline_passed(solvers_deadline(solvers));
  solvers_set_deadline(solvers, deadline);
  bound_waits(checks, tasks);
  decide_endless(checks, tasks);
  if (cut_short && !deadline_passed(deadline))
    decide_finite(checks, tasks);
}
