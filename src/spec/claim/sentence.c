#include "spec/claim/sentence.h"

#include <string.h>

#include "spec/syntax/token.h"

enum { MOST_TIMES = 1000000000 };

typedef LIST(Span) SpanList;

// A token is a word, or all of `{...}`.
typedef struct {
  Claim *claim;
  Pattern *pattern;
  Diagnostics *diagnostics;
  SpanList tokens;
  size_t next;
} Parser;

static bool is_hole(Span token) {
  return *span_start(token) == '{';
}

static bool refuse(Parser *parser, Span where, const char *problem) {
  diagnose_error(parser->diagnostics, "pattern", span_place(where), "%s", problem);
  return false;
}

// Commas between words, and a closing full stop, are only punctuation.
static bool is_gap(const char *at) {
  return g_unichar_isspace(g_utf8_get_char(at)) || *at == ',' || (*at == '.' && !at[1]);
}

static bool split_tokens(Parser *parser) {
  const Cell *cell = parser->claim->cell;
  for (const char *at = cell->text; *at;) {
    if (is_gap(at)) {
      at = g_utf8_next_char(at);
      continue;
    }
    const char *start = at;
    Span token = {cell, (uint32_t)(at - cell->text), 1};
    if (*at == '}')
      return refuse(parser, token, "this `}` closes no `{`");
    if (*at == '{') {
      at += 1 + strcspn(at + 1, "{}");
      if (*at++ != '}')
        return refuse(parser, token, "this `{` is not closed; braces do not nest");
    } else {
      while (*at && !is_gap(at) && *at != '{' && *at != '}')
        at = g_utf8_next_char(at);
    }
    token.length = (uint32_t)(at - start);
    LIST_PUSH(parser->claim->arena, parser->tokens, token);
  }
  return true;
}

static bool at_end(const Parser *parser) {
  return parser->next >= parser->tokens.count;
}

// At the end, the last token.
static Span peek(const Parser *parser) {
  return parser->tokens.items[MIN(parser->next, parser->tokens.count - 1)];
}

static bool at_word(const Parser *parser, const char *word) {
  return !at_end(parser) && span_is(peek(parser), word);
}

static bool accept(Parser *parser, const char *word) {
  bool found = at_word(parser, word);
  parser->next += found;
  return found;
}

static bool expected(Parser *parser, const char *what) {
  Arena *arena = parser->claim->arena;
  const char *found = at_end(parser)
                          ? "the sentence ends"
                          : arena_printf(arena, "found `%s`", span_text(arena, peek(parser)));
  return refuse(parser, peek(parser),
                arena_printf(arena, "expected %s, but %s; the nearest valid form is `%s`", what,
                             found, sentence_nearest_form(arena, parser->claim->cell->text)));
}

static bool expect(Parser *parser, const char *word) {
  return accept(parser, word) || expected(parser, arena_printf(parser->claim->arena, "`%s`", word));
}

static size_t name_length(const char *text) {
  const char *at = text;
  while (*at == '_' || g_unichar_isalnum(g_utf8_get_char(at)))
    at = g_utf8_next_char(at);
  return (size_t)(at - text);
}

// Cuts at each comma and `then` that is not inside parentheses and belongs to no `if`.
static SpanList split_links(Arena *arena, Span hole) {
  SpanList links = {0};
  const char *text = hole.cell->text;
  size_t start = hole.offset + 1, end = hole.offset + hole.length - 1;
  int depth = 0, open_ifs = 0;
  for (size_t at = start, length = 0; at < end; at += length) {
    length = MAX(name_length(text + at), (size_t)(g_utf8_next_char(text + at) - (text + at)));
    Span word = {hole.cell, (uint32_t)at, (uint32_t)length};
    depth += (text[at] == '(') - (text[at] == ')');
    if (depth > 0)
      continue;
    open_ifs += span_is(word, "if");
    if (span_is(word, "then") && open_ifs > 0) {
      open_ifs--;
    } else if (span_is(word, "then") || text[at] == ',') {
      Span link = span_part(hole.cell, start, at - start);
      if (link.length > 0 || text[at] == ',' || links.count == 0)
        LIST_PUSH(arena, links, link);
      start = at + length;
    }
  }
  LIST_PUSH(arena, links, span_part(hole.cell, start, end - start));
  return links;
}

// chain = hole {"then" hole}
static bool parse_chain(Parser *parser, IndexList *chain) {
  Arena *arena = parser->claim->arena;
  do {
    if (at_end(parser) || !is_hole(peek(parser)))
      return expected(parser, "a formula in braces");
    SpanList links = split_links(arena, peek(parser));
    FOR_EACH (link, links) {
      if (link->length == 0)
        return refuse(parser, peek(parser), "a formula is missing between these braces");
      const Formula *formula = formula_parse(arena, *link, DIALECT_PLAIN, parser->diagnostics);
      if (!formula)
        return false;
      LIST_PUSH(arena, *chain, claim_add_atom(parser->claim, formula, span_text(arena, *link)));
    }
    parser->next++;
  } while (accept(parser, "then"));
  return true;
}

static bool require_lone(Parser *parser, IndexList chain) {
  return chain.count < 2 ||
         refuse(parser, formula_span(parser->claim->atoms.items[chain.items[1]].formula),
                "a chain may stand only beside `precedes` or `responds to`; join conditions with "
                "`and` or `or`");
}

static bool parse_hole(Parser *parser, uint32_t *atom) {
  IndexList chain = {0};
  if (!parse_chain(parser, &chain) || !require_lone(parser, chain))
    return false;
  g_assert(chain.items);
  *atom = chain.items[0];
  return true;
}

// bound = [("at" "most" | "at" "least" | "exactly") number "times"]
static bool parse_bound(Parser *parser) {
  Pattern *pattern = parser->pattern;
  if (accept(parser, "exactly"))
    pattern->body = BODY_EXACTLY;
  else if (!accept(parser, "at"))
    return true;
  else if (accept(parser, "most"))
    pattern->body = BODY_AT_MOST;
  else if (accept(parser, "least"))
    pattern->body = BODY_AT_LEAST;
  else
    return expected(parser, "`most` or `least`");
  guint64 times = 0;
  if (at_end(parser) || !g_ascii_string_to_unsigned(span_text(parser->claim->arena, peek(parser)),
                                                    10, 0, MOST_TIMES, &times, NULL))
    return expected(parser, "a whole number up to a billion");
  parser->next++;
  pattern->times = (uint32_t)times;
  return accept(parser, "time") || expect(parser, "times");
}

// body = chain ("is" ("absent" | "universal") | "exists" bound | "precedes" chain
//               | "responds" "to" chain)
static bool parse_body(Parser *parser) {
  Pattern *pattern = parser->pattern;
  if (!parse_chain(parser, &pattern->subject))
    return false;
  if (accept(parser, "precedes")) {
    pattern->body = BODY_PRECEDENCE;
    return parse_chain(parser, &pattern->object);
  }
  if (accept(parser, "responds")) {
    pattern->body = BODY_RESPONSE;
    return expect(parser, "to") && parse_chain(parser, &pattern->object);
  }
  if (accept(parser, "exists")) {
    pattern->body = BODY_EXISTENCE;
    return require_lone(parser, pattern->subject) && parse_bound(parser);
  }
  if (!accept(parser, "is"))
    return expected(parser, "`is`, `exists`, `precedes` or `responds to`");
  pattern->body = at_word(parser, "absent") ? BODY_ABSENCE : BODY_UNIVERSALITY;
  if (!accept(parser, "absent") && !accept(parser, "universal"))
    return expected(parser, "`absent` or `universal`");
  return require_lone(parser, pattern->subject);
}

static bool at_end_of_amount(const Parser *parser) {
  static const char *const words[] = {"step",     "steps",  "without", "unless", "within",
                                      "globally", "before", "after",   "between"};
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
    if (at_word(parser, words[i]))
      return true;
  return at_end(parser) || is_hole(peek(parser));
}

// The text of the tokens from `first` up to the parser's position.
static Span span_since(const Parser *parser, size_t first) {
  Span from = parser->tokens.items[first], to = parser->tokens.items[parser->next - 1];
  return (Span){from.cell, from.offset, to.offset + to.length - from.offset};
}

// limit = constant "steps" | constant
static bool parse_limit(Parser *parser) {
  Arena *arena = parser->claim->arena;
  Pattern *pattern = parser->pattern;
  size_t first = parser->next, errors = parser->diagnostics->error_count;
  while (!at_end_of_amount(parser))
    parser->next++;
  if (parser->next == first)
    return expected(parser, "a limit, such as `3 steps` or `2 s`");
  Span amount = span_since(parser, first);
  bool in_steps = accept(parser, "steps") || accept(parser, "step");
  pattern->within = in_steps ? WITHIN_STEPS : WITHIN_SECONDS;
  pattern->limit_text = span_text(arena, span_since(parser, first));
  pattern->limit_formula = formula_parse(arena, amount, DIALECT_PLAIN, parser->diagnostics);
  if (!pattern->limit_formula || pattern->limit_formula->kind != FORMULA_NUMBER)
    return pattern->limit_formula;
  bool has_unit = g_ascii_isalpha(span_start(amount)[amount.length - 1]);
  if (has_unit == in_steps)
    return refuse(parser, amount, "a limit has one unit: `steps`, `ms`, `s` or `min`");
  claim_set_limit(parser->claim, pattern->limit_formula->number, parser->diagnostics);
  return parser->diagnostics->error_count == errors;
}

// rider = "without" hole | "unless" hole | "within" limit
static bool parse_rider(Parser *parser) {
  Pattern *pattern = parser->pattern;
  Span word = peek(parser);
  parser->next++;
  bool response = pattern->body == BODY_RESPONSE;
  const char *twice = "this is said twice";
  if (span_is(word, "within")) {
    if (!response && pattern->body != BODY_EXISTENCE)
      return refuse(parser, word,
                    "only `{S} responds to {P}` and `{P} exists` may take a limit with `within`");
    return pattern->within ? refuse(parser, word, twice) : parse_limit(parser);
  }
  if (!response)
    return refuse(parser, word, "only `{S} responds to {P}` may take `without` or `unless`");
  bool without = span_is(word, "without");
  if (without && pattern->subject.count == 1 && pattern->object.count == 1)
    return refuse(parser, word,
                  "`without` needs a chain, as in `{S, T} responds to {P} without {Z}`; to demand "
                  "S before Z comes, write `{S} exists after {P} until {Z}`");
  uint32_t *atom = without ? &pattern->without : &pattern->unless;
  return *atom == NO_ATOM ? parse_hole(parser, atom) : refuse(parser, word, twice);
}

// scope = ["globally" | "before" hole | "between" hole "and" hole
//          | "after" ["each"] hole ["until" hole]]
static bool parse_scope(Parser *parser) {
  Pattern *pattern = parser->pattern;
  if (at_end(parser) || accept(parser, "globally"))
    return true;
  if (accept(parser, "before")) {
    pattern->scope = SCOPE_BEFORE;
    return parse_hole(parser, &pattern->closer);
  }
  if (accept(parser, "between")) {
    pattern->scope = SCOPE_BETWEEN;
    return parse_hole(parser, &pattern->opener) && expect(parser, "and") &&
           parse_hole(parser, &pattern->closer);
  }
  if (!accept(parser, "after"))
    return expected(parser, "a scope: `globally`, `before`, `after` or `between`");
  pattern->scope = accept(parser, "each") ? SCOPE_AFTER_UNTIL : SCOPE_AFTER;
  if (!parse_hole(parser, &pattern->opener))
    return false;
  if (!accept(parser, "until"))
    return true;
  pattern->scope = SCOPE_AFTER_UNTIL;
  return parse_hole(parser, &pattern->closer);
}

// sentence = body {rider} scope
bool sentence_parse(Claim *claim, Diagnostics *diagnostics) {
  claim->store = temporals_new(claim->arena);
  claim->pattern = (Pattern){.without = NO_ATOM,
                             .unless = NO_ATOM,
                             .opener = NO_ATOM,
                             .closer = NO_ATOM,
                             .limit = num_int(0)};
  Parser parser = {.claim = claim, .pattern = &claim->pattern, .diagnostics = diagnostics};
  if (!split_tokens(&parser))
    return false;
  if (parser.tokens.count == 0)
    return refuse(&parser, span_of_cell(claim->cell), "the sentence is empty");
  if (at_word(&parser, "globally") || at_word(&parser, "before") || at_word(&parser, "after") ||
      at_word(&parser, "between"))
    return refuse(&parser, peek(&parser), "the scope comes last, as in `{P} is absent after {Q}`");
  if (!parse_body(&parser))
    return false;
  while (at_word(&parser, "without") || at_word(&parser, "unless") || at_word(&parser, "within"))
    if (!parse_rider(&parser))
      return false;
  return parse_scope(&parser) && (at_end(&parser) || expected(&parser, "the end of the sentence"));
}
