// Steers to each target from the start. Where no run has to be shown, it does so from known
// states in which the rarest part of the target holds already.
#include "engine/methods.h"
#include "engine/prove/samples.h"
#include "run/steer/steer.h"

enum { TRIES_FROM_START = 2, TRIES_FROM_SAMPLES = 6, MOST_STEPS = 100 };

static bool steer_from(Problem *problem, Outing *outing, Target *target, const Num *from) {
  outing_begin(outing, from, NULL, MOST_STEPS);
  if (!steer_to(outing, target->condition.on_step))
    return false;
  Trace *run = trace_new(outing->scratch, outing->width);
  FOR_EACH (state, outing->path)
    LIST_PUSH(outing->scratch, run->rows, {state - outing->path.items, 0, *state});
  problem_reach(problem, target, METHOD_SCOUT, run);
  return true;
}

static IndexList members(Arena *arena, const Samples *samples, const SampleSet *set) {
  IndexList list = {0};
  for (uint32_t i = 0; i < samples->count; i++)
    if (sample_set_has(set, i))
      LIST_PUSH(arena, list, i);
  return list;
}

static IndexList with_rarest_part(Arena *arena, Samples *samples, const Target *target) {
  const Machine *machine = samples->problem->machine;
  IndexList rarest = members(arena, samples, samples_where(samples, TERM_TRUE));
  TermList parts = term_conjuncts(arena, machine->terms, target->condition.on_step);
  FOR_EACH (part, parts) {
    bool is_old = term_has(machine->terms, *part, READS_OLD);
    if (is_old && term_has(machine->terms, *part, READS_NEW))
      continue;
    IndexList own = members(arena, samples,
                            samples_where(samples, is_old ? machine_after(machine, *part) : *part));
    if (own.count && own.count < rarest.count)
      rarest = own;
  }
  return rarest;
}

static void steer_from_samples(Problem *problem, Outing *outing, Samples *samples, Target *target) {
  g_autoptr(Arena) scratch = arena_new();
  IndexList starts = with_rarest_part(scratch, samples, target);
  size_t tries = MIN(starts.count, TRIES_FROM_SAMPLES);
  for (size_t i = 0; i < tries; i++)
    if (steer_from(problem, outing, target,
                   problem->samples.items[starts.items[i * starts.count / tries]].state))
      return;
}

void search_by_steering(Problem *problem) {
  g_autoptr(Arena) arena = arena_new();
  Num *start = ARENA_ARRAY(arena, Num, problem->machine->variables.count);
  if (!stepper_find_start(arena, problem->machine, start))
    return;
  TermList watched = {0};
  FOR_EACH (target, problem->targets)
    if (target_is_undecided(target))
      LIST_PUSH(arena, watched, target->condition.on_step);
  Outing *outing = outing_new(arena, problem->machine, watched, solvers_deadline(problem->solvers));
  Samples *samples = samples_new(arena, problem);
  FOR_EACH (target, problem->targets) {
    if (problem_out_of_time(problem))
      return;
    if (target_is_undecided(target) && target->goal->want == WANT_PROOF && samples->count)
      steer_from_samples(problem, outing, samples, target);
    else
      for (int i = 0; i < TRIES_FROM_START && target_is_undecided(target); i++)
        steer_from(problem, outing, target, start);
  }
}
