// Bounds on every variable after one step, two steps and so on. No run reaches a target before its
// bounds allow it, which spares the solver from showing that a pressure cannot rise faster.
#include "engine/methods.h"
#include "engine/search/envelope.h"
#include "engine/step_solver.h"

enum { MOST_GUESSES = 400, MOST_INPUTS = 16, MOST_WORK = 1000000, HORIZON_GROWTH = 8 };

static int64_t extrapolated(int64_t before, int64_t now, int64_t steps) {
  const __int128 far = (__int128)1 << 61;
  __int128 value = now + ((__int128)now - before) * steps;
  return before == now ? now : (int64_t)CLAMP(value, -far, far);
}

static void extrapolate(const Envelope *envelope, const Bounds *before, const Bounds *now,
                        int64_t steps, Bounds *result) {
  for (VariableId id = 0; id < envelope->width; id++) {
    Bounds limits = envelope->limits[machine_variable(envelope->machine, id)->new];
    int64_t low = extrapolated(before[id].low, now[id].low, steps);
    int64_t high = extrapolated(before[id].high, now[id].high, steps);
    result[id] = (Bounds){CLAMP(MIN(low, high), limits.low, limits.high),
                          CLAMP(high, limits.low, limits.high)};
  }
}

// Whether a target that is out of reach up to `step` stays so on the latest step.
static bool note_estimates(Envelope *envelope, int64_t step, int64_t next) {
  bool any = false;
  for (size_t i = 0; i < envelope->problem->targets.count; i++) {
    Target *target = &envelope->problem->targets.items[i];
    if (target->closed || target->estimate != step + 1 || envelope->possible[i])
      continue;
    target->estimate = next + 1;
    any |= next <= ALWAYS_SHORTEST || target_wants_tightening(target);
    if (next <= DEEPEST_UNROLLED)
      problem_clear(envelope->problem, target, next + 1);
  }
  return any;
}

static bool comes_within_reach(const Envelope *envelope, int64_t step) {
  for (size_t i = 0; i < envelope->problem->targets.count; i++) {
    const Target *target = &envelope->problem->targets.items[i];
    if (!target->closed && target->estimate == step + 1 && envelope->possible[i])
      return true;
  }
  return false;
}

// Further on it jumps wherever the bounds seem to grow evenly. That is only a guess, and only
// decides whether to look for a shorter run.
static void gallop(Envelope *envelope, Arena *arena, Bounds *before, Bounds *now, int64_t step) {
  size_t bytes = envelope->width * sizeof(Bounds);
  Bounds *from = arena_alloc(arena, bytes), *to = arena_alloc(arena, bytes),
         *even = arena_alloc(arena, bytes);
  int64_t jump = 0;
  for (int guess = 0; guess < MOST_GUESSES && step < INT64_MAX / 8; guess++) {
    extrapolate(envelope, before, now, jump, from);
    extrapolate(envelope, before, now, jump + 1, even);
    envelope_advance(envelope, from, to);
    if (jump && (memcmp(to, even, bytes) != 0 || comes_within_reach(envelope, step))) {
      jump /= 4;
      continue;
    }
    if (!note_estimates(envelope, step, step + jump + 1))
      return;
    step += jump + 1;
    jump = 2 * jump + 1;
    memcpy(before, from, bytes);
    memcpy(now, to, bytes);
  }
}

static void estimate(Envelope *envelope, Arena *arena) {
  Bounds *before = ARENA_ARRAY(arena, Bounds, envelope->width),
         *now = ARENA_ARRAY(arena, Bounds, envelope->width);
  FOR_EACH (target, envelope->problem->targets)
    target->estimate = 0;
  for (int64_t step = 0; step <= DEEPEST_UNROLLED; step++) {
    Bounds *spare = before;
    before = now;
    now = spare;
    envelope_advance(envelope, step ? before : NULL, now);
    if (!note_estimates(envelope, step - 1, step))
      return;
  }
  if (problem_has(envelope->problem, target_wants_tightening))
    gallop(envelope, arena, before, now, DEEPEST_UNROLLED);
}

// Where only one input moves on a step, the steps that each needs on its own add up.
static void add_up_inputs(Envelope *envelope, Arena *arena) {
  const Problem *problem = envelope->problem;
  IndexList inputs = {0};
  for (VariableId id = 0; id < envelope->width; id++) {
    const Variable *variable = machine_variable(envelope->machine, id);
    if (variable->role == ROLE_INPUT && sort_is_number(variable->domain.sort))
      LIST_PUSH(arena, inputs, id);
  }
  if (inputs.count > MOST_INPUTS)
    return;
  int64_t *base = ARENA_ARRAY(arena, int64_t, problem->targets.count);
  int64_t *sum = ARENA_ARRAY(arena, int64_t, problem->targets.count);
  for (size_t held = 0; held <= inputs.count; held++) {
    envelope->loose.count = 0;
    for (size_t i = 0; i < inputs.count; i++)
      if (i + 1 != held)
        LIST_PUSH(arena, envelope->loose, inputs.items[i]);
    estimate(envelope, arena);
    for (size_t i = 0; i < problem->targets.count; i++) {
      int64_t steps = problem->targets.items[i].estimate;
      sum[i] = MIN(sum[i] + steps - base[i], INT64_MAX / 2);
      base[i] = held ? base[i] : steps;
    }
  }
  for (size_t i = 0; i < problem->targets.count; i++)
    problem->targets.items[i].estimate = sum[i];
}

void find_horizons(Problem *problem) {
  g_autoptr(Arena) arena = arena_new();
  Envelope *envelope = envelope_new(arena, problem);
  estimate(envelope, arena);
  if (problem->machine->event_driven && problem_has(problem, target_wants_tightening))
    add_up_inputs(envelope, arena);
}

// Clears `missed` for each target that a short run could reach. Bounds only grow here, so that
// they soon settle.
static void note_short_runs(Envelope *envelope, Bounds *all, Bounds *next, bool *missed) {
  bool grew = true, any = true;
  for (int64_t step = 0; step <= ALWAYS_SHORTEST && grew && any; step++) {
    envelope_advance(envelope, step ? all : NULL, next);
    grew = any = false;
    for (size_t i = 0; i < envelope->width; i++) {
      grew |= !step || next[i].low < all[i].low || next[i].high > all[i].high;
      all[i] = step ? bounds_join(all[i], next[i]) : next[i];
    }
    for (size_t i = 0; i < envelope->problem->targets.count; i++) {
      missed[i] &= !envelope->possible[i];
      any |= missed[i];
    }
  }
}

void count_needed_inputs(Problem *problem) {
  if (!problem->machine->event_driven)
    return;
  g_autoptr(Arena) arena = arena_new();
  Envelope *envelope = envelope_new(arena, problem);
  size_t count = problem->targets.count;
  Bounds *all = ARENA_ARRAY(arena, Bounds, envelope->width),
         *next = ARENA_ARRAY(arena, Bounds, envelope->width);
  bool *missed = ARENA_ARRAY(arena, bool, count);
  int64_t *needed = ARENA_ARRAY(arena, int64_t, count);
  for (VariableId id = 0; id < envelope->width && !problem_out_of_time(problem); id++) {
    const Variable *variable = machine_variable(problem->machine, id);
    if (variable->role != ROLE_INPUT || !variable->moves)
      continue;
    for (size_t i = 0; i < count; i++)
      missed[i] = target_wants_run(&problem->targets.items[i], problem->targets.items[i].cleared);
    envelope->frozen = id;
    note_short_runs(envelope, all, next, missed);
    for (size_t i = 0; i < count; i++) {
      needed[i] += missed[i] && needed[i] <= ALWAYS_SHORTEST;
      problem_clear(problem, &problem->targets.items[i], needed[i]);
    }
  }
}

// Bounds on the states of step `step`, and on those of all steps up to it.
typedef struct {
  int64_t step;
  Bounds *now, *all;
} Spread;

static Spread spread_begin(Envelope *envelope, Arena *arena) {
  Bounds *start = ARENA_ARRAY(arena, Bounds, envelope->width);
  envelope_advance(envelope, NULL, start);
  return (Spread){0, start, arena_copy(arena, start, envelope->width * sizeof(Bounds))};
}

static void spread_to(Envelope *envelope, Spread *spread, int64_t last) {
  for (; spread->step < last; spread->step++) {
    envelope_advance(envelope, spread->now, spread->now);
    for (size_t i = 0; i < envelope->width; i++)
      spread->all[i] = bounds_join(spread->all[i], spread->now[i]);
  }
}

static Term old_state_within(Arena *arena, const Machine *machine, const Bounds *bounds) {
  Terms *terms = machine->terms;
  TermList parts = {0};
  for (VariableId id = 0; id < machine->variables.count; id++) {
    const Variable *variable = machine_variable(machine, id);
    Domain reach = envelope_domain(variable, bounds[id]);
    LIST_PUSH(arena, parts, term_within(terms, variable->old, &reach));
    for (int64_t value = 0; !sort_is_number(reach.sort) && value <= variable->domain.high.numerator;
         value++)
      if (!domain_contains(&reach, num_int(value)))
        LIST_PUSH(
            arena, parts,
            term_differ(terms, variable->old, term_constant(terms, reach.sort, num_int(value))));
  }
  return term_all_of(terms, parts);
}

// Looks ever further, up to half of the known run, while no step from within the bounds gets there.
static void sharpen(Envelope *envelope, Arena *arena, Solver *solver, Target *target) {
  Problem *problem = envelope->problem;
  int64_t affordable = MOST_WORK / (int64_t)envelope->cone[PHASE_STEP].count;
  int64_t furthest = MAX(MIN(trace_steps(target->run) / 2, affordable), ALWAYS_SHORTEST);
  Spread spread = spread_begin(envelope, arena);
  for (int64_t steps = ALWAYS_SHORTEST; target->cleared <= furthest;
       steps = MIN(steps * HORIZON_GROWTH, furthest)) {
    if (steps < target->cleared)
      continue;
    spread_to(envelope, &spread, steps - 1);
    Term assumed[] = {old_state_within(arena, problem->machine, spread.all),
                      target_step(problem, target)};
    if (solver_check(solver, assumed, G_N_ELEMENTS(assumed)) != SOLVED_NO)
      return;
    problem_clear(problem, target, steps + 1);
  }
}

void sharpen_horizons(Problem *problem) {
  g_autoptr(Arena) arena = arena_new();
  const Machine *machine = problem->machine;
  Envelope *envelope = envelope_new(arena, problem);
  Solver *solver = step_solver_new(arena, problem->solvers, machine, PHASE_STEP);
  solver_assert(solver, machine_before(machine, term_all_of(machine->terms, problem->lemmas)));
  FOR_EACH (target, problem->targets)
    if (target_has_long_run(target) && target->cleared && !problem_out_of_time(problem))
      sharpen(envelope, arena, solver, target);
}
