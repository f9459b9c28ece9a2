// Names and calls: symbols, definitions and the functions of arithmetic.
#include "spec/report.h"
#include "spec/typing/typer.h"

enum { HOLDS_PRIME = 1, HOLDS_DIVISION = 2 };

bool is_builtin_function(const char *name) {
  return is_one_of(name, (const char *[]){"abs", "min", "max", "count", "prev", "after", "duration",
                                          "dur", NULL});
}

bool is_builtin_name(const char *name) {
  // `T` is more often a temperature that was not declared.
  return !strcmp(name, "t") || !strcmp(name, "dt") ||
         is_one_of(name, (const char *[]){"time", "tau", "isStartup", "Inmode", NULL});
}

Progress *progress_of(Builder *builder, const Symbol *symbol) {
  Progress *progress = g_hash_table_lookup(builder->progress, symbol);
  if (!progress) {
    progress = ARENA_NEW(builder->arena, Progress);
    g_hash_table_insert(builder->progress, (gpointer)symbol, progress);
  }
  return progress;
}

// NO_POSITION unless it is a parameter of the definition, which may be NULL.
static size_t parameter_position(const Symbol *definition, const char *name) {
  return definition ? name_position(definition->parameters, name) : NO_POSITION;
}

static unsigned search_signs(Builder *builder, const Formula *formula, const Symbol *within,
                             unsigned depth);

static unsigned search_definition(Builder *builder, const Symbol *symbol, unsigned depth) {
  if (!symbol || !symbol->body)
    return 0;
  Progress *progress = progress_of(builder, symbol);
  if (!progress->searched) {
    progress->searched = true;
    progress->signs = search_signs(builder, symbol->body, symbol, depth);
  }
  return progress->signs;
}

static unsigned search_signs(Builder *builder, const Formula *formula, const Symbol *within,
                             unsigned depth) {
  FormulaKind kind = formula->kind;
  unsigned signs = kind == FORMULA_PRIME ? HOLDS_PRIME : 0;
  if (kind == FORMULA_DIVIDE || kind == FORMULA_DIV || kind == FORMULA_MOD)
    signs = HOLDS_DIVISION;
  if (depth > EXPRESSION_DEEPEST)
    return signs;
  for (size_t i = 0; i < formula->count; i++)
    signs |= search_signs(builder, formula->operands[i], within, depth + 1);
  if (!formula->name || parameter_position(within, formula->name) != NO_POSITION ||
      (kind == FORMULA_CALL && is_builtin_function(formula->name)))
    return signs;
  return signs | search_definition(builder, spec_find(builder->spec, formula->name), depth + 1);
}

bool has_prime(Builder *builder, const Formula *formula) {
  return search_signs(builder, formula, NULL, 0) & HOLDS_PRIME;
}

bool hides_prime_or_division(Builder *builder, const Symbol *symbol) {
  return search_definition(builder, symbol, 0);
}

static bool is_expanding(const Scope *scope, const Symbol *definition) {
  while (scope && scope->definition != definition)
    scope = scope->caller;
  return scope;
}

static size_t way_of_viewing(const Typer *typer, View view) {
  return (size_t)typer->site->kind << 4 | view.in_when << 3 | typer->primed << 2 | view.old << 1 |
         (view.inside != NULL);
}

static const Expression *expand(Typer *typer, View view, const Formula *use, Symbol *definition) {
  Progress *progress = progress_of(typer->builder, definition);
  const Expression **known = NULL;
  if (!definition->parameters.count) {
    if (!progress->expansions)
      progress->expansions = ARENA_ARRAY(typer->arena, const Expression *, VIEWS_A_DEFINITION);
    known = &progress->expansions[way_of_viewing(typer, view)];
    if (*known)
      return *known;
  }
  bool read_site = typer->reads_site;
  typer->reads_site = false;
  Scope scope = {definition, use, view.scope};
  view.scope = &scope;
  const Expression *result = type_node(typer, view, definition->body);
  if (known && !typer->reads_site)
    *known = result;
  typer->reads_site |= read_site;
  return result;
}

static const Expression *expand_definition(Typer *typer, View view, const Formula *use,
                                           Symbol *definition) {
  size_t count = definition->parameters.count;
  if (!check_arguments(typer, use, count, count))
    return typer_invalid(typer, use);
  if (is_expanding(view.scope, definition)) {
    progress_of(typer->builder, definition)->faulty = true;
    return typer_refuse(typer, "circle", use, "'%s' is defined in terms of itself",
                        definition->name);
  }
  if (!definition->body || progress_of(typer->builder, definition)->faulty)
    return typer_invalid(typer, use);
  return expand(typer, view, use, definition);
}

void check_definition(Builder *builder, Symbol *definition) {
  if (!definition->body)
    return;
  Typer typer = {.builder = builder,
                 .arena = builder->arena,
                 .site = &(Site){.kind = SITE_DEFINITION},
                 .root = definition->body,
                 .primed = search_definition(builder, definition, 0) & HOLDS_PRIME};
  expand(&typer, (View){.old = typer.primed}, NULL, definition);
}

static const Expression *type_symbol(Typer *typer, View view, const Formula *name, Symbol *symbol) {
  if (symbol->kind == SYMBOL_DEFINITION)
    return expand_definition(typer, view, name, symbol);
  if (symbol->kind == SYMBOL_TYPE)
    return typer_refuse(typer, "wrong-type", name, "'%s' is a type, and has no value", name->name);
  if (symbol_is_variable(symbol) && typer->site->kind == SITE_CONSTANT)
    return typer_refuse(typer, "not-constant", name,
                        "'%s' changes during a run, but a constant is needed here", name->name);
  if (symbol_is_variable(symbol))
    return as_viewed(typer, view, expression_variable(typer->arena, name, symbol));
  if (!symbol->has_value && !resolve_constant(typer->builder, symbol, formula_span(name)))
    return typer_invalid(typer, name);
  Expression *constant = expression_constant(typer->arena, symbol->type.kind, name, symbol->value);
  constant->values = symbol->type.values;
  return constant;
}

const Expression *type_name(Typer *typer, View view, const Formula *name) {
  const Scope *scope = view.scope;
  size_t position = scope ? parameter_position(scope->definition, name->name) : NO_POSITION;
  if (position != NO_POSITION) {
    view.scope = scope->caller;
    return scope->call ? type_node(typer, view, scope->call->operands[position])
                       : typer_invalid(typer, NULL);
  }
  Symbol *symbol = spec_find(typer->builder->spec, name->name);
  const Expression *known =
      symbol ? type_symbol(typer, view, name, symbol) : type_time(typer, view, name);
  if (known)
    return known;
  report_unknown(typer->builder, "name", name->name, formula_span(name));
  Expression *unknown =
      expression_make(typer->arena, EXPRESSION_UNDECLARED, TYPE_UNKNOWN, name, NULL, 0);
  return as_viewed(typer, view, unknown);
}

static const Expression *type_arithmetic(Typer *typer, View view, const Formula *call) {
  const char *name = call->name;
  bool counts = same_word(name, "count"), absolute = same_word(name, "abs");
  if (!check_arguments(typer, call, counts || absolute ? 1 : 2, absolute ? 1 : SIZE_MAX))
    return typer_invalid(typer, call);
  const Expression **operands = type_operands(typer, view, call, counts ? TYPE_BOOL : TYPE_REAL);
  ExpressionKind kind = counts                   ? EXPRESSION_COUNT
                        : absolute               ? EXPRESSION_ABS
                        : same_word(name, "min") ? EXPRESSION_MIN
                                                 : EXPRESSION_MAX;
  return expression_make(typer->arena, kind, widest_number(operands, call->count), call, operands,
                         call->count);
}

const Expression *type_call(Typer *typer, View view, const Formula *call) {
  if (is_builtin_function(call->name)) {
    const Expression *timed = type_time(typer, view, call);
    return timed ? timed : type_arithmetic(typer, view, call);
  }
  Symbol *symbol = spec_find(typer->builder->spec, call->name);
  if (symbol && symbol->kind == SYMBOL_DEFINITION)
    return expand_definition(typer, view, call, symbol);
  // Simulink writes `isStartup()`.
  const Expression *bare = symbol || call->count ? NULL : type_time(typer, view, call);
  if (bare)
    return bare;
  Span name = {call->cell, call->offset, (uint32_t)strlen(call->name)};
  if (symbol)
    report(typer->builder, "wrong-arguments", name, "'%s' is %s, and takes no arguments",
           call->name, symbol_kind_phrase(symbol->kind));
  else
    report_unknown(typer->builder, "function", call->name, name);
  return typer_invalid(typer, call);
}
