// Most claims about a large machine rest on a few tables, although all of the machine feeds them.
// Cutting the rest loose only adds runs, so what is proved without it is proved.
#include "base/order.h"
#include "engine/methods.h"
#include "engine/prove/relevance.h"

enum { SMALLEST_WHOLE = 20, MOST_DEFINED = 24, SCOUTING = 400000, NEAREST = 2 };
// A wide vicinity takes its turn with those of this many defined variables.
enum { WIDE_AS_DEFINED = 9 };
// Each vicinity gets a turn, and then each that is left a longer one.
enum { TURN_GROWTH = 4 };
static const double FIRST_TURN_SECONDS = 0.03, WIDE_TURNS = 4;

typedef struct {
  Target *target;
  Cone cone;
  size_t defined; // of its variables
  bool is_wide;   // all but some counters
} Vicinity;

typedef LIST(Vicinity) VicinityList;

static bool runs_out_of_time(Problem *near, MethodFunction *method, double seconds) {
  Deadline deadline = solvers_narrow(near->solvers, seconds);
  if (problem_has(near, target_is_undecided))
    method(near);
  bool timed_out = problem_out_of_time(near);
  solvers_set_deadline(near->solvers, deadline);
  return timed_out;
}

// False if more time would not help.
static bool attempt(Problem *problem, Slicer *slicer, const Vicinity *vicinity, double seconds) {
  g_autoptr(Arena) arena = arena_new();
  Problem *near = problem_new(arena, problem->solvers, slice_new(slicer, arena, vicinity->cone));
  Goal goal = {.before_rows = vicinity->target->goal->before_rows, .want = WANT_PROOF};
  problem_add_target(near, &goal, vicinity->target->condition);
  const Target *own = near->targets.items;
  scout(near, SCOUTING);
  if (!own->reached)
    wander(near);
  seconds *= vicinity->is_wide ? WIDE_TURNS : 1;
  bool timed_out = vicinity->is_wide && runs_out_of_time(near, prove_by_timers, seconds);
  timed_out |= runs_out_of_time(near, decide_by_pdr, seconds);
  if (!vicinity->is_wide)
    timed_out |= runs_out_of_time(near, prove_by_generated_invariants, seconds);
  if (own->invariant)
    problem_prove(problem, vicinity->target, own->method,
                  substitute(near->slice->up, own->invariant));
  return timed_out && target_is_undecided(own);
}

static size_t count_defined(const Machine *machine, IndexList variables) {
  size_t count = 0;
  FOR_EACH (id, variables)
    count += machine_variable(machine, *id)->role != ROLE_INPUT;
  return count;
}

static void add_wide_vicinity(Arena *arena, Vicinity *wide, IndexList cut, VicinityList *all) {
  size_t before = wide->cone.cut.count;
  FOR_EACH (id, cut)
    if (has_index(wide->cone.variables, *id))
      LIST_PUSH(arena, wide->cone.cut, *id);
  if (wide->cone.cut.count > before)
    LIST_PUSH(arena, *all, *wide);
  wide->defined--;
}

static void add_vicinities(Arena *arena, Slicer *slicer, const Machine *machine, Target *target,
                           VicinityList *all) {
  const Term roots[] = {target->condition.at_start, target->condition.on_step};
  // With other counters left free no mode takes long to reach, and a proof is not misled by what
  // has merely not happened yet.
  Counters counters = counters_for(arena, machine, target->condition);
  Vicinity wide = {target, slicer_cone(slicer, arena, roots, G_N_ELEMENTS(roots), REACH_RUN),
                   WIDE_AS_DEFINED, true};
  add_wide_vicinity(arena, &wide, counters.idle, all);
  add_wide_vicinity(arena, &wide, counters.watching, all);
  for (size_t distance = NEAREST;; distance++) {
    Cone cone = slicer_vicinity(slicer, arena, roots, G_N_ELEMENTS(roots), distance);
    size_t cut = count_defined(machine, cone.cut),
           defined = count_defined(machine, cone.variables) - cut;
    if (!cut || defined > MOST_DEFINED)
      return;
    LIST_PUSH(arena, *all, {target, cone, defined, false});
  }
}

static int smallest_first(const void *left, const void *right) {
  const Vicinity *a = left, *b = right;
  return ORDER(a->defined, b->defined);
}

static void take_turns(Problem *problem, double longest) {
  if (problem->machine->variables.count < SMALLEST_WHOLE)
    return;
  g_autoptr(Arena) arena = arena_new();
  Slicer *slicer = slicer_new(arena, problem->machine, NULL, NULL);
  VicinityList vicinities = {0};
  FOR_EACH (target, problem->targets)
    if (target_is_undecided(target) && !problem_out_of_time(problem))
      add_vicinities(arena, slicer, problem->machine, target, &vicinities);
  LIST_SORT(vicinities, smallest_first);
  for (double seconds = FIRST_TURN_SECONDS;
       vicinities.count && seconds <= longest && !problem_out_of_time(problem);
       seconds *= TURN_GROWTH) {
    size_t kept = 0;
    FOR_EACH (vicinity, vicinities)
      if (target_is_undecided(vicinity->target) && !problem_out_of_time(problem) &&
          attempt(problem, slicer, vicinity, seconds))
        vicinities.items[kept++] = *vicinity;
    vicinities.count = kept;
  }
}

void prove_locally_briefly(Problem *problem) {
  take_turns(problem, FIRST_TURN_SECONDS);
}

void prove_locally(Problem *problem) {
  take_turns(problem, G_MAXDOUBLE);
}
