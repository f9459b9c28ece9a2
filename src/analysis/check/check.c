#include "analysis/check/check.h"

#include <fnmatch.h>

#include "analysis/check/findings.h"
#include "analysis/check/idle.h"
#include "analysis/check/instances.h"
#include "analysis/check/known_run.h"
#include "analysis/check/narrow.h"
#include "analysis/check/overlaps.h"
#include "analysis/check/region.h"
#include "analysis/temporal/check.h"

// The search for verdicts leaves this share of the time, up to a limit, to explain them.
static const double RESERVED_SHARE = 0.05, MOST_RESERVED_SECONDS = 3;
// Of the time that is left, for any one thing that comes before the main search.
static const double PRELIMINARY_SHARE = 0.25;

bool check_bounds_all_runs(const Check *check) {
  return check->kind == CHECK_CONSISTENT || check->kind == CHECK_ASSUMPTIONS;
}

static bool is_temporal(const Check *check) {
  return check->kind == CHECK_PROPERTY && check->property->temporal;
}

bool check_is_about_tables(const Check *check) {
  if (check->kind == CHECK_DEFINED)
    return check->variable != NO_VARIABLE;
  return check->kind != CHECK_INITIAL && check->kind != CHECK_ASSUMPTIONS &&
         check->kind != CHECK_PROPERTY;
}

bool check_is_about_gaps(const Check *check) {
  return check->kind == CHECK_COVERAGE || check->kind == CHECK_COMPLETE;
}

bool check_precedes_rows(const Check *check) {
  return check->before_rows || check->kind == CHECK_CONSISTENT;
}

bool check_matches(const Check *check, const char *glob) {
  return g_str_equal(glob, check->id) || fnmatch(glob, check->id, 0) == 0;
}

// `consistent` and `assumptions` always are, since other proofs rest on them.
static bool is_selected(const Check *check, const CheckOptions *options) {
  if (check->kind == CHECK_DETERMINED && !options->determined)
    return false;
  bool selected = !options->only.count || check_bounds_all_runs(check);
  FOR_EACH (glob, options->only)
    selected |= check_matches(check, *glob);
  return selected;
}

static void give_up(CheckRun *run, Result *result, const char *reason) {
  bool interrupted = deadline_cancelled(run->options->deadline);
  result->reason = interrupted ? "interrupted" : reason ? reason : "time ran out";
  check_settle(run, result, VERDICT_UNKNOWN);
}

static void take_violation(CheckRun *run, Result *result, Finding finding) {
  const char *problem = NULL;
  Deadline searching = solvers_deadline(run->solvers);
  solvers_set_deadline(run->solvers, run->options->deadline);
  if (is_temporal(result->check))
    temporal_explain(run->temporal, result, &finding);
  else
    problem = explain_violation(run, result, &finding);
  solvers_set_deadline(run->solvers, searching);
  if (problem && result->verdict != VERDICT_VIOLATED)
    give_up(run, result, problem);
  if (problem)
    return;
  result->trace = finding.trace;
  result->shortest = finding.shortest;
  result->findings.count = 0;
  LIST_PUSH(run->arena, result->findings, finding);
  check_settle(run, result, VERDICT_VIOLATED);
}

static void take_answer(void *context, Goal *goal) {
  CheckRun *run = context;
  Result *result = goal->owner;
  if (!result || goal->outcome == OUTCOME_UNKNOWN)
    return;
  result->method = goal->method;
  if (goal->outcome == OUTCOME_REACHED && goal->trace == result->trace) {
    result->shortest = result->findings.items[0].shortest = goal->shortest;
  } else if (goal->outcome == OUTCOME_REACHED) {
    take_violation(
        run, result,
        (Finding){.condition = goal->condition, .trace = goal->trace, .shortest = goal->shortest});
  } else if (!result->settled) {
    result->invariant = goal->invariant;
    check_settle(run, result, VERDICT_PROVED);
  }
}

// False if that settled the result.
static bool has_start_state(CheckRun *run, Result *result) {
  g_autoptr(Arena) scratch = arena_new();
  const Machine *machine = run->system->machine;
  Demands assumed = assumption_demands(scratch, machine, PHASE_START);
  Term all = term_all_of(machine->terms, assumed.formulas);
  Solved solved = all == TERM_TRUE ? SOLVED_YES : solve_once(run->solvers, machine->terms, all, 0);
  if (solved == SOLVED_NO)
    take_violation(run, result, (Finding){.shortest = true});
  else if (solved == SOLVED_UNKNOWN)
    give_up(run, result, "the solver could not tell whether there is a start state");
  return solved == SOLVED_YES;
}

// NO_TERM on a step if it could not be stated.
static Condition violation_of(CheckRun *run, const Check *check) {
  Machine *machine = run->system->machine;
  Terms *terms = machine->terms;
  if (check->kind == CHECK_CONSISTENT) {
    run->rows = row_demands(run->arena, machine);
    return (Condition){TERM_FALSE, rows_conflict(run->solvers, terms, &run->rows)};
  }
  if (check->kind == CHECK_ASSUMPTIONS) {
    Term stuck = no_way_on(run->solvers, machine);
    return (Condition){stuck, stuck};
  }
  if (check->kind != CHECK_DETERMINED)
    return check->violation;
  if (!run->alternative.twins)
    run->alternative = add_alternative(run->arena, machine);
  return has_alternative(machine, run->alternative, check->variable);
}

static void decide(CheckRun *run, GoalList goals, double share) {
  Deadline searching = share_time(run->solvers, share);
  if (goals.count)
    engine_decide(run->engine, goals.items, goals.count);
  solvers_set_deadline(run->solvers, searching);
  FOR_EACH (goal, goals)
    take_answer(run, goal);
}

static void give_up_on_open(CheckRun *run, GoalList goals) {
  FOR_EACH (goal, goals) {
    Result *result = goal->owner;
    result->cleared = goal->cleared;
    if (!result->settled)
      give_up(run, result, goal->reason);
  }
}

static Engine *engine_for(CheckRun *run, Machine *machine) {
  return engine_new(run->arena, machine, run->solvers,
                    (EngineOptions){run->options->jobs, run->options->methods, take_answer, run});
}

static void decide_apart(CheckRun *run, Machine *machine, Goal goal) {
  CheckRun apart = *run;
  apart.engine = engine_for(run, machine);
  GoalList goals = {&goal, 1, 1};
  decide(&apart, goals, PRELIMINARY_SHARE);
  give_up_on_open(run, goals);
}

static void decide_without_violation(CheckRun *run, Result *result) {
  Deadline searching = share_time(run->solvers, PRELIMINARY_SHARE);
  Goal goal = decide_by_instances(run, result->check);
  solvers_set_deadline(run->solvers, searching);
  goal.owner = result;
  result->violation = goal.condition;
  take_answer(run, &goal);
  give_up_on_open(run, (GoalList){&goal, 1, 1});
}

static void add_goal(CheckRun *run, Result *result, GoalList *goals) {
  const Check *check = result->check;
  const CheckOptions *options = run->options;
  if (options->known_proved && options->known_proved(options->context, check)) {
    result->method = "proved before";
    check_settle(run, result, VERDICT_PROVED);
    return;
  }
  if (is_temporal(check)) {
    temporal_add(run->temporal, result, goals);
    return;
  }
  if (check->kind == CHECK_ASSUMPTIONS && !has_start_state(run, result))
    return;
  Deadline searching = share_time(run->solvers, PRELIMINARY_SHARE);
  result->violation = violation_of(run, check);
  solvers_set_deadline(run->solvers, searching);
  if (!result->violation.on_step) {
    decide_without_violation(run, result);
    return;
  }
  Goal goal = check_goal(run, check, narrowed_violation(run, result), WANT_SHORTEST);
  goal.owner = result;
  const Trace *known = options->known_run ? options->known_run(options->context, check) : NULL;
  if (check->assumption)
    decide_apart(run, system_machine_for(run->arena, run->system, check), goal);
  else if (known && try_known_run(run, &goal, known))
    take_answer(run, &goal);
  else
    LIST_PUSH(run->arena, *goals, goal);
}

static void keep_open(GoalList *goals) {
  size_t kept = 0;
  FOR_EACH (goal, *goals)
    if (!((const Result *)goal->owner)->settled)
      goals->items[kept++] = *goal;
  goals->count = kept;
}

static void decide_urgent(CheckRun *run, GoalList *goals) {
  GoalList urgent = {0};
  FOR_EACH (goal, *goals) {
    const Check *check = ((const Result *)goal->owner)->check;
    if (check_bounds_all_runs(check) || run->options->urgent(run->options->context, check))
      LIST_PUSH(run->arena, urgent, *goal);
  }
  decide(run, urgent, PRELIMINARY_SHARE);
  keep_open(goals);
}

// Takes the goals of properties out of the list.
static GoalList take_properties(CheckRun *run, GoalList *goals) {
  GoalList properties = {0}, others = {0};
  FOR_EACH (goal, *goals) {
    bool is_property = ((const Result *)goal->owner)->check->kind == CHECK_PROPERTY;
    LIST_PUSH(run->arena, *(is_property ? &properties : &others), *goal);
  }
  *goals = others;
  return properties;
}

static void reach_verdicts(CheckRun *run) {
  GoalList goals = {0}, foreign = {0};
  FOR_EACH (result, run->report->results)
    add_goal(run, result, &goals);
  if (run->options->decide)
    foreign = take_properties(run, &goals);
  if (run->options->urgent)
    decide_urgent(run, &goals);
  // What has no goal here, such as liveness, comes afterwards and must be left some time.
  size_t open = 0;
  FOR_EACH (result, run->report->results)
    open += !result->settled;
  bool others_wait = open > goals.count;
  decide(run, goals, others_wait ? 0.5 : 1);
  if (foreign.count)
    run->options->decide(run, foreign.items, foreign.count);
  FOR_EACH (goal, foreign)
    take_answer(run, goal);
  temporal_finish(run->temporal);
  keep_open(&goals);
  if (others_wait && !deadline_passed(solvers_deadline(run->solvers)))
    decide(run, goals, 1);
  give_up_on_open(run, goals);
  give_up_on_open(run, foreign);
}

static void mark_conditional(Report *report) {
  bool runs_may_end = false;
  FOR_EACH (result, report->results)
    runs_may_end |= check_bounds_all_runs(result->check) && result->verdict != VERDICT_PROVED;
  FOR_EACH (result, report->results)
    result->conditional = runs_may_end && result->verdict == VERDICT_PROVED;
}

Report *check_system(Arena *arena, System *system, const CheckOptions *options,
                     Diagnostics *diagnostics) {
  Report *report = ARENA_NEW(arena, Report);
  *report =
      (Report){.system = system, .any_state = options->any_state, .selective = options->only.count};
  FOR_EACH (check, system->checks)
    if (is_selected(check, options))
      LIST_PUSH(arena, report->results, {.check = check});
  if (options->progress)
    options->progress(options->context, report, NULL);

  Deadline searching = options->deadline;
  searching.at = MAX(deadline_share(searching, 1 - RESERVED_SHARE).at,
                     searching.at - (gint64)(MOST_RESERVED_SECONDS * G_USEC_PER_SEC));
  CheckRun *run = ARENA_NEW(arena, CheckRun);
  *run = (CheckRun){arena,
                    system,
                    options,
                    diagnostics,
                    solvers_new(arena, searching),
                    .report = report,
                    .began = g_get_monotonic_time()};
  narrow_large_tables(run);
  run->engine = engine_for(run, system->machine);
  run->temporal = temporal_checks_new(run);
  reach_verdicts(run);
  mark_conditional(report);
  report->seconds = check_seconds(run);

  solvers_set_deadline(run->solvers, options->deadline);
  if (!options->skip_findings)
    list_overlaps(run);
  if (!options->skip_findings && !options->skip_regions)
    find_regions(run);
  if (!options->skip_warnings && !options->only.count)
    warn_of_idle_parts(run);
  temporal_advise(run->temporal);
  report->interrupted = deadline_cancelled(options->deadline);
  report->seconds = check_seconds(run);
  return report;
}
