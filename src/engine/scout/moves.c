#include "engine/scout/moves.h"

// In runs of the evaluator: what a probe counts as.
enum { PROBE_RUNS = 200 };

Scout *scout_new(Arena *arena, Problem *problem, Grain grain) {
  Scout *scout = ARENA_NEW(arena, Scout);
  *scout = (Scout){.problem = problem,
                   .machine = problem->machine,
                   .width = problem->machine->variables.count,
                   .arena = arena,
                   .expansion = arena_child(arena),
                   .step = arena_child(arena)};
  scout->features = features_of(arena, problem, grain.bands, grain.split_all);
  scout->archive = archive_new(arena, problem, &scout->features);
  TermList watched = archive_watched(scout->archive);
  scout->stepper = stepper_new(arena, scout->machine, PHASE_STEP, watched.items, watched.count);
  scout->runner = runner_new(arena, scout->machine, scout->stepper->evaluator);
  scout->stepper->deadline = solvers_deadline(problem->solvers);
  scout->state = ARENA_ARRAY(arena, Num, scout->width);
  scout->remembered = problem_remembered(arena, problem);
  scout->loops = arena_table(arena, g_int64_hash, g_int64_equal);
  for (VariableId id = 0; id < scout->width; id++) {
    const Variable *variable = machine_variable(scout->machine, id);
    if (scout->remembered[id] && sort_is_number(variable->domain.sort) &&
        variable->role != ROLE_INPUT)
      LIST_PUSH(arena, scout->counters, id);
  }
  FOR_EACH (target, problem->targets)
    if (target_wants_deep_run(target))
      LIST_PUSH(arena, scout->targets, target);
  scout->unreached = problem_count(problem, target_is_undecided);
  return scout;
}

static void try_start(Scout *scout, Stepper *stepper) {
  stepper_try(stepper, scout->step, NULL, scout->state);
  if (!stepper_repair(stepper, scout->step, NULL, scout->state, true))
    return;
  FOR_EACH (target, scout->targets)
    if (evaluator_holds(stepper->evaluator, (*target)->condition.at_start))
      scout_report(scout, *target, NULL);
  archive_observe(scout->archive, stepper->evaluator, scout->state);
  Trace path = {.width = scout->width};
  LIST_PUSH(scout->step, path.rows, {0, 0, scout->state});
  archive_admit(scout->archive, NULL, &path);
}

void scout_start(Scout *scout, bool others) {
  TermList watched = archive_watched(scout->archive);
  Stepper *stepper =
      stepper_new(scout->arena, scout->machine, PHASE_START, watched.items, watched.count);
  stepper->deadline = scout->stepper->deadline;
  stepper_rest(stepper, NULL, scout->state);
  try_start(scout, stepper);
  if (!others)
    return;
  const Num *usual = state_copy(scout->expansion, scout->state, scout->width);
  IndexList free_variables = evaluator_free_variables(stepper->evaluator);
  FOR_EACH (id, free_variables) {
    if ((!scout->remembered[*id] && !scout->machine->event_driven) || stepper_is_spent(stepper))
      continue;
    memcpy(scout->state, usual, scout->width * sizeof(Num));
    stepper_try(stepper, scout->expansion, NULL, scout->state);
    NumList values = stepper_alternatives(stepper, scout->expansion, *id, usual[*id]);
    stepper->pinned[*id] = true;
    FOR_EACH (value, values) {
      memcpy(scout->state, usual, scout->width * sizeof(Num));
      scout->state[*id] = *value;
      try_start(scout, stepper);
    }
    stepper->pinned[*id] = false;
  }
}

void scout_wait(Scout *scout, const Node *node) {
  cruise(scout, node, (Move){MOVE_HOLD, NO_VARIABLE, .amount = num_int(0)}, PATIENCE);
}

NumList scout_alternatives(Scout *scout, const Node *node, VariableId id) {
  stepper_rest(scout->stepper, node->state, scout->state);
  if (sort_is_number(machine_variable(scout->machine, id)->domain.sort))
    stepper_try(scout->stepper, scout->expansion, node->state, scout->state);
  return stepper_alternatives(scout->stepper, scout->expansion, id, scout->state[id]);
}

// There and back, since an input that has the wanted value already gives no event.
static void pulse(Scout *scout, const Node *node, VariableId id, Num value) {
  Trace *script = trace_new(scout->expansion, scout->width);
  Num *away = state_copy(scout->expansion, node->state, scout->width);
  away[id] = value;
  const Num *states[] = {node->state, away, node->state};
  for (size_t i = 0; i < G_N_ELEMENTS(states); i++)
    LIST_PUSH(scout->expansion, script->rows, {node->steps + (int64_t)i, 0, states[i]});
  cruise(scout, node, (Move){MOVE_SCRIPT, NO_VARIABLE, .script = script}, PATIENCE);
}

void scout_try_value(Scout *scout, const Node *node, VariableId id, Num value) {
  const Variable *variable = machine_variable(scout->machine, id);
  bool can_hold = !scout->machine->event_driven || variable->role == ROLE_CLOCK;
  bool can_ramp = sort_is_number(variable->domain.sort) && scout->remembered[id] &&
                  variable->role != ROLE_CLOCK;
  scout->stepper->pinned[id] = true;
  if (can_hold || !can_ramp)
    cruise(scout, node, (Move){can_hold ? MOVE_HOLD : MOVE_ONCE, id, value, NULL, NO_TERM},
           PATIENCE);
  if (can_ramp)
    cruise(scout, node,
           (Move){MOVE_RAMP, id, num_subtract(scout->expansion, value, node->state[id]), NULL,
                  NO_TERM},
           PATIENCE);
  if (!scout->machine->event_driven && variable->role == ROLE_INPUT && scout->remembered[id] &&
      !can_ramp)
    pulse(scout, node, id, value);
  scout->stepper->pinned[id] = false;
}

bool scout_probe(Scout *scout, const Node *node) {
  if (stepper_is_spent(scout->stepper))
    return false;
  for (size_t value = 0; value < scout->features.lasting_values; value++)
    if (archive_has_seen(scout->archive, value))
      probe_forget(scout->probe, value);
  scout->stepper->runs += PROBE_RUNS;
  const Trace *script = probe_from(scout->probe, scout->expansion, node->steps, node->state);
  if (script)
    cruise(scout, node, (Move){MOVE_SCRIPT, NO_VARIABLE, .script = script}, PATIENCE);
  return script;
}

bool scout_has_unseen(const Scout *scout, VariableId id) {
  Terms *terms = scout->machine->terms;
  for (size_t i = 0; i < scout->features.lasting; i++) {
    const Feature *feature = &scout->features.list.items[i];
    if (archive_has_seen(scout->archive, feature->first_value) &&
        archive_has_seen(scout->archive, feature->first_value + 1))
      continue;
    TermList leaves = terms_leaves(scout->expansion, terms, &feature->term, 1);
    FOR_EACH (leaf, leaves)
      if (term_node(terms, *leaf).index == id)
        return true;
  }
  return false;
}
