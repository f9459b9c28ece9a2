// The names that dictionaries declare, and the values of enumerations.
#include "spec/names/uses.h"
#include "spec/report.h"
#include "spec/syntax/parser.h"
#include "spec/typing/typer.h"

static void refuse_second(Builder *builder, const Symbol *first, Span name) {
  report(builder, "duplicate-name", name, "'%s' is already declared, as %s at %s", first->name,
         symbol_kind_phrase(first->kind), place_text(builder->arena, span_place(first->declared)));
}

static Symbol *add_symbol(Builder *builder, SymbolKind kind, const char *name, Span declared) {
  Spec *spec = builder->spec;
  Symbol *symbol = ARENA_NEW(builder->arena, Symbol);
  *symbol = (Symbol){.kind = kind, .name = name, .declared = declared};
  g_hash_table_insert(spec->names, (gpointer)name, symbol);
  LIST_PUSH(builder->arena, spec->symbols, symbol);
  if (symbol_is_variable(symbol)) {
    symbol->index = spec->variables.count;
    LIST_PUSH(builder->arena, spec->variables, symbol);
  }
  return symbol;
}

static void refuse_name(Builder *builder, Span text) {
  Token token = token_first(text);
  if (token.span.length == text.length && g_ascii_isalpha(*span_start(text)))
    report(builder, "bad-name", text, "'%.*s' is a word of the language, and cannot be a name",
           SPAN_ARGUMENTS(text));
  else
    report(builder, "bad-name", text,
           "'%.*s' cannot be a name: a name is letters, digits and '_', and does not begin with a "
           "digit",
           SPAN_ARGUMENTS(text));
}

// head = NAME ["(" NAME {"," NAME} ")"]
static NameList parse_parameters(Builder *builder, Span head) {
  Parser parser = parser_start(builder->arena, head, DIALECT_PLAIN, builder->diagnostics);
  Span name = parser_advance(&parser).span;
  NameList parameters = {0};
  if (parser_accept(&parser, TOKEN_OPEN) && !parser_accept(&parser, TOKEN_CLOSE)) {
    do {
      const char *parameter = span_text(builder->arena, parser.token.span);
      if (name_position(parameters, parameter) != NO_POSITION)
        parser_fail(&parser, "duplicate-name", parser.token.span, "this parameter is named twice");
      if (parameters.count == FORMULA_DEEPEST)
        parser_fail(&parser, "too-large", head, "this definition has too many parameters");
      parser_expect(&parser, TOKEN_NAME, "the name of a parameter");
      LIST_PUSH(builder->arena, parameters, parameter);
    } while (parser_accept(&parser, TOKEN_COMMA));
    parser_expect(&parser, TOKEN_CLOSE, "',' or ')'");
  }
  if (parser.token.kind != TOKEN_END)
    parser_refuse(&parser, "a name, with any parameters in parentheses");
  if (parameters.count && is_builtin_function(span_text(builder->arena, name)))
    report(builder, "bad-name", name, "'%.*s' is a function of the language already",
           SPAN_ARGUMENTS(name));
  return parameters;
}

// A model's parameter comes with no value, and another Constant row may supply it.
static bool supplies_value(Symbol *first, SymbolKind kind, const Cell *value) {
  return first->kind == SYMBOL_CONSTANT && kind == SYMBOL_CONSTANT &&
         cell_is_blank(first->value_cell) != cell_is_blank(value);
}

static void declare_row(Builder *builder, const Layout *layout, size_t row, SymbolKind kind) {
  Span head = span_of_cell(grid_cell(layout->grid, row, 0)), name = token_first(head).span;
  if (!span_is_name(kind == SYMBOL_DEFINITION ? name : head)) {
    refuse_name(builder, head);
    return;
  }
  const char *text = span_text(builder->arena, name);
  const Cell *value =
      layout_cell(layout, row, kind >= SYMBOL_MONITORED ? COLUMN_INITIAL : COLUMN_FORMULA);
  Symbol *symbol = spec_find(builder->spec, text);
  if (symbol && !supplies_value(symbol, kind, value)) {
    refuse_second(builder, symbol, name);
    return;
  }
  if (!symbol)
    symbol = add_symbol(builder, kind, text, name);
  note_use(builder, text, name, true);
  if (symbol->value_cell && cell_is_blank(value))
    return;
  symbol->layout = layout;
  symbol->type_cell = layout_cell(layout, row, COLUMN_TYPE);
  symbol->value_cell = value;
  symbol->notes = notes_of_row(builder->arena, layout, row);
  if (kind == SYMBOL_DEFINITION)
    symbol->parameters = parse_parameters(builder, head);
}

static void declare_value(Builder *builder, const char *name, Span span) {
  Symbol *symbol = spec_find(builder->spec, name);
  // A type never stands where a value can, so `Alarm` may be both a type and a mode.
  Symbol *type = symbol && symbol->kind == SYMBOL_TYPE ? symbol : NULL;
  if (symbol && !type && symbol->kind != SYMBOL_VALUE) {
    refuse_second(builder, symbol, span);
    return;
  }
  if (!symbol || type) {
    symbol = add_symbol(builder, SYMBOL_VALUE, name, span);
    symbol->namesake = type;
    NameList alone = {arena_copy(builder->arena, (const void *)&name, sizeof name), 1, 1};
    symbol->type = (Type){.kind = TYPE_ENUMERATION,
                          .values = value_set_of(builder->arena, builder->value_sets, alone)};
    symbol->has_value = true;
    symbol->value = num_int(0);
  }
  note_use(builder, name, span, true);
}

// A lone name is a type's, except where the column lists values and no type has that name.
static bool lists_values(const Builder *builder, const Symbol *symbol) {
  Span text = span_of_cell(symbol->type_cell);
  Token first = token_first(text);
  if (first.kind == TOKEN_OPEN_BRACE || token_after(text, first).kind == TOKEN_COMMA)
    return first.kind == TOKEN_OPEN_BRACE || g_unichar_isalpha(g_utf8_get_char(span_start(text))) ||
           first.kind == TOKEN_NAME;
  if (!span_is_name(text) || basic_type(text) != TYPE_UNKNOWN ||
      (symbol->kind != SYMBOL_TYPE && symbol->kind != SYMBOL_MODE_CLASS))
    return false;
  const Symbol *named = spec_find(builder->spec, symbol->type_cell->text);
  return !named || (named->kind == SYMBOL_VALUE && !named->namesake);
}

// enumeration = ["{"] NAME {"," NAME} ["}"]
static void declare_enumeration(Builder *builder, Symbol *symbol) {
  Parser parser = parser_start(builder->arena, span_of_cell(symbol->type_cell), DIALECT_PLAIN,
                               builder->diagnostics);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  bool braces = parser_accept(&parser, TOKEN_OPEN_BRACE);
  NameList values = {0};
  do {
    Token token = parser.token;
    const char *name = span_text(builder->arena, token.span);
    if (token.kind != TOKEN_NAME && !g_ascii_isalpha(*name)) {
      parser_refuse(&parser, "the name of a value");
    } else if (token.kind != TOKEN_NAME) {
      refuse_name(builder, token.span);
    } else if (g_hash_table_add(seen, (gpointer)name)) {
      declare_value(builder, name, token.span);
      LIST_PUSH(builder->arena, values, name);
    } else {
      report(builder, "duplicate-name", token.span, "the value '%s' is listed twice", name);
    }
    parser_advance(&parser);
  } while (parser_accept(&parser, TOKEN_COMMA));
  if (braces)
    parser_expect(&parser, TOKEN_CLOSE_BRACE, "',' or '}'");
  if (parser.token.kind != TOKEN_END)
    parser_refuse(&parser, "',' between the values, whose names have no spaces");
  progress_of(builder, symbol)->state = DONE;
  if (parser.failed || !values.count)
    return;
  ValueSet *set = value_set_of(builder->arena, builder->value_sets, values);
  if (!set->name && (symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_MODE_CLASS))
    set->name = symbol->name;
  symbol->type = (Type){.kind = TYPE_ENUMERATION, .values = set};
}

static bool declared_kind(GridKind grid, SymbolKind *kind) {
  if (grid >= GRID_MONITORED && grid <= GRID_MODE_CLASSES)
    *kind = (SymbolKind)(SYMBOL_MONITORED + (grid - GRID_MONITORED));
  else
    *kind = grid == GRID_CONSTANTS ? SYMBOL_CONSTANT
            : grid == GRID_TYPES   ? SYMBOL_TYPE
                                   : SYMBOL_DEFINITION;
  return grid >= GRID_CONSTANTS && grid <= GRID_DEFINITIONS;
}

static void choose_kind_of_step(Builder *builder) {
  const Symbol *first = NULL;
  FOR_EACH (variable, builder->spec->variables) {
    if (!symbol_is_input(*variable))
      continue;
    if (first && first->kind != (*variable)->kind) {
      report(builder, "monitored-and-input", (*variable)->declared,
             "a specification cannot have both Monitored variables, which change one at a time, "
             "and Inputs, which are sampled together; '%s' is declared at %s",
             first->name, place_text(builder->arena, span_place(first->declared)));
      break;
    }
    first = first ? first : *variable;
  }
  builder->spec->event_driven = first && first->kind == SYMBOL_MONITORED;
  FOR_EACH (layout, builder->spec->grids)
    builder->spec->event_driven |= !first && layout->kind == GRID_MONITORED;
}

void declare_symbols(Builder *builder) {
  Spec *spec = builder->spec;
  FOR_EACH (layout, spec->grids) {
    SymbolKind kind;
    for (size_t row = 1; declared_kind(layout->kind, &kind) && row < layout->grid->row_count; row++)
      if (check_named(builder, layout, row))
        declare_row(builder, layout, row, kind);
  }
  for (size_t i = 0, count = spec->symbols.count; i < count; i++) {
    Symbol *symbol = spec->symbols.items[i];
    if (!cell_is_blank(symbol->type_cell) && lists_values(builder, symbol))
      declare_enumeration(builder, symbol);
  }
  choose_kind_of_step(builder);
}
