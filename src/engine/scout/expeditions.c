// Sends the pioneer out: once from the start, or again and again, each time from the state that has
// come nearest to one target.
#include "engine/methods.h"
#include "engine/prove/relevance.h"
#include "engine/scout/pioneer.h"

// With fewer inputs the scout tries everything soon enough.
enum { FEWEST_INPUTS = 4 };
// A few targets that are left after the cheap methods are more likely out of reach than far off.
enum { FEWEST_TARGETS = 3 };
// In states that bring nothing new.
enum { FIRST_PATIENCE = 24 };

typedef struct {
  unsigned variant;    // of the probe
  const Target *guide; // or NULL
  const Trace *base;   // the run that it goes on from, or NULL
  Num height;          // of the guide's own timer there
  uint32_t held;       // of the guide's conjuncts, at the end of that run
} Expedition;

static void start_from(Scout *scout, const Trace *base) {
  const Num *end = LIST_LAST(base->rows).values;
  evaluator_confirm(scout->stepper->evaluator, scout->step,
                    trace_state(scout->step, base, trace_steps(base) - 1), end);
  archive_observe(scout->archive, scout->stepper->evaluator, end);
  archive_admit(scout->archive, NULL, base);
}

// The latest discoveries are the hardest to make, so a conjunct that one of them meets is kept.
static const Node *most_advanced(const Scout *scout) {
  NodeList nodes = archive_nodes(scout->archive);
  const Node *best = nodes.items[0];
  FOR_EACH (node, nodes)
    if ((*node)->held > best->held || ((*node)->held == best->held && (*node)->discovers))
      best = *node;
  return best;
}

// A time limit is passed by staying in each mode on the way for as long as it allows.
static const Trace *higher_base(const Scout *scout, const Records *records,
                                Expedition *expedition) {
  IndexList own = counters_for(scout->arena, scout->machine, expedition->guide->condition).named;
  TermList parts =
      term_conjuncts(scout->arena, scout->machine->terms, expedition->guide->condition.on_step);
  // A count that is one of several conjuncts need not be high.
  if (own.count != 1 ||
      (parts.count > 1 && !machine_variable(scout->machine, own.items[0])->hidden))
    return NULL;
  return records_next_peak(records, own.items[0], &expedition->height);
}

// True if it got nearer to its guide. That run is then its base.
static bool set_out(Arena *bases, Problem *problem, Expedition *expedition) {
  g_autoptr(Arena) arena = arena_new();
  Scout *scout = scout_new(arena, problem, USUAL_GRAIN);
  scout->probe =
      probe_new(arena, problem, features_formulas(arena, &scout->features), expedition->variant);
  if (expedition->guide)
    archive_guide(scout->archive, expedition->guide);
  if (expedition->base)
    start_from(scout, expedition->base);
  else
    scout_start(scout, false);
  const Records *records =
      pioneer_explore(scout, (size_t)FIRST_PATIENCE * (expedition->variant + 1));
  if (!scout->unreached || !archive_nodes(scout->archive).count)
    return false;
  archive_share(scout->archive, problem);
  const Trace *base = expedition->guide ? higher_base(scout, records, expedition) : NULL;
  const Node *best = most_advanced(scout);
  if (!base && best->held > expedition->held) {
    expedition->held = best->held;
    base = path_between(arena, scout->width, NULL, best);
  }
  expedition->base = base ? trace_copy(bases, base) : NULL;
  expedition->height = base ? num_keep(bases, expedition->height) : expedition->height;
  return base;
}

static bool has_many_inputs(const Machine *machine) {
  size_t inputs = 0;
  FOR_EACH (variable, machine->variables)
    inputs += variable->role == ROLE_INPUT;
  return inputs >= FEWEST_INPUTS;
}

void pioneer_once(Problem *problem) {
  if (problem->machine->event_driven || !has_many_inputs(problem->machine) ||
      problem_count(problem, target_is_undecided) < FEWEST_TARGETS)
    return;
  set_out(NULL, problem, &(Expedition){0});
  problem->pioneered = !problem_out_of_time(problem);
}

void pioneer_ever_again(Problem *problem) {
  if (problem->machine->event_driven)
    return;
  for (unsigned variant = problem->pioneered; problem_has(problem, target_is_undecided);)
    FOR_EACH (target, problem->targets) {
      if (problem_out_of_time(problem))
        return;
      g_autoptr(Arena) bases = arena_new();
      Expedition expedition = {.variant = variant, .guide = target, .height = num_int(0)};
      variant += target_is_undecided(target);
      while (target_is_undecided(target) && set_out(bases, problem, &expedition))
        continue;
    }
}
