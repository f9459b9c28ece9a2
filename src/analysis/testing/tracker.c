#include "analysis/testing/tracker.h"

#include "run/course.h"
#include "run/runner.h"

// How many values a test may hold.
enum { MOST_VALUES = 1 << 24 };

struct Tracker {
  Arena *arena;
  Arena *scratch; // for one step
  size_t width;
  AimList aims;
  Deadline deadline;
  Stepper *steppers[2]; // by phase
  Runner *runner;
  IndexList unmet; // the aims that the latest draft has not reached
  size_t reached;  // how many any has
};

Tracker *tracker_new(Arena *arena, const Machine *machine, AimList aims, Deadline deadline) {
  Tracker *tracker = ARENA_NEW(arena, Tracker);
  *tracker = (Tracker){.arena = arena,
                       .scratch = arena_child(arena),
                       .width = machine->variables.count,
                       .aims = aims,
                       .deadline = deadline};
  for (Phase phase = PHASE_START; phase <= PHASE_STEP; phase++) {
    TermList watched = {0};
    // The start state needs the terms about steps too, for the observers that they read.
    FOR_EACH (aim, aims)
      for (Phase part = phase; part <= PHASE_STEP; part++)
        LIST_PUSH(tracker->scratch, watched, condition_term(aim->condition, part));
    tracker->steppers[phase] = stepper_new(arena, machine, phase, watched.items, watched.count);
  }
  tracker->runner = runner_new(arena, machine, tracker->steppers[PHASE_STEP]->evaluator);
  return tracker;
}

static bool is_met(const Tracker *tracker, Phase phase, size_t aim) {
  return evaluator_holds(tracker->steppers[phase]->evaluator,
                         condition_term(tracker->aims.items[aim].condition, phase));
}

// Of the evaluator's latest run.
static void note_hits(Tracker *tracker, TestDraft *draft, int64_t step) {
  size_t kept = 0;
  FOR_EACH (aim, tracker->unmet)
    if (is_met(tracker, step ? PHASE_STEP : PHASE_START, *aim)) {
      tracker->reached += tracker->aims.items[*aim].outcome == OUTCOME_UNKNOWN;
      tracker->aims.items[*aim].outcome = OUTCOME_REACHED;
      LIST_PUSH(tracker->arena, draft->hits, {*aim, step});
    } else {
      tracker->unmet.items[kept++] = *aim;
    }
  tracker->unmet.count = kept;
}

static Num *resting(Tracker *tracker, const Num *old) {
  Num *new = ARENA_ARRAY(tracker->scratch, Num, tracker->width);
  stepper_rest(tracker->steppers[PHASE_STEP], old, new);
  return new;
}

static bool make_legal(Tracker *tracker, const Num *old, Num *new) {
  Stepper *stepper = tracker->steppers[old ? PHASE_STEP : PHASE_START];
  return stepper_try(stepper, tracker->scratch, old, new) ||
         stepper_repair(stepper, tracker->scratch, old, new, true);
}

const Trace *tracker_start(Tracker *tracker) {
  Num *state = resting(tracker, NULL);
  if (!make_legal(tracker, NULL, state))
    return NULL;
  Trace *run = trace_new(tracker->arena, tracker->width);
  trace_append(tracker->arena, run, 0, 0, state);
  return run;
}

static const Num *take_scripted(Tracker *tracker, TestDraft *draft, const Trace *script,
                                int64_t step, const Num *old) {
  Stepper *stepper = tracker->steppers[step ? PHASE_STEP : PHASE_START];
  arena_reset(tracker->scratch);
  Num *new = resting(tracker, old);
  const Num *given = trace_state(tracker->scratch, script, step);
  IndexList free_variables = evaluator_free_variables(stepper->evaluator);
  FOR_EACH (id, free_variables)
    new[*id] = given[*id];
  // The run has been replayed, so its numbers may be larger than a search would go on with.
  stepper_try(stepper, tracker->scratch, old, new);
  g_assert(!evaluator_broken(stepper->evaluator, true));
  note_hits(tracker, draft, step);
  return new;
}

static int64_t script_repeats(void *context, int64_t step, int64_t period) {
  return trace_repeats(context, step, period);
}

// A leap changes the truth of no aim, so none is missed.
static void follow_by_leaps(Tracker *tracker, TestDraft *draft, const Trace *script) {
  runner_restart(tracker->runner, 0, draft->run->rows.items[0].values);
  const Trace *run = runner_trace(tracker->runner);
  while (trace_steps(run) < trace_steps(script) && run->rows.count * run->width < MOST_VALUES &&
         !deadline_passed(tracker->deadline)) {
    runner_append(tracker->runner, take_scripted(tracker, draft, script, trace_steps(run) + 1,
                                                 LIST_LAST(run->rows).values));
    runner_leap(tracker->runner, script_repeats, (void *)script);
  }
  draft->run = trace_copy(draft->arena, run);
}

TestDraft tracker_follow(Tracker *tracker, const Trace *script) {
  tracker->unmet.count = 0;
  for (uint32_t aim = 0; aim < tracker->aims.count; aim++)
    if (tracker->aims.items[aim].outcome != OUTCOME_UNREACHABLE)
      LIST_PUSH(tracker->arena, tracker->unmet, aim);
  TestDraft draft = {.arena = arena_child(tracker->arena)};
  draft.run = trace_new(draft.arena, tracker->width);
  bool leaps = trace_steps(script) > LONGEST_SPELT_OUT;
  for (int64_t step = 0; step <= (leaps ? 0 : trace_steps(script)); step++) {
    const Num *old = step ? LIST_LAST(draft.run->rows).values : NULL;
    trace_append(draft.arena, draft.run, step, 0,
                 take_scripted(tracker, &draft, script, step, old));
  }
  if (leaps)
    follow_by_leaps(tracker, &draft, script);
  return draft;
}

bool tracker_extend(Tracker *tracker, TestDraft *draft, const Plan *plan) {
  Stepper *stepper = tracker->steppers[PHASE_STEP];
  size_t reached = tracker->reached;
  for (size_t step = 1; step <= plan->steps && !deadline_passed(tracker->deadline); step++) {
    arena_reset(tracker->scratch);
    const Num *old = LIST_LAST(draft->run->rows).values;
    Num *new = resting(tracker, old);
    for (VariableId id = 0; id < tracker->width; id++) {
      stepper->pinned[id] = step <= plan->columns[id].count;
      if (plan->columns[id].count)
        new[id] = given_value(plan->columns[id], step);
    }
    // A part knows nothing of the constraints on the others.
    if (!make_legal(tracker, old, new))
      break;
    note_hits(tracker, draft, trace_steps(draft->run) + 1);
    trace_append(draft->arena, draft->run, trace_steps(draft->run) + 1, 0, new);
  }
  return tracker->reached > reached;
}
