// No method is best, and none can tell how long it will take, so they take ever longer turns.
#include "engine/fair/lasso.h"
#include "engine/memory.h"
#include "engine/problem.h"

enum { TURN_GROWTH = 4 };

typedef struct {
  FairMethod *run;
  FairMethods flag;
  double seconds; // for each goal
} Turn;

// For small machines, and for loops that are near at hand.
static const Turn first_turns[] = {
    {fair_by_diagrams, FAIR_DIAGRAMS, 0.05},
    {fair_by_counting, FAIR_COUNTING, 0.1},
    {fair_by_returning, FAIR_COUNTING, 0.1},
};

static const Turn later_turns[] = {
    {fair_by_diagrams, FAIR_DIAGRAMS, 1},
    {fair_by_counting, FAIR_COUNTING, 0.5},
    {fair_by_returning, FAIR_COUNTING, 0.25},
    {fair_by_repeating, FAIR_REPEATING, 0.15},
};

FairEngine *fair_engine_new(Arena *arena, Machine *machine, Engine *engine, Solvers *solvers) {
  FairEngine *fair = ARENA_NEW(arena, FairEngine);
  *fair = (FairEngine){.arena = arena,
                       .machine = machine,
                       .engine = engine,
                       .solvers = solvers,
                       .methods = FAIR_ALL,
                       .remembered = memory_of(arena, machine, NULL, 0).remembered,
                       .first_count = machine->variables.count};
  return fair;
}

void fair_engine_restrict(FairEngine *engine, FairMethods allowed) {
  engine->methods = allowed;
}

Slice *task_complete_slice(FairEngine *engine, Task *task) {
  if (!task->complete)
    task->complete = complete_slice(engine, task->arena, loop_conditions(task->arena, task->rule),
                                    task->rule.recurring.count + 1);
  return task->complete;
}

void task_settle(Task *task, const Trace *lasso, const char *method) {
  task->goal->outcome = lasso ? OUTCOME_REACHED : OUTCOME_UNREACHABLE;
  task->goal->lasso = lasso;
  task->goal->method = method;
}

const char *fair_why_unknown(const FairEngine *engine, const char *otherwise) {
  return deadline_passed(engine->deadline) ? why_unanswered(engine->deadline) : otherwise;
}

static void drop_settled(TaskList *tasks) {
  size_t kept = 0;
  FOR_EACH (task, *tasks)
    if ((*task)->goal->outcome == OUTCOME_UNKNOWN)
      tasks->items[kept++] = *task;
  tasks->count = kept;
}

// False if more time would help no method.
static bool take_turns(FairEngine *engine, TaskList *tasks, const Turn *turns, size_t count,
                       size_t scale) {
  bool hopeful = false;
  for (size_t i = 0; i < count && tasks->count; i++) {
    if (!(engine->methods & turns[i].flag) || deadline_passed(engine->deadline))
      continue;
    double seconds = turns[i].seconds * (double)(scale * tasks->count);
    solvers_set_deadline(engine->solvers, deadline_within(engine->deadline, seconds));
    hopeful |= turns[i].run(engine, *tasks);
    drop_settled(tasks);
  }
  return hopeful;
}

void fair_decide(FairEngine *engine, FairGoal *goals, size_t count) {
  g_autoptr(Arena) arena = arena_new();
  engine->deadline = solvers_deadline(engine->solvers);
  TaskList tasks = {0};
  for (FairGoal *goal = goals; goal < goals + count; goal++) {
    *goal = (FairGoal){.stay = goal->stay, .recurring = goal->recurring};
    Task *task = ARENA_NEW(arena, Task);
    *task = (Task){.goal = goal, .rule = {goal->stay, goal->recurring}, .arena = arena};
    if (goal->stay == TERM_FALSE)
      task_settle(task, NULL, "simplification");
    else
      LIST_PUSH(arena, tasks, task);
  }
  take_turns(engine, &tasks, first_turns, G_N_ELEMENTS(first_turns), 1);
  for (size_t scale = 1; take_turns(engine, &tasks, later_turns, G_N_ELEMENTS(later_turns), scale);)
    scale *= TURN_GROWTH;
  solvers_set_deadline(engine->solvers, engine->deadline);
  FOR_EACH (task, tasks)
    (*task)->goal->reason =
        fair_why_unknown(engine, "no proof was found, nor any endless run that repeats itself");
}
