#include "analysis/testing/suite.h"

#include "analysis/testing/part.h"
#include "analysis/testing/tracker.h"
#include "engine/memoryless.h"

// A test that has to be long may be carried on by one step in this many.
enum { LONG_TEST_GROWTH = 16 };

typedef struct {
  Arena *arena;
  const Machine *machine;
  Tracker *tracker;
  int64_t steps;
  LIST(Part *) parts; // the largest first
  LIST(TestDraft) drafts;
} Drafting;

static void find_parts(Drafting *drafting, AimList aims, Solvers *solvers) {
  g_autoptr(Arena) scratch = arena_new();
  Slicer *slicer = memoryless_new(drafting->arena, drafting->machine, solvers)->slicer;
  GoalPointers goals = {0};
  FOR_EACH (aim, aims) {
    Goal goal = {.condition = aim->condition, .owner = aim};
    LIST_PUSH(scratch, goals, arena_copy(scratch, &goal, sizeof goal));
  }
  GroupList groups = group_goals(scratch, slicer, drafting->machine, goals);
  for (size_t i = groups.count; i-- > 0;)
    LIST_PUSH(drafting->arena, drafting->parts,
              part_new(drafting->arena, slicer, &groups.items[i], solvers_deadline(solvers)));
}

// The parts of a sampled machine share the steps of one plan. Those of an event-driven one take
// turns, since only one input changes on a step. False if nothing new was reached.
static bool follow_next_plan(Drafting *drafting, TestDraft *draft, int64_t last, size_t *part) {
  g_autoptr(Arena) arena = arena_new();
  Plan plan = {arena, LIST_LAST(draft->run->rows).values,
               ARENA_ARRAY(arena, NumList, draft->run->width),
               .most_steps = (size_t)(last - trace_steps(draft->run))};
  while (*part < drafting->parts.count && !(plan.steps && drafting->machine->event_driven))
    part_plan(drafting->parts.items[(*part)++], &plan);
  return tracker_extend(drafting->tracker, draft, &plan);
}

// Adds steps while they reach new aims, up to step `last`. False if they reach none.
static bool carry_on(Drafting *drafting, TestDraft *draft, int64_t last) {
  bool ever_gained = false;
  for (bool gains = true; gains; ever_gained |= gains) {
    gains = false;
    for (size_t part = 0; part < drafting->parts.count && trace_steps(draft->run) < last;)
      gains |= follow_next_plan(drafting, draft, last, &part);
  }
  return ever_gained;
}

static bool draft_test(Drafting *drafting, const Trace *run) {
  TestDraft draft = tracker_follow(drafting->tracker, run);
  int64_t steps = trace_steps(run);
  bool gains = carry_on(drafting, &draft, MAX(drafting->steps, steps + steps / LONG_TEST_GROWTH));
  LIST_PUSH(drafting->arena, drafting->drafts, draft);
  return gains;
}

static void draft_found_run(void *context, Aim *aim, const Trace *run) {
  (void)aim;
  draft_test(context, run);
}

// Cuts off each draft's end as far as others reach the same aims. Early drafts go first, since
// later ones were made for what they missed.
static void trim_drafts(Drafting *drafting, size_t aim_count) {
  size_t *reachers = ARENA_ARRAY(drafting->arena, size_t, aim_count);
  FOR_EACH (draft, drafting->drafts)
    FOR_EACH (hit, draft->hits)
      reachers[hit->aim]++;
  FOR_EACH (draft, drafting->drafts)
    while (draft->hits.count && reachers[LIST_LAST(draft->hits).aim] > 1)
      reachers[draft->hits.items[--draft->hits.count].aim]--;
}

// An aim is first reached on a step that was not leapt over, so no repeated block is cut.
static void cut_at(Arena *arena, Trace *run, int64_t last) {
  const Num *state = trace_state(arena, run, last);
  run->rows.count = trace_row_at(run, last);
  trace_append(arena, run, last, 0, state);
}

Suite suite_cover(Arena *arena, Machine *machine, AimList aims, SuiteOptions options) {
  g_autoptr(Arena) scratch = arena_new();
  Drafting drafting = {scratch, machine,
                       tracker_new(scratch, machine, aims, solvers_deadline(options.solvers)),
                       .steps = options.steps};
  find_parts(&drafting, aims, options.solvers);
  const Trace *start = tracker_start(drafting.tracker);
  while (start && draft_test(&drafting, start))
    continue;
  decide_aims(machine, aims, options, draft_found_run, &drafting);
  trim_drafts(&drafting, aims.count);
  Suite suite = {0};
  FOR_EACH (draft, drafting.drafts) {
    if (!draft->hits.count)
      continue;
    FOR_EACH (hit, draft->hits) {
      aims.items[hit->aim].test = suite.count;
      aims.items[hit->aim].step = hit->step;
    }
    cut_at(draft->arena, draft->run, LIST_LAST(draft->hits).step);
    LIST_PUSH(arena, suite, trace_copy(arena, draft->run));
    arena_reset(draft->arena);
  }
  return suite;
}
