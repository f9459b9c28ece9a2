#include "run/replay.h"

#include <inttypes.h>

#include "run/corners.h"
#include "run/course.h"
#include "run/step.h"

static const char *confirm_step(Arena *scratch, Evaluator *evaluator, const Machine *machine,
                                Corner step, bool with_rows) {
  VariableId wrong = evaluator_confirm(evaluator, scratch, step.old, step.new);
  if (wrong != NO_VARIABLE)
    return arena_printf(scratch, "%s has a wrong value", machine_variable(machine, wrong)->name);
  const Constraint *broken = evaluator_broken(evaluator, with_rows);
  return broken ? arena_printf(scratch, "%s does not hold", broken->name) : NULL;
}

static const char *confirm_row(Arena *scratch, Evaluator *evaluator, const Machine *machine,
                               const Trace *trace, size_t index, bool with_rows) {
  CornerList corners = {0};
  if (!corners_add(scratch, trace, index, &corners))
    return "the jump does not repeat the steps before it";
  Num *course = corners.count > 1 ? course_new(scratch, evaluator) : NULL;
  FOR_EACH (corner, corners) {
    const char *fault = confirm_step(scratch, evaluator, machine, *corner, with_rows || course);
    if (fault)
      return fault;
    if (course && corner->opens_box)
      course_record(scratch, evaluator, course);
    else if (course && !course_is_same(scratch, evaluator, course))
      return "the ends of the jump take different courses";
  }
  return NULL;
}

const char *replay_with(Arena *arena, const Machine *machine, Evaluator *const evaluators[2],
                        const Trace *trace, ReplayClaim claim) {
  g_autoptr(Arena) scratch = arena_new();
  const TraceRow *row = trace->rows.items;
  const char *fault = row->step ? "the run does not begin at step 0" : NULL;
  if (!fault && (!claim.any_start || trace->rows.count == 1))
    fault =
        confirm_step(scratch, evaluators[PHASE_START], machine, (Corner){.new = row->values}, true);
  for (size_t i = 1; !fault && i < trace->rows.count; i++) {
    arena_reset(scratch);
    row++;
    bool with_rows = !claim.before_rows || i + 1 < trace->rows.count;
    fault = confirm_row(scratch, evaluators[PHASE_STEP], machine, trace, i, with_rows);
  }
  if (!fault && !trace_meets(machine, trace, trace_steps(trace), claim.reached))
    fault = "the run does not end as claimed";
  return fault ? arena_printf(arena, "at step %" PRId64 ", %s", row->step, fault) : NULL;
}

const char *replay(Arena *arena, const Machine *machine, const Trace *trace, ReplayClaim claim) {
  g_autoptr(Arena) scratch = arena_new();
  const Term watched[] = {claim.reached.at_start, claim.reached.on_step};
  Evaluator *const evaluators[] = {
      evaluator_new(scratch, machine, PHASE_START, watched, G_N_ELEMENTS(watched)),
      evaluator_new(scratch, machine, PHASE_STEP, watched, G_N_ELEMENTS(watched))};
  return replay_with(arena, machine, evaluators, trace, claim);
}
