// Takes goals up the ladder, and closes each as soon as it has a confirmed answer.
#include "engine/any_state.h"
#include "engine/confirm.h"
#include "engine/grouping.h"
#include "engine/known_runs.h"
#include "engine/memoryless.h"
#include "engine/methods.h"
#include "engine/race.h"

#define FIRST_RACE_SECONDS 0.4
#define RACE_GROWTH 4
// A run counts as short enough after this many races, or one more if it may be the shortest.
#define SHORTENING_RACES 2
// What was found before the deadline gets this long to be confirmed.
#define GRACE_SECONDS 0.5
// Of the time limit, for a goal whose single step is beyond the solvers.
#define PRODUCT_SHARE 0.025

// Lemmas of one slice, which stay inductive in any slice that has all its variables.
typedef struct {
  IndexList variables;
  Term invariant;
} Learnt;

struct Engine {
  Arena *arena;
  Machine *machine;
  Solvers *solvers;
  EngineOptions options;
  Memoryless *memoryless;
  LIST(Learnt) learnt;
  TraceList long_runs;
  // During a call:
  Arena *call;
  ProblemList problems;
  Steppers steppers; // of the whole machine without its observers, once needed
};

Engine *engine_new(Arena *arena, Machine *machine, Solvers *solvers, EngineOptions options) {
  options.jobs = options.jobs ? options.jobs : g_get_num_processors();
  options.methods = options.methods ? options.methods : METHOD_ALL;
  Engine *engine = ARENA_NEW(arena, Engine);
  *engine = (Engine){.arena = arena,
                     .machine = machine,
                     .solvers = solvers,
                     .options = options,
                     .memoryless = memoryless_new(arena, machine, solvers)};
  return engine;
}

Slice *engine_slice(Engine *engine, Arena *arena, const Condition *conditions, size_t count,
                    bool whole) {
  TermList roots = {0};
  for (size_t i = 0; i < count; i++) {
    LIST_PUSH(arena, roots, conditions[i].at_start);
    LIST_PUSH(arena, roots, conditions[i].on_step);
  }
  Slicer *slicer = engine->memoryless->slicer;
  Cone cone = slicer_cone(slicer, arena, roots.items, roots.count, whole ? REACH_ALL : REACH_RUN);
  return slice_new(slicer, arena, cone);
}

TermList engine_lemmas(Engine *engine, Arena *arena, IndexList variables, IndexList *covered) {
  g_autoptr(Arena) scratch = arena_new();
  LIST(Condition) roots = {0};
  FOR_EACH (id, variables)
    LIST_PUSH(scratch, roots, {NO_TERM, machine_variable(engine->machine, *id)->new});
  Slice *slice = engine_slice(engine, scratch, roots.items, roots.count, false);
  FOR_EACH (id, slice->origins)
    LIST_PUSH(arena, *covered, *id);
  return generated_lemmas(arena, engine->solvers, slice);
}

static void settle(Engine *engine, Goal *goal) {
  if (engine->options.settled)
    engine->options.settled(engine->options.context, goal);
}

static bool slice_has_all(const Slice *slice, IndexList variables) {
  for (size_t i = variables.count; i-- > 0;)
    if (slice_variable(slice, variables.items[i]) == NO_VARIABLE)
      return false;
  return true;
}

static Problem *problem_for(Engine *engine, Arena *arena, Slice *slice, GoalPointers goals) {
  Problem *problem = problem_new(arena, engine->solvers, slice);
  FOR_EACH (goal, goals) {
    problem_add_target(problem, *goal, (*goal)->condition);
    LIST_LAST(problem->targets).cleared = (*goal)->cleared;
  }
  FOR_EACH (learnt, engine->learnt)
    if (slice_has_all(slice, learnt->variables))
      problem_add_lemmas(problem, substitute(slice->down, learnt->invariant));
  return problem;
}

// What a slice dropped has forbidden its run, so the goal starts again with every constraint.
static void widen(Engine *engine, Goal *goal) {
  Arena *arena = arena_new();
  Slice *slice = engine_slice(engine, arena, &goal->condition, 1, true);
  Problem *problem = problem_for(engine, arena, slice, (GoalPointers){&goal, 1, 1});
  problem->keeps_all = true;
  LIST_PUSH(engine->call, engine->problems, problem);
}

static void give_up(Engine *engine, const Problem *problem, Target *target, const char *reason) {
  Deadline deadline = solvers_deadline(engine->solvers);
  target->closed = true;
  target->goal->cleared = target->cleared;
  reason = reason ? reason : deadline_cancelled(deadline) ? NULL : problem->trouble;
  target->goal->reason = reason ? arena_strdup(engine->arena, reason) : why_unanswered(deadline);
  settle(engine, target->goal);
}

static bool confirm_reached(Engine *engine, const Problem *problem, const Target *target) {
  g_autoptr(Arena) scratch = arena_new();
  Condition condition = target->goal->condition;
  if (machine_reads_observer(engine->machine, condition))
    return confirm_run(engine->arena, steppers_new(scratch, engine->machine, condition), problem,
                       target);
  if (!engine->steppers.of[PHASE_STEP])
    engine->steppers =
        steppers_new(engine->call, engine->machine, (Condition){TERM_TRUE, TERM_TRUE});
  return confirm_run(engine->arena, engine->steppers, problem, target);
}

static void close_target(Engine *engine, Problem *problem, Target *target, Confirmer *confirmer) {
  Goal *goal = target->goal;
  target->closed = true;
  goal->cleared = target->cleared;
  if (target->invariant) {
    confirm_proof(confirmer, target);
  } else if (goal->want == WANT_PROOF) {
    goal->outcome = OUTCOME_REACHED;
  } else if (!confirm_reached(engine, problem, target)) {
    if (!problem->keeps_all) {
      widen(engine, goal);
      return;
    }
    goal->reason = "a run was found, but is too long to be replayed";
  }
  if (goal->outcome != OUTCOME_UNKNOWN)
    goal->method = method_name(target->method);
  if (goal->trace && trace_steps(goal->trace) > ALWAYS_SHORTEST)
    LIST_PUSH(engine->arena, engine->long_runs, goal->trace);
  settle(engine, goal);
}

static void share_proof(Engine *engine, Problem *problem, const Target *target) {
  if (engine->learnt.count && LIST_LAST(engine->learnt).invariant == target->goal->invariant)
    return;
  size_t before = problem->lemmas.count;
  problem_add_lemmas(problem, target->invariant);
  IndexList variables = problem->slice->origins;
  if (!problem->keeps_all && (target->invariant != TERM_TRUE || problem->lemmas.count > before)) {
    variables.items =
        arena_copy(engine->arena, variables.items, variables.count * sizeof(uint32_t));
    LIST_PUSH(engine->arena, engine->learnt, {variables, target->goal->invariant});
  }
}

static void close_finished(void *context, Problem *problem) {
  Engine *engine = context;
  g_autoptr(Arena) scratch = arena_new();
  Confirmer *confirmer = confirmer_new(scratch, engine->solvers, problem->slice);
  FOR_EACH (target, problem->targets)
    if (!target->closed && !target_is_unfinished(target)) {
      close_target(engine, problem, target, confirmer);
      if (target->goal->outcome == OUTCOME_UNREACHABLE)
        share_proof(engine, problem, target);
    }
}

static void climb(Engine *engine, Problem *problem, Ladder ladder) {
  Deadline deadline = solvers_deadline(engine->solvers);
  for (const Rung *rung = ladder.rungs; rung < ladder.rungs + ladder.count; rung++) {
    if (deadline_passed(deadline) || !rung_applies(rung, problem, engine->options.methods))
      continue;
    solvers_narrow(engine->solvers, rung_seconds(rung, problem));
    gint64 began = g_get_monotonic_time();
    rung->run(problem);
    solvers_set_deadline(engine->solvers, deadline);
    g_debug("%s: %zu variables, %zu of %zu targets left, %.1f ms",
            rung->method ? method_name(rung->method) : "horizons",
            problem->machine->variables.count, problem_count(problem, target_is_unfinished),
            problem->targets.count,
            (double)(g_get_monotonic_time() - began) / G_TIME_SPAN_MILLISECOND);
    if (!deadline_passed(deadline))
      close_finished(engine, problem);
  }
}

static bool is_open(const Target *target) {
  return !target->closed;
}

static void accept_known_runs(Engine *engine, Problem *problem) {
  FOR_EACH (target, problem->targets)
    target->good_enough = target->reached;
  close_finished(engine, problem);
}

// Where no method can even tell what one step does, more time is seldom of use.
static void give_up_on_products(Engine *engine, Problem *problem) {
  const Machine *machine = problem->machine;
  g_autoptr(Arena) scratch = arena_new();
  FOR_EACH (target, problem->targets) {
    if (!target_is_undecided(target))
      continue;
    TermList cone =
        machine_cone(scratch, machine, PHASE_STEP, (Term[]){target_step(problem, target)}, 1);
    bool multiplies = false;
    FOR_EACH (term, cone)
      multiplies |=
          term_has(machine->terms, *term, NONLINEAR) && term_has(machine->terms, *term, INFINITE);
    if (multiplies && target->cleared <= 2)
      give_up(engine, problem, target,
              "it multiplies or divides variables, which cannot always be decided");
  }
}

static void count_shortening_race(Engine *engine, Problem *problem) {
  FOR_EACH (target, problem->targets) {
    if (!target->run)
      continue;
    bool may_be_shortest = target->cleared <= ALWAYS_SHORTEST &&
                           trace_steps(target->run) <= 2 * (int64_t)ALWAYS_SHORTEST;
    target->good_enough |= target->races++ >= SHORTENING_RACES + (unsigned)may_be_shortest;
  }
  close_finished(engine, problem);
}

static bool has_undecided(const Engine *engine) {
  FOR_EACH (problem, engine->problems)
    if (problem_has(*problem, target_is_undecided))
      return true;
  return false;
}

static void race_to_the_end(Engine *engine) {
  RaceOptions options = {engine->solvers, engine->options.jobs, engine->options.methods,
                         close_finished, engine};
  Deadline deadline = solvers_deadline(engine->solvers),
           for_products = deadline_share(deadline, PRODUCT_SHARE);
  double seconds = FIRST_RACE_SECONDS;
  bool deciding = true;
  for (size_t climbed = 0; !deadline_passed(deadline); seconds *= RACE_GROWTH) {
    for (size_t i = 0; i < engine->problems.count; i++) {
      Problem *problem = engine->problems.items[i];
      if (i >= climbed && problem->keeps_all)
        climb(engine, problem, quick_ladder);
      if (i >= climbed)
        climb(engine, problem, thorough_ladder);
      else if (deadline_passed(for_products))
        give_up_on_products(engine, problem);
      climb(engine, problem, tightening_ladder);
      if (!deadline_passed(deadline))
        count_shortening_race(engine, problem);
    }
    climbed = engine->problems.count;
    // Shortening alone starts again with short turns.
    if (deciding && !has_undecided(engine)) {
      deciding = false;
      seconds = FIRST_RACE_SECONDS;
    }
    if (race(&engine->problems, seconds, options) || deadline_passed(deadline))
      continue;
    for (size_t i = 0; i < climbed; i++)
      accept_known_runs(engine, engine->problems.items[i]);
    if (climbed == engine->problems.count)
      return;
  }
}

static void close_all(Engine *engine) {
  Deadline deadline = solvers_deadline(engine->solvers);
  solvers_set_deadline(engine->solvers, deadline_after(GRACE_SECONDS, NULL));
  for (size_t i = 0; i < engine->problems.count; i++)
    accept_known_runs(engine, engine->problems.items[i]);
  solvers_set_deadline(engine->solvers, deadline);
  FOR_EACH (problem, engine->problems) {
    FOR_EACH (target, (*problem)->targets)
      if (!target->closed)
        give_up(engine, *problem, target, NULL);
    arena_free((*problem)->arena);
  }
}

// Settles the goals that need no history, and returns the others.
static GoalPointers settle_without_history(Engine *engine, Goal *goals, size_t count) {
  AnyState any = {.arena = engine->call, .solvers = engine->solvers, .machine = engine->machine};
  GoalPointers rest = {0};
  for (Goal *goal = goals; goal < goals + count; goal++) {
    Condition condition = goal->condition;
    *goal = (Goal){condition,   goal->before_rows, goal->any_state,           goal->want,
                   goal->owner, goal->any_start,   .outcome = OUTCOME_UNKNOWN};
    // Goals of the other kinds are nearly always reachable.
    bool worth_asking = goal->want == WANT_SHORTEST || condition.on_step == TERM_FALSE;
    // That question knows only the real start states.
    worth_asking &= !goal->any_start || condition.at_start == TERM_FALSE;
    if (worth_asking && memoryless_excludes(engine->memoryless, condition, goal->before_rows)) {
      goal->outcome = OUTCOME_UNREACHABLE;
      goal->invariant = TERM_TRUE;
      goal->method = "one step";
    } else if (goal->any_state) {
      any_state_decide(&any, engine->arena, goal);
    } else {
      LIST_PUSH(engine->call, rest, goal);
      continue;
    }
    settle(engine, goal);
  }
  return rest;
}

static GoalPointers settle_by_known_runs(Engine *engine, GoalPointers goals) {
  reach_by_known_runs(engine->machine, engine->long_runs, goals);
  GoalPointers rest = {0};
  FOR_EACH (goal, goals)
    if ((*goal)->outcome == OUTCOME_UNKNOWN) {
      LIST_PUSH(engine->call, rest, *goal);
    } else {
      (*goal)->method = "an earlier run";
      settle(engine, *goal);
    }
  return rest;
}

static void begin_group(Engine *engine, const Group *group) {
  Arena *arena = arena_new();
  Slice *slice = slice_new(engine->memoryless->slicer, arena, group->cone);
  Problem *problem = problem_for(engine, arena, slice, group->goals);
  climb(engine, problem, quick_ladder);
  if (problem_has(problem, is_open))
    LIST_PUSH(engine->call, engine->problems, problem);
  else
    arena_free(arena);
}

void engine_decide(Engine *engine, Goal *goals, size_t count) {
  g_autoptr(Arena) call = arena_new();
  engine->call = call;
  engine->problems = (ProblemList){0};
  engine->steppers = (Steppers){0};
  GoalPointers rest = settle_by_known_runs(engine, settle_without_history(engine, goals, count));
  GroupList groups = group_goals(call, engine->memoryless->slicer, engine->machine, rest);
  FOR_EACH (group, groups)
    begin_group(engine, group);
  race_to_the_end(engine);
  close_all(engine);
}
