#include "analysis/model/build.h"

#include "analysis/check/check.h"
#include "analysis/model/abstract.h"
#include "analysis/model/claims.h"
#include "spec/spec.h"

typedef struct {
  Arena *arena;
  System *system;
  const ModelOptions *options;
  Solvers *solvers;
  Engine *engine;
  const Slice *slice; // or NULL
  Translation from_system;
  Model *model;
} Builder;

static const Slice *slice_for(const Builder *builder, const ModelClaims *claims) {
  LIST(Condition) conditions = {0};
  bool endless = false;
  FOR_EACH (assertion, claims->assertions) {
    endless |= assertion->formula != NULL;
    if (!assertion->formula)
      LIST_PUSH(builder->arena, conditions, assertion->violation);
    FOR_EACH (atom, assertion->atoms)
      LIST_PUSH(builder->arena, conditions, {*atom, *atom});
  }
  FOR_EACH (fair, claims->fairness)
    LIST_PUSH(builder->arena, conditions, {*fair, *fair});
  return engine_slice(builder->engine, builder->arena, conditions.items, conditions.count, endless);
}

static void start_model(Builder *builder) {
  const Machine *whole = builder->system->machine;
  const Slice *slice = builder->slice;
  uint32_t *images = ARENA_ARRAY(builder->arena, uint32_t, whole->variables.count);
  for (VariableId id = 0; id < whole->variables.count; id++)
    images[id] = slice ? slice_variable(slice, id) : id;
  builder->from_system = (Translation){whole->terms, images, slice ? slice->down : NULL};
  builder->model = model_new(builder->arena, slice ? slice->machine : whole);
}

static void add_claims(const Builder *builder, ModelClaims claims) {
  const Translation *into = &builder->from_system;
  FOR_EACH (assertion, claims.assertions) {
    assertion->violation.at_start = translated(into, assertion->violation.at_start);
    assertion->violation.on_step = translated(into, assertion->violation.on_step);
    FOR_EACH (atom, assertion->atoms)
      *atom = translated(into, *atom);
    LIST_PUSH(builder->arena, builder->model->assertions, *assertion);
  }
  FOR_EACH (fair, claims.fairness)
    LIST_PUSH(builder->arena, builder->model->fairness, translated(into, *fair));
}

static void add_remarks(const Builder *builder, NameList left_out) {
  Arena *arena = builder->arena;
  NameList *remarks = &builder->model->remarks;
  LIST_PUSH(arena, *remarks,
            arena_printf(arena, "Written by Scruple from %s.", builder->options->title));
  if (builder->slice)
    LIST_PUSH(arena, *remarks, "This is a slice: only the part that its properties depend on.");
  FOR_EACH (sentence, left_out)
    LIST_PUSH(arena, *remarks, *sentence);
}

// Only the export for NuSMV, which may slice the model by itself, asks whether runs end.
static bool is_of_no_concern(void *options, const Check *check) {
  if (check_bounds_all_runs(check))
    return ((const ModelOptions *)options)->logic != LOGIC_LTL_AND_CTL;
  return !check->table || check->kind == CHECK_INITIAL;
}

// What could not be ruled out.
typedef struct {
  bool *faults; // for each variable of the system: some run reaches a fault of its table
  bool ending;
} Suspicions;

static Suspicions find_suspicions(Arena *arena, System *system, const ModelOptions *options) {
  Diagnostics unused = {.arena = arena};
  CheckOptions checks = {options->deadline,
                         options->jobs,
                         .skip_findings = true,
                         .skip_warnings = true,
                         .known_proved = is_of_no_concern,
                         .context = (void *)options};
  const Report *report = check_system(arena, system, &checks, &unused);
  Suspicions suspicions = {ARENA_ARRAY(arena, bool, system->machine->variables.count), false};
  FOR_EACH (result, report->results) {
    if (result->verdict == VERDICT_PROVED)
      continue;
    suspicions.ending |= check_bounds_all_runs(result->check);
    if (result->check->table)
      suspicions.faults[result->check->table->variable] = true;
  }
  return suspicions;
}

// The cases of a table that has no fault. The last case of a condition table needs no test.
static Cascade cascade_of_cases(Arena *arena, const Table *table, const Variable *variable,
                                Phase phase) {
  Cascade cascade = {.otherwise = variable->old};
  FOR_EACH (row, table->cases) {
    Term when = condition_term(row->fires, phase);
    Term value = phase == PHASE_START ? row->start_value : row->value;
    if (!value)
      return (Cascade){0};
    if (when != TERM_FALSE)
      LIST_PUSH(arena, cascade.branches, {when, value, row});
  }
  if (table->kind == TABLE_EVENT)
    return phase == PHASE_STEP ? cascade : (Cascade){0};
  if (!cascade.branches.count)
    return (Cascade){0};
  Branch last = cascade.branches.items[--cascade.branches.count];
  cascade.otherwise = last.value;
  cascade.source = last.source;
  return cascade;
}

static void simplify_cascade(const Builder *builder, VariableId origin, Phase phase,
                             const bool *ready) {
  const Variable *variable = machine_variable(builder->system->machine, origin);
  const Table *table = system_table(builder->system, origin);
  if (!table || !variable_definition(variable, phase))
    return;
  VariableId id = builder->from_system.images[origin];
  Cascade cases = cascade_of_cases(builder->arena, table, variable, phase);
  Cascade plain = {.otherwise = plain_definition(variable, phase)};
  if (!model_adopt_cascade(builder->model, id, phase, cases, &builder->from_system, ready))
    model_adopt_cascade(builder->model, id, phase, plain, &builder->from_system, ready);
}

static void simplify_cascades(const Builder *builder, const bool *suspect) {
  Arena *arena = builder->arena;
  const Machine *machine = builder->model->machine;
  for (Phase phase = PHASE_START; phase <= PHASE_STEP; phase++) {
    IndexList order = machine_order(arena, machine, phase);
    bool *ready = ARENA_ARRAY(arena, bool, machine->variables.count);
    FOR_EACH (id, order) {
      VariableId origin = builder->slice ? builder->slice->origins.items[*id] : *id;
      if (!suspect[origin])
        simplify_cascade(builder, origin, phase, ready);
      else if (phase == PHASE_STEP)
        LIST_PUSH(arena, builder->model->remarks,
                  arena_printf(arena,
                               "The table of %s is not shown to be free of faults, so it keeps "
                               "every result that a fault allows.",
                               machine_variable(machine, *id)->name));
      ready[*id] = true;
    }
  }
}

static void find_invariants(const Builder *builder) {
  Model *model = builder->model;
  Engine *engine = builder->engine;
  if (model->machine != builder->system->machine)
    engine = engine_new(builder->arena, (Machine *)model->machine, builder->solvers,
                        (EngineOptions){.jobs = builder->options->jobs});
  Goal *goals = ARENA_ARRAY(builder->arena, Goal, model->assertions.count);
  for (size_t i = 0; i < model->assertions.count; i++)
    goals[i] = (Goal){model->assertions.items[i].violation, .want = WANT_PROOF};
  engine_decide(engine, goals, model->assertions.count);
  for (size_t i = 0; i < model->assertions.count; i++)
    if (goals[i].outcome == OUTCOME_UNREACHABLE)
      model->assertions.items[i].invariant = goals[i].invariant;
}

Model *model_build(Arena *arena, System *system, const ModelOptions *options,
                   Diagnostics *diagnostics) {
  ModelClaims claims = model_claims(arena, system, options, diagnostics);
  if (diagnostics->error_count)
    return NULL;
  Suspicions suspicions = find_suspicions(arena, system, options);
  Builder builder = {arena, system, options, .solvers = solvers_new(arena, options->deadline)};
  builder.engine =
      engine_new(arena, system->machine, builder.solvers, (EngineOptions){.jobs = options->jobs});
  if (options->properties.count)
    builder.slice = slice_for(&builder, &claims);
  start_model(&builder);
  add_claims(&builder, claims);
  add_remarks(&builder, claims.left_out);
  simplify_cascades(&builder, suspicions.faults);
  if (options->abstract)
    builder.model = model_abstract(builder.model, diagnostics);
  if (!builder.model)
    return NULL;
  if (options->invariants)
    find_invariants(&builder);
  builder.model->spec = system->spec;
  builder.model->runs_may_end = suspicions.ending;
  model_finish(builder.model, !builder.slice);
  return builder.model;
}
