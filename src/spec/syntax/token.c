#include "spec/syntax/token.h"

typedef struct {
  const char *text;
  TokenKind kind;
} Spelling;

// A sign stands before the shorter ones that it begins with.
static const Spelling signs[] = {
    {",", TOKEN_COMMA},       {"(", TOKEN_OPEN},         {")", TOKEN_CLOSE},
    {"[]", TOKEN_BOX},        {"[", TOKEN_OPEN_BRACKET}, {"]", TOKEN_CLOSE_BRACKET},
    {"<=>", TOKEN_IFF},       {"<->", TOKEN_IFF},        {"<=", TOKEN_AT_MOST},
    {"<>", TOKEN_DIFFER},     {"<", TOKEN_LESS},         {">=", TOKEN_AT_LEAST},
    {">", TOKEN_GREATER},     {"=>", TOKEN_IMPLIES},     {"==", TOKEN_EQUAL},
    {"=", TOKEN_EQUAL},       {"->", TOKEN_IMPLIES},     {"-", TOKEN_MINUS},
    {"+", TOKEN_PLUS},        {"*", TOKEN_TIMES},        {"/", TOKEN_SLASH},
    {"'", TOKEN_PRIME},       {"!=", TOKEN_DIFFER},      {"!", TOKEN_NOT},
    {"~=", TOKEN_DIFFER},     {"~", TOKEN_NOT},          {"&&", TOKEN_AND},
    {"&", TOKEN_AND},         {"||", TOKEN_OR},          {"|", TOKEN_OR},
    {"...", TOKEN_DOTS},      {"..", TOKEN_DOTS},        {"{", TOKEN_OPEN_BRACE},
    {"}", TOKEN_CLOSE_BRACE}, {"⇔", TOKEN_IFF},          {"↔", TOKEN_IFF},
    {"⇒", TOKEN_IMPLIES},     {"→", TOKEN_IMPLIES},      {"∨", TOKEN_OR},
    {"∧", TOKEN_AND},         {"¬", TOKEN_NOT},          {"≠", TOKEN_DIFFER},
    {"≤", TOKEN_AT_MOST},     {"≥", TOKEN_AT_LEAST},     {"−", TOKEN_MINUS},
    {"–", TOKEN_MINUS},       {"×", TOKEN_TIMES},        {"′", TOKEN_PRIME},
    {"’", TOKEN_PRIME},       {"…", TOKEN_DOTS},         {"□", TOKEN_BOX},
    {"◇", TOKEN_DIAMOND},     {"◊", TOKEN_DIAMOND},      {"○", TOKEN_CIRCLE},
    {"⩽", TOKEN_AT_MOST},     {"≦", TOKEN_AT_MOST},      {"⩾", TOKEN_AT_LEAST},
    {"≧", TOKEN_AT_LEAST},    {"‑", TOKEN_MINUS},        {"·", TOKEN_TIMES},
    {"÷", TOKEN_SLASH},       {"⟹", TOKEN_IMPLIES},      {"⟺", TOKEN_IFF},
};

// `in`, `div` and `mod` are left as names, since their place shows when they are operators.
static const Spelling words[] = {
    {"true", TOKEN_TRUE}, {"false", TOKEN_FALSE}, {"never", TOKEN_FALSE}, {"if", TOKEN_IF},
    {"then", TOKEN_THEN}, {"else", TOKEN_ELSE},   {"or", TOKEN_OR},       {"when", TOKEN_WHEN},
    {"and", TOKEN_AND},   {"not", TOKEN_NOT},     {"@T", TOKEN_RISE},     {"@F", TOKEN_FALL},
    {"@C", TOKEN_CHANGE},
};

static bool is_space(const char *at) {
  return *at & 0x80 ? g_unichar_isspace(g_utf8_get_char(at)) : g_ascii_isspace(*at);
}

static bool is_name_part(const char *at) {
  enum { NON_JOINER = 0x200C, JOINER = 0x200D }; // part of the spelling in some scripts
  if (!(*at & 0x80))
    return g_ascii_isalnum(*at) || *at == '_';
  gunichar c = g_utf8_get_char(at);
  return g_unichar_isalnum(c) || g_unichar_ismark(c) || c == NON_JOINER || c == JOINER;
}

static const char *skip(const char *at, const char *end, bool (*belongs)(const char *)) {
  while (at < end && belongs(at))
    at = g_utf8_next_char(at);
  return at;
}

static const char *skip_digits(const char *at, const char *end) {
  while (at < end && g_ascii_isdigit(*at))
    at++;
  return at;
}

static bool starts_fraction(const char *at, const char *end) {
  return at + 1 < end && at[0] == '.' && g_ascii_isdigit(at[1]);
}

static const char *skip_number(const char *at, const char *end) {
  at = skip_digits(at, end);
  if (starts_fraction(at, end))
    at = skip_digits(at + 1, end);
  if (at + 1 < end && g_ascii_tolower(*at) == 'e') {
    const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
    if (digits < end && g_ascii_isdigit(*digits))
      at = skip_digits(digits, end);
  }
  return at;
}

static Token token_between(const Cell *cell, TokenKind kind, const char *start, const char *end) {
  return (Token){kind, {cell, (uint32_t)(start - cell->text), (uint32_t)(end - start)}};
}

static Token read_word(const Cell *cell, const char *at, const char *end) {
  bool event = *at == '@';
  Token token = token_between(cell, event ? TOKEN_UNKNOWN : TOKEN_NAME, at,
                              skip(at + event, end, is_name_part));
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
    if (words[i].text[0] == (event ? '@' : (*at | ' ')) && span_is(token.span, words[i].text))
      token.kind = words[i].kind;
  return token;
}

static Token read_token(Span text, size_t offset) {
  const Cell *cell = text.cell;
  const char *end = cell->text + span_end(text);
  const char *at = skip(cell->text + offset, end, is_space);
  if (at >= end)
    return token_between(cell, TOKEN_END, end, end);
  if (g_ascii_isdigit(*at) || starts_fraction(at, end))
    return token_between(cell, TOKEN_NUMBER, at, skip_number(at, end));
  if (*at == '@' || is_name_part(at))
    return read_word(cell, at, end);
  for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
    if (signs[i].text[0] != *at)
      continue;
    size_t size = strlen(signs[i].text);
    if (size <= (size_t)(end - at) && !memcmp(at, signs[i].text, size))
      return token_between(cell, signs[i].kind, at, at + size);
  }
  return token_between(cell, TOKEN_UNKNOWN, at, g_utf8_next_char(at));
}

Token token_first(Span text) {
  return read_token(text, text.offset);
}

Token token_after(Span text, Token token) {
  return read_token(text, span_end(token.span));
}

bool span_is(Span span, const char *word) {
  return strlen(word) == span.length && !g_ascii_strncasecmp(span_start(span), word, span.length);
}

bool span_is_name(Span span) {
  Token token = token_first(span);
  return token.kind == TOKEN_NAME && token.span.length == span.length;
}

Span span_part(const Cell *cell, size_t offset, size_t length) {
  const char *end = cell->text + offset + length;
  const char *start = skip(cell->text + offset, end, is_space);
  while (start < end && is_space(g_utf8_prev_char(end)))
    end = g_utf8_prev_char(end);
  return token_between(cell, TOKEN_END, start, end).span;
}

Span span_of_cell(const Cell *cell) {
  return span_part(cell, 0, strlen(cell->text));
}

Place span_place(Span span) {
  return cell_place(span.cell, span.offset, span.length);
}

const char *span_text(Arena *arena, Span span) {
  return arena_strndup(arena, span_start(span), span.length);
}
