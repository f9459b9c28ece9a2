#include "spec/headers/heading.h"

#include "base/spelling.h"

// A word's first spelling is the one that messages use. Each may take a plural s.
static const struct {
  const char *text;
  HeaderWord word;
} spellings[] = {
    {"Condition", WORD_CONDITION},
    {"Event", WORD_EVENT},
    {"Constant", WORD_CONSTANT},
    {"Type", WORD_TYPE},
    {"Monitored", WORD_MONITORED},
    {"Monitored variable", WORD_MONITORED},
    {"Input", WORD_INPUT},
    {"Input variable", WORD_INPUT},
    {"Controlled", WORD_CONTROLLED},
    {"Controlled variable", WORD_CONTROLLED},
    {"Output", WORD_CONTROLLED},
    {"Output variable", WORD_CONTROLLED},
    {"Term", WORD_TERM},
    {"Mode class", WORD_MODE_CLASS},
    {"Mode classes", WORD_MODE_CLASS},
    {"Definition", WORD_DEFINITION},
    {"Assumption", WORD_ASSUMPTION},
    {"Fairness", WORD_FAIRNESS},
    {"Fairnesses", WORD_FAIRNESS},
    {"Property", WORD_PROPERTY},
    {"Properties", WORD_PROPERTY},
    {"Setting", WORD_SETTING},
    {"Include", WORD_INCLUDE},
    {"Value", WORD_VALUE},
    {"Mode", WORD_MODE},
    {"Initial", WORD_INITIAL},
    {"Initial value", WORD_INITIAL},
    {"Initial mode", WORD_INITIAL},
    {"Formula", WORD_FORMULA},
    {"Formulae", WORD_FORMULA},
    {"ID", WORD_ID},
    {"Priority", WORD_PRIORITY},
    {"Priorities", WORD_PRIORITY},
    {"Duration", WORD_DURATION},
    {"Note", WORD_NOTE},
    {"Summary", WORD_NOTE},
    {"Summaries", WORD_NOTE},
    {"Description", WORD_NOTE},
    {"Source", WORD_NOTE},
    {"Rationale", WORD_NOTE},
    {"Comment", WORD_NOTE},
    {"Old mode", WORD_OLD_MODE},
    {"New mode", WORD_NEW_MODE},
    {"Precondition", WORD_PRECONDITION},
    {"Postcondition", WORD_POSTCONDITION},
    {"Action", WORD_POSTCONDITION},
};

static const char *normalised(Arena *arena, Span span) {
  char *text = arena_alloc(arena, span.length + 1), *out = text;
  for (const char *at = span_start(span); at < span_start(span) + span.length; at++)
    if (!g_ascii_isspace(*at))
      *out++ = g_ascii_tolower(*at);
    else if (out > text && out[-1] != ' ')
      *out++ = ' ';
  return text;
}

static HeaderWord find_word(const char *text) {
  for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
    const char *word = spellings[i].text;
    if ((*word | ' ') != *text || g_ascii_strncasecmp(text, word, strlen(word)))
      continue;
    const char *rest = text + strlen(word);
    if (!*rest || !strcmp(rest, "s"))
      return spellings[i].word;
  }
  return *text ? WORD_NONE : WORD_BLANK;
}

static Heading split_at(Arena *arena, Span whole, size_t word_end, size_t subject_start) {
  const char *text = normalised(arena, span_part(whole.cell, 0, word_end));
  return (Heading){whole.cell, find_word(text),
                   span_part(whole.cell, subject_start, span_end(whole) - subject_start), text};
}

static Heading heading_of_cell(Arena *arena, const Cell *cell) {
  Span whole = span_of_cell(cell);
  const char *colon = strchr(cell->text, ':');
  size_t end = colon ? (size_t)(colon - cell->text) : span_end(whole);
  Heading heading = split_at(arena, whole, end, end + (colon != NULL));
  const char *space = strrchr(cell->text, ' ');
  if (heading.word != WORD_NONE || colon || !space)
    return heading;
  end = (size_t)(space - cell->text);
  Heading named = split_at(arena, whole, end, end);
  return named.word == WORD_MODE || named.word == WORD_MODE_CLASS ? named : heading;
}

Heading *headings_of_grid(Arena *arena, const Grid *grid) {
  Heading *headings = ARENA_ARRAY(arena, Heading, grid->column_count);
  for (size_t column = 0; column < grid->column_count; column++)
    headings[column] = heading_of_cell(arena, grid_cell(grid, 0, column));
  return headings;
}

// Two slips make another English word of a short one: `Section` and `Actor` are not `Action`.
static bool is_akin(const char *written, const char *word) {
  enum { SHORT = 6 };
  size_t size = strlen(word);
  if (size > SHORT || strlen(written) > 2 * size)
    return size > SHORT;
  g_autofree char *lower = g_ascii_strdown(word, -1);
  return spelling_distance(written, lower) <= 1;
}

// One of `spellings`, or NULL.
static const char *nearest_spelling(const Heading *heading) {
  // Left as notes, these would leave a variable with no Initial.
  static const char *const initials[] = {"init",          "init value", "initially",   "default",
                                         "default value", "start",      "start value", NULL};
  if (g_strv_contains(initials, heading->text) || g_str_has_prefix(heading->text, "initial "))
    return word_text(WORD_INITIAL);
  if (g_str_equal(heading->text, "guard") || g_str_has_prefix(heading->text, "condition (") ||
      g_str_has_prefix(heading->text, "condition："))
    return word_text(WORD_CONDITION);
  g_autofree char *singular = g_strdup(heading->text);
  if (g_str_has_suffix(singular, "s"))
    singular[strlen(singular) - 1] = '\0';
  Speller speller = speller_start(heading->text);
  for (int pass = 0; pass < 2; pass++, speller.written = singular)
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
      if (is_akin(speller.written, spellings[i].text))
        speller_offer(&speller, spellings[i].text);
  return speller.nearest;
}

HeaderWord heading_nearest(const Heading *heading) {
  if (heading->word != WORD_NONE)
    return heading->word;
  const char *nearest = nearest_spelling(heading);
  for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
    if (spellings[i].text == nearest)
      return spellings[i].word;
  return WORD_NONE;
}

Span heading_name(const Cell *cell) {
  Span text = span_of_cell(cell);
  Token name = token_first(text), next = token_after(text, name);
  if (next.kind == TOKEN_PRIME)
    next = token_after(text, next);
  if (next.kind == TOKEN_EQUAL)
    next = token_after(text, next);
  return name.kind == TOKEN_NAME && next.kind == TOKEN_END ? name.span : (Span){cell, 0, 0};
}

bool heading_is_primed(Span name) {
  return token_after(span_of_cell(name.cell), (Token){TOKEN_NAME, name}).kind == TOKEN_PRIME;
}

const char *word_text(HeaderWord word) {
  for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
    if (spellings[i].word == word)
      return spellings[i].text;
  return "";
}

void heading_report_miss(const Heading *heading, Diagnostics *diagnostics) {
  diagnose_error(diagnostics, "unknown-header", heading->cell->place,
                 "'%s' is not a known heading; did you mean '%s'?", heading->cell->text,
                 nearest_spelling(heading));
}
