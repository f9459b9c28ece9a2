#include "support/exhaust.h"

#include "run/evaluator.h"

enum { MOST_EVALUATIONS = 300000 };

typedef struct {
  Num *values;
  int64_t depth;
} State;

typedef struct {
  Arena *arena;
  const Machine *machine;
  Target *targets;
  size_t target_count;
  IndexList remembered; // the variables whose old values something reads
  GHashTable *seen;
  LIST(State) queue;
  Exhaustion found;
  int64_t budget;
  StepVisit *on_step; // may be NULL
  void *context;
  int64_t left; // the number of the old state

  Phase phase;
  Evaluator *evaluator;
  // The free variables: the environment's, then tables' choices in dependency order, then outputs.
  IndexList free;
  size_t first_output;
  Term *needed; // by variable: for a choice, the fault without which it has no effect
  const Num *old;
  Num *new, *allowed;
  int64_t depth;
  bool assumed, satisfied; // by some values so far, of this state and of these inputs
} Search;

static void note(int64_t *shortest, int64_t depth) {
  *shortest = *shortest == NEVER ? depth : *shortest;
}

// Returns the state's number.
static int64_t remember(Search *search) {
  g_autoptr(GString) key = g_string_new(NULL);
  FOR_EACH (id, search->remembered) {
    num_append(key, search->new[*id]);
    g_string_append_c(key, ' ');
  }
  int64_t *number = g_hash_table_lookup(search->seen, key->str);
  if (number)
    return *number;
  number = arena_copy(search->arena, &(int64_t){(int64_t)search->queue.count}, sizeof *number);
  g_hash_table_insert(search->seen, arena_strdup(search->arena, key->str), number);
  size_t size = search->machine->variables.count * sizeof(Num);
  LIST_PUSH(search->arena, search->queue,
            {arena_copy(search->arena, search->new, size), search->depth});
  return *number;
}

static void evaluate(Search *search) {
  search->budget--;
  evaluator_run(search->evaluator, search->arena, search->old, search->new);
}

static void visit(Search *search) {
  bool allowed = !evaluator_broken(search->evaluator, true);
  for (Target *target = search->targets; target < search->targets + search->target_count; target++)
    if ((allowed || target->before_rows) &&
        evaluator_holds(search->evaluator, condition_term(target->condition, search->phase)))
      note(&target->steps, search->depth);
  if (!allowed)
    return;
  for (size_t i = search->first_output; i < search->free.count; i++) {
    VariableId id = search->free.items[i];
    if (search->satisfied && !num_equal(search->allowed[id], search->new[id]))
      note(&search->found.two_values[id], search->depth);
    search->allowed[id] = search->new[id];
  }
  search->satisfied = true;
  int64_t entered = remember(search);
  if (search->on_step)
    search->on_step(search->context, search->left, entered, search->new);
}

static void assign(Search *search, size_t position);

static void try_values(Search *search, size_t position) {
  if (position == search->free.count) {
    evaluate(search);
    visit(search);
    return;
  }
  VariableId id = search->free.items[position];
  Domain domain = machine_variable(search->machine, id)->domain;
  if (!domain.has_low || !domain.has_high || domain.sort == SORT_REAL)
    search->budget = 0;
  int64_t high = domain.high.numerator;
  if (search->needed[id]) {
    evaluate(search);
    high = evaluator_holds(search->evaluator, search->needed[id]) ? high : domain.low.numerator;
  }
  for (int64_t value = domain.low.numerator; value <= high && search->budget > 0; value++) {
    search->new[id] = num_int(value);
    assign(search, position + 1);
  }
}

static void assign(Search *search, size_t position) {
  if (position != search->first_output) {
    try_values(search, position);
    return;
  }
  evaluate(search);
  if (evaluator_broken(search->evaluator, false))
    return;
  search->assumed = true;
  search->satisfied = false;
  try_values(search, position);
  if (!search->satisfied)
    note(&search->found.conflict, search->depth);
}

static bool reads_output(const Search *search, Term term) {
  TermList cone = machine_cone(search->arena, search->machine, search->phase, &term, 1);
  FOR_EACH (part, cone) {
    TermNode node = term_node(search->machine->terms, *part);
    if (node.op == OP_NEW && machine_variable(search->machine, node.index)->role == ROLE_OUTPUT)
      return true;
  }
  return false;
}

static void enter_phase(Search *search, Phase phase) {
  const Machine *machine = search->machine;
  Arena *arena = search->arena;
  search->phase = phase;
  search->free = (IndexList){0};
  search->needed = ARENA_ARRAY(arena, Term, machine->variables.count);
  IndexList order = machine_order(arena, machine, phase), choices = {0}, outputs = {0};
  TermList watched = {0};
  for (size_t i = 0; i < search->target_count; i++)
    LIST_PUSH(arena, watched, condition_term(search->targets[i].condition, phase));
  FOR_EACH (id, order) {
    const Variable *variable = machine_variable(machine, *id);
    bool is_output = phase == PHASE_STEP && variable->role == ROLE_OUTPUT;
    if (!variable_definition(variable, phase) && variable->role != ROLE_CHOICE)
      LIST_PUSH(arena, *(is_output ? &outputs : &search->free), *id);
    if (variable->choice == NO_VARIABLE)
      continue;
    Term fault = condition_term(variable->fault, phase);
    LIST_PUSH(arena, choices, variable->choice);
    LIST_PUSH(arena, watched, fault);
    search->needed[variable->choice] = reads_output(search, fault) ? NO_TERM : fault;
  }
  FOR_EACH (id, choices)
    LIST_PUSH(arena, search->free, *id);
  search->first_output = search->free.count;
  FOR_EACH (id, outputs)
    LIST_PUSH(arena, search->free, *id);
  search->evaluator = evaluator_new(arena, machine, phase, watched.items, watched.count);
}

static IndexList remembered_variables(const Search *search) {
  const Machine *machine = search->machine;
  TermList roots = {0};
  // One by one, since a row that is plainly false would swallow the assumptions.
  FOR_EACH (constraint, machine->constraints)
    LIST_PUSH(search->arena, roots, constraint->on_step);
  FOR_EACH (variable, machine->variables)
    LIST_PUSH(search->arena, roots, variable->new);
  for (size_t i = 0; i < search->target_count; i++)
    LIST_PUSH(search->arena, roots, search->targets[i].condition.on_step);
  TermList cone = machine_cone(search->arena, machine, PHASE_STEP, roots.items, roots.count);
  IndexList remembered = {0};
  FOR_EACH (term, cone)
    if (term_op(machine->terms, *term) == OP_OLD)
      LIST_PUSH(search->arena, remembered, term_node(machine->terms, *term).index);
  return remembered;
}

static Exhaustion explore(Arena *arena, const Machine *machine, Target *targets, size_t count,
                          StepVisit *on_step, void *context) {
  size_t width = machine->variables.count;
  Search search = {arena,
                   machine,
                   targets,
                   count,
                   .seen = arena_table(arena, g_str_hash, g_str_equal),
                   .found = {.conflict = NEVER, .dead_end = NEVER},
                   .budget = MOST_EVALUATIONS,
                   .on_step = on_step,
                   .context = context,
                   .left = NEVER,
                   .new = ARENA_ARRAY(arena, Num, width),
                   .allowed = ARENA_ARRAY(arena, Num, width)};
  search.found.two_values = ARENA_ARRAY(arena, int64_t, width);
  for (VariableId id = 0; id < width; id++) {
    search.found.two_values[id] = NEVER;
    search.new[id] = domain_default(&machine_variable(machine, id)->domain);
  }
  for (size_t i = 0; i < count; i++)
    targets[i].steps = NEVER;
  search.remembered = remembered_variables(&search);
  enter_phase(&search, PHASE_START);
  assign(&search, 0);
  search.found.has_start = search.assumed;
  enter_phase(&search, PHASE_STEP);
  for (size_t i = 0; i < search.queue.count && search.budget > 0; i++) {
    State state = search.queue.items[i];
    search.old = state.values;
    search.left = (int64_t)i;
    search.depth = state.depth + 1;
    search.assumed = false;
    assign(&search, 0);
    if (!search.assumed)
      note(&search.found.dead_end, state.depth);
  }
  search.found.finished = search.budget > 0;
  return search.found;
}

Exhaustion exhaust(Arena *arena, const Machine *machine, Target *targets, size_t count) {
  return explore(arena, machine, targets, count, NULL, NULL);
}

bool exhaust_steps(Arena *arena, const Machine *machine, StepVisit *on_step, void *context) {
  return explore(arena, machine, NULL, 0, on_step, context).finished;
}
