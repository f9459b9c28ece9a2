// What to write in place of the habits that people bring from prose and from other languages.
#include "spec/syntax/parser.h"

static const char *advice_on_text(Span found) {
  static const struct {
    const char *texts[7], *advice;
  } habits[] = {
      {{","}, "; join conditions with 'and' or 'or', or write 'x in (A, B)'"},
      {{"else"}, "; 'else' stands alone in a guard, or follows 'if' and 'then'"},
      {{"implies", "iff", "xor"}, "; write '=>' for implies, '<=>' for iff and '!=' for xor"},
      {{"is", "equals", ":"}, "; equality is written '='"},
      {{"to"}, "; a range is written 10..20, and outside a column with a subject 'a <= x <= b'"},
      {{"∈", "∉"}, "; these are written x in (A, B) and x not in (A, B)"},
      {{"%"}, "; a remainder is written 'mod', and 50% is written 0.5"},
      {{"^", "²", "³"}, "; a power is written as a product, such as x * x"},
      {{"\"", "'", "“", "„", "‘"}, "; a value's name needs no quotes"},
      {{"=>"}, "; '=>' means 'implies', and 'at least' is written '>='"},
      {{"|"}, "; '|' means 'or', and a magnitude is written abs(x)"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(habits); i++)
    for (const char *const *text = habits[i].texts; *text; text++)
      if (span_is(found, *text))
        return habits[i].advice;
  return NULL;
}

static const char *advice_on_pair(Token passed, Token found) {
  if (passed.kind == TOKEN_NUMBER && (found.kind == TOKEN_NAME || span_is(found.span, "°")))
    return "; a number has no unit but ms, s or min, and a product needs its '*'";
  if (passed.kind == TOKEN_NUMBER && found.kind == TOKEN_NUMBER)
    return "; a number has no spaces in it";
  if (passed.kind == TOKEN_EQUAL && found.kind == TOKEN_LESS)
    return "; 'at most' is written '<='";
  if ((passed.kind == TOKEN_AND || passed.kind == TOKEN_OR) && token_is_comparison(found))
    return "; each comparison needs its left side, as in 'x > 5 and x < 9'";
  return "";
}

const char *parser_advice(const Parser *parser) {
  Token found = parser->token;
  const char *at = span_start(found.span);
  if (*at == ',' && found.span.offset && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]))
    return "; write a number with a decimal point, and with no commas";
  if (found.kind == TOKEN_OPEN_BRACKET && parser->dialect == DIALECT_PLAIN)
    return "; outside a column with a subject, an interval is written 'a <= x < b'";
  if (found.kind == TOKEN_UNKNOWN && *at == '@')
    return "; the events are @T, @F and @C";
  if (found.kind == TOKEN_TIMES && found.span.length == parser->text.length)
    return "; a cell that allows anything holds '-'";
  const char *advice = advice_on_text(found.span);
  return advice ? advice : advice_on_pair(parser->passed, found);
}
