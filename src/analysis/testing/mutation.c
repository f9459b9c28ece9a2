#include "analysis/testing/mutation.h"

#include "analysis/check/check.h"
#include "analysis/testing/shadow.h"
#include "analysis/testing/tracker.h"

// Of the time that is left when each stage begins.
#define SHARE_FOR_BUILDING 0.7
#define SHARE_FOR_SEARCH 0.7
#define SHARE_FOR_ORIGINAL 0.3

typedef struct {
  Arena *arena;
  System *system;
  const SpecOptions *built_with;
  SuiteOptions options;
  Judgements judgements;
  AimList aims;     // where a mutant differs
  IndexList owners; // each aim's judgement
} Trial;

static void build_mutants(Trial *trial, Deadline deadline) {
  MutantList mutants = mutants_of(trial->arena, trial->system->spec);
  FOR_EACH (mutant, mutants) {
    g_autoptr(Arena) scratch = arena_new();
    Condition differs = {NO_TERM, NO_TERM};
    if (!deadline_passed(deadline)) {
      const Spec *spec = mutant_spec(scratch, trial->system->spec, mutant, trial->built_with);
      if (spec_has_errors(spec))
        continue;
      differs =
          shadow_difference(trial->system, system_build(scratch, spec), trial->options.solvers);
    }
    if (differs.on_step) {
      LIST_PUSH(trial->arena, trial->aims, {.condition = differs});
      LIST_PUSH(trial->arena, trial->owners, (uint32_t)trial->judgements.count);
    }
    LIST_PUSH(trial->arena, trial->judgements, {.mutant = *mutant, .fate = FATE_UNKNOWN});
  }
}

static Judgement *judgement_of(const Trial *trial, const Aim *aim) {
  g_assert(trial->owners.items);
  return &trial->judgements.items[trial->owners.items[aim - trial->aims.items]];
}

static void run_tests(Trial *trial, Suite suite, Deadline deadline) {
  g_autoptr(Arena) scratch = arena_new();
  Tracker *tracker = tracker_new(scratch, trial->system->machine, trial->aims, deadline);
  for (size_t test = 0; test < suite.count && !deadline_passed(deadline); test++) {
    TestDraft draft = tracker_follow(tracker, suite.items[test]);
    FOR_EACH (hit, draft.hits) {
      Judgement *judgement = judgement_of(trial, &trial->aims.items[hit->aim]);
      if (judgement->fate != FATE_KILLED)
        *judgement = (Judgement){judgement->mutant, FATE_KILLED, .test = test, .step = hit->step};
    }
    arena_reset(draft.arena);
  }
}

static void keep_witness(void *context, Aim *aim, const Trace *run) {
  Trial *trial = context;
  aim->outcome = OUTCOME_REACHED;
  judgement_of(trial, aim)->witness = trace_copy(trial->arena, run);
}

static const Report *check_properties(Arena *arena, const Spec *spec, NameList ids, unsigned jobs,
                                      Deadline deadline) {
  Diagnostics unheard = {.arena = arena};
  CheckOptions options = {.deadline = deadline,
                          .jobs = jobs,
                          .only = ids,
                          .skip_findings = true,
                          .skip_warnings = true};
  return check_system(arena, system_build(arena, spec), &options, &unheard);
}

// The ids of the properties that are proved of the original.
static NameList standing_properties(const Trial *trial, Deadline deadline) {
  const char *all = "property:*";
  const Report *report = check_properties(trial->arena, trial->system->spec, (NameList){&all, 1, 1},
                                          trial->options.jobs, deadline);
  NameList ids = {0};
  FOR_EACH (result, report->results)
    if (result->check->kind == CHECK_PROPERTY && result->verdict == VERDICT_PROVED)
      LIST_PUSH(trial->arena, ids, result->check->id);
  return ids;
}

static void ask_properties(const Trial *trial, Judgement *judgement, NameList ids,
                           Deadline deadline) {
  judgement->fate = ids.count && deadline_passed(deadline) ? FATE_UNKNOWN : FATE_UNNOTICED;
  if (!ids.count || judgement->fate == FATE_UNKNOWN)
    return;
  g_autoptr(Arena) scratch = arena_new();
  const Spec *spec =
      mutant_spec(scratch, trial->system->spec, &judgement->mutant, trial->built_with);
  const Report *report = check_properties(scratch, spec, ids, trial->options.jobs, deadline);
  FOR_EACH (result, report->results) {
    if (result->check->kind != CHECK_PROPERTY || result->verdict == VERDICT_PROVED)
      continue;
    judgement->fate = result->verdict == VERDICT_VIOLATED ? FATE_NOTICED : FATE_UNKNOWN;
    if (judgement->fate == FATE_NOTICED) {
      judgement->property = arena_strdup(trial->arena, result->check->property->id);
      return;
    }
  }
}

static void judge_survivors(Trial *trial, Deadline deadline) {
  size_t left = 0;
  FOR_EACH (judgement, trial->judgements)
    left += judgement->witness != NULL;
  NameList ids = {0};
  if (left && trial->system->properties.count)
    ids = standing_properties(trial, deadline_share(deadline, SHARE_FOR_ORIGINAL));
  FOR_EACH (judgement, trial->judgements)
    if (judgement->witness)
      ask_properties(trial, judgement, ids, deadline_share(deadline, 1 / (double)left--));
}

Judgements judge_mutants(Arena *arena, System *system, const SpecOptions *built_with, Suite suite,
                         SuiteOptions options) {
  Trial trial = {.arena = arena, .system = system, .built_with = built_with, .options = options};
  Deadline deadline = solvers_deadline(options.solvers);
  build_mutants(&trial, deadline_share(deadline, SHARE_FOR_BUILDING));
  run_tests(&trial, suite, deadline);
  // If that ran out of time, the search has none, so it calls no mutant a survivor in error.
  solvers_set_deadline(options.solvers, deadline_share(deadline, SHARE_FOR_SEARCH));
  decide_aims(system->machine, trial.aims, options, keep_witness, &trial);
  solvers_set_deadline(options.solvers, deadline);
  FOR_EACH (aim, trial.aims)
    if (aim->outcome == OUTCOME_UNREACHABLE)
      judgement_of(&trial, aim)->fate = FATE_EQUIVALENT;
  judge_survivors(&trial, deadline);
  return trial.judgements;
}
