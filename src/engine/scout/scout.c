// Concrete search with leaps. From each state in the archive the scout changes one free variable,
// and then cruises: it holds the new value, or goes on changing it at the same rate, leaping to
// wherever the next comparison changes. A path that comes back to its own cell with a counter
// changed is repeated in the same way.
#include "engine/methods.h"
#include "engine/scout/moves.h"

enum { MOST_DESCENTS = 8, FEW_VARIABLES = 8 };
// In operations: the least work that is worth a solver, and the least that goes into shorter runs.
enum { LEAST_PROBING = 5000000, LEAST_POLISH = 20000 };

static const Grain GRAINS[] = {{16, false}, {128, false}, {16, true}, {128, true}, {1024, true}};

// Only a sampled machine can move several numbers at once, and only that makes this worth its cost.
static void descend(Scout *scout, const Node *node) {
  if (scout->machine->event_driven || (node->parent && node->held <= scout->most_held))
    return;
  scout->most_held = node->held;
  for (size_t i = 0;
       i < MIN(scout->targets.count, MOST_DESCENTS) && !stepper_is_spent(scout->stepper); i++)
    if (target_wants_deep_run(scout->targets.items[i]))
      cruise(scout, node,
             (Move){MOVE_DESCEND, NO_VARIABLE, .aim = scout->targets.items[i]->condition.on_step},
             PATIENCE);
}

static void expand(Scout *scout, const Node *node) {
  Stepper *stepper = scout->stepper;
  arena_reset(scout->expansion);
  descend(scout, node);
  IndexList free_variables = evaluator_free_variables(stepper->evaluator);
  scout_wait(scout, node);
  uint32_t most_held = archive_most_held(scout->archive);
  for (size_t tried = 0; tried < free_variables.count && !stepper_is_spent(scout->stepper);
       tried++) {
    // With many variables, progress is followed up before the other moves are tried.
    if (free_variables.count > FEW_VARIABLES && archive_most_held(scout->archive) > most_held) {
      archive_put_back(scout->archive, node);
      return;
    }
    VariableId id = free_variables.items[scout->turn++ % free_variables.count];
    NumList values = scout_alternatives(scout, node, id);
    FOR_EACH (value, values)
      scout_try_value(scout, node, id, *value);
  }
  while (scout->probe && node->novelty != NEW_CELL && scout_probe(scout, node))
    continue;
}

static bool could_shorten(const Scout *scout, const Node *node) {
  FOR_EACH (target, scout->targets)
    if ((*target)->run && node->steps + 1 < trace_steps((*target)->run))
      return true;
  return false;
}

static bool wants_trace(const Target *target) {
  return !target->closed && target->run;
}

// False if it ran out of work or time before it ran out of cells.
static bool search_cells(Problem *problem, uint64_t work, Grain grain) {
  g_autoptr(Arena) arena = arena_new();
  Scout *search = scout_new(arena, problem, grain);
  FOR_EACH (target, search->targets)
    archive_guide(search->archive, *target);
  uint64_t cost = evaluator_cost(search->stepper->evaluator),
           *most_runs = &search->stepper->most_runs;
  *most_runs = work / cost;
  bool tightening = !search->unreached;
  if (!problem->machine->event_driven && work >= LEAST_PROBING && !tightening)
    search->probe = probe_new(arena, problem, features_formulas(arena, &search->features), 0);
  scout_start(search, true);
  for (const Node *node;
       !stepper_is_spent(search->stepper) && (node = archive_next(search->archive));) {
    // Once all is reached, as much work again goes into shorter runs.
    uint64_t polish = 2 * search->stepper->runs + LEAST_POLISH / cost;
    if (!search->unreached && !tightening)
      *most_runs = problem_has(problem, wants_trace) ? MIN(*most_runs, polish) : 0;
    if (search->unreached || could_shorten(search, node))
      expand(search, node);
  }
  if (search->unreached)
    archive_share(search->archive, problem);
  return !stepper_is_spent(search->stepper);
}

void scout(Problem *problem, uint64_t work) {
  search_cells(problem, work, GRAINS[0]);
}

void scout_ever_finer(Problem *problem) {
  for (size_t i = 0; i < G_N_ELEMENTS(GRAINS) && problem_has(problem, target_is_undecided); i++)
    if (!search_cells(problem, UINT64_MAX, GRAINS[i]))
      return;
}

void tighten_by_scouting(Problem *problem) {
  for (size_t i = 0; i < G_N_ELEMENTS(GRAINS) && !GRAINS[i].split_all; i++)
    if (problem_has(problem, target_wants_tightening) &&
        !search_cells(problem, UINT64_MAX, GRAINS[i]))
      return;
  problem_tightened(problem, METHOD_SCOUT);
}
