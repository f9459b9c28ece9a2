#include "server/questions/questions.h"

#include <string.h>

#include "emit/pattern/meaning.h"
#include "emit/tables/tables.h"
#include "server/encoding.h"
#include "server/questions/drawings.h"
#include "server/questions/renaming.h"
#include "server/questions/steering.h"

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
    return encode_refusal("%s", claim ? "That is no pattern."
                                      : diagnostics_first_error(&diagnostics)->message);
  Meaning meaning = claim_meaning(scratch, claim);
  return meaning_json(scratch, claim, &meaning);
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
