// The cells of a column with a subject.
#include "spec/syntax/parser.h"

// Whether the '(' at hand holds a comma of its own, as in "(10, 20]".
static bool opens_interval(const Parser *parser) {
  size_t depth = 0;
  for (Token token = parser->token; token.kind != TOKEN_END;
       token = token_after(parser->text, token)) {
    depth += token.kind == TOKEN_OPEN;
    depth -= token.kind == TOKEN_CLOSE;
    if (!depth || (depth == 1 && token.kind == TOKEN_COMMA))
      break;
  }
  return depth;
}

static const Formula *between(Parser *parser, uint32_t start, const Formula *low, bool low_open,
                              const Formula *subject, const Formula *high, bool high_open) {
  const Formula *above =
      parser_pair(parser, low_open ? FORMULA_GREATER : FORMULA_AT_LEAST, start, subject, low);
  const Formula *below =
      parser_pair(parser, high_open ? FORMULA_LESS : FORMULA_AT_MOST, start, subject, high);
  return parser_pair(parser, FORMULA_AND, start, above, below);
}

// interval = ("[" | "(") sum "," sum ("]" | ")")
static const Formula *parse_interval(Parser *parser, const Formula *subject) {
  Token open = parser_advance(parser);
  const Formula *low = parse_formula(parser, LEVEL_SUM);
  parser_expect(parser, TOKEN_COMMA, "',' between the ends of the interval");
  const Formula *high = parse_formula(parser, LEVEL_SUM);
  bool high_open = parser_accept(parser, TOKEN_CLOSE);
  if (!high_open)
    parser_expect(parser, TOKEN_CLOSE_BRACKET, "']' or ')'");
  return between(parser, open.span.offset, low, open.kind == TOKEN_OPEN, subject, high, high_open);
}

// limits = comparison sum {"and" comparison sum}
static const Formula *parse_limits(Parser *parser, const Formula *subject) {
  uint32_t start = parser->token.span.offset;
  FormulaList limits = {0};
  do {
    FormulaKind kind = FORMULA_EQUAL;
    if (!token_comparison(parser->token, &kind))
      parser_refuse(parser, "a comparison such as '< 5'");
    uint32_t at = parser_advance(parser).span.offset;
    const Formula *limit = parse_formula(parser, LEVEL_SUM);
    LIST_PUSH(parser->arena, limits, parser_pair(parser, kind, at, subject, limit));
  } while (parser_accept(parser, TOKEN_AND));
  return limits.count == 1 ? limits.items[0]
                           : parser_node(parser, FORMULA_AND, start, limits.items, limits.count);
}

static bool is_subject(const Formula *value, const Formula *subject) {
  return value->kind == FORMULA_NAME && subject->kind == FORMULA_NAME &&
         !strcmp(value->name, subject->name);
}

// value = formula [".." sum]
static const Formula *parse_value(Parser *parser, const Formula *subject) {
  uint32_t start = parser->token.span.offset;
  const Formula *value = parse_formula(parser, LEVEL_IFF);
  if (parser_accept(parser, TOKEN_DOTS))
    return between(parser, start, value, false, subject, parse_formula(parser, LEVEL_SUM), false);
  // Under `Condition: open`, `open` and `not open` are not meant to compare it with itself.
  if (is_subject(value->kind == FORMULA_NOT ? value->operands[0] : value, subject))
    return value;
  if (value->kind == FORMULA_NOT)
    return parser_pair(parser, FORMULA_DIFFER, start, subject, value->operands[0]);
  return parser_pair(parser, FORMULA_EQUAL, start, subject, value);
}

static bool starts_membership(const Parser *parser) {
  Token word = parser->token;
  if (word.kind == TOKEN_NOT)
    word = token_after(parser->text, word);
  return span_is(word.span, "in") && token_after(parser->text, word).kind == TOKEN_OPEN;
}

// choice = interval | limits | membership | value
static const Formula *parse_choice(Parser *parser, const Formula *subject) {
  FormulaKind comparison;
  TokenKind first = parser->token.kind;
  if (first == TOKEN_OPEN_BRACKET || (first == TOKEN_OPEN && opens_interval(parser)))
    return parse_interval(parser, subject);
  if (token_comparison(parser->token, &comparison))
    return parse_limits(parser, subject);
  if (first != TOKEN_END && starts_membership(parser))
    return parse_membership(parser, parser->token.span.offset, subject);
  return parse_value(parser, subject);
}

static bool is_exclusion(const Formula *choice) {
  return choice->kind == FORMULA_DIFFER;
}

// partial = choice {("," | "or") choice}
const Formula *formula_parse_partial(Arena *arena, Span text, const Formula *subject,
                                     Diagnostics *diagnostics) {
  Parser parser = parser_start(arena, text, DIALECT_PLAIN, diagnostics);
  const Formula *first = parse_choice(&parser, subject);
  FormulaList choices = {0};
  while (parser_accept(&parser, TOKEN_COMMA) || parser_accept(&parser, TOKEN_OR)) {
    if (!choices.count)
      LIST_PUSH(arena, choices, first);
    LIST_PUSH(arena, choices, parse_choice(&parser, subject));
    if (is_exclusion(first) || is_exclusion(LIST_LAST(choices)))
      parser_fail(&parser, "syntax", text,
                  "a list means any of its items, so it cannot exclude a value; write "
                  "'not in (A, B)'");
  }
  const Formula *whole =
      choices.count ? parser_node(&parser, FORMULA_OR, text.offset, choices.items, choices.count)
                    : first;
  return parser_finish(&parser) ? whole : NULL;
}
