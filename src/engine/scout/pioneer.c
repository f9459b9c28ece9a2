// For sampled machines with many inputs, where trying each input in each state gets nowhere. It
// goes on first from the states that showed a new value, by waiting and by asking a solver for the
// next step. Inputs are tried one by one only where a wait took a counter further than ever and was
// then cut short, since something may have to be held for it to go on.
#include "engine/methods.h"
#include "engine/prove/relevance.h"
#include "engine/scout/moves.h"
#include "engine/scout/records.h"

// With fewer inputs the scout tries everything soon enough.
enum { FEWEST_INPUTS = 4 };
// A few targets that are left after the cheap methods are more likely out of reach than far off.
enum { FEWEST_TARGETS = 3 };
// In states that bring nothing new.
enum { FIRST_PATIENCE = 24 };

typedef struct {
  Scout *scout;
  Records *records;
  size_t surveyed; // of the archive's nodes
  GQueue discoveries;
  GHashTable *prolonged; // nodes at which every input has been tried
} Pioneer;

static int nearest_first(const void *left, const void *right, void *unused) {
  (void)unused;
  return ((const Node *)left)->steps > ((const Node *)right)->steps ? 1 : -1;
}

// Looks at the states that the latest move has added.
static void survey(Pioneer *pioneer) {
  NodeList nodes = archive_nodes(pioneer->scout->archive);
  const Node *latest = NULL;
  for (; pioneer->surveyed < nodes.count; pioneer->surveyed++) {
    const Node *node = nodes.items[pioneer->surveyed];
    // What a discovery leads to by itself, such as the end of a lockout, may allow the next one.
    if (node->discovers || (node->parent == latest && node->novelty == NEW_VALUE)) {
      g_queue_insert_sorted(&pioneer->discoveries, (gpointer)node, nearest_first, NULL);
      latest = node;
    }
    records_take(pioneer->records, node);
  }
}

static void try_each_value(Pioneer *pioneer, const Node *node, VariableId id) {
  NumList values = scout_alternatives(pioneer->scout, node, id);
  FOR_EACH (value, values)
    scout_try_value(pioneer->scout, node, id, *value);
  survey(pioneer);
}

static bool is_number(const Scout *scout, VariableId id) {
  return sort_is_number(machine_variable(scout->machine, id)->domain.sort);
}

static void go_on_from(Pioneer *pioneer, const Node *node) {
  Scout *scout = pioneer->scout;
  scout_wait(scout, node);
  while (scout_probe(scout, node))
    continue;
  survey(pioneer);
  // An input whose rate is limited needs more steps than a probe takes.
  IndexList free_variables = evaluator_free_variables(scout->stepper->evaluator);
  FOR_EACH (id, free_variables)
    if (is_number(scout, *id) && scout->remembered[*id] && scout_has_unseen(scout, *id))
      try_each_value(pioneer, node, *id);
}

// True if a change of one input breaks the record. Switches come first, since they have the fewest
// values.
static bool prolong(Pioneer *pioneer, const Node *node) {
  IndexList free_variables = evaluator_free_variables(pioneer->scout->stepper->evaluator);
  for (int numbers = false; numbers <= true; numbers++)
    FOR_EACH (id, free_variables)
      if (is_number(pioneer->scout, *id) == numbers) {
        try_each_value(pioneer, node, *id);
        if (records_challenge_is_met(pioneer->records))
          return true;
      }
  return false;
}

static void explore(Pioneer *pioneer, size_t patience) {
  Scout *scout = pioneer->scout;
  for (size_t idle = 0; scout->unreached && !stepper_is_spent(scout->stepper);) {
    arena_reset(scout->expansion);
    const Node *node;
    if ((node = g_queue_pop_head(&pioneer->discoveries))) {
      go_on_from(pioneer, node);
      idle = 0;
    } else if ((node = records_challenge(pioneer->records))) {
      if (g_hash_table_add(pioneer->prolonged, (gpointer)node) && prolong(pioneer, node))
        g_hash_table_remove(pioneer->prolonged, node);
    } else if (idle++ < patience && (node = archive_next(scout->archive))) {
      go_on_from(pioneer, node);
    } else {
      return;
    }
  }
}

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
static const Trace *higher_base(const Pioneer *pioneer, Expedition *expedition) {
  const Scout *scout = pioneer->scout;
  IndexList own = counters_for(scout->arena, scout->machine, expedition->guide->condition).named;
  TermList parts =
      term_conjuncts(scout->arena, scout->machine->terms, expedition->guide->condition.on_step);
  // A count that is one of several conjuncts need not be high.
  if (own.count != 1 ||
      (parts.count > 1 && !machine_variable(scout->machine, own.items[0])->hidden))
    return NULL;
  return records_next_peak(pioneer->records, own.items[0], &expedition->height);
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
  Pioneer pioneer = {scout, records_new(arena, scout->machine, scout->counters), 0, G_QUEUE_INIT,
                     arena_table(arena, NULL, NULL)};
  survey(&pioneer);
  explore(&pioneer, (size_t)FIRST_PATIENCE * (expedition->variant + 1));
  g_queue_clear(&pioneer.discoveries);
  if (!scout->unreached || !pioneer.surveyed)
    return false;
  archive_share(scout->archive, problem);
  const Trace *base = expedition->guide ? higher_base(&pioneer, expedition) : NULL;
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
  for (unsigned variant = problem->pioneered;
       !problem->machine->event_driven && problem_has(problem, target_is_undecided);)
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
