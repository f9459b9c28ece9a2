// Proofs that say less than they seem to.
#include "analysis/temporal/run.h"

static void warn_vacuous(CheckRun *run, const MonitorTask *task, const char *why) {
  const Property *property = task->result->check->property;
  diagnose_warning(run->diagnostics, "vacuous", property->claim->cell->place,
                   "property `%s` holds vacuously: %s", property->id, why);
}

static bool needs_fair_run(const MonitorTask *task) {
  return !task->monitor || task->monitor->starvation.stay != TERM_FALSE;
}

// Returns the tasks that it has not warned of.
static MonitorTasks warn_of_no_fair_run(TemporalChecks *checks, MonitorTasks proved) {
  bool matters = false;
  FOR_EACH (task, proved)
    matters |= needs_fair_run(*task);
  FairGoal any = temporal_fair_goal(checks, (Starvation){.stay = TERM_TRUE});
  if (matters && any.recurring.count)
    fair_decide(temporal_fair_engine(checks), &any, 1);
  MonitorTasks rest = {0};
  FOR_EACH (task, proved)
    if (any.outcome == OUTCOME_UNREACHABLE && needs_fair_run(*task))
      warn_vacuous(checks->run, *task,
                   checks->run->system->fairness.count
                       ? "no endless run meets all the Fairness rows"
                       : "no endless run keeps the clock advancing");
    else
      LIST_PUSH(checks->run->arena, rest, *task);
  return rest;
}

// A Fairness row about the system's own variables can rule out the very runs on which it is stuck.
static void warn_of_unfair_premises(TemporalChecks *checks, MonitorTasks proved) {
  CheckRun *run = checks->run;
  Machine *machine = run->system->machine;
  bool reads_system = false;
  FOR_EACH (fairness, run->system->fairness)
    reads_system |= !reads_inputs_alone(run->arena, machine, fairness->holds.on_step);
  FOR_EACH (task, proved) {
    const Monitor *monitor = (*task)->monitor;
    if (!reads_system || !monitor || !needs_fair_run(*task) || monitor->premises.count == 0)
      continue;
    Premise premise = LIST_LAST(monitor->premises);
    FairGoal goal =
        temporal_fair_goal(checks, (Starvation){.stay = monitor_has_met(machine, premise.reached)});
    fair_decide(temporal_fair_engine(checks), &goal, 1);
    if (goal.outcome == OUTCOME_UNREACHABLE)
      warn_vacuous(
          run, *task,
          arena_printf(run->arena, "on the runs that meet the Fairness rows, %s", premise.idle));
  }
}

// Returns the tasks that it has not warned of.
static MonitorTasks warn_of_idle_premises(CheckRun *run, MonitorTasks proved) {
  const Monitor **monitors = ARENA_ARRAY(run->arena, const Monitor *, proved.count);
  GoalList goals = {0};
  for (size_t i = 0; i < proved.count; i++) {
    const MonitorTask *task = proved.items[i];
    monitors[i] = task->monitor ? task->monitor
                                : monitor_of_premises(run->system, task->result->check->property);
    FOR_EACH (premise, monitors[i]->premises)
      LIST_PUSH(run->arena, goals, (Goal){.condition = premise->reached, .want = WANT_PROOF});
  }
  if (goals.count == 0)
    return proved;
  engine_decide(run->engine, goals.items, goals.count);
  MonitorTasks rest = {0};
  const Goal *goal = goals.items;
  for (size_t i = 0; i < proved.count; i++) {
    const char *idle = NULL;
    FOR_EACH (premise, monitors[i]->premises)
      if (goal++->outcome == OUTCOME_UNREACHABLE && !idle)
        idle = premise->idle;
    if (idle)
      warn_vacuous(run, proved.items[i], idle);
    else
      LIST_PUSH(run->arena, rest, proved.items[i]);
  }
  return rest;
}

// `after each` demands all that `after` does, so only a proved property can tell them apart.
static void warn_of_first_only(TemporalChecks *checks, MonitorTasks proved) {
  CheckRun *run = checks->run;
  MonitorTasks variants = {0};
  FOR_EACH (task, proved) {
    const Property *property = (*task)->result->check->property;
    Pattern each = property->claim->pattern;
    if (property->claim->kind != CLAIM_PATTERN || each.scope != SCOPE_AFTER ||
        !pattern_counts_from_opening(&each))
      continue;
    each.scope = SCOPE_AFTER_UNTIL;
    LIST_PUSH(run->arena, variants,
              task_new(checks, (*task)->result, monitor_add_pattern(run->system, property, &each)));
    LIST_LAST(variants)->finite.want = WANT_TRACE;
  }
  tasks_decide(checks, variants);
  FOR_EACH (variant, variants) {
    const Property *property = (*variant)->result->check->property;
    const Claim *claim = property->claim;
    if (task_verdict(*variant) == VERDICT_VIOLATED)
      diagnose_warning(run->diagnostics, "after-first", claim->cell->place,
                       "property `%s` holds after the first %s, but not after every later one; if "
                       "those matter, write `after each`",
                       property->id, claim_quote(run->arena, claim, &claim->pattern.opener, 1));
  }
}

void temporal_warn(TemporalChecks *checks) {
  MonitorTasks proved = {0};
  FOR_EACH (task, checks->tasks)
    if ((*task)->result->verdict == VERDICT_PROVED)
      LIST_PUSH(checks->run->arena, proved, *task);
  MonitorTasks tested = warn_of_no_fair_run(checks, warn_of_idle_premises(checks->run, proved));
  warn_of_unfair_premises(checks, tested);
  warn_of_first_only(checks, tested);
}
