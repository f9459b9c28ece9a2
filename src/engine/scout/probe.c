#include "engine/scout/probe.h"

#include "engine/calm.h"
#include "engine/search/unroller.h"

// The first step may have to make an input false, so that the second can be its event.
enum { STEPS = 2, MOST_CONFLICTS = 200 };
// Each makes every query slower.
enum { MOST_TARGETS = 100 };

typedef struct {
  Term formula, on_step[STEPS];
  const Target *target; // or NULL
  bool forgotten;
} Wish;

struct Probe {
  Problem *problem;
  Unroller *unroller;
  const bool *remembered;
  Term *first;
  Copy steps[STEPS];
  LIST(Wish) wishes;
  Stepper *stepper;
  unsigned variant;
  GRand *random;
};

static void add_wish(Probe *probe, Term formula, const Target *target) {
  Wish wish = {.formula = formula, .target = target};
  for (size_t i = 0; i < STEPS; i++)
    wish.on_step[i] = substitute(probe->steps[i].way, formula);
  LIST_PUSH(probe->unroller->arena, probe->wishes, wish);
}

Probe *probe_new(Arena *arena, Problem *problem, TermList wanted, unsigned variant) {
  const Machine *machine = problem->machine;
  Solver *solver = solver_new(arena, problem->solvers, machine->terms);
  solver_limit(solver, MOST_CONFLICTS);
  Unroller *unroller = unroller_new(arena, machine, solver);
  Probe *probe = ARENA_NEW(arena, Probe);
  *probe = (Probe){.problem = problem,
                   .unroller = unroller,
                   .remembered = problem_remembered(arena, problem),
                   .first = ARENA_ARRAY(arena, Term, machine->variables.count)};
  for (VariableId id = 0; id < machine->variables.count; id++)
    probe->first[id] = machine_variable(machine, id)->old;
  for (size_t i = 0; i < STEPS; i++) {
    probe->steps[i] = unroller_step(unroller, i ? probe->steps[i - 1].state : probe->first, NULL);
    solver_assert(solver,
                  substitute(probe->steps[i].way,
                             term_and(machine->terms, unroller->assumptions, unroller->rows)));
  }
  FOR_EACH (formula, wanted)
    add_wish(probe, *formula, NULL);
  FOR_EACH (target, problem->targets)
    if (target_is_undecided(target) && probe->wishes.count < wanted.count + MOST_TARGETS)
      add_wish(probe, target->condition.on_step, target);
  TermList watched = {0};
  FOR_EACH (wish, probe->wishes)
    LIST_PUSH(arena, watched, wish->formula);
  probe->stepper = stepper_new(arena, machine, PHASE_STEP, watched.items, watched.count);
  probe->variant = variant;
  probe->random = arena_own(arena, g_rand_new_with_seed(variant), (GDestroyNotify)g_rand_free);
  return probe;
}

void probe_forget(Probe *probe, size_t position) {
  probe->wishes.items[position].forgotten = true;
}

static bool is_open(const Wish *wish) {
  return !wish->forgotten && !(wish->target && wish->target->reached);
}

static Term any_wish(Probe *probe, Arena *arena) {
  TermList open = {0};
  FOR_EACH (wish, probe->wishes)
    for (size_t i = 0; i < STEPS && is_open(wish); i++)
      LIST_PUSH(arena, open, wish->on_step[i]);
  return term_any(probe->problem->machine->terms, open.items, open.count);
}

static bool try_number(Arena *arena, Episode *episode, VariableId id, Num value) {
  Trace *states = episode_states(arena, episode);
  for (size_t row = 1; row < states->rows.count; row++)
    ((Num *)states->rows.items[row].values)[id] = value;
  return episode_try(arena, episode, states);
}

// A solver's numbers are arbitrary, and some, such as a dose, decide how long a later wait is.
static void choose_number(Probe *probe, Arena *arena, Episode *episode, VariableId id) {
  Trace *states = episode_states(arena, episode);
  const TraceRow *last = &LIST_LAST(states->rows);
  Num from = states->rows.items[0].values[id], to = last->values[id];
  if (num_equal(from, to))
    return;
  stepper_try(probe->stepper, arena, last[-1].values, (Num *)last->values);
  NumList values = stepper_alternatives(probe->stepper, arena, id, to);
  bool goes_far = probe->variant == 1 || (probe->variant && g_rand_boolean(probe->random));
  int wanted = goes_far ? num_compare(to, from) : num_compare(from, to);
  FOR_EACH (value, values)
    if (num_compare(*value, to) == wanted && num_compare(*value, from) == num_compare(to, from) &&
        try_number(arena, episode, id, *value))
      to = *value;
}

static const Trace *refined(Probe *probe, Arena *arena, const Trace *script, const Wish *wish) {
  Episode episode = {probe->stepper, script, wish->formula, false};
  calm_episode(arena, &episode);
  for (VariableId id = 0; id < script->width; id++) {
    const Variable *variable = machine_variable(probe->stepper->machine, id);
    if (variable->role == ROLE_INPUT && sort_is_number(variable->domain.sort))
      choose_number(probe, arena, &episode, id);
  }
  return episode.trace;
}

// The wish that the solver's model grants soonest.
static Wish *granted(Probe *probe, size_t *length) {
  for (*length = 1; *length <= STEPS; ++*length)
    FOR_EACH (wish, probe->wishes)
      if (is_open(wish) && solver_holds(probe->unroller->solver, wish->on_step[*length - 1]))
        return wish;
  g_assert_not_reached();
}

const Trace *probe_from(Probe *probe, Arena *arena, int64_t step, const Num *state) {
  const Machine *machine = probe->problem->machine;
  Solver *solver = probe->unroller->solver;
  TermList assumed = {0};
  for (VariableId id = 0; id < machine->variables.count; id++)
    if (probe->remembered[id])
      LIST_PUSH(arena, assumed,
                term_equal(machine->terms, probe->first[id],
                           term_constant(machine->terms, machine_variable(machine, id)->domain.sort,
                                         state[id])));
  LIST_PUSH(arena, assumed, any_wish(probe, arena));
  if (solver_check(solver, assumed.items, assumed.count) != SOLVED_YES)
    return NULL;
  size_t length;
  Wish *wish = granted(probe, &length);
  wish->forgotten = true;
  Trace *script = trace_new(arena, machine->variables.count);
  trace_append(arena, script, step, 0, state);
  for (size_t i = 0; i < length; i++)
    unroller_read(probe->unroller, arena, script, trace_steps(script) + 1, 0,
                  probe->steps[i].state);
  return refined(probe, arena, script, wish);
}
