// Fair cycles by diagrams, on ever more faithful views of the machine.
#include "engine/bdd/buttons.h"
#include "engine/bdd/cycles.h"
#include "engine/fair/view.h"

// Each view is tried when the one before it gave a lasso that is not real, or was too large.
enum { SLICE_ABSTRACTED, SLICE, CONSTRAINED_ABSTRACTED, CONSTRAINED, VIEW_COUNT };

static Outcome find_lasso(Arena *arena, View view, size_t recurring, Deadline deadline,
                          const Trace **lasso) {
  g_autoptr(Arena) scratch = arena_new();
  Symbolic *symbolic =
      symbolic_new(scratch, view.machine, view.conditions, recurring + 1, deadline);
  if (!symbolic)
    return OUTCOME_UNKNOWN;
  symbolic->forgetful = symbolic_find_buttons(symbolic);
  BDD fair = fair_states(symbolic, recurring, symbolic_reachable(symbolic));
  if (symbolic->forgetful && fair != bddfalse) {
    symbolic->forgetful = false;
    fair = fair_states(symbolic, recurring, symbolic_reachable(symbolic));
  }
  Path path = path_new(symbolic);
  bool found = fair != bddfalse && path_walk(&path, ALL_STEPS, bddtrue, fair) &&
               path_close(&path, recurring, fair);
  if (diagrams_failed(symbolic->diagrams))
    return OUTCOME_UNKNOWN;
  g_assert(found == (fair != bddfalse));
  *lasso = found ? path_trace(arena, &path) : NULL;
  return found ? OUTCOME_REACHED : OUTCOME_UNREACHABLE;
}

static void look_at(FairEngine *engine, Arena *arena, Task *task, View view) {
  const Trace *lasso = NULL;
  Outcome outcome = find_lasso(arena, view, task->rule.recurring.count,
                               solvers_deadline(engine->solvers), &lasso);
  if (lasso)
    lasso = view_whole_lasso(engine, view, task_complete_slice(engine, task), task->rule, lasso);
  if (lasso || outcome == OUTCOME_UNREACHABLE)
    task_settle(task, lasso, "BDD");
}

static void try_views(FairEngine *engine, Task *task) {
  g_autoptr(Arena) arena = arena_new();
  size_t count = task->rule.recurring.count + 1;
  Condition *conditions = loop_conditions(arena, task->rule);
  for (size_t i = 1; i < count; i++)
    conditions[i].on_step =
        term_and(engine->machine->terms, task->rule.stay, conditions[i].on_step);
  View concrete = view_of_slice(
      arena, engine_slice(engine->engine, arena, conditions, count, false), conditions, count);
  for (bool constrained = false; task->view < VIEW_COUNT; task->view++) {
    if (task->view >= CONSTRAINED_ABSTRACTED && !constrained) {
      Slice *slice = engine_slice(engine->engine, arena, conditions, count, true);
      if (slice->kept.count == concrete.slice->kept.count)
        break;
      concrete = view_of_slice(arena, slice, conditions, count);
      constrained = true;
    }
    bool abstracted = task->view == SLICE_ABSTRACTED || task->view == CONSTRAINED_ABSTRACTED;
    View view = abstracted ? view_abstracted(arena, concrete, count) : concrete;
    if (view.machine)
      look_at(engine, arena, task, view);
    if (task->goal->outcome != OUTCOME_UNKNOWN ||
        deadline_passed(solvers_deadline(engine->solvers)))
      return;
  }
  task->view = VIEW_COUNT;
}

bool fair_by_diagrams(FairEngine *engine, TaskList tasks) {
  Deadline deadline = solvers_deadline(engine->solvers);
  bool hopeful = false;
  for (size_t i = 0; i < tasks.count; i++) {
    // One that is too hard must leave time for those after it.
    solvers_set_deadline(engine->solvers,
                         deadline_share(deadline, 1.0 / (double)(tasks.count - i)));
    if (tasks.items[i]->view < VIEW_COUNT)
      try_views(engine, tasks.items[i]);
    hopeful |= tasks.items[i]->view < VIEW_COUNT;
  }
  solvers_set_deadline(engine->solvers, deadline);
  return hopeful;
}
