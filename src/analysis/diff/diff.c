// Each revision leads once. Runs of the old one that the new cannot match are behaviour that is
// gone, and runs of the new one that the old cannot match are behaviour that has come.
#include "analysis/diff/diff.h"

#include "analysis/diff/changes.h"
#include "analysis/diff/round.h"
#include "analysis/diff/symmetry.h"
#include "analysis/diff/witness.h"
#include "base/order.h"

// A run that was found just before the deadline gets this long to be judged.
#define GRACE_SECONDS 1.0

// The two aspects that are not outputs come first.
enum { AT_ASSUMPTIONS, AT_CONSISTENT, FIRST_OUTPUT };

typedef struct {
  Arena *arena;
  const DiffOptions *options;
  Solvers *solvers;
  Revision revisions[2];
  Outputs outputs;
  Diff *diff;
  int64_t *cleared; // by aspect: no run of fewer steps differs in it
} Comparison;

static void add_goal(Comparison *comparison, Round *round, size_t position, Condition condition) {
  Aspect *aspect = &comparison->diff->aspects.items[position];
  if (condition_is_never(condition)) {
    aspect->runs[round->product->leader.revision->age] = LIKENESS_ALIKE;
    return;
  }
  aspect->searched = true;
  LIST_PUSH(comparison->arena, round->goals, {condition, .want = WANT_SHORTEST, .owner = aspect});
}

static void add_goals(Comparison *comparison, Round *round) {
  Product *product = round->product;
  add_goal(comparison, round, AT_ASSUMPTIONS, product->forbidden);
  add_goal(comparison, round, AT_CONSISTENT, product->blocked);
  FOR_EACH (id, comparison->outputs.compared) {
    VariableId followers =
        product->follower.revision->age == NEW ? *id : comparison->revisions[NEW].partners[*id];
    add_goal(comparison, round, FIRST_OUTPUT + round->outputs.count,
             round_differ(round, followers));
    LIST_PUSH(comparison->arena, round->outputs, followers);
  }
}

static void record(Comparison *comparison, const Round *round, Judge *judge, const Goal *goal) {
  Aspect *aspect = goal->owner;
  size_t position = (size_t)(aspect - comparison->diff->aspects.items);
  Likeness *likeness = &aspect->runs[round->product->leader.revision->age];
  if (goal->outcome == OUTCOME_UNREACHABLE) {
    *likeness = LIKENESS_ALIKE;
    return;
  }
  int64_t cleared = goal->shortest ? trace_steps(goal->trace) : goal->cleared;
  comparison->cleared[position] = MIN(comparison->cleared[position], cleared);
  if (goal->outcome == OUTCOME_UNKNOWN) {
    aspect->reason = goal->reason;
    return;
  }
  VariableId output =
      aspect->kind == ASPECT_OUTPUT ? round->outputs.items[position - FIRST_OUTPUT] : NO_VARIABLE;
  Witness *witness = judge_run(judge, aspect->kind, output, goal->trace);
  if (!witness) {
    aspect->reason = deadline_passed(solvers_deadline(comparison->solvers))
                         ? "out of time"
                         : "the revisions part on some run, but other choices where the rows or a "
                           "fault leave freedom may keep them together";
    return;
  }
  *likeness = LIKENESS_DIFFERENT;
  if (!aspect->witness || trace_steps(witness->trace) < trace_steps(aspect->witness->trace))
    aspect->witness = witness;
}

// An output is watched only while the follower runs, so a doubt about where it stops spreads.
static void spread_doubt(Comparison *comparison, const Round *round) {
  Age age = round->product->leader.revision->age;
  const Aspect *aspects = comparison->diff->aspects.items;
  Likeness blocked = aspects[AT_CONSISTENT].runs[age];
  if (aspects[AT_ASSUMPTIONS].runs[age] != LIKENESS_UNKNOWN && blocked != LIKENESS_UNKNOWN &&
      (blocked == LIKENESS_ALIKE || !round->product->blocked_early))
    return;
  FOR_EACH (goal, round->goals) {
    Aspect *aspect = goal->owner;
    if (aspect->kind == ASPECT_OUTPUT && aspect->runs[age] == LIKENESS_ALIKE) {
      aspect->runs[age] = LIKENESS_UNKNOWN;
      aspect->reason = "it is not known where the runs of both revisions end";
    }
  }
}

static int by_length_of_run(const void *a, const void *b) {
  const Goal *goals[] = {a, b};
  int64_t steps[2];
  for (size_t i = 0; i < 2; i++)
    steps[i] = goals[i]->trace ? trace_steps(goals[i]->trace) : 0;
  return (steps[0] > steps[1]) - (steps[0] < steps[1]);
}

static void lead(Comparison *comparison, Round *round, Deadline deadline) {
  if (!round->goals.count)
    return;
  round_search(round, deadline);
  Deadline overall = comparison->options->deadline;
  Deadline grace = deadline_after(GRACE_SECONDS, overall.cancelled);
  solvers_set_deadline(comparison->solvers, grace.at > overall.at ? grace : overall);
  Judge *judge =
      judge_new(comparison->arena, round->product, round->outputs, comparison->options->jobs);
  // Judging a long run can take all the time that is left.
  LIST_SORT(round->goals, by_length_of_run);
  FOR_EACH (goal, round->goals)
    record(comparison, round, judge, goal);
  spread_doubt(comparison, round);
}

// Takes the goals that the first round answers too out of the second, and returns their aspects.
static IndexList drop_mirrored(Comparison *comparison, Round rounds[2]) {
  IndexList mirrored = {0};
  size_t kept = 0;
  FOR_EACH (goal, rounds[NEW].goals) {
    size_t position = (size_t)((Aspect *)goal->owner - comparison->diff->aspects.items);
    if (position >= FIRST_OUTPUT &&
        leader_is_bound(rounds[OLD].engine, rounds[OLD].product,
                        rounds[NEW].outputs.items[position - FIRST_OUTPUT]) &&
        leader_is_bound(rounds[NEW].engine, rounds[NEW].product,
                        rounds[OLD].outputs.items[position - FIRST_OUTPUT]))
      LIST_PUSH(comparison->arena, mirrored, (uint32_t)position);
    else
      rounds[NEW].goals.items[kept++] = *goal;
  }
  rounds[NEW].goals.count = kept;
  return mirrored;
}

static void list_edited(Comparison *comparison, const Round rounds[2]) {
  const Revision *new = &comparison->revisions[NEW];
  for (VariableId id = 0; id < new->width; id++)
    if (new->partners[id] != NO_VARIABLE &&
        (product_has_edited(rounds[OLD].product, id) ||
         product_has_edited(rounds[NEW].product, new->partners[id])))
      LIST_PUSH(comparison->arena, comparison->diff->edited, revision_variable(new, id)->name);
}

static void compare_runs(Comparison *comparison, const bool *restated[2]) {
  Arena *arena = comparison->arena;
  Deadline deadline = comparison->options->deadline;
  Round rounds[2];
  for (Age age = OLD; age <= NEW; age++) {
    Revision *follower = &comparison->revisions[other_age(age)];
    Product *product =
        product_new(arena, comparison->solvers, &comparison->revisions[age], follower);
    rounds[age] = round_of(product, comparison->options->jobs);
    restated[follower->age] = product->sharing.edited + constraint_part(follower, 0);
    add_goals(comparison, &rounds[age]);
  }
  list_edited(comparison, rounds);
  size_t count = comparison->diff->aspects.count;
  comparison->cleared = ARENA_ARRAY(arena, int64_t, count);
  for (size_t i = 0; i < count; i++)
    comparison->cleared[i] = INT64_MAX;
  IndexList mirrored = drop_mirrored(comparison, rounds);
  lead(comparison, &rounds[OLD], deadline_share(deadline, rounds[NEW].goals.count ? 0.5 : 1));
  FOR_EACH (position, mirrored) {
    Likeness *runs = comparison->diff->aspects.items[*position].runs;
    runs[NEW] = runs[OLD];
  }
  lead(comparison, &rounds[NEW], deadline);
  for (size_t i = 0; i < count; i++) {
    Witness *witness = comparison->diff->aspects.items[i].witness;
    if (witness)
      witness->shortest = comparison->cleared[i] >= trace_steps(witness->trace);
  }
}

Diff *diff_specs(Arena *arena, const Spec *old, const Spec *new, const DiffOptions *options) {
  Diff *diff = ARENA_NEW(arena, Diff);
  Comparison comparison = {arena,
                           options,
                           solvers_new(arena, options->deadline),
                           {revision_of(arena, old, OLD), revision_of(arena, new, NEW)},
                           .diff = diff};
  Revision *revisions = comparison.revisions;
  pair_variables(revisions);
  comparison.outputs = choose_outputs(arena, revisions, options->only);
  const char *obstacle = why_incomparable(revisions);
  LIST_PUSH(arena, diff->aspects, {ASPECT_ASSUMPTIONS, "assumptions", .reason = obstacle});
  LIST_PUSH(arena, diff->aspects, {ASPECT_CONSISTENT, "consistent", .reason = obstacle});
  FOR_EACH (id, comparison.outputs.compared)
    LIST_PUSH(arena, diff->aspects,
              {ASPECT_OUTPUT, revision_variable(&revisions[NEW], *id)->name, .reason = obstacle});
  const bool *restated[2] = {NULL, NULL};
  if (!obstacle)
    compare_runs(&comparison, restated);
  diff->changes = list_changes(arena, revisions, &comparison.outputs, restated);
  return diff;
}

static Likeness both(Likeness a, Likeness b) {
  return a == LIKENESS_DIFFERENT || b == LIKENESS_DIFFERENT ? LIKENESS_DIFFERENT : MIN(a, b);
}

Likeness aspect_likeness(const Aspect *aspect) {
  return both(aspect->runs[OLD], aspect->runs[NEW]);
}

Likeness diff_likeness(const Diff *diff) {
  Likeness likeness = LIKENESS_ALIKE;
  FOR_EACH (change, diff->changes)
    likeness = change->decisive ? LIKENESS_DIFFERENT : likeness;
  FOR_EACH (aspect, diff->aspects)
    likeness = both(likeness, aspect_likeness(aspect));
  return likeness;
}

const char *likeness_name(Likeness likeness) {
  static const char *const names[] = {"unknown", "alike", "different"};
  return names[likeness];
}

const char *aspect_allows(const Aspect *aspect) {
  Likeness old = aspect->runs[OLD], new = aspect->runs[NEW];
  if (!aspect->witness || old == LIKENESS_UNKNOWN || new == LIKENESS_UNKNOWN)
    return NULL;
  return old == LIKENESS_ALIKE ? "more" : new == LIKENESS_ALIKE ? "less" : "other";
}
