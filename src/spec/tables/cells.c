#include "spec/tables/cells.h"

#include "spec/names/uses.h"
#include "spec/report.h"
#include "spec/tables/commas.h"
#include "spec/typing/typing.h"

bool cell_is_else(const Cell *cell) {
  return same_word(cell->text, "else");
}

Subject parse_subject(Builder *builder, const Column *column) {
  const Formula *formula =
      formula_parse(builder->arena, column->subject, DIALECT_PLAIN, builder->diagnostics);
  note_uses(builder, formula, (NameList){0});
  // Typed here so that a misspelt subject is reported even above a column of dashes.
  const Expression *typed = type_formula(builder, &(Site){.kind = SITE_DEFINITION}, formula);
  return (Subject){formula, typed->kind == EXPRESSION_VARIABLE ? typed->symbol->type
                                                               : (Type){.kind = typed->type}};
}

static const Formula *noted(Builder *builder, const Cell *cell, const Formula *formula) {
  if (formula)
    note_uses(builder, formula, (NameList){0});
  else
    note_words(builder, span_of_cell(cell));
  return formula;
}

const Formula *parse_cell(Builder *builder, const Layout *layout, const Cell *cell) {
  if (layout)
    cell = with_decimal_point(builder->arena, layout, cell, false);
  return noted(
      builder, cell,
      formula_parse(builder->arena, span_of_cell(cell), DIALECT_PLAIN, builder->diagnostics));
}

const Formula *parse_partial_cell(Builder *builder, const Layout *layout, const Cell *cell,
                                  const Subject *subject) {
  cell = with_decimal_point(builder->arena, layout, cell, true);
  Span doubtful = ambiguous_number(builder->arena, layout, cell, &subject->type);
  if (doubtful.length) {
    report(builder, "ambiguous-comma", doubtful,
           "'%.*s' could be one number or a list; write a number with no comma, or a list with a "
           "space after each",
           SPAN_ARGUMENTS(doubtful));
    return NULL;
  }
  return noted(builder, cell,
               formula_parse_partial(builder->arena, span_of_cell(cell), subject->formula,
                                     subject->type.kind == TYPE_BOOL, builder->diagnostics));
}

// The words that put a subject before a partial cell; NULL if the cell has the subject already.
static const char *verb_for(Span subject, Span text) {
  Token first = token_first(text);
  bool is_set = first.kind == TOKEN_OPEN_BRACKET, is_list = false;
  int depth = 0;
  FOR_EACH_TOKEN (token, text) {
    depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
    if (!depth && token.span.length == subject.length &&
        !memcmp(span_start(token.span), span_start(subject), subject.length))
      return NULL;
    is_set |= token.kind == TOKEN_DOTS || (token.kind == TOKEN_COMMA && first.kind == TOKEN_OPEN);
    is_list |= !depth && token.kind == TOKEN_COMMA;
  }
  Token word = first.kind == TOKEN_NOT ? token_after(text, first) : first;
  if (token_is_comparison(first) || span_is(word.span, "in"))
    return " ";
  return is_set ? " in " : is_list ? " in (" : " = ";
}

static void append_partial(GString *out, Span subject, const Cell *cell) {
  const char *verb = verb_for(subject, span_of_cell(cell));
  if (verb)
    g_string_append(g_string_append_len(out, span_start(subject), subject.length), verb);
  g_string_append(out, cell->text);
  if (verb && g_str_has_suffix(verb, "("))
    g_string_append_c(out, ')');
}

const char *row_text(Builder *builder, const Layout *layout, size_t row, ColumnRole role) {
  g_autoptr(GString) out = g_string_sized_new(256);
  for (size_t column = 0; column < layout->grid->column_count; column++) {
    const Cell *cell = grid_cell(layout->grid, row, column);
    Span subject = layout->columns[column].subject;
    if (layout->columns[column].role != role || cell_says_nothing(cell))
      continue;
    if (out->len)
      g_string_append(out, " and ");
    if (subject.length && !cell_is_else(cell))
      append_partial(out, subject, cell);
    else
      g_string_append(out, cell->text);
  }
  return out->len ? arena_strndup(builder->arena, out->str, out->len) : "true";
}
