// The cells of a column with a subject.
#include "base/words.h"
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

static bool same_formula(const Formula *a, const Formula *b) {
  if (a->kind != b->kind || a->count != b->count || g_strcmp0(a->name, b->name) != 0)
    return false;
  for (size_t i = 0; i < a->count; i++)
    if (!same_formula(a->operands[i], b->operands[i]))
      return false;
  return a->kind != FORMULA_NUMBER || num_equal(a->number, b->number);
}

// Other than under `prev`, where it is a value to compare the subject with.
static bool repeats(const Formula *formula, const Formula *subject) {
  if (same_formula(formula, subject))
    return true;
  if (formula->kind == FORMULA_CALL && same_word(formula->name, "prev"))
    return false;
  for (size_t i = 0; i < formula->count; i++)
    if (repeats(formula->operands[i], subject))
      return true;
  return false;
}

// Under `Condition: open`, nobody means `open = (open = false)` by `open = false`.
static bool stands_alone(const Formula *value, const Formula *subject) {
  bool is_condition =
      value->kind >= FORMULA_RISE && value->kind <= FORMULA_IN && value->kind != FORMULA_IF;
  return is_condition ? repeats(value, subject) : same_formula(value, subject);
}

// `10-20` or `-5 - 5`, which as a difference would be one value far from both.
static bool is_dashed_range(const Formula *value) {
  if (value->kind != FORMULA_SUM || value->count != 2 || value->operands[1]->kind != FORMULA_NEGATE)
    return false;
  const Formula *low = value->operands[0], *high = value->operands[1]->operands[0];
  if (high->kind != FORMULA_NUMBER)
    return false;
  return low->kind == FORMULA_NEGATE
             ? low->operands[0]->kind == FORMULA_NUMBER
             : low->kind == FORMULA_NUMBER && num_compare(low->number, high->number) < 0;
}

// value = formula [".." sum]
static const Formula *parse_value(Parser *parser, const Formula *subject, Level level) {
  uint32_t start = parser->token.span.offset;
  const Formula *value = parse_formula(parser, level);
  if (parser_accept(parser, TOKEN_DOTS))
    return between(parser, start, value, false, subject, parse_formula(parser, LEVEL_SUM), false);
  if (is_dashed_range(value))
    parser_fail(
        parser, "syntax", formula_span(value),
        "a dash subtracts; write a range as 10..20 or [10, 20), and a difference as its result");
  if (stands_alone(value, subject))
    return value;
  if (value->kind == FORMULA_NOT)
    return parser_pair(parser, FORMULA_DIFFER, start, subject, value->operands[0]);
  return parser_pair(parser, FORMULA_EQUAL, start, subject, value);
}

// choice = interval | limits | membership | value
static const Formula *parse_choice(Parser *parser, const Formula *subject, Level level) {
  TokenKind first = parser->token.kind;
  if (first == TOKEN_OPEN_BRACKET || (first == TOKEN_OPEN && opens_interval(parser)))
    return parse_interval(parser, subject);
  if (token_is_comparison(parser->token))
    return parse_limits(parser, subject);
  if (starts_membership(parser, parser->token))
    return parse_membership(parser, parser->token.span.offset, subject);
  return parse_value(parser, subject, level);
}

static bool is_exclusion(const Formula *choice) {
  return choice->kind == FORMULA_DIFFER;
}

// partial = choice {("," | "or") choice}
const Formula *formula_parse_partial(Arena *arena, Span text, const Formula *subject,
                                     bool is_boolean, Diagnostics *diagnostics) {
  Parser parser = parser_start(arena, text, DIALECT_PLAIN, diagnostics);
  // For a Boolean, `a or b` is one value. For any other subject it is two.
  Level level = is_boolean ? LEVEL_IFF : LEVEL_WHEN;
  const Formula *first = parse_choice(&parser, subject, level);
  FormulaList choices = {0};
  while (parser_accept(&parser, TOKEN_COMMA) || parser_accept(&parser, TOKEN_OR)) {
    if (!choices.count)
      LIST_PUSH(arena, choices, first);
    LIST_PUSH(arena, choices, parse_choice(&parser, subject, level));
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
