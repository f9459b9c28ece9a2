// The meaning of a function table: when each case fires, what faults it can have, and the value
// that follows. Every term is linear in the number of cases.
#include "system/lower/lowering.h"

typedef struct {
  Lowering *lowering;
  Terms *terms;
  const Function *function;
  const Rule *rules;
  size_t count;
  Table *table;
  Case *cases;
  Term *modes;    // that the mode is one of each case's
  Lowered *holds; // each case's modes and guard, before priorities
  Term *gives;    // that the case fires and its result is defined
  bool in_start;  // the table applies to the start state too
} Work;

static Term test_modes(const Work *work, const Rule *rule, Case *own) {
  own->mode_class = rule->mode_class ? variable_of(rule->mode_class) : NO_VARIABLE;
  if (!rule->modes.count)
    return TERM_TRUE;
  Term mode =
      value_of_variable(work->lowering, own->mode_class, work->function->kind == FUNCTION_EVENT);
  FOR_EACH (position, rule->modes) {
    Term value = term_constant(work->terms, term_sort(work->terms, mode), num_int(*position));
    LIST_PUSH(work->lowering->arena, own->mode_tests, term_equal(work->terms, mode, value));
  }
  return term_any(work->terms, own->mode_tests.items, own->mode_tests.count);
}

// Leaves an `else` with only its modes.
static void lower_guard(Work *work, size_t index) {
  Lowering *lowering = work->lowering;
  const Rule *rule = &work->rules[index];
  Case *own = &work->cases[index];
  *own = (Case){.id = rule->id,
                .text = rule->text,
                .cell = rule->cell,
                .value_cell = rule->value_cell,
                .open = TERM_TRUE};
  Term modes = work->modes[index] = lowering->row_modes = test_modes(work, rule, own);
  work->holds[index] = (Lowered){modes, TERM_FALSE};
  if (rule->otherwise)
    return;
  Lowered guard = lower(lowering, rule->guard, 0);
  own->guard = guard.value;
  if (modes != TERM_TRUE)
    guard = lower_in_modes(lowering, rule->guard, modes);
  work->holds[index] = (Lowered){lowered_holds(work->terms, guard), guard.undefined};
  work->table->divides |= (rule->guard->traits & TRAIT_DIVIDES) != 0;
}

// Returns the gap: that no case holds, not even an `else`, though every guard has a value.
static Term lower_guards(Work *work) {
  Terms *terms = work->terms;
  TermList decided = {0}, defaults = {0};
  Arena *scratch = work->lowering->scratch;
  for (size_t i = 0; i < work->count; i++) {
    lower_guard(work, i);
    if (work->rules[i].otherwise)
      LIST_PUSH(scratch, defaults, work->holds[i].value);
    else
      LIST_PUSH(scratch, decided, term_or(terms, work->holds[i].value, work->holds[i].undefined));
  }
  Term none = term_not(terms, term_any_of(terms, decided));
  for (size_t i = 0; defaults.count && i < work->count; i++)
    if (work->rules[i].otherwise) {
      work->cases[i].guard = none;
      work->holds[i].value = term_and(terms, work->holds[i].value, none);
    }
  return term_and(terms, none, term_not(terms, term_any_of(terms, defaults)));
}

static gint compare_priorities(gconstpointer left, gconstpointer right, gpointer context) {
  const Rule *rules = context;
  return num_compare(rules[*(const uint32_t *)left].priority,
                     rules[*(const uint32_t *)right].priority);
}

// Returns whether that leaves no two cases that could fire together.
static bool apply_priorities(Work *work) {
  IndexList ranked = {0};
  size_t defaults = 0;
  for (uint32_t i = 0; i < work->count; i++) {
    defaults += work->rules[i].otherwise;
    if (work->rules[i].has_priority && !work->rules[i].otherwise)
      LIST_PUSH(work->lowering->scratch, ranked, i);
  }
  if (ranked.count > 1)
    g_qsort_with_data(ranked.items, (gint)ranked.count, sizeof(uint32_t), compare_priorities,
                      (gpointer)work->rules);
  Term open = TERM_TRUE, taken = TERM_FALSE;
  size_t ranks = 0;
  FOR_EACH (index, ranked) {
    if (!ranks || compare_priorities(index - 1, index, (gpointer)work->rules)) {
      open = term_not(work->terms, taken);
      ranks++;
    }
    work->cases[*index].open = open;
    Lowered *holds = &work->holds[*index];
    taken = term_or(work->terms, taken, term_or(work->terms, holds->value, holds->undefined));
    holds->value = term_and(work->terms, open, holds->value);
    holds->undefined = term_and(work->terms, open, holds->undefined);
  }
  size_t guarded = work->count - defaults;
  return defaults <= 1 && (guarded <= 1 || ranks == guarded);
}

static void lower_results(Work *work, const Domain *domain) {
  Terms *terms = work->terms;
  TermList outside = {0}, undefined = {0};
  for (size_t i = 0; i < work->count; i++) {
    Case *own = &work->cases[i];
    Term fires = work->holds[i].value;
    work->lowering->row_modes = work->modes[i];
    Lowered result = lower(work->lowering, work->rules[i].value, 0);
    work->table->divides |= (work->rules[i].value->traits & TRAIT_DIVIDES) != 0;
    work->gives[i] = term_and(terms, fires, term_not(terms, result.undefined));
    own->fires = condition_of(fires, work->in_start);
    own->value = result.value;
    own->start_value = work->in_start ? result.value : NO_TERM;
    own->undefined =
        term_or(terms, work->holds[i].undefined, term_and(terms, fires, result.undefined));
    own->outside =
        term_and(terms, work->gives[i], term_not(terms, term_within(terms, result.value, domain)));
    if (own->undefined != TERM_FALSE)
      LIST_PUSH(work->lowering->scratch, undefined, own->undefined);
    if (own->outside != TERM_FALSE)
      LIST_PUSH(work->lowering->scratch, outside, own->outside);
  }
  work->table->outside = condition_of(term_any_of(terms, outside), work->in_start);
  work->table->undefined = condition_of(term_any_of(terms, undefined), work->in_start);
}

// The result of the first case that fires.
static Term plain_value(const Work *work, Term old) {
  size_t count = work->count;
  Term value = old;
  if (work->function->kind == FUNCTION_CONDITION) {
    const Domain *domain = term_node(work->terms, old).domain;
    value = count ? work->cases[--count].value
                  : term_constant(work->terms, domain->sort, domain_default(domain));
  }
  while (count--)
    value = term_if(work->terms, work->holds[count].value, work->cases[count].value, value);
  return value;
}

// The cases with one result, taken together.
typedef struct {
  TermList values, given;
} Results;

static Results group_results(const Work *work) {
  Arena *scratch = work->lowering->scratch;
  g_autoptr(GHashTable) groups = g_hash_table_new(g_int_hash, g_int_equal);
  TermList *members = ARENA_ARRAY(scratch, TermList, work->count + 1);
  Results results = {0};
  for (size_t i = 0; i < work->count; i++) {
    TermList *group = g_hash_table_lookup(groups, &work->cases[i].value);
    if (!group) {
      group = &members[results.values.count];
      g_hash_table_insert(groups, &work->cases[i].value, group);
      LIST_PUSH(scratch, results.values, work->cases[i].value);
    }
    LIST_PUSH(scratch, *group, work->gives[i]);
  }
  for (size_t i = 0; i < results.values.count; i++)
    LIST_PUSH(scratch, results.given, term_any_of(work->terms, members[i]));
  return results;
}

// That some case gives `value`, or with term_differ some other value.
static Term some_result(const Work *work, Results results, Term (*relation)(Terms *, Term, Term),
                        Term value) {
  TermList ways = {0};
  for (size_t i = 0; i < results.values.count; i++)
    LIST_PUSH(work->lowering->scratch, ways,
              term_and(work->terms, results.given.items[i],
                       relation(work->terms, value, results.values.items[i])));
  return term_any_of(work->terms, ways);
}

static Term find_overlap(const Work *work, Results results) {
  Terms *terms = work->terms;
  bool constant = true;
  FOR_EACH (value, results.values)
    constant &= term_op(terms, *value) == OP_CONSTANT;
  if (constant || results.values.count < 2)
    return term_not(terms, term_at_most_one(terms, results.given.items, results.given.count));
  size_t last = results.values.count - 1;
  Term first = results.values.items[last];
  if (last == 1)
    return term_and(terms, term_all_of(terms, results.given),
                    term_differ(terms, results.values.items[0], first));
  while (last--)
    first = term_if(terms, results.given.items[last], results.values.items[last], first);
  return some_result(work, results, term_differ, first);
}

// After a fault the variable may have any value that the table could be said to allow.
static void define_variable(const Work *work, Results results) {
  Terms *terms = work->terms;
  const Table *table = work->table;
  Machine *machine = work->lowering->machine;
  Variable *variable = machine_variable(machine, table->variable);
  Term plain = plain_value(work, variable->old), next = plain;
  Term anything = term_any(
      terms, (Term[]){table->gap.on_step, table->outside.on_step, table->undefined.on_step}, 3);
  Term fault = term_or(terms, table->overlap.on_step, anything);
  if (fault != TERM_FALSE) {
    VariableId choice =
        add_hidden(work->lowering, arena_printf(machine->arena, "choice(%s)", variable->name),
                   ROLE_CHOICE, variable->domain);
    Term chosen = machine_variable(machine, choice)->new;
    Term allowed = table->overlap.on_step == TERM_FALSE
                       ? anything
                       : term_or(terms, anything, some_result(work, results, term_equal, chosen));
    next = term_if(terms, allowed, chosen, plain);
    variable = machine_variable(machine, table->variable);
    variable->choice = choice;
    variable->fault = condition_of(fault, work->in_start);
    variable->plain_next = plain;
    variable->plain_start = work->in_start ? plain : variable->start;
  }
  variable->next = next;
  if (work->in_start)
    variable->start = next;
}

void lower_function(Lowering *lowering, const Function *function) {
  size_t count = function->rules.count;
  bool conditions = function->kind == FUNCTION_CONDITION;
  Table table = {.variable = variable_of(function->variable),
                 .kind = conditions ? TABLE_CONDITION : TABLE_EVENT,
                 .cell = function->cell,
                 .cases = {ARENA_ARRAY(lowering->arena, Case, count + 1), count, count + 1}};
  Work work = {.lowering = lowering,
               .terms = lowering->terms,
               .function = function,
               .rules = function->rules.items,
               .count = count,
               .table = &table,
               .cases = table.cases.items,
               .modes = ARENA_ARRAY(lowering->scratch, Term, count + 1),
               .holds = ARENA_ARRAY(lowering->scratch, Lowered, count + 1),
               .gives = ARENA_ARRAY(lowering->scratch, Term, count + 1),
               .in_start = conditions && lowering->spec->event_driven};
  Variable declared = *machine_variable(lowering->machine, table.variable);
  Term gap = lower_guards(&work);
  bool exclusive = apply_priorities(&work);
  lower_results(&work, &declared.domain);
  Results results = group_results(&work);
  table.gap = condition_of(conditions ? gap : TERM_FALSE, work.in_start);
  table.overlap =
      condition_of(exclusive ? TERM_FALSE : find_overlap(&work, results), work.in_start);
  table.unlike_initial = work.in_start && declared.start
                             ? some_result(&work, results, term_differ, declared.start)
                             : NO_TERM;
  define_variable(&work, results);
  LIST_PUSH(lowering->arena, lowering->system->tables, table);
  lowering->row_modes = TERM_TRUE;
}
