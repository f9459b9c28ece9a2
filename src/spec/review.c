// The errors and warnings that can be judged only when all tables have been read.
#include "spec/builder.h"
#include "spec/report.h"

static void check_variable(Builder *builder, const Symbol *variable) {
  const Function *function = variable->function;
  if (symbol_is_output(variable) && !builder->spec->has_requirements && !builder->has_broken_table)
    report(builder, "no-definition", variable->declared, "no table defines the %s '%s'",
           symbol_kind_name(variable->kind), variable->name);
  if (!cell_says_nothing(variable->value_cell))
    return;
  if (variable->kind == SYMBOL_MODE_CLASS)
    report(builder, "needs-initial", variable->declared,
           "the mode class '%s' needs an Initial mode", variable->name);
  else if (function && function->kind == FUNCTION_EVENT)
    report(builder, "needs-initial", variable->declared,
           "'%s' needs an Initial value, which its event table keeps until the first event",
           variable->name);
}

static bool check_assumed(void *context, const Expression *expression, bool old) {
  const Symbol *symbol = expression->kind == EXPRESSION_VARIABLE ? expression->symbol : NULL;
  if (old || !symbol || (symbol->from_environment && symbol->kind != SYMBOL_MODE_CLASS))
    return !old;
  report(
      context, "assumption-reads-system", formula_span(expression->source),
      "an assumption limits the environment, so of the new state it may read only the "
      "environment's variables and terms computed from those alone; it may read the old value of "
      "the %s '%s', as prev(%s) or in a formula with primes",
      symbol_kind_name(symbol->kind), symbol->name, symbol->name);
  return false;
}

static void report_lone_tables(Builder *builder) {
  enum { MOST_NAMED = 30 };
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  const Spec *spec = builder->spec;
  Place place = {.source = spec->document->source};
  NameList names = {0};
  FOR_EACH (use, spec->uses) {
    if (use->symbol || !g_hash_table_add(seen, (gpointer)use->name))
      continue;
    if (!names.count)
      place = span_place(use->span);
    if (names.count < MOST_NAMED)
      LIST_PUSH(builder->arena, names, use->name);
  }
  if (!names.count && spec_has_errors(spec))
    return;
  size_t unnamed = g_hash_table_size(seen) - names.count;
  diagnose_error(builder->diagnostics, "no-dictionaries", place,
                 "no table declares the names used here: %s%s; 'scruple init %s' writes their "
                 "dictionaries for you to correct",
                 names.count ? joined(builder->arena, names, ", ") : "its variables",
                 unnamed ? arena_printf(builder->arena, " and %zu more", unnamed) : "",
                 spec->document->source ? spec->document->source->path : "FILE");
}

static void check_has_tables(Builder *builder) {
  const Spec *spec = builder->spec;
  FOR_EACH (layout, spec->grids)
    if (layout->kind != GRID_OTHER)
      return;
  if (!spec_has_errors(spec))
    diagnose_error(builder->diagnostics, "no-table", (Place){.source = spec->document->source},
                   "%s; 'scruple init' writes a small specification to start from",
                   spec->grids.count ? "none of the tables in this file is part of a specification"
                                     : "this file holds no table");
}

static void warn_unused(Builder *builder, const Symbol *symbol) {
  // What the system sets is used outside the specification.
  if (!symbol->used && symbol->kind != SYMBOL_VALUE && symbol->kind != SYMBOL_CONTROLLED &&
      symbol->kind != SYMBOL_MODE_CLASS)
    diagnose_warning(builder->diagnostics, "unused-name", span_place(symbol->declared),
                     "the %s '%s' is never used", symbol_kind_name(symbol->kind), symbol->name);
}

static void review_row(Builder *builder, const Row *row) {
  const Expression *demand = row->postcondition;
  if (!row->outputs.count && demand->traits & TRAIT_VARIES)
    diagnose_warning(builder->diagnostics, "no-output", row->cell->place,
                     "the postcondition of row %s names no output that rows can set, so wherever "
                     "it is false the rows are inconsistent; it may be meant as a Property",
                     row->id);
}

void review_spec(Builder *builder) {
  Spec *spec = builder->spec;
  check_has_tables(builder);
  if (builder->lacks_dictionaries)
    report_lone_tables(builder);
  FOR_EACH (variable, spec->variables)
    check_variable(builder, *variable);
  FOR_EACH (assumption, spec->assumptions)
    if (assumption->formula && !builder->has_broken_table)
      expression_walk(assumption->formula, check_assumed, builder);
  // After an error, the use of a name may be just what could not be read.
  if (spec_has_errors(spec))
    return;
  FOR_EACH (symbol, spec->symbols)
    warn_unused(builder, *symbol);
  FOR_EACH (row, spec->rows)
    review_row(builder, row);
}
