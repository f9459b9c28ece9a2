// The state of parsing one cell, shared by the grammars of formulas, partial cells and types.
#pragma once

#include "spec/syntax/token.h"

// From loosest to tightest.
typedef enum {
  LEVEL_IFF,
  LEVEL_IMPLIES,
  LEVEL_OR,
  LEVEL_WHEN,
  LEVEL_AND,
  LEVEL_UNTIL,
  LEVEL_COMPARISON,
  LEVEL_SUM,
  LEVEL_PRODUCT,
  LEVEL_UNARY,
} Level;

// After its first error a parser sees only the end of the text, so every rule runs out quietly.
typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  Dialect dialect;
  Span text;
  Token token;
  Token passed; // the one before it; at first, a TOKEN_END
  unsigned depth;
  bool failed;
} Parser;

Parser parser_start(Arena *arena, Span text, Dialect dialect, Diagnostics *diagnostics);
// Returns the token that it moved past.
Token parser_advance(Parser *parser);
bool parser_accept(Parser *parser, TokenKind kind);
void parser_expect(Parser *parser, TokenKind kind, const char *expected);
// Reports that the token at hand is not what was `expected`.
void parser_refuse(Parser *parser, const char *expected);
// What the writer probably meant by the token at hand, after "; "; or nothing.
const char *parser_advice(const Parser *parser);
void parser_fail(Parser *parser, const char *code, Span at, const char *message);
void parser_check_depth(Parser *parser, unsigned depth);
// Whether all the text was read without an error.
bool parser_finish(Parser *parser);

// A formula that stands from `start` to the last token read.
Formula *parser_node(Parser *parser, FormulaKind kind, uint32_t start,
                     const Formula *const *operands, size_t count);
Formula *parser_pair(Parser *parser, FormulaKind kind, uint32_t start, const Formula *left,
                     const Formula *right);

// A formula whose operators are at `level` or tighter. Never NULL.
const Formula *parse_formula(Parser *parser, Level level);
// Whether `in (` or `not in (` begins at `token`.
bool starts_membership(const Parser *parser, Token token);
// What follows the subject in `x in (A, B)` or `x not in (A, B)`.
const Formula *parse_membership(Parser *parser, uint32_t start, const Formula *subject);
// False if the token is no comparison.
bool token_comparison(Token token, FormulaKind *kind);
