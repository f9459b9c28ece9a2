// The words, numbers and signs of a cell.
#pragma once

#include "spec/syntax/formula.h"

typedef enum {
  TOKEN_END,
  TOKEN_UNKNOWN,
  TOKEN_NUMBER,
  TOKEN_NAME,
  TOKEN_TRUE,
  TOKEN_FALSE,
  TOKEN_IF,
  TOKEN_THEN,
  TOKEN_ELSE,
  TOKEN_IFF,
  TOKEN_IMPLIES,
  TOKEN_OR,
  TOKEN_WHEN,
  TOKEN_AND,
  TOKEN_NOT,
  TOKEN_EQUAL,
  TOKEN_DIFFER,
  TOKEN_LESS,
  TOKEN_AT_MOST,
  TOKEN_GREATER,
  TOKEN_AT_LEAST,
  TOKEN_PLUS,
  TOKEN_MINUS,
  TOKEN_TIMES,
  TOKEN_SLASH,
  TOKEN_PRIME,
  TOKEN_RISE,
  TOKEN_FALL,
  TOKEN_CHANGE,
  TOKEN_OPEN,
  TOKEN_CLOSE,
  TOKEN_OPEN_BRACKET,
  TOKEN_CLOSE_BRACKET,
  TOKEN_OPEN_BRACE,
  TOKEN_CLOSE_BRACE,
  TOKEN_COMMA,
  TOKEN_DOTS,
  TOKEN_BOX,
  TOKEN_DIAMOND,
  TOKEN_CIRCLE,
} TokenKind;

typedef struct {
  TokenKind kind;
  Span span;
} Token;

Token token_first(Span text);
// The one that follows `token` in `text`.
Token token_after(Span text, Token token);

#define FOR_EACH_TOKEN(token, text)                                                                \
  for (Token token = token_first(text); (token).kind != TOKEN_END;                                 \
       (token) = token_after(text, token))

static inline bool token_is_comparison(Token token) {
  return token.kind >= TOKEN_EQUAL && token.kind <= TOKEN_AT_LEAST;
}

// That the span is this ASCII word, in any letter case.
bool span_is(Span span, const char *word);
// That the span is one name and nothing else.
bool span_is_name(Span span);

static inline const char *span_start(Span span) {
  return span.cell->text + span.offset;
}

static inline uint32_t span_end(Span span) {
  return span.offset + span.length;
}

// For "%.*s".
#define SPAN_ARGUMENTS(span) (int)(span).length, span_start(span)
