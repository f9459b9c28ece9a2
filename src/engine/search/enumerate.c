#include "engine/search/enumerate.h"

#include "base/order.h"
#include "run/evaluator.h"

enum { MOST_VARIABLES = 48, MOST_VALUES = 16, MOST_BRANCHES = 64, MOST_EVALUATIONS = 4000 };
enum { NO_PARENT = UINT32_MAX };

typedef struct {
  const Num *values;
  uint32_t parent;
  int64_t step;
} State;

typedef struct {
  Problem *problem;
  const Machine *machine;
  Arena *arena;
  size_t width;
  IndexList remembered;
  // By phase: the free variables that take all their values together, and those that move alone.
  IndexList together[2], alone[2];
  Evaluator *evaluators[2];
  LIST(State) states;
  GHashTable *known; // the states' keys: a byte, from 1, for each variable that is remembered
  Num *new;
  char *key;
  size_t evaluations;
  bool stopped; // before all states were seen
} Census;

static Bounds bounds_of(const Census *census, VariableId id) {
  return term_node(census->machine->terms, machine_variable(census->machine, id)->new).bounds;
}

// More than MOST_VALUES stands for any larger number.
static size_t value_count(const Census *census, VariableId id) {
  Bounds bounds = bounds_of(census, id);
  if (term_has(census->machine->terms, machine_variable(census->machine, id)->new, INFINITE))
    return MOST_VALUES + 1;
  return (size_t)MIN((uint64_t)bounds.high - (uint64_t)bounds.low, MOST_VALUES) + 1;
}

static bool plan_phase(Census *census, Phase phase) {
  size_t combinations = 1, moves = 1;
  TermList watched = {0};
  for (VariableId id = 0; id < census->width; id++) {
    const Variable *variable = machine_variable(census->machine, id);
    LIST_PUSH(census->arena, watched, variable->new);
    if (variable_definition(variable, phase))
      continue;
    if (phase == PHASE_STEP && variable->moves) {
      moves += value_count(census, id) - 1;
      LIST_PUSH(census->arena, census->alone[phase], id);
    } else {
      combinations *= value_count(census, id);
      LIST_PUSH(census->arena, census->together[phase], id);
    }
    if (combinations * moves > MOST_BRANCHES)
      return false;
  }
  FOR_EACH (target, census->problem->targets)
    if (!target->closed)
      LIST_PUSH(census->arena, watched, condition_term(target->condition, phase));
  census->evaluators[phase] =
      evaluator_new(census->arena, census->machine, phase, watched.items, watched.count);
  return true;
}

static bool plan(Census *census) {
  if (census->width > MOST_VARIABLES)
    return false;
  for (VariableId id = 0; id < census->width; id++)
    if (value_count(census, id) > MOST_VALUES)
      return false;
  const bool *remembered = problem_remembered(census->arena, census->problem);
  for (VariableId id = 0; id < census->width; id++)
    if (remembered[id])
      LIST_PUSH(census->arena, census->remembered, id);
  return plan_phase(census, PHASE_STEP) && plan_phase(census, PHASE_START);
}

static void append_run(const Census *census, Trace *run, uint32_t last) {
  if (last == NO_PARENT)
    return;
  const State *state = &census->states.items[last];
  append_run(census, run, state->parent);
  trace_append(census->arena, run, state->step, 0, state->values);
}

static void note_targets(Census *census, Phase phase, uint32_t parent, int64_t step,
                         bool rows_hold) {
  Problem *problem = census->problem;
  FOR_EACH (target, problem->targets) {
    if (target->closed || target->invariant || !(rows_hold || target->goal->before_rows) ||
        !evaluator_holds(census->evaluators[phase], condition_term(target->condition, phase)))
      continue;
    if (target->reached && (!target->run || trace_steps(target->run) <= target->cleared))
      continue;
    Trace *run = trace_new(census->arena, census->width);
    append_run(census, run, parent);
    trace_append(census->arena, run, step, 0, census->new);
    problem_reach(problem, target, METHOD_SCOUT, run);
    problem_clear(problem, target, step);
  }
}

static void try_state(Census *census, uint32_t parent) {
  Phase phase = parent == NO_PARENT ? PHASE_START : PHASE_STEP;
  State from = phase == PHASE_STEP ? census->states.items[parent] : (State){.step = -1};
  Evaluator *evaluator = census->evaluators[phase];
  evaluator_run(evaluator, census->arena, from.values, census->new);
  census->stopped = ++census->evaluations > MOST_EVALUATIONS;
  if (census->stopped || evaluator_broken(evaluator, false))
    return;
  bool rows_hold = !evaluator_broken(evaluator, true);
  note_targets(census, phase, parent, from.step + 1, rows_hold);
  for (size_t i = 0; i < census->remembered.count; i++) {
    VariableId id = census->remembered.items[i];
    census->key[i] = (char)(census->new[id].numerator - bounds_of(census, id).low + 1);
  }
  if (!rows_hold || g_hash_table_contains(census->known, census->key))
    return;
  g_hash_table_add(census->known, arena_strdup(census->arena, census->key));
  LIST_PUSH(census->arena, census->states,
            (State){arena_copy(census->arena, census->new, census->width * sizeof(Num)), parent,
                    from.step + 1});
}

// With every value of the variables `together`, from the one at `position` on.
static void try_combinations(Census *census, uint32_t parent, IndexList together, size_t position) {
  if (position == together.count) {
    try_state(census, parent);
    return;
  }
  VariableId id = together.items[position];
  for (size_t i = 0; i < value_count(census, id); i++) {
    census->new[id] = num_int(bounds_of(census, id).low + (int64_t)i);
    try_combinations(census, parent, together, position + 1);
  }
}

// The step on which nothing moves comes last, since only a slice has it.
static void try_successors(Census *census, uint32_t parent) {
  const Num *old = census->states.items[parent].values;
  FOR_EACH (id, census->alone[PHASE_STEP])
    census->new[*id] =
        machine_variable(census->machine, *id)->role == ROLE_CLOCK ? num_int(0) : old[*id];
  FOR_EACH (id, census->alone[PHASE_STEP]) {
    Num rest = census->new[*id];
    for (size_t i = 0; i < value_count(census, *id); i++) {
      census->new[*id] = num_int(bounds_of(census, *id).low + (int64_t)i);
      if (!num_equal(census->new[*id], rest))
        try_combinations(census, parent, census->together[PHASE_STEP], 0);
    }
    census->new[*id] = rest;
  }
  try_combinations(census, parent, census->together[PHASE_STEP], 0);
}

// The sorted keys, which agree before `position`, as a decision tree whose equal parts are shared.
static Term describe(const Census *census, const char *const *keys, size_t count, size_t position) {
  if (position == census->remembered.count)
    return term_bool(count > 0);
  Terms *terms = census->machine->terms;
  VariableId id = census->remembered.items[position];
  Term variable = machine_variable(census->machine, id)->new, tree = TERM_FALSE;
  for (size_t from = 0, to = 0; from < count; from = to) {
    while (to < count && keys[to][position] == keys[from][position])
      to++;
    Num value = num_int(bounds_of(census, id).low + keys[from][position] - 1);
    Term test =
        term_equal(terms, variable, term_constant(terms, term_sort(terms, variable), value));
    tree = term_if(terms, test, describe(census, keys + from, to - from, position + 1), tree);
  }
  return tree;
}

static void prove_the_rest(const Census *census) {
  guint count = 0;
  g_autofree const char **keys =
      (const char **)g_hash_table_get_keys_as_array(census->known, &count);
  qsort((void *)keys, count, sizeof *keys, compare_strings);
  Term invariant = describe(census, keys, count, 0);
  FOR_EACH (target, census->problem->targets)
    problem_prove(census->problem, target, METHOD_SCOUT, invariant);
}

static bool wants_more(const Target *target) {
  return target_wants_run(target, target->cleared);
}

void decide_by_enumeration(Problem *problem) {
  g_autoptr(Arena) arena = arena_new();
  size_t width = problem->machine->variables.count;
  Census census = {.problem = problem, .machine = problem->machine, .arena = arena, .width = width};
  if (!plan(&census))
    return;
  census.known = arena_table(arena, g_str_hash, g_str_equal);
  census.key = arena_alloc(arena, width + 1);
  census.new = ARENA_ARRAY(arena, Num, width);
  for (VariableId id = 0; id < width; id++)
    census.new[id] = num_int(bounds_of(&census, id).low);
  try_combinations(&census, NO_PARENT, census.together[PHASE_START], 0);
  for (uint32_t next = 0; next < census.states.count && !census.stopped; next++) {
    if (!problem_has(problem, wants_more))
      return;
    try_successors(&census, next);
  }
  if (!census.stopped && problem_has(problem, target_is_undecided))
    prove_the_rest(&census);
}
