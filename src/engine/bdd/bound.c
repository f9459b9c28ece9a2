#include "engine/bdd/bound.h"

#include "engine/bdd/distance.h"

// Targets, and a machine in diagrams that has their conditions in the same order.
typedef struct {
  LIST(Target *) targets;
  Symbolic *symbolic; // NULL if there are none, or it cannot be made
} Subject;

static Subject subject_of(Arena *arena, Problem *problem, bool (*wanted)(const Target *),
                          SymbolicMaker *make) {
  Subject subject = {0};
  LIST(Condition) conditions = {0};
  FOR_EACH (target, problem->targets)
    if (wanted(target)) {
      LIST_PUSH(arena, subject.targets, target);
      LIST_PUSH(arena, conditions, target->condition);
    }
  if (conditions.count && !problem_out_of_time(problem))
    subject.symbolic = make(arena, problem->machine, conditions.items, conditions.count,
                            solvers_deadline(problem->solvers));
  return subject;
}

// The diagrams are not asked about the start state.
static bool wants_bound(const Target *target) {
  return target->run && target->cleared && target_is_unfinished(target);
}

// Counting takes a round for each step.
static bool wants_count(const Target *target) {
  return wants_bound(target) && trace_steps(target->run) <= 2 * (int64_t)DEEPEST_UNROLLED;
}

static void bound_by_counting(Problem *problem) {
  g_autoptr(Arena) arena = arena_new();
  Subject subject = subject_of(arena, problem, wants_count, symbolic_new);
  bool *counted = ARENA_ARRAY(arena, bool, problem->machine->variables.count);
  for (size_t i = 0; subject.symbolic && i < subject.targets.count; i++) {
    Target *target = subject.targets.items[i];
    // An input that the known run leaves alone need never move.
    for (VariableId id = 0; id < target->run->width; id++)
      counted[id] = trace_changes(target->run, id);
    Steps last = {i, target->goal->before_rows};
    problem_clear(problem, target,
                  steps_by_counting(subject.symbolic, last, counted, trace_steps(target->run)));
  }
}

static void bound_by_doubling(Problem *problem) {
  g_autoptr(Arena) arena = arena_new();
  Subject subject = subject_of(arena, problem, wants_bound, symbolic_new_with_spares);
  Doubler *doubler = subject.symbolic ? doubler_new(subject.symbolic) : NULL;
  for (size_t i = 0; doubler && i < subject.targets.count; i++) {
    Target *target = subject.targets.items[i];
    Steps last = {i, target->goal->before_rows};
    problem_clear(problem, target, steps_by_doubling(doubler, last, trace_steps(target->run)));
  }
}

void bound_by_diagrams(Problem *problem) {
  if (problem->machine->event_driven)
    bound_by_counting(problem);
  bound_by_doubling(problem);
}
