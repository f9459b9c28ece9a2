// The types and values of declared names, each computed when it is first needed.
#include "spec/names/units.h"
#include "spec/names/uses.h"
#include "spec/report.h"
#include "spec/syntax/parser.h"
#include "spec/tables/cells.h"
#include "spec/tables/commas.h"
#include "spec/typing/typer.h"

static const Site constant_site = {.kind = SITE_CONSTANT};

// False if the symbol is done already, or is needed for its own value.
static bool begin(Builder *builder, const Symbol *symbol, Span asked_at) {
  Progress *progress = progress_of(builder, symbol);
  if (progress->state == BEGUN)
    report(builder, "circle", asked_at, "'%s' is defined in terms of itself", symbol->name);
  if (progress->state != NOT_BEGUN)
    return false;
  progress->state = BEGUN;
  return true;
}

// `--set Top=2` must not turn the range `0..Top`, written with `Top` as 1.5, into integers. The
// cell gains its decimal point, so that the same goes for an exported copy.
static const Expression *read_override(Builder *builder, Symbol *constant, TypeKind written) {
  const Cell *cell = constant->override;
  const Formula *formula = parse_cell(builder, NULL, cell);
  const Expression *value = type_formula(builder, &constant_site, formula);
  constant->in_milliseconds |= is_in_milliseconds(builder, formula);
  if (written != TYPE_REAL || value->type != TYPE_INT || value->kind != EXPRESSION_CONSTANT)
    return value;
  Cell real = {typed_number_text(builder->arena, TYPE_REAL, value->value), cell->place};
  constant->override = arena_copy(builder->arena, &real, sizeof real);
  return expression_constant(builder->arena, TYPE_REAL, value->source, value->value);
}

static void compute_constant(Builder *builder, Symbol *constant) {
  const Cell *cell = constant->value_cell;
  if (!constant->override && cell && cell_is_blank(cell))
    report(
        builder, "blank-cell", constant->declared,
        "the constant '%s' has no value; give it one here, with --set %s=VALUE, or in a Constant "
        "table beside an Include",
        constant->name, constant->name);
  const Formula *formula = cell_is_blank(cell) ? NULL : parse_cell(builder, constant->layout, cell);
  const Expression *value = type_formula(builder, &constant_site, formula);
  constant->in_milliseconds = is_in_milliseconds(builder, formula);
  if (constant->override)
    value = read_override(builder, constant, value->type);
  constant->has_value = require_constant(builder, value);
  if (constant->has_value) {
    constant->type = (Type){.kind = value->type, .values = value->values};
    constant->value = value->value;
  }
}

bool resolve_constant(Builder *builder, Symbol *constant, Span asked_at) {
  if (begin(builder, constant, asked_at)) {
    compute_constant(builder, constant);
    progress_of(builder, constant)->state = DONE;
  }
  return constant->has_value;
}

TypeKind basic_type(Span text) {
  if (span_is(text, "bool") || span_is(text, "boolean"))
    return TYPE_BOOL;
  if (span_is(text, "int") || span_is(text, "integer"))
    return TYPE_INT;
  return span_is(text, "real") ? TYPE_REAL : TYPE_UNKNOWN;
}

static bool looks_like_range(Span text) {
  Token first = token_first(text);
  if (first.kind == TOKEN_OPEN_BRACKET || basic_type(first.span) != TYPE_UNKNOWN)
    return false;
  FOR_EACH_TOKEN (token, text)
    if (token.kind == TOKEN_DOTS)
      return true;
  return false;
}

// range = sum ".." sum
static Type read_range(Builder *builder, Span text) {
  Parser parser = parser_start(builder->arena, text, DIALECT_PLAIN, builder->diagnostics);
  const Formula *written[2] = {NULL, NULL};
  if (looks_like_range(text)) {
    written[0] = parse_formula(&parser, LEVEL_SUM);
    parser_expect(&parser, TOKEN_DOTS, "'..'");
    written[1] = parse_formula(&parser, LEVEL_SUM);
  } else {
    parser_fail(&parser, "syntax", text,
                "a type is bool, int, real, a range such as 0..100 or 0.0..1.5, a list of names "
                "such as Off, On, or the name of a type");
  }
  if (!parser_finish(&parser)) {
    note_words(builder, text);
    return (Type){0};
  }
  const Expression *bounds[2];
  bool known = true, is_fine = false; // `0..2000 ms` has more values than 0, 1 and 2 seconds
  for (size_t i = 0; i < 2; i++) {
    note_uses(builder, written[i], (NameList){0});
    bounds[i] = type_number(builder, &constant_site, written[i]);
    known &= require_constant(builder, bounds[i]);
    is_fine |= is_in_milliseconds(builder, written[i]);
  }
  if (known && num_compare(bounds[0]->value, bounds[1]->value) > 0)
    report(builder, "out-of-range", text, "this range is empty: %s is more than %s",
           num_text(builder->arena, bounds[0]->value), num_text(builder->arena, bounds[1]->value));
  else if (known)
    return (Type){is_fine ? TYPE_REAL : widest_number(bounds, 2), NULL, true, bounds[0]->value,
                  bounds[1]->value};
  return (Type){0};
}

static void resolve_type(Builder *builder, Symbol *symbol, Span asked_at);

static Type read_named_type(Builder *builder, Span text) {
  const char *name = span_text(builder->arena, text);
  Symbol *named = spec_find(builder->spec, name);
  if ((!named || named->kind != SYMBOL_TYPE) && basic_type(text) != TYPE_UNKNOWN)
    return (Type){.kind = basic_type(text)};
  note_use(builder, name, text, false);
  if (named && named->namesake) {
    named = named->namesake;
    named->used = true;
  }
  if (!named) {
    report_unknown(builder, "type", name, text);
  } else if (named->kind != SYMBOL_TYPE && named->kind != SYMBOL_MODE_CLASS) {
    report(builder, "wrong-type", text, "'%s' is %s, not a type", name,
           symbol_kind_phrase(named->kind));
  } else if (builder->depth >= EXPRESSION_DEEPEST) {
    report(builder, "too-deep", text, "types name each other more than %d deep",
           EXPRESSION_DEEPEST);
  } else {
    builder->depth++;
    resolve_type(builder, named, text);
    builder->depth--;
    return named->type;
  }
  return (Type){0};
}

static void resolve_type(Builder *builder, Symbol *symbol, Span asked_at) {
  if (!symbol->type_cell || !begin(builder, symbol, asked_at))
    return;
  Span text =
      span_of_cell(range_with_decimal_points(builder->arena, symbol->layout, symbol->type_cell));
  if (!text.length)
    report(builder, "blank-cell", symbol->declared, "'%s' needs %s", symbol->name,
           symbol->kind == SYMBOL_MODE_CLASS ? "a list of modes" : "a type");
  else
    symbol->type = span_is_name(text) ? read_named_type(builder, text) : read_range(builder, text);
  if (symbol->kind == SYMBOL_MODE_CLASS && symbol->type.kind && !symbol->type.values) {
    report(builder, "wrong-type", text, "the modes of '%s' must be a list of names", symbol->name);
    symbol->type = (Type){0};
  }
  progress_of(builder, symbol)->state = DONE;
}

static void resolve_initial(Builder *builder, Symbol *variable) {
  if (cell_says_nothing(variable->value_cell))
    return;
  const Formula *formula = parse_cell(builder, variable->layout, variable->value_cell);
  const Expression *initial = type_value(builder, &constant_site, formula, variable);
  if (!require_constant(builder, initial))
    return;
  const Type *type = &variable->type;
  variable->has_value = true;
  variable->value = initial->value;
  if (type->ranged &&
      (num_compare(initial->value, type->low) < 0 || num_compare(initial->value, type->high) > 0))
    report(builder, "out-of-range", formula_span(formula),
           "the Initial value %s is outside the type of '%s', %s",
           num_text(builder->arena, initial->value), variable->name,
           type_text(builder->arena, type));
}

static void parse_definition(Builder *builder, Symbol *definition) {
  if (!definition->value_cell)
    return;
  Span text = span_of_cell(definition->value_cell);
  definition->body = formula_parse(builder->arena, text, DIALECT_PLAIN, builder->diagnostics);
  if (definition->body)
    note_uses(builder, definition->body, definition->parameters);
  else
    note_words(builder, text);
}

static void index_modes(Builder *builder, Symbol *mode_class) {
  FOR_EACH (mode, mode_class->type.values->values) {
    SymbolList *classes = g_hash_table_lookup(builder->mode_classes, *mode);
    if (!classes) {
      classes = ARENA_NEW(builder->arena, SymbolList);
      g_hash_table_insert(builder->mode_classes, (gpointer)*mode, classes);
    }
    LIST_PUSH(builder->arena, *classes, mode_class);
  }
}

static void resolve_symbol(Builder *builder, Symbol *symbol) {
  if (symbol->kind == SYMBOL_CONSTANT)
    resolve_constant(builder, symbol, symbol->declared);
  resolve_type(builder, symbol, symbol->declared);
  if (symbol_is_variable(symbol))
    resolve_initial(builder, symbol);
  if (symbol->kind == SYMBOL_MODE_CLASS && symbol->type.values)
    index_modes(builder, symbol);
}

void resolve_symbols(Builder *builder) {
  SymbolList symbols = builder->spec->symbols;
  FOR_EACH (symbol, symbols)
    if ((*symbol)->kind == SYMBOL_DEFINITION)
      parse_definition(builder, *symbol);
  resolve_sample_time(builder);
  FOR_EACH (symbol, symbols)
    resolve_symbol(builder, *symbol);
  FOR_EACH (symbol, symbols)
    if ((*symbol)->kind == SYMBOL_DEFINITION)
      check_definition(builder, *symbol);
}
