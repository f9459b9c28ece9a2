#include "spec/tables/commas.h"

#include "spec/syntax/token.h"

// The groups of digits from the start of a number on, with a comma between each two.
typedef struct {
  Span span;
  size_t commas;
  bool in_thousands; // as in `12,500,000`
} Groups;

static Groups groups_at(Token token) {
  static const char digits[] = "0123456789";
  const char *start = span_start(token.span), *end = start + strspn(start, digits);
  Groups groups = {token.span, .in_thousands = end - start <= 3 && *start != '0'};
  while (token.kind == TOKEN_NUMBER && *end == ',' && g_ascii_isdigit(end[1])) {
    size_t size = strspn(end + 1, digits);
    groups.commas++;
    groups.in_thousands &= size == 3;
    end += 1 + size;
  }
  groups.span.length = (uint32_t)(end - start);
  return groups;
}

const Cell *with_decimal_point(Arena *arena, const Layout *layout, const Cell *cell,
                               bool has_subject) {
  if (!layout->document->decimal_comma)
    return cell;
  Span text = span_of_cell(cell);
  Token token = token_first(text);
  if (token_is_comparison(token))
    token = token_after(text, token);
  else if (has_subject)
    return cell;
  if (token.kind == TOKEN_MINUS)
    token = token_after(text, token);
  if (groups_at(token).commas != 1)
    return cell;
  Token comma = token_after(text, token), rest = token_after(text, token_after(text, comma));
  if (rest.kind == TOKEN_NAME)
    rest = token_after(text, rest);
  if (rest.kind != TOKEN_END)
    return cell;
  char *pointed = arena_strdup(arena, cell->text);
  pointed[comma.span.offset] = '.';
  return arena_copy(arena, &(Cell){pointed, cell->place}, sizeof(Cell));
}

const Cell *range_with_decimal_points(Arena *arena, const Layout *layout, const Cell *cell) {
  // Between the arguments of a function a comma stays a comma.
  if (!layout->document->decimal_comma || !strchr(cell->text, ',') || strchr(cell->text, '('))
    return cell;
  char *pointed = arena_strdup(arena, cell->text);
  Span text = span_of_cell(cell);
  uint32_t judged = 0;
  FOR_EACH_TOKEN (token, text) {
    if (token.kind != TOKEN_NUMBER || token.span.offset < judged)
      continue;
    Groups groups = groups_at(token);
    if (groups.commas == 1 && !groups.in_thousands)
      pointed[span_end(token.span)] = '.';
    judged = span_end(groups.span);
  }
  return g_str_equal(pointed, cell->text)
             ? cell
             : arena_copy(arena, &(Cell){pointed, cell->place}, sizeof(Cell));
}

// `100,200` is plainly a list where the subject stops at 255, and `1,000` never is.
static bool may_be_thousands(Arena *arena, Groups groups, const Type *subject) {
  if (!groups.in_thousands)
    return false;
  g_autoptr(GString) digits = g_string_new_len(span_start(groups.span), groups.span.length);
  if (!subject->ranged || strstr(digits->str, ",0"))
    return true;
  g_string_replace(digits, ",", "", 0);
  Num value;
  return num_parse(arena, digits->str, digits->len, &value) &&
         (num_compare(value, subject->high) <= 0 ||
          num_compare(value, num_negate(arena, subject->low)) <= 0);
}

Span ambiguous_number(Arena *arena, const Layout *layout, const Cell *cell, const Type *subject) {
  if (!strchr(cell->text, ','))
    return (Span){0};
  Span text = span_of_cell(cell);
  bool has_decimals = layout->document->decimal_comma || subject->kind == TYPE_REAL;
  bool is_limit = false; // a comparison stands before it
  int depth = 0;
  uint32_t judged = 0;
  FOR_EACH_TOKEN (token, text) {
    depth += token.kind == TOKEN_OPEN || token.kind == TOKEN_OPEN_BRACKET ||
             token.kind == TOKEN_OPEN_BRACE;
    depth -= token.kind == TOKEN_CLOSE || token.kind == TOKEN_CLOSE_BRACKET ||
             token.kind == TOKEN_CLOSE_BRACE;
    if (!depth && token.kind == TOKEN_NUMBER && token.span.offset >= judged) {
      Groups groups = groups_at(token);
      if ((groups.commas == 1 && (has_decimals || is_limit)) ||
          (groups.commas && may_be_thousands(arena, groups, subject)))
        return groups.span;
      judged = span_end(groups.span);
    }
    is_limit = token_is_comparison(token) || (is_limit && token.kind == TOKEN_MINUS);
  }
  return (Span){0};
}
