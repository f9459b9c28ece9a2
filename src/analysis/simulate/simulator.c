#include "analysis/simulate/simulator_core.h"

#include "run/clock.h"

static Stage stage_of(Arena *arena, const Simulator *simulator, Phase phase) {
  const Machine *machine = simulator->system->machine;
  TermList watched = {0};
  FOR_EACH (watch, simulator->watches)
    LIST_PUSH(arena, watched, condition_term(watch->violation, phase));
  FOR_EACH (faulty, simulator->core->faulty)
    LIST_PUSH(arena, watched, condition_term(faulty->fault, phase));
  Stage stage = {.evaluator = evaluator_new(arena, machine, phase, watched.items, watched.count)};
  for (VariableId id = 0; id < simulator->width; id++) {
    const Variable *variable = machine_variable(machine, id);
    if (variable->observer || variable->role == ROLE_CHOICE || variable->role == ROLE_CLOCK)
      continue;
    if (!variable_definition(variable, phase))
      LIST_PUSH(arena, stage.free, id);
    else if (!variable->hidden || phase == PHASE_START)
      LIST_PUSH(arena, stage.computed, id);
  }
  return stage;
}

Simulator *simulator_new(Arena *arena, System *system, SimulatorOptions options) {
  Simulator *simulator = ARENA_NEW(arena, Simulator);
  SimulatorCore *core = ARENA_NEW(arena, SimulatorCore);
  if (!options.tolerance.denominator && !options.tolerance.big)
    options.tolerance = num_int(0);
  *simulator = (Simulator){.system = system, .options = options, .core = core};
  simulator->watches = watch_properties(arena, system);
  const Machine *machine = system->machine;
  size_t width = simulator->width = machine->variables.count;
  for (VariableId id = 0; id < width; id++) {
    const Variable *variable = machine_variable(machine, id);
    if (variable->choice != NO_VARIABLE)
      LIST_PUSH(arena, core->faulty, {id, variable->choice, variable->fault});
  }
  for (Phase phase = PHASE_START; phase <= PHASE_STEP; phase++) {
    core->stages[phase] = stage_of(arena, simulator, phase);
    core->numbers[phase] = arena_child(arena);
    core->states[phase] = ARENA_ARRAY(arena, Num, width);
    for (VariableId id = 0; id < width; id++)
      core->states[phase][id] = domain_default(&machine_variable(machine, id)->domain);
  }
  core->open.items = ARENA_ARRAY(arena, uint32_t, width);
  core->told = ARENA_ARRAY(arena, bool, width);
  core->told_arena = arena_child(arena);
  core->chooser = chooser_new(arena, machine, options.cancelled);
  core->inspector = (Inspector){.arena = arena, .system = system, .width = width};
  core->runner = runner_new(arena, machine, core->stages[PHASE_STEP].evaluator);
  return simulator;
}

Given *simulator_blank(const Simulator *simulator, Arena *arena) {
  return ARENA_ARRAY(arena, Given, simulator->width);
}

void simulator_forget_notices(Simulator *simulator) {
  simulator->notices = (NoticeList){0};
  arena_reset(simulator->core->told_arena);
  memset(simulator->core->told, 0, simulator->width * sizeof(bool));
}

static Stage *stage_for(const StepAttempt *attempt) {
  return &attempt->simulator->core->stages[attempt->phase];
}

static Num value_to_prefer(const StepAttempt *attempt, VariableId id) {
  if (attempt->request->preferred)
    return attempt->request->preferred[id];
  return attempt->old ? attempt->old[id]
                      : default_first_value(machine_variable(attempt->machine, id));
}

static bool is_inexact(const StepAttempt *attempt, const Variable *variable) {
  return variable->domain.sort == SORT_REAL && variable->role == ROLE_OUTPUT &&
         !num_is_zero(attempt->simulator->options.tolerance);
}

// Sets the inputs and the outputs of requirements rows, and lists those that may still be changed.
// Returns one that is outside its type, or NO_VARIABLE.
static VariableId set_free(const StepAttempt *attempt) {
  IndexList *open = &attempt->simulator->core->open;
  open->count = 0;
  FOR_EACH (id, stage_for(attempt)->free) {
    const Variable *variable = machine_variable(attempt->machine, *id);
    const Given *given = &attempt->request->given[*id];
    bool fits = given->has_value && domain_contains(&variable->domain, given->value);
    bool stays = variable->role == ROLE_INPUT && attempt->old && !given->allowed &&
                 !attempt->request->any_inputs;
    if (given->has_value ? is_inexact(attempt, variable) : !stays)
      open->items[open->count++] = *id;
    else if (given->has_value && !fits)
      return *id;
    attempt->new[*id] = fits    ? given->value
                        : stays ? attempt->old[*id]
                                : value_to_prefer(attempt, *id);
  }
  return NO_VARIABLE;
}

static bool an_input_changes(const StepAttempt *attempt) {
  FOR_EACH (id, stage_for(attempt)->free)
    if (machine_variable(attempt->machine, *id)->role == ROLE_INPUT &&
        (!num_equal(attempt->old[*id], attempt->new[*id]) || attempt->request->given[*id].allowed))
      return true;
  return false;
}

static void set_clock(const StepAttempt *attempt) {
  const Clock *clock = &attempt->simulator->system->clock;
  if (!clock->used || clock->advance == NO_VARIABLE)
    return;
  const Given *given = &attempt->request->given[clock->advance];
  Num *advance = &attempt->new[clock->advance];
  bool sampled = !attempt->machine->event_driven;
  if (given->has_value)
    *advance = given->value;
  else if (sampled)
    *advance = attempt->old
                   ? attempt->old[clock->advance]
                   : default_first_value(machine_variable(attempt->machine, clock->advance));
  else
    *advance = num_int(attempt->old && !an_input_changes(attempt));
  IndexList *open = &attempt->simulator->core->open;
  if (!given->has_value && attempt->step >= !sampled &&
      (attempt->request->any_inputs || attempt->step <= sampled))
    open->items[open->count++] = clock->advance;
}

// A table with a fault may give several values. It gives the recorded one if that is among them.
static void set_choices(const StepAttempt *attempt) {
  FOR_EACH (faulty, attempt->simulator->core->faulty) {
    const Variable *variable = machine_variable(attempt->machine, faulty->variable);
    const Given *given = &attempt->request->given[faulty->variable];
    const Interval *part = given->allowed ? given->allowed->items : NULL;
    Num value = given->has_value        ? given->value
                : part && part->has_low ? part->low
                                        : value_to_prefer(attempt, faulty->variable);
    bool fits = domain_contains(&variable->domain, value);
    attempt->new[variable->choice] = fits ? value : domain_default(&variable->domain);
  }
}

static bool agrees(const StepAttempt *attempt, VariableId id) {
  const Given *given = &attempt->request->given[id];
  Num value = attempt->new[id];
  if (given->has_value ? num_equal(given->value, value) : !given->allowed)
    return true;
  bool real = machine_variable(attempt->machine, id)->domain.sort == SORT_REAL;
  Interval lone = interval_of(given->value);
  return allowed_contains(attempt->arena,
                          given->has_value ? &(Allowed){&lone, 1, 1} : given->allowed, value,
                          real ? attempt->simulator->options.tolerance : num_int(0));
}

static bool all_agree(const StepAttempt *attempt, IndexList variables) {
  FOR_EACH (id, variables)
    if (!agrees(attempt, *id))
      return false;
  return true;
}

// The first in dependency order, since the others may only follow from it.
static VariableId first_disagreement(const StepAttempt *attempt) {
  IndexList order = machine_order(attempt->arena, attempt->machine, attempt->phase);
  FOR_EACH (id, order) {
    bool unchecked = attempt->old && machine_variable(attempt->machine, *id)->hidden;
    if (*id < attempt->simulator->width && !unchecked && !agrees(attempt, *id))
      return *id;
  }
  g_assert_not_reached();
}

static const Constraint *evaluate(const StepAttempt *attempt) {
  Evaluator *evaluator = stage_for(attempt)->evaluator;
  evaluator_run(evaluator, attempt->arena, attempt->old, attempt->new);
  return attempt->request->blocked ? NULL : evaluator_broken(evaluator, true);
}

static bool has_untold_choice(const StepAttempt *attempt) {
  const SimulatorCore *core = attempt->simulator->core;
  FOR_EACH (id, core->open)
    if (!core->told[*id] && !attempt->request->given[*id].has_value)
      return true;
  return false;
}

static Choice choice_for(const StepAttempt *attempt) {
  const Simulator *simulator = attempt->simulator;
  return (Choice){.old = attempt->old,
                  .new = attempt->new,
                  .open = simulator->core->open,
                  .given = attempt->request->given,
                  .slack = simulator->options.tolerance,
                  .with_rows = !attempt->request->blocked,
                  .known_free = simulator->core->told};
}

static bool is_settled(const StepAttempt *attempt, const Constraint *broken) {
  return !broken && all_agree(attempt, stage_for(attempt)->computed) &&
         all_agree(attempt, attempt->simulator->core->open);
}

// Tries nearby values for the open variables, which is far quicker than a solver.
static bool repair(const StepAttempt *attempt) {
  SimulatorCore *core = attempt->simulator->core;
  if (!core->repairer)
    core->repairer = stepper_new(core->inspector.arena, attempt->machine, PHASE_STEP, NULL, 0);
  memset(core->repairer->pinned, true, attempt->simulator->width * sizeof(bool));
  FOR_EACH (id, core->open)
    core->repairer->pinned[*id] = false;
  if (!stepper_try(core->repairer, attempt->arena, attempt->old, attempt->new))
    stepper_repair(core->repairer, attempt->arena, attempt->old, attempt->new, true);
  return is_settled(attempt, evaluate(attempt));
}

// Completes the new state so that it keeps the constraints and agrees with what was recorded.
static const Refusal *settle(const StepAttempt *attempt) {
  SimulatorCore *core = attempt->simulator->core;
  IndexList computed = stage_for(attempt)->computed;
  const Constraint *broken = evaluate(attempt);
  size_t outgrown = state_outgrows(attempt->new, attempt->simulator->width, MOST_DIGITS);
  if (outgrown < attempt->simulator->width)
    return refuse_size(attempt, (VariableId)outgrown);
  if (!has_untold_choice(attempt) &&
      (is_settled(attempt, broken) ||
       (broken && attempt->old && core->open.count &&
        num_is_zero(attempt->simulator->options.tolerance) && repair(attempt))))
    return NULL;
  Choice choice = choice_for(attempt);
  if (core->open.count) {
    Solved solved = chooser_choose(core->chooser, attempt->arena, &choice);
    if (solved == SOLVED_NO)
      return refuse_conflict(attempt, choice.conflict);
    if (solved == SOLVED_UNKNOWN || evaluate(attempt))
      return refuse_undecided(attempt);
  } else if (broken) {
    const Constraint *assumption = evaluator_broken(stage_for(attempt)->evaluator, false);
    if (assumption || all_agree(attempt, computed))
      return refuse_constraint(attempt, assumption ? assumption : broken);
  }
  if (!all_agree(attempt, computed))
    return refuse_value(attempt, first_disagreement(attempt));
  notice_choices(attempt, choice.free);
  return NULL;
}

static void look_for_conflict(const StepAttempt *attempt) {
  Choice choice = choice_for(attempt);
  choice.new = state_copy(attempt->arena, attempt->new, attempt->simulator->width);
  choice.given = simulator_blank(attempt->simulator, attempt->arena);
  choice.with_rows = true;
  choice.open = (IndexList){0};
  FOR_EACH (id, stage_for(attempt)->free)
    if (machine_variable(attempt->machine, *id)->role == ROLE_OUTPUT)
      LIST_PUSH(attempt->arena, choice.open, *id);
  if (chooser_choose(attempt->simulator->core->chooser, attempt->arena, &choice) == SOLVED_NO)
    notice_conflict(attempt, choice.conflict);
}

static void observe(const StepAttempt *attempt) {
  const SimulatorCore *core = attempt->simulator->core;
  const Evaluator *evaluator = stage_for(attempt)->evaluator;
  FOR_EACH (faulty, core->faulty)
    if (!core->told[faulty->choice] &&
        evaluator_holds(evaluator, condition_term(faulty->fault, attempt->phase)))
      notice_fault(attempt, faulty->variable);
  FOR_EACH (watch, attempt->simulator->watches)
    if (watch->violated_at == NOT_VIOLATED &&
        evaluator_holds(evaluator, condition_term(watch->violation, attempt->phase))) {
      watch->violated_at = attempt->step;
      notice_property(attempt, watch->property);
    }
  if (attempt->request->blocked)
    look_for_conflict(attempt);
}

static StepAttempt begin(Simulator *simulator, const Request *request, Phase phase) {
  SimulatorCore *core = simulator->core;
  arena_reset(core->numbers[core->making]);
  return (StepAttempt){.simulator = simulator,
                       .machine = simulator->system->machine,
                       .request = request,
                       .arena = core->numbers[core->making],
                       .phase = phase,
                       .step = phase == PHASE_STEP ? simulator->step + 1 : 0,
                       .old = phase == PHASE_STEP ? simulator->state : NULL,
                       .new = core->states[core->making]};
}

// Large numbers move into the new state's own arena, as the old state's is reused next.
static void commit(const StepAttempt *attempt, int64_t step, Num time) {
  Simulator *simulator = attempt->simulator;
  for (size_t i = 0; i < simulator->width; i++)
    if (!attempt->new[i].denominator)
      attempt->new[i] = num_keep(attempt->arena, attempt->new[i]);
  simulator->time = time.denominator ? time : num_keep(attempt->arena, time);
  simulator->step = step;
  simulator->state = attempt->new;
  simulator->core->making ^= 1;
}

static void take(const StepAttempt *attempt, Num time) {
  Simulator *simulator = attempt->simulator;
  commit(attempt, attempt->step, time);
  if (simulator->recorder.record)
    simulator->recorder.record(simulator->recorder.context,
                               &(TraceRow){simulator->step, 0, simulator->state}, simulator->time);
}

static const Refusal *prepare(const StepAttempt *attempt) {
  VariableId outside = set_free(attempt);
  if (outside != NO_VARIABLE)
    return refuse_outside_type(attempt, outside);
  set_clock(attempt);
  set_choices(attempt);
  return NULL;
}

static const Refusal *start_anywhere(const StepAttempt *attempt) {
  evaluate(attempt);
  FOR_EACH (id, stage_for(attempt)->computed) {
    const Given *given = &attempt->request->given[*id];
    if (!given->has_value)
      continue;
    if (!domain_contains(&machine_variable(attempt->machine, *id)->domain, given->value))
      return refuse_outside_type(attempt, *id);
    attempt->new[*id] = given->value;
  }
  return NULL;
}

static void forget_violations_after(Simulator *simulator, int64_t step) {
  FOR_EACH (watch, simulator->watches)
    if (watch->violated_at > step)
      watch->violated_at = NOT_VIOLATED;
}

const Refusal *simulator_start(Simulator *simulator, const Request *request) {
  StepAttempt attempt = begin(simulator, request, PHASE_START);
  const Refusal *refusal = prepare(&attempt);
  if (!refusal)
    refusal = request->anywhere ? start_anywhere(&attempt) : settle(&attempt);
  if (refusal)
    return refusal;
  forget_violations_after(simulator, NOT_VIOLATED);
  if (!request->anywhere)
    observe(&attempt);
  take(&attempt, num_int(0));
  return NULL;
}

const Refusal *simulator_step(Simulator *simulator, const Request *request) {
  StepAttempt attempt = begin(simulator, request, PHASE_STEP);
  if (simulator->options.cancelled && *simulator->options.cancelled)
    return refuse_interrupted(&attempt);
  const Refusal *refusal = prepare(&attempt);
  if (refusal || (refusal = settle(&attempt)))
    return refusal;
  observe(&attempt);
  Num time = simulator->time;
  if (simulator->system->clock.used)
    time =
        num_add(attempt.arena, time, clock_elapsed(simulator->system, attempt.step, attempt.new));
  take(&attempt, time);
  return NULL;
}

void simulator_restore(Simulator *simulator, int64_t step, Num time, const Num *state) {
  StepAttempt attempt = begin(simulator, NULL, PHASE_START);
  memcpy(attempt.new, state, simulator->width * sizeof(Num));
  commit(&attempt, step, time);
  forget_violations_after(simulator, step);
}

void simulator_set_time(Simulator *simulator, Num time) {
  simulator->time = num_keep(simulator->core->numbers[!simulator->core->making], time);
}
