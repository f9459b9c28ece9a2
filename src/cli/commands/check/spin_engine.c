#include "cli/commands/check/spin_engine.h"

#include "cli/console.h"
#include "emit/export/spin.h"
#include "engine/extend.h"

bool spin_is_installed(void) {
  static const char *const programs[] = {"spin", "cc"};
  for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
    g_autofree char *path = g_find_program_in_path(programs[i]);
    if (!path) {
      refuse("--engine spin needs `%s` on PATH; Debian's packages are spin and gcc", programs[i]);
      return false;
    }
  }
  return true;
}

// True if the goal's slice has a run that the whole machine could not follow.
static bool search_slice(CheckRun *run, Goal *goal, bool whole, Deadline deadline) {
  Arena *arena = run->arena;
  const Slice *slice = engine_slice(run->engine, arena, &goal->condition, 1, whole);
  Model *model = model_new(arena, slice->machine);
  LIST_PUSH(arena, model->assertions,
            {"claim", .violation = slice_condition(slice, goal->condition)});
  model_finish(model, false);
  SpinAnswer answer = spin_search(model, deadline);
  goal->reason = answer.failure;
  if (!answer.trace) {
    goal->outcome = answer.failure ? OUTCOME_UNKNOWN : OUTCOME_UNREACHABLE;
    return false;
  }
  ReplayClaim claim = {.reached = goal->condition};
  const Trace *trace = extend_trace(arena, run->solvers, slice, answer.trace, claim);
  const char *wrong = trace ? replay(arena, run->system->machine, trace, claim) : NULL;
  if (!trace) {
    goal->reason = "Spin's run of a slice could not be made into a run of the whole specification";
  } else if (wrong) {
    goal->reason = arena_printf(arena, "internal error: Spin's trail does not replay: %s", wrong);
  } else {
    goal->outcome = OUTCOME_REACHED;
    goal->trace = trace;
  }
  return !trace;
}

void decide_by_spin(CheckRun *run, Goal *goals, size_t count) {
  Deadline last = solvers_deadline(run->solvers);
  for (size_t i = 0; i < count; i++) {
    // One search that never ends leaves time for those after it, and for the table checks.
    Deadline deadline = deadline_share(last, 1.0 / (double)MIN(count - i + 1, 3));
    goals[i].method = "Spin";
    if (search_slice(run, &goals[i], false, deadline))
      search_slice(run, &goals[i], true, deadline);
  }
}
