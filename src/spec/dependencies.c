// What each variable's tables read.
#include "spec/builder.h"

// A variable or an undeclared name, and the state that it is read in.
typedef struct {
  const Expression *name;
  bool old;
} Read;

typedef struct {
  LIST(Read) reads; // of its precondition, with each variable once
  const Symbol *latest_reader;
} RowReads;

typedef struct {
  Builder *builder;
  Arena *scratch;
  const Symbol *reader;
  const Symbol **read_by; // for each variable, current and old: its latest reader
  GHashTable *undeclared; // likewise for names that are not declared, which are rare
  RowReads *rows;
  RowReads *row;           // the one being listed
  const RowReads **listed; // for each variable, current and old: the latest row to list it
} Search;

static void add_read(Search *search, const Symbol *read, bool old, Span span) {
  const Symbol **latest = &search->read_by[2 * read->index + old];
  if (*latest != search->reader)
    LIST_PUSH(search->builder->arena, search->builder->spec->dependencies,
              {search->reader, read->name, read, old, false, span});
  *latest = search->reader;
}

static void add_undeclared(Search *search, const Formula *name, bool old) {
  Arena *arena = search->builder->arena;
  if (g_hash_table_add(search->undeclared,
                       arena_printf(arena, "%zu %d %s", search->reader->index, old, name->name)))
    LIST_PUSH(arena, search->builder->spec->dependencies,
              {search->reader, name->name, NULL, old, false, formula_span(name)});
}

static bool visit(void *context, const Expression *expression, bool old) {
  Search *search = context;
  if (expression->kind == EXPRESSION_UNDECLARED)
    add_undeclared(search, expression->source, old);
  else if (expression->kind == EXPRESSION_VARIABLE || expression->kind == EXPRESSION_AFTER)
    add_read(search, expression->symbol, old || expression->kind == EXPRESSION_AFTER,
             formula_span(expression->source));
  return true;
}

static void search_function(Search *search, const Function *function) {
  ExpressionList read = {0};
  FOR_EACH (rule, function->rules) {
    if (rule->mode_class)
      add_read(search, rule->mode_class, function->kind == FUNCTION_EVENT,
               span_of_cell(rule->mode_cell));
    if (rule->guard)
      LIST_PUSH(search->builder->arena, read, rule->guard);
    LIST_PUSH(search->builder->arena, read, rule->value);
  }
  expression_walk_all(read, visit, search);
}

// One conjunct of a row's postcondition. The outputs that it names are solved together.
typedef struct {
  size_t row;
  const Expression *demand;
  const Symbol *first; // of its outputs
  Span first_at;
  size_t output_count;
} Demand;

typedef LIST(const Demand *) DemandList;

typedef struct {
  Arena *arena;
  DemandList *demands; // on each variable
  GHashTable *split;   // the large conjunctions of the row at hand that have been taken apart
  Demand *latest;
} Sorting;

static bool sort_output(void *context, const Expression *expression, bool old) {
  Sorting *sorting = context;
  if (old || expression->kind != EXPRESSION_VARIABLE || !symbol_is_output(expression->symbol))
    return !old;
  Demand *demand = sorting->latest;
  DemandList *demands = &sorting->demands[expression->symbol->index];
  if (demands->count && LIST_LAST(*demands) == demand)
    return false;
  LIST_PUSH(sorting->arena, *demands, demand);
  if (!demand->output_count++) {
    demand->first = expression->symbol;
    demand->first_at = formula_span(expression->source);
  }
  return false;
}

static void sort_demands(Sorting *sorting, size_t row, const Expression *demand) {
  if (demand->kind != EXPRESSION_AND) {
    sorting->latest =
        arena_copy(sorting->arena, &(Demand){.row = row, .demand = demand}, sizeof(Demand));
    expression_walk(demand, sort_output, sorting);
  } else if (demand->size < EXPRESSION_LARGE ||
             g_hash_table_add(sorting->split, (gpointer)demand)) {
    for (size_t i = 0; i < demand->count; i++)
      sort_demands(sorting, row, demand->operands[i]);
  }
}

static bool list_read(void *context, const Expression *expression, bool old) {
  Search *search = context;
  if (expression->kind == EXPRESSION_VARIABLE) {
    const RowReads **latest = &search->listed[2 * expression->symbol->index + old];
    if (*latest == search->row)
      return false;
    *latest = search->row;
  }
  if (expression->kind == EXPRESSION_VARIABLE || expression->kind == EXPRESSION_UNDECLARED)
    LIST_PUSH(search->scratch, search->row->reads, {expression, old});
  return true;
}

// A precondition is walked once, since an `else` can be huge and stand over many outputs.
static void search_preconditions(Search *search, size_t index) {
  const Row *rows = search->builder->spec->rows.items;
  for (; index != NO_ROW && search->rows[index].latest_reader != search->reader;
       index = rows[index].parent) {
    RowReads *row = search->row = &search->rows[index];
    if (!row->latest_reader)
      expression_walk(rows[index].precondition, list_read, search);
    row->latest_reader = search->reader;
    FOR_EACH (read, row->reads)
      visit(search, read->name, read->old);
  }
}

static void search_demand(Search *search, const Demand *demand) {
  // Past this, the outputs depend on each other through the first, and not pair by pair.
  enum { MOST_OUTPUTS = 64 };
  if (demand->output_count > MOST_OUTPUTS && search->reader != demand->first) {
    add_read(search, demand->first, false, demand->first_at);
    return;
  }
  // An output is not said to depend on itself merely because a postcondition names it.
  const Symbol **own = &search->read_by[2 * search->reader->index], *before = *own;
  *own = search->reader;
  expression_walk(demand->demand, visit, search);
  *own = before;
  search_preconditions(search, demand->row);
}

void find_dependencies(Builder *builder) {
  Spec *spec = builder->spec;
  g_autoptr(Arena) scratch = arena_new();
  size_t count = spec->variables.count;
  Sorting sorting = {scratch, ARENA_ARRAY(scratch, DemandList, count),
                     arena_table(scratch, NULL, NULL), NULL};
  for (size_t row = 0; row < spec->rows.count; row++) {
    g_hash_table_remove_all(sorting.split);
    sort_demands(&sorting, row, spec->rows.items[row].postcondition);
  }
  Search search = {.builder = builder,
                   .read_by = ARENA_ARRAY(scratch, const Symbol *, 2 * count),
                   .undeclared = arena_table(scratch, g_str_hash, g_str_equal),
                   .scratch = scratch,
                   .rows = ARENA_ARRAY(scratch, RowReads, spec->rows.count),
                   .listed = ARENA_ARRAY(scratch, const RowReads *, 2 * count)};
  FOR_EACH (variable, spec->variables) {
    search.reader = *variable;
    if ((*variable)->function)
      search_function(&search, (*variable)->function);
    FOR_EACH (demand, sorting.demands[(*variable)->index])
      search_demand(&search, *demand);
  }
}
