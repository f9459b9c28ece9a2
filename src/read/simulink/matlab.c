// The grammar of MATLAB's expressions. matlab_value.c says what they mean.
#include "read/simulink/matlab_value.h"

enum { DEEPEST = 100, LONGEST_CELL = 10000 };

typedef struct {
  Matlab *matlab;
  const char *at;
  const Value *subject; // what `X` stands for, or NULL
  bool names_subject;
  unsigned depth;
} Parser;

// MATLAB's, from loosest to tightest. A sign comes before any that begins it.
static const char *const LEVELS[][7] = {
    {"||"},
    {"&&"},
    {"|"},
    {"&"},
    {"==", "~=", "<=", ">=", "<", ">"},
    {"+", "-"},
    {"*", "/", ".*", "./"},
};
enum { LEVEL_COMPARISON = 4, LEVEL_SUM = 5 };

// Also comments, and `...` with the rest of its line.
static void skip_spaces(Parser *parser) {
  for (;;) {
    parser->at += strspn(parser->at, " \n");
    if (*parser->at != '%' && strncmp(parser->at, "...", 3) != 0)
      return;
    parser->at += strcspn(parser->at, "\n");
  }
}

static bool accept(Parser *parser, const char *sign) {
  skip_spaces(parser);
  size_t size = strlen(sign);
  bool is_half = size == 1 && strchr("|&", *sign) && *parser->at && parser->at[1] == *sign;
  if (strncmp(parser->at, sign, size) != 0 || is_half)
    return false;
  parser->at += size;
  return true;
}

static const char *accept_level(Parser *parser, size_t level) {
  for (const char *const *sign = LEVELS[level]; *sign; sign++)
    if (accept(parser, *sign))
      return *sign;
  return NULL;
}

static Value unexpected(const Parser *parser) {
  if (!*parser->at)
    return value_refused("the expression ends too early");
  return value_refused(arena_printf(parser->matlab->arena,
                                    "the expression is not understood from `%.*s` on",
                                    (int)strcspn(parser->at, " \n"), parser->at));
}

static Value parse_level(Parser *parser, size_t level);

// call = name "(" [ expression { "," expression } ] ")"
static Value parse_call(Parser *parser, const char *name) {
  LIST(Value) operands = {0};
  if (!accept(parser, ")")) {
    do {
      LIST_PUSH(parser->matlab->arena, operands, parse_level(parser, 0));
      if (LIST_LAST(operands).refusal)
        return LIST_LAST(operands);
    } while (accept(parser, ","));
    if (!accept(parser, ")"))
      return unexpected(parser);
  }
  return value_call(parser->matlab, name, operands.items, operands.count);
}

static Value parse_name(Parser *parser) {
  const char *start = parser->at;
  while (g_ascii_isalnum(*parser->at) || *parser->at == '_' ||
         (*parser->at == '.' && g_ascii_isalpha(parser->at[1])))
    parser->at++;
  const char *name = arena_strndup(parser->matlab->arena, start, (size_t)(parser->at - start));
  if (accept(parser, "("))
    return parse_call(parser, name);
  if (!parser->subject || !g_str_equal(name, "X"))
    return value_of_name(parser->matlab, name);
  parser->names_subject = true;
  return *parser->subject;
}

static Value parse_number(Parser *parser) {
  char *end = NULL;
  g_ascii_strtod(parser->at, &end);
  char *text = arena_strndup(parser->matlab->arena, parser->at, (size_t)(end - parser->at));
  parser->at = end;
  if (end[-1] == '.')
    text[strlen(text) - 1] = '\0';
  return (Value){text, TIE_ATOM,
                 .kind = text[strspn(text, "0123456789")] ? VALUE_REAL : VALUE_WHOLE};
}

// unary = ( "~" | "-" | "+" ) unary | number | name | call | "(" expression ")"
static Value parse_unary(Parser *parser) {
  if (parser->depth >= DEEPEST)
    return value_refused("the expression is nested too deeply");
  parser->depth++;
  Value value;
  if (accept(parser, "~")) {
    value = value_not(parser->matlab, parse_unary(parser));
  } else if (accept(parser, "-")) {
    value = value_negate(parser->matlab, parse_unary(parser));
  } else if (accept(parser, "+")) {
    value = value_as_number(parser->matlab, parse_unary(parser));
  } else if (accept(parser, "(")) {
    value = parse_level(parser, 0);
    value = value.refusal || accept(parser, ")") ? value : unexpected(parser);
  } else if (g_ascii_isdigit(parser->at[*parser->at == '.'])) {
    value = parse_number(parser);
  } else {
    value = g_ascii_isalpha(*parser->at) ? parse_name(parser) : unexpected(parser);
  }
  parser->depth--;
  return value;
}

static Value parse_level(Parser *parser, size_t level) {
  if (level == G_N_ELEMENTS(LEVELS))
    return parse_unary(parser);
  Value left = parse_level(parser, level + 1);
  const char *sign = NULL;
  for (size_t count = 0; !left.refusal && (sign = accept_level(parser, level)); count++) {
    if (level == LEVEL_COMPARISON && count)
      return value_refused("MATLAB reads `a < x < b` as `(a < x) < b`; write `a < x && x < b`, or "
                           "add the parentheses");
    left = value_binary(parser->matlab, sign, left, parse_level(parser, level + 1));
  }
  return left;
}

// interval = ( "[" | "(" ) sum "," sum ( "]" | ")" ). The text is NULL if there is none here.
static Value parse_interval(Parser *parser) {
  Parser ahead = *parser;
  const char *from = accept(&ahead, "[") ? ">=" : accept(&ahead, "(") ? ">" : NULL;
  Value low = from ? parse_level(&ahead, LEVEL_SUM) : (Value){0};
  if (!from || low.refusal || !accept(&ahead, ","))
    return (Value){0};
  *parser = ahead;
  Value high = parse_level(parser, LEVEL_SUM);
  const char *to = accept(parser, "]") ? "<=" : accept(parser, ")") ? "<" : NULL;
  if (!to)
    return high.refusal ? high : unexpected(parser);
  Matlab *matlab = parser->matlab;
  return value_binary(matlab, "&", value_binary(matlab, from, *parser->subject, low),
                      value_binary(matlab, to, *parser->subject, high));
}

// choice = interval | comparison-sign sum | an expression that names X | a value
static Value parse_choice(Parser *parser) {
  Value value = parse_interval(parser);
  if (value.text)
    return value;
  const char *sign = accept_level(parser, LEVEL_COMPARISON);
  parser->names_subject = false;
  value = parse_level(parser, sign ? LEVEL_SUM : 0);
  if (!sign && parser->names_subject)
    return value;
  const Value *subject = parser->subject;
  if (!sign && value.kind == VALUE_BOOL && value.tie != TIE_ATOM && subject->kind != VALUE_BOOL)
    return value_refused("this whole condition stands in a column whose header is a number; write "
                         "`X` for the header, or move it to a column with no header");
  return value_binary(parser->matlab, sign ? sign : "==", *subject, value);
}

// partial = choice { "," choice }
static Value parse_partial(Parser *parser) {
  Value value = parse_choice(parser);
  while (!value.refusal && accept(parser, ","))
    value = value_binary(parser->matlab, "|", value, parse_choice(parser));
  return value;
}

static Value parse_cell(Matlab *matlab, const Cell *cell, const Value *subject) {
  if (strlen(cell->text) > LONGEST_CELL)
    return value_refused("this expression is too long");
  Parser parser = {matlab, cell->text, .subject = subject};
  Value value = subject ? parse_partial(&parser) : parse_level(&parser, 0);
  accept(&parser, ";");
  skip_spaces(&parser);
  return value.refusal || !*parser.at ? value : unexpected(&parser);
}

static const char *finish(Matlab *matlab, const Cell *cell, Value value) {
  if (value.refusal)
    diagnose_error(matlab->diagnostics, "simulink", cell->place, "%s", value.refusal);
  return value.refusal ? NULL : value.text;
}

const char *matlab_condition(Matlab *matlab, const Cell *cell, const Cell *subject) {
  Value header = *subject->text ? parse_cell(matlab, subject, NULL) : (Value){0};
  if (header.refusal)
    return finish(matlab, subject, header);
  Value value = parse_cell(matlab, cell, header.text ? &header : NULL);
  return finish(matlab, cell, value_as_bool(matlab, value));
}

const char *matlab_number(Matlab *matlab, const Cell *cell) {
  return finish(matlab, cell, value_as_number(matlab, parse_cell(matlab, cell, NULL)));
}
