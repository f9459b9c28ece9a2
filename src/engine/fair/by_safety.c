// The methods that go through the engine, and so work on machines of any size.
#include "engine/fair/lasso.h"
#include "engine/fair/observers.h"
#include "system/abstraction.h"

// The large ones are for obligations that a timer ends.
static const int64_t bounds[] = {0, 1, 3, 15, 255, 65535, UINT32_MAX};
// After more rounds than this, a run's end is no likelier to lie on a loop.
enum { LARGEST_SAMPLED = 3 };

typedef struct {
  // The task's next question, or NULL if it has none.
  Attempt *(*prepare)(FairEngine *engine, Task *task);
  void (*conclude)(FairEngine *engine, Task *task, Attempt *attempt, const Goal *goal);
} Reduction;

// Asks each open task's next question, all at once. False if none had one.
static bool ask(FairEngine *engine, TaskList tasks, Reduction reduction) {
  g_autoptr(Arena) arena = arena_new();
  LIST(Goal) goals = {0};
  LIST(Attempt *) attempts = {0};
  TaskList asking = {0};
  FOR_EACH (task, tasks) {
    Attempt *attempt =
        (*task)->goal->outcome == OUTCOME_UNKNOWN ? reduction.prepare(engine, *task) : NULL;
    if (!attempt || attempt->exhausted)
      continue;
    LIST_PUSH(arena, goals, (Goal){.condition = attempt->condition, .want = WANT_TRACE});
    LIST_PUSH(arena, attempts, attempt);
    LIST_PUSH(arena, asking, *task);
  }
  if (goals.count)
    engine_decide(engine->engine, goals.items, goals.count);
  Deadline deadline = solvers_deadline(engine->solvers);
  bool had_time = !deadline_passed(deadline);
  // What was found in time is worth the little that it takes to finish.
  solvers_set_deadline(engine->solvers, engine->deadline);
  for (size_t i = 0; i < goals.count; i++) {
    attempts.items[i]->exhausted = had_time || goals.items[i].outcome != OUTCOME_UNKNOWN;
    if (goals.items[i].outcome != OUTCOME_UNKNOWN)
      reduction.conclude(engine, asking.items[i], attempts.items[i], &goals.items[i]);
  }
  solvers_set_deadline(engine->solvers, deadline);
  return goals.count;
}

static bool keep_asking(FairEngine *engine, TaskList tasks, Reduction reduction) {
  while (!deadline_passed(solvers_deadline(engine->solvers)))
    if (!ask(engine, tasks, reduction))
      return false;
  return true;
}

static Attempt *count_rounds(FairEngine *engine, Task *task) {
  if (task->bound == G_N_ELEMENTS(bounds))
    return NULL;
  if (!task->counting.condition.on_step)
    task->counting.condition = observe_rounds(engine->machine, task->rule, bounds[task->bound]);
  return &task->counting;
}

static void conclude_counting(FairEngine *engine, Task *task, Attempt *attempt, const Goal *goal) {
  if (goal->outcome == OUTCOME_UNREACHABLE) {
    task_settle(task, NULL, "k-liveness");
    return;
  }
  const Slice *complete = task_complete_slice(engine, task);
  const Trace *stem = trace_project(task->arena, goal->trace, complete->origins);
  const Trace *lasso = nearby_lasso(task->arena, engine->solvers, complete->machine,
                                    slice_rule(task->arena, complete, task->rule), stem);
  lasso = lasso ? whole_lasso(engine, complete, task->rule, lasso) : NULL;
  if (lasso)
    task_settle(task, lasso, "search");
  if (bounds[task->bound++] <= LARGEST_SAMPLED) {
    task->sample = stem;
    task->returning = (Attempt){0};
  }
  *attempt = (Attempt){0};
}

bool fair_by_counting(FairEngine *engine, TaskList tasks) {
  return keep_asking(engine, tasks, (Reduction){count_rounds, conclude_counting});
}

// The last step before the run's final stretch inside the loop.
static int64_t loop_start(const Trace *run, VariableId inside) {
  g_autoptr(Arena) scratch = arena_new();
  const TraceRow *row = &LIST_LAST(run->rows);
  while (!num_is_zero(row[-1].values[inside]))
    row--;
  int64_t step = row->step;
  while (!num_is_zero(trace_state(scratch, run, step)[inside]))
    step--;
  return step;
}

static void conclude_loop(FairEngine *engine, Task *task, Attempt *attempt, const Goal *goal) {
  const Slice *complete = task_complete_slice(engine, task);
  const Trace *whole = NULL;
  if (goal->outcome == OUTCOME_REACHED) {
    Trace *lasso = trace_project(task->arena, goal->trace, complete->origins);
    lasso->loop = loop_start(goal->trace, attempt->inside);
    whole = whole_lasso(engine, complete, task->rule, lasso);
  }
  // With infinitely many states, an endless run need not repeat any.
  bool proved = goal->outcome == OUTCOME_UNREACHABLE && attempt == &task->repeating &&
                machine_is_finite(complete->machine, NULL, 0);
  if (whole || proved)
    task_settle(task, whole, "liveness to safety");
}

static Attempt *return_to_sample(FairEngine *engine, Task *task) {
  if (task->sample && !task->returning.condition.on_step)
    task->returning = observe_loop(engine->machine, task->rule, task_complete_slice(engine, task),
                                   LIST_LAST(task->sample->rows).values);
  return task->sample ? &task->returning : NULL;
}

bool fair_by_returning(FairEngine *engine, TaskList tasks) {
  return keep_asking(engine, tasks, (Reduction){return_to_sample, conclude_loop});
}

static Attempt *repeat_any_state(FairEngine *engine, Task *task) {
  if (!task->repeating.condition.on_step)
    task->repeating =
        observe_loop(engine->machine, task->rule, task_complete_slice(engine, task), NULL);
  return &task->repeating;
}

bool fair_by_repeating(FairEngine *engine, TaskList tasks) {
  return keep_asking(engine, tasks, (Reduction){repeat_any_state, conclude_loop});
}
