// The grammar of formulas. Each function has its rule above it.
#include "spec/syntax/parser.h"

typedef struct {
  FormulaKind kind;
  Level level;
} Infix;

static Token peek(const Parser *parser) {
  return token_after(parser->text, parser->token);
}

static uint32_t here(const Parser *parser) {
  return parser->token.span.offset;
}

static const Formula *wrap(Parser *parser, FormulaKind kind, uint32_t start,
                           const Formula *operand) {
  return parser_node(parser, kind, start, &operand, 1);
}

bool token_comparison(Token token, FormulaKind *kind) {
  if (!token_is_comparison(token))
    return false;
  *kind = (FormulaKind)(FORMULA_EQUAL + (token.kind - TOKEN_EQUAL));
  return true;
}

static bool is_until(Token token, FormulaKind *kind) {
  *kind = span_is(token.span, "U")   ? FORMULA_UNTIL
          : span_is(token.span, "W") ? FORMULA_WEAK_UNTIL
                                     : FORMULA_RELEASE;
  return token.kind == TOKEN_NAME && (*kind != FORMULA_RELEASE || span_is(token.span, "R"));
}

static bool find_infix_word(const Parser *parser, Token token, Infix *infix) {
  if (span_is(token.span, "in"))
    *infix = (Infix){FORMULA_IN, LEVEL_COMPARISON};
  else if (span_is(token.span, "div"))
    *infix = (Infix){FORMULA_DIV, LEVEL_PRODUCT};
  else if (span_is(token.span, "mod"))
    *infix = (Infix){FORMULA_MOD, LEVEL_PRODUCT};
  else if (parser->dialect == DIALECT_LTL && is_until(token, &infix->kind))
    infix->level = LEVEL_UNTIL;
  else
    return false;
  return true;
}

static bool find_infix(const Parser *parser, Infix *infix) {
  static const struct {
    TokenKind token;
    Infix infix;
  } infixes[] = {
      {TOKEN_IFF, {FORMULA_IFF, LEVEL_IFF}},
      {TOKEN_IMPLIES, {FORMULA_IMPLIES, LEVEL_IMPLIES}},
      {TOKEN_OR, {FORMULA_OR, LEVEL_OR}},
      {TOKEN_WHEN, {FORMULA_WHEN, LEVEL_WHEN}},
      {TOKEN_AND, {FORMULA_AND, LEVEL_AND}},
      {TOKEN_PLUS, {FORMULA_SUM, LEVEL_SUM}},
      {TOKEN_MINUS, {FORMULA_SUM, LEVEL_SUM}},
      {TOKEN_TIMES, {FORMULA_MULTIPLY, LEVEL_PRODUCT}},
      {TOKEN_SLASH, {FORMULA_DIVIDE, LEVEL_PRODUCT}},
  };
  Token token = parser->token;
  for (size_t i = 0; i < G_N_ELEMENTS(infixes); i++)
    if (infixes[i].token == token.kind) {
      *infix = infixes[i].infix;
      return true;
    }
  if (token.kind == TOKEN_NAME)
    return find_infix_word(parser, token, infix);
  *infix = (Infix){FORMULA_IN, LEVEL_COMPARISON};
  if (token.kind == TOKEN_NOT)
    return span_is(peek(parser).span, "in");
  return token_comparison(token, &infix->kind);
}

bool starts_membership(const Parser *parser, Token token) {
  Token word = token.kind == TOKEN_NOT ? token_after(parser->text, token) : token;
  if (!span_is(word.span, "in"))
    return false;
  TokenKind next = token_after(parser->text, word).kind;
  return next == TOKEN_OPEN || next == TOKEN_OPEN_BRACE;
}

// unit = "ms" | "s" | "min"
static Num parse_unit(Parser *parser) {
  static const struct {
    const char *word;
    Num seconds;
  } units[] = {{"ms", {{1}, 1000}}, {"s", {{1}, 1}}, {"sec", {{1}, 1}}, {"min", {{60}, 1}}};
  for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
    if (span_is(parser->token.span, units[i].word)) {
      parser_advance(parser);
      return units[i].seconds;
    }
  return num_int(1);
}

static const Formula *parse_number(Parser *parser) {
  Span digits = parser_advance(parser).span;
  Num value = num_int(0);
  if (!num_parse(parser->arena, span_start(digits), digits.length, &value))
    parser_fail(parser, "syntax", digits, "this number's exponent is too large");
  Num unit = parser->token.kind == TOKEN_NAME ? parse_unit(parser) : num_int(1);
  Formula *number = parser_node(parser, FORMULA_NUMBER, digits.offset, NULL, 0);
  number->number = num_multiply(parser->arena, value, unit);
  number->in_milliseconds = !num_is_integer(unit);
  number->fractional = memchr(span_start(digits), '.', digits.length);
  return number;
}

// list = formula {"," formula}
static void parse_list(Parser *parser, FormulaList *list) {
  do
    LIST_PUSH(parser->arena, *list, parse_formula(parser, LEVEL_IFF));
  while (parser_accept(parser, TOKEN_COMMA));
}

// name = NAME ["(" [list] ")"]
static const Formula *parse_name(Parser *parser) {
  Span name = parser_advance(parser).span;
  FormulaList arguments = {0};
  bool call = parser_accept(parser, TOKEN_OPEN);
  if (call && !parser_accept(parser, TOKEN_CLOSE)) {
    parse_list(parser, &arguments);
    parser_expect(parser, TOKEN_CLOSE, "',' or ')'");
  }
  Formula *node = parser_node(parser, call ? FORMULA_CALL : FORMULA_NAME, name.offset,
                              arguments.items, arguments.count);
  node->name = span_text(parser->arena, name);
  return node;
}

static const Formula *parse_parenthesised(Parser *parser) {
  parser_expect(parser, TOKEN_OPEN, "'('");
  const Formula *inner = parse_formula(parser, LEVEL_IFF);
  parser_expect(parser, TOKEN_CLOSE, "')'");
  return inner;
}

// conditional = "if" formula "then" formula "else" formula
static const Formula *parse_conditional(Parser *parser) {
  uint32_t start = parser_advance(parser).span.offset;
  const Formula *parts[3];
  parts[0] = parse_formula(parser, LEVEL_IFF);
  parser_expect(parser, TOKEN_THEN, "'then'");
  parts[1] = parse_formula(parser, LEVEL_IFF);
  parser_expect(parser, TOKEN_ELSE, "'else' (or '=>' in place of 'if' and 'then')");
  parts[2] = parse_formula(parser, LEVEL_IFF);
  return parser_node(parser, FORMULA_IF, start, parts, 3);
}

// primary = number | name | "true" | "false" | "(" formula ")" | event | conditional
static const Formula *parse_primary(Parser *parser) {
  uint32_t start = here(parser);
  TokenKind kind = parser->token.kind;
  switch (kind) {
  case TOKEN_NUMBER:
    return parse_number(parser);
  case TOKEN_NAME:
    return parse_name(parser);
  case TOKEN_OPEN:
    return parse_parenthesised(parser);
  case TOKEN_IF:
    return parse_conditional(parser);
  case TOKEN_RISE:
  case TOKEN_FALL:
  case TOKEN_CHANGE:
    parser_advance(parser);
    return wrap(parser, (FormulaKind)(FORMULA_RISE + (kind - TOKEN_RISE)), start,
                parse_parenthesised(parser));
  case TOKEN_TRUE:
  case TOKEN_FALSE:
    parser_advance(parser);
    break;
  default:
    parser_refuse(parser, "a name, a number or '('");
  }
  return parser_node(parser, kind == TOKEN_TRUE ? FORMULA_TRUE : FORMULA_FALSE, start, NULL, 0);
}

// `token` follows the one at hand.
static bool starts_operand(const Parser *parser, Token token) {
  Infix infix;
  switch (token.kind) {
  case TOKEN_NAME:
    if (!is_until(token, &infix.kind))
      return !find_infix_word(parser, token, &infix);
    // In `G u` it is a name, and in `x U y` an operator.
    return g_ascii_islower(*span_start(token.span));
  case TOKEN_DIFFER:
    // `G <> p` has two operators, and `x <> y` is a comparison.
    return span_is(token.span, "<>") &&
           (g_ascii_isupper(*span_start(parser->token.span)) || span_is(parser->token.span, "o"));
  case TOKEN_NOT:
    return !starts_membership(parser, token);
  case TOKEN_NUMBER:
  case TOKEN_TRUE:
  case TOKEN_FALSE:
  case TOKEN_IF:
  case TOKEN_RISE:
  case TOKEN_FALL:
  case TOKEN_CHANGE:
  case TOKEN_OPEN:
    return true;
  default:
    return token.kind >= TOKEN_BOX;
  }
}

// The token at hand as the letters of prefix operators, such as "GF" or "AX"; or NULL. A word
// counts only before an operand, so that a variable can still be called X.
static const char *temporal_prefix(const Parser *parser) {
  Token token = parser->token;
  if (parser->dialect == DIALECT_PLAIN || token.kind == TOKEN_END)
    return NULL;
  if (token.kind >= TOKEN_BOX || span_is(token.span, "<>"))
    return token.kind == TOKEN_BOX ? "G" : token.kind == TOKEN_CIRCLE ? "X" : "F";
  Token next = peek(parser);
  if (token.kind != TOKEN_NAME || !starts_operand(parser, next))
    return NULL;
  if (span_is(token.span, "o"))
    return "X";
  if (next.kind == TOKEN_OPEN && g_ascii_islower(*span_start(token.span)))
    return NULL;
  char *letters = arena_strndup(parser->arena, span_start(token.span), token.span.length);
  for (char *letter = letters; *letter; letter++)
    *letter = g_ascii_toupper(*letter);
  const char *path = letters + (parser->dialect == DIALECT_CTL && strchr("AE", *letters));
  return *path && !path[strspn(path, "GFX")] ? letters : NULL;
}

static const Formula *parse_prefixed(Parser *parser, const char *letters) {
  uint32_t start = parser_advance(parser).span.offset;
  const Formula *result = parse_formula(parser, LEVEL_COMPARISON);
  for (size_t i = strlen(letters); i-- && !parser->failed;) {
    static const char known[] = "XGFAE";
    static const FormulaKind kinds[] = {FORMULA_NEXT, FORMULA_ALWAYS, FORMULA_EVENTUALLY,
                                        FORMULA_ALL, FORMULA_SOME};
    result = wrap(parser, kinds[strchr(known, letters[i]) - known], start, result);
  }
  return result;
}

static bool starts_quantified(const Parser *parser) {
  if (parser->dialect != DIALECT_CTL || parser->token.kind != TOKEN_NAME)
    return false;
  TokenKind next = peek(parser).kind;
  bool capital = g_ascii_isupper(*span_start(parser->token.span));
  return (span_is(parser->token.span, "A") || span_is(parser->token.span, "E")) &&
         (next == TOKEN_OPEN_BRACKET || (next == TOKEN_OPEN && capital));
}

// quantified = ("A" | "E") "[" formula ("U" | "W" | "R") formula "]"
static const Formula *parse_quantified(Parser *parser) {
  Span quantifier = parser_advance(parser).span;
  bool bracket = parser_advance(parser).kind == TOKEN_OPEN_BRACKET;
  uint32_t start = here(parser);
  const Formula *left = parse_formula(parser, LEVEL_IFF);
  FormulaKind kind;
  if (!is_until(parser->token, &kind))
    parser_refuse(parser, "'U' or 'W'");
  parser_advance(parser);
  const Formula *path = parser_pair(parser, kind, start, left, parse_formula(parser, LEVEL_IFF));
  parser_expect(parser, bracket ? TOKEN_CLOSE_BRACKET : TOKEN_CLOSE, bracket ? "']'" : "')'");
  return wrap(parser, span_is(quantifier, "A") ? FORMULA_ALL : FORMULA_SOME, quantifier.offset,
              path);
}

// unary = ("not" | temporal prefix) comparison | ("-" | "+") unary | quantified | primary {"'"}
static const Formula *parse_unary(Parser *parser) {
  uint32_t start = here(parser);
  if (parser_accept(parser, TOKEN_NOT))
    return wrap(parser, FORMULA_NOT, start, parse_formula(parser, LEVEL_COMPARISON));
  if (parser_accept(parser, TOKEN_MINUS))
    return wrap(parser, FORMULA_NEGATE, start, parse_formula(parser, LEVEL_UNARY));
  if (parser->token.kind == TOKEN_PLUS && peek(parser).kind != TOKEN_END)
    parser_advance(parser);
  const char *letters = temporal_prefix(parser);
  if (letters)
    return parse_prefixed(parser, letters);
  if (starts_quantified(parser))
    return parse_quantified(parser);
  const Formula *result = parse_primary(parser);
  while (parser_accept(parser, TOKEN_PRIME))
    result = wrap(parser, FORMULA_PRIME, start, result);
  return result;
}

// membership = ["not"] "in" "(" list ")"
const Formula *parse_membership(Parser *parser, uint32_t start, const Formula *subject) {
  bool negated = parser_accept(parser, TOKEN_NOT);
  parser_advance(parser);
  FormulaList parts = {0};
  LIST_PUSH(parser->arena, parts, subject);
  bool braces = parser_accept(parser, TOKEN_OPEN_BRACE);
  if (!braces)
    parser_expect(parser, TOKEN_OPEN, "'(' and a list of values");
  parse_list(parser, &parts);
  parser_expect(parser, braces ? TOKEN_CLOSE_BRACE : TOKEN_CLOSE,
                braces ? "',' or '}'" : "',' or ')'");
  const Formula *member = parser_node(parser, FORMULA_IN, start, parts.items, parts.count);
  return negated ? wrap(parser, FORMULA_NOT, start, member) : member;
}

// chain = sum comparison sum {comparison sum}
static const Formula *parse_chain(Parser *parser, uint32_t start, const Formula *left) {
  FormulaList links = {0};
  uint32_t link_start = start;
  for (FormulaKind kind; token_comparison(parser->token, &kind);) {
    parser_advance(parser);
    uint32_t right_start = here(parser);
    const Formula *right = parse_formula(parser, LEVEL_SUM);
    LIST_PUSH(parser->arena, links, parser_pair(parser, kind, link_start, left, right));
    left = right;
    link_start = right_start;
  }
  return links.count == 1 ? links.items[0]
                          : parser_node(parser, FORMULA_AND, start, links.items, links.count);
}

// A run of `and`, of `or`, or of `+` and `-` is one node, so that its length adds no depth.
static const Formula *parse_run(Parser *parser, uint32_t start, const Formula *first, Infix run) {
  FormulaList operands = {0};
  LIST_PUSH(parser->arena, operands, first);
  for (Infix next; find_infix(parser, &next) && next.kind == run.kind;) {
    Token sign = parser_advance(parser);
    const Formula *operand = parse_formula(parser, (Level)(run.level + 1));
    if (sign.kind == TOKEN_MINUS)
      operand = wrap(parser, FORMULA_NEGATE, sign.span.offset, operand);
    LIST_PUSH(parser->arena, operands, operand);
  }
  return parser_node(parser, run.kind, start, operands.items, operands.count);
}

static const Formula *parse_infix(Parser *parser, uint32_t start, const Formula *left,
                                  Infix infix) {
  if (infix.kind == FORMULA_IN)
    return parse_membership(parser, start, left);
  if (infix.level == LEVEL_COMPARISON)
    return parse_chain(parser, start, left);
  if (infix.kind == FORMULA_AND || infix.kind == FORMULA_OR || infix.kind == FORMULA_SUM)
    return parse_run(parser, start, left, infix);
  parser_advance(parser);
  bool groups_right = infix.level == LEVEL_IMPLIES || infix.level == LEVEL_UNTIL;
  const Formula *right = parse_formula(parser, (Level)(infix.level + !groups_right));
  return parser_pair(parser, infix.kind, start, left, right);
}

// formula = unary {infix formula}
const Formula *parse_formula(Parser *parser, Level level) {
  parser_check_depth(parser, ++parser->depth);
  uint32_t start = here(parser);
  const Formula *result = parse_unary(parser);
  for (Infix infix; find_infix(parser, &infix) && infix.level >= level;)
    result = parse_infix(parser, start, result, infix);
  parser->depth--;
  return result;
}

const Formula *formula_parse(Arena *arena, Span text, Dialect dialect, Diagnostics *diagnostics) {
  Parser parser = parser_start(arena, text, dialect, diagnostics);
  const Formula *formula = parse_formula(&parser, LEVEL_IFF);
  return parser_finish(&parser) ? formula : NULL;
}
