#include "server/questions/questions.h"

#include <string.h>

#include "emit/pattern/meaning.h"
#include "emit/tables/tables.h"
#include "server/encoding.h"
#include "server/questions/drawings.h"
#include "server/questions/steering.h"
#include "spec/syntax/token.h"

// {"text"} of Markdown, as "blocks".
static json_t *answer_blocks(G_GNUC_UNUSED Inquiry *inquiry, Arena *scratch,
                             const json_t *question) {
  const char *text = text_member(question, "text");
  const Source source = {"text.md", text, strlen(text)};
  Diagnostics diagnostics = {.arena = scratch};
  const Manuscript *manuscript = manuscript_read(scratch, &source, NULL, &diagnostics);
  return manuscript ? json_pack("{so}", "blocks", encode_blocks(manuscript))
                    : refusal_for(&diagnostics);
}

// What the {"sentence"} of a pattern means, as `scruple pattern` gives it in JSON.
static json_t *answer_pattern(G_GNUC_UNUSED Inquiry *inquiry, Arena *scratch,
                              const json_t *question) {
  const Cell cell = {.text = text_member(question, "sentence")};
  Diagnostics diagnostics = {.arena = scratch};
  const Claim *claim = claim_parse(scratch, &cell, &diagnostics);
  if (!claim || claim->kind != CLAIM_PATTERN)
    return encode_refusal("%s", claim ? "That is no pattern." : first_error(&diagnostics));
  Meaning meaning = claim_meaning(scratch, claim);
  return meaning_json(scratch, claim, &meaning);
}

static bool is_written(const Spec *spec, const char *name) {
  FOR_EACH (use, spec->uses)
    if (g_str_equal(use->name, name))
      return true;
  return false;
}

// A definition's parameter, or a word of the language such as `t`, would capture the new name or be
// captured by it. Neither is among the uses, so the cells themselves are searched.
static bool is_word_in_formula(const Spec *spec, const char *name) {
  FOR_EACH (layout, spec->grids) {
    const Grid *grid = layout->grid;
    for (size_t i = grid->column_count; i < grid->row_count * grid->column_count; i++) {
      ColumnRole role = layout->columns[i % grid->column_count].role;
      if (role == COLUMN_NOTE || role == COLUMN_ID)
        continue;
      Span text = span_of_cell(&grid->cells[i]);
      for (Token token = token_first(text); token.kind != TOKEN_END;
           token = token_after(text, token))
        if (token.span.length == strlen(name) && g_str_has_prefix(span_start(token.span), name))
          return true;
    }
  }
  return false;
}

// The "uses" of {"name"}, if it can be changed {"to"} another.
static json_t *answer_rename(Inquiry *inquiry, Arena *scratch, const json_t *question) {
  const Spec *spec = inquiry->loaded.spec;
  const char *name = text_member(question, "name");
  const Cell to = {.text = text_member(question, "to")};
  if (!span_is_name(span_of_cell(&to)))
    return encode_refusal("`%s` cannot be a name.", to.text);
  if (is_written(spec, to.text) || is_word_in_formula(spec, to.text))
    return encode_refusal("`%s` is in use already.", to.text);
  g_autoptr(json_t) uses = json_array();
  GHashTable *listed = arena_table(scratch, NULL, NULL);
  FOR_EACH (use, spec->uses)
    if (g_str_equal(use->name, name) && g_hash_table_add(listed, (void *)span_start(use->span)) &&
        json_array_append_new(uses, locate_span(&inquiry->loaded, use->span)) != 0)
      return encode_refusal("`%s` is also written in `%s`, which is not being edited.", name,
                            use->span.cell->place.source->path);
  return json_pack("{sO}", "uses", uses);
}

// The whole specification as "markdown".
static json_t *answer_markdown(Inquiry *inquiry, Arena *scratch,
                               G_GNUC_UNUSED const json_t *question) {
  Diagnostics diagnostics = {.arena = scratch};
  g_autoptr(GString) out = g_string_new(NULL);
  if (!export_markdown(scratch, inquiry->loaded.spec, out, &diagnostics))
    return refusal_for(&diagnostics);
  return json_pack("{ss}", "markdown", out->str);
}

typedef enum { NEEDS_NOTHING, NEEDS_SPEC, NEEDS_MEANING } Need;

static const struct {
  const char *name;
  Answerer *answer;
  Need need;
} topics[] = {
    {"blocks", answer_blocks, NEEDS_NOTHING},
    {"pattern", answer_pattern, NEEDS_NOTHING},
    {"graph", answer_graph, NEEDS_SPEC},
    {"modes", answer_modes, NEEDS_SPEC},
    {"slice", answer_slice, NEEDS_MEANING},
    // A cell with an error may hide a use of the name.
    {"rename", answer_rename, NEEDS_MEANING},
    {"markdown", answer_markdown, NEEDS_MEANING},
    {"simulate", answer_simulate, NEEDS_MEANING},
};

static json_t *answer(Inquiry *inquiry, Arena *scratch, const json_t *question) {
  for (size_t i = 0; i < G_N_ELEMENTS(topics); i++) {
    if (!g_str_equal(text_member(question, "topic"), topics[i].name))
      continue;
    if (topics[i].need >= NEEDS_SPEC && !inquiry->loaded.spec)
      inquiry->loaded = draft_spec_load(inquiry->arena, inquiry->draft, &inquiry->settings->spec);
    if (topics[i].need >= NEEDS_MEANING && spec_has_errors(inquiry->loaded.spec))
      return encode_refusal("The specification has errors, which have to be fixed first.");
    return topics[i].answer(inquiry, scratch, question);
  }
  return encode_refusal("There is no such question.");
}

void answer_questions(const Draft *draft, const Settings *settings, Channel *channel) {
  g_autoptr(Arena) arena = arena_new();
  Inquiry inquiry = {.arena = arena, .draft = draft, .settings = settings};
  for (json_t *question; (question = channel_receive(channel)); json_decref(question)) {
    g_autoptr(Arena) scratch = arena_new();
    channel_send(channel, answer(&inquiry, scratch, question));
  }
}
