#include "spec/tables/cells.h"

#include "spec/names/uses.h"
#include "spec/report.h"

bool cell_is_else(const Cell *cell) {
  return !g_ascii_strcasecmp(cell->text, "else");
}

const Formula *parse_subject(Builder *builder, const Column *column) {
  if (!column->subject.length)
    return NULL;
  const Formula *subject =
      formula_parse(builder->arena, column->subject, DIALECT_PLAIN, builder->diagnostics);
  note_uses(builder, subject, (NameList){0});
  return subject;
}

// The offset of the comma in a cell such as `2,5`, `-2,5 s` or `< 2,5`; 0 in any other cell.
static size_t find_decimal_comma(Span text, bool *compared) {
  Token token = token_first(text);
  *compared = token.kind >= TOKEN_EQUAL && token.kind <= TOKEN_AT_LEAST;
  if (*compared)
    token = token_after(text, token);
  if (token.kind == TOKEN_MINUS)
    token = token_after(text, token);
  const char *digits = span_start(token.span), *comma = digits + strspn(digits, "0123456789");
  if (token.kind != TOKEN_NUMBER || *comma != ',' || !g_ascii_isdigit(comma[1]))
    return 0;
  Token rest = token_after(text, token_after(text, token_after(text, token)));
  if (rest.kind == TOKEN_NAME)
    rest = token_after(text, rest);
  return rest.kind == TOKEN_END ? (size_t)(comma - text.cell->text) : 0;
}

static bool is_real_subject(const Builder *builder, const Formula *subject) {
  const Symbol *symbol = subject->name ? spec_find(builder->spec, subject->name) : NULL;
  return symbol && symbol->type.kind == TYPE_REAL;
}

// The cell with a decimal comma made a point; NULL after an error.
static const Cell *settle_comma(Builder *builder, const Layout *layout, const Cell *cell,
                                const Formula *subject) {
  bool compared, allowed = layout && layout->document->decimal_comma;
  size_t comma = strchr(cell->text, ',') ? find_decimal_comma(span_of_cell(cell), &compared) : 0;
  if (!comma)
    return cell;
  if (subject && (compared ? !allowed : allowed || is_real_subject(builder, subject))) {
    report(builder, "ambiguous-comma", span_of_cell(cell),
           "'%s' could be one number or a list of two; write a decimal point, or a space after "
           "the comma",
           cell->text);
    return NULL;
  }
  if (!allowed)
    return cell;
  char *text = arena_strdup(builder->arena, cell->text);
  text[comma] = '.';
  return arena_copy(builder->arena, &(Cell){text, cell->place}, sizeof(Cell));
}

const Formula *parse_cell(Builder *builder, const Layout *layout, const Cell *cell,
                          const Formula *subject) {
  cell = settle_comma(builder, layout, cell, subject);
  if (!cell)
    return NULL;
  Span text = span_of_cell(cell);
  const Formula *formula =
      subject ? formula_parse_partial(builder->arena, text, subject, builder->diagnostics)
              : formula_parse(builder->arena, text, DIALECT_PLAIN, builder->diagnostics);
  if (formula)
    note_uses(builder, formula, (NameList){0});
  else
    note_words(builder, text);
  return formula;
}

static void append_partial(GString *out, Span subject, const char *text) {
  bool interval = *text == '[' || (*text == '(' && strchr(text, ','));
  bool compared = strchr("<>=!~", *text) || g_str_has_prefix(text, "≤") ||
                  g_str_has_prefix(text, "≥") || g_str_has_prefix(text, "≠");
  bool list = !interval && !compared && strchr(text, ',') && !strchr(text, '(');
  g_string_append_len(out, span_start(subject), subject.length);
  g_string_append(out, list ? " in (" : interval ? " in " : compared ? " " : " = ");
  g_string_append(out, text);
  if (list)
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
      append_partial(out, subject, cell->text);
    else
      g_string_append(out, cell->text);
  }
  return out->len ? arena_strndup(builder->arena, out->str, out->len) : "true";
}
