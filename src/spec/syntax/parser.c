#include "spec/syntax/parser.h"

Parser parser_start(Arena *arena, Span text, Dialect dialect, Diagnostics *diagnostics) {
  return (Parser){.arena = arena,
                  .diagnostics = diagnostics,
                  .dialect = dialect,
                  .text = text,
                  .token = token_first(text),
                  .passed = {TOKEN_END, {text.cell, text.offset, 0}}};
}

Token parser_advance(Parser *parser) {
  Token passed = parser->token;
  if (passed.kind != TOKEN_END) {
    parser->passed = passed;
    parser->token = token_after(parser->text, passed);
  }
  return passed;
}

bool parser_accept(Parser *parser, TokenKind kind) {
  if (parser->token.kind != kind)
    return false;
  parser_advance(parser);
  return true;
}

void parser_fail(Parser *parser, const char *code, Span at, const char *message) {
  if (!parser->failed)
    diagnose_error(parser->diagnostics, code, span_place(at), "%s", message);
  parser->failed = true;
  parser->token.kind = TOKEN_END;
}

void parser_refuse(Parser *parser, const char *expected) {
  if (parser->failed)
    return;
  Span at = parser->token.span;
  const char *message =
      parser->token.kind == TOKEN_END
          ? arena_printf(parser->arena, "expected %s, but the text ends here", expected)
          : arena_printf(parser->arena, "expected %s, but found '%.*s'%s", expected,
                         SPAN_ARGUMENTS(at), parser_advice(parser));
  parser_fail(parser, "syntax", at, message);
}

void parser_expect(Parser *parser, TokenKind kind, const char *expected) {
  if (!parser_accept(parser, kind))
    parser_refuse(parser, expected);
}

bool parser_finish(Parser *parser) {
  if (parser->token.kind != TOKEN_END)
    parser_refuse(parser, "an operator or the end of the cell");
  return !parser->failed;
}

void parser_check_depth(Parser *parser, unsigned depth) {
  if (depth > FORMULA_DEEPEST && !parser->failed)
    parser_fail(
        parser, "too-deep", parser->token.span,
        arena_printf(parser->arena, "this formula is nested more than %d deep", FORMULA_DEEPEST));
}

Formula *parser_node(Parser *parser, FormulaKind kind, uint32_t start,
                     const Formula *const *operands, size_t count) {
  Formula *node = ARENA_NEW(parser->arena, Formula);
  *node = (Formula){.kind = kind,
                    .temporal = kind >= FORMULA_NEXT,
                    .depth = 1,
                    .cell = parser->text.cell,
                    .offset = start,
                    .length = MAX(span_end(parser->passed.span), start) - start,
                    .count = (uint32_t)count};
  if (count)
    node->operands = ARENA_ARRAY(parser->arena, const Formula *, count);
  for (size_t i = 0; i < count; i++) {
    node->operands[i] = operands[i];
    node->temporal |= operands[i]->temporal;
    node->depth = MAX(node->depth, operands[i]->depth + 1);
  }
  parser_check_depth(parser, node->depth);
  return node;
}

Formula *parser_pair(Parser *parser, FormulaKind kind, uint32_t start, const Formula *left,
                     const Formula *right) {
  return parser_node(parser, kind, start, (const Formula *[]){left, right}, 2);
}
