// What the parts of the temporal check share.
#pragma once

#include "analysis/temporal/check.h"
#include "engine/fair.h"
#include "system/monitor.h"

// One monitor to decide: by a finite run, and by an endless one.
typedef struct {
  Result *result;
  const Monitor *monitor; // NULL for a formula that only the CTL engine can decide
  Goal finite;
  FairGoal endless;
} MonitorTask;

typedef LIST(MonitorTask *) MonitorTasks;

struct TemporalChecks {
  CheckRun *run;
  MonitorTasks tasks;
  GHashTable *task_of; // by Result
  TermList fair_steps;
  FairEngine *fair; // made when first needed
};

// tasks.c
MonitorTask *task_new(TemporalChecks *checks, Result *result, const Monitor *monitor);
// Fills in the goals of tasks that have monitors.
void tasks_decide(TemporalChecks *checks, MonitorTasks tasks);
Verdict task_verdict(const MonitorTask *task);
FairEngine *temporal_fair_engine(TemporalChecks *checks);
// The fair runs, further held to `starvation`.
FairGoal temporal_fair_goal(const TemporalChecks *checks, Starvation starvation);

// branching.c: decides and settles the tasks that have no monitor.
void temporal_decide_branching(TemporalChecks *checks);
// warnings.c, of properties that were proved: those that are vacuous, and those that rest on
// `after`.
void temporal_warn(TemporalChecks *checks);
// fairness.c: where a lasso rests on what the environment leaves undone, suggests the rows that
// exclude it.
void temporal_suggest_fairness(TemporalChecks *checks, const MonitorTask *task);
bool reads_inputs_alone(Arena *arena, const Machine *machine, Term term);
