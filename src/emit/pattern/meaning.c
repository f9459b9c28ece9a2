#include "emit/pattern/meaning.h"

#include <string.h>

enum { LABEL_WIDTH = 14 };

static const struct {
  const char *label, *key;
  bool ctl;
  TemporalSyntax syntax;
} forms[] = {
    {"LTL", "ltl", false, SYNTAX_SCRUPLE},      {"  for Spot", "spot", false, SYNTAX_SPOT},
    {"  for Spin", "spin", false, SYNTAX_SPIN}, {"  for NuSMV", "nusmv", false, SYNTAX_NUSMV},
    {"CTL", "ctl", true, SYNTAX_SCRUPLE},
};

const char *meaning_formula(Arena *arena, const Claim *claim, const Meaning *meaning, bool ctl,
                            TemporalSyntax syntax, const char **why_not) {
  const Temporal *formula = ctl ? claim_ctl(claim) : claim_ltl(claim);
  *why_not = formula ? "it is too long to write out" : ctl ? meaning->no_ctl : meaning->no_ltl;
  return formula ? claim_text(arena, claim, formula, syntax) : NULL;
}

static void print_field(Page *page, const char *label, const char *text) {
  page_print(page, INK_BOLD, "%-*s", LABEL_WIDTH, label);
  page_print(page, INK_PLAIN, "%s\n", text);
}

static void print_cell(Page *page, Ink ink, const char *text, size_t width) {
  page_spaces(page, 1 + width - width_of(text));
  page_print(page, ink, "%s", text);
}

// The row of headings if `atom` is NO_ATOM.
static void print_row(Page *page, const Timeline *timeline, uint32_t atom) {
  for (size_t i = 0; i < timeline->moments.count; i++) {
    const Moment *moment = &timeline->moments.items[i];
    size_t width = MAX(2, width_of(moment->heading));
    if (i == timeline->loop)
      page_print(page, INK_FAINT, " [");
    if (atom == NO_ATOM || g_str_equal(moment->heading, "…"))
      print_cell(page, INK_FAINT, moment->heading, width);
    else
      print_cell(page, moment->holds[atom] ? INK_BOLD : INK_FAINT, moment->holds[atom] ? "#" : ".",
                 width);
  }
  page_print(page, INK_FAINT, " ]%s\n", atom == NO_ATOM ? " for ever" : "");
}

static void print_timeline(Page *page, const Claim *claim, const Timeline *timeline, bool passing) {
  page_print(page, passing ? INK_GREEN : INK_RED, passing ? "\nPasses" : "\nFails");
  page_print(page, INK_PLAIN, "%s%s\n", timeline->caption ? ": " : "",
             timeline->caption ? timeline->caption : "");
  if (timeline->moments.count == 0)
    return;
  size_t width = 0;
  FOR_EACH (atom, claim->atoms)
    width = MAX(width, width_of(atom->text));
  page_spaces(page, 2 + width);
  print_row(page, timeline, NO_ATOM);
  for (uint32_t i = 0; i < claim->atoms.count; i++) {
    page_print(page, INK_PLAIN, "  %s", claim->atoms.items[i].text);
    page_spaces(page, width - width_of(claim->atoms.items[i].text));
    print_row(page, timeline, i);
  }
}

void page_meaning(Page *page, const Claim *claim, const Meaning *meaning) {
  static const char *const natures[] = {
      [NATURE_UNKNOWN] = "the formula is too large to classify",
      [NATURE_SAFETY] = "a finite run shows any violation",
      [NATURE_LIVENESS] = "only an endless run can violate it",
      [NATURE_NEITHER] = "a finite run shows some violations, and only an endless one others",
  };
  FOR_EACH (sentence, meaning->paraphrase)
    page_paragraph(page, INK_PLAIN, 0, *sentence);
  page_print(page, INK_PLAIN, "%s", meaning->paraphrase.count ? "\n" : "");
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
    const char *why_not = NULL;
    const char *text =
        meaning_formula(page->arena, claim, meaning, forms[i].ctl, forms[i].syntax, &why_not);
    if (text || forms[i].syntax == SYNTAX_SCRUPLE)
      print_field(page, forms[i].label,
                  text ? text : arena_printf(page->arena, "none: %s", why_not));
  }
  print_field(
      page, "Kind",
      arena_printf(page->arena, "%s: %s", nature_name(meaning->nature), natures[meaning->nature]));
  print_field(page, "Manna-Pnueli", temporal_class_name(meaning->class));
  print_timeline(page, claim, &meaning->passing, true);
  print_timeline(page, claim, &meaning->failing, false);
  FOR_EACH (remark, meaning->remarks) {
    page_print(page, INK_PLAIN, "\n");
    page_paragraph(page, INK_YELLOW, 0, *remark);
  }
}

static json_t *timeline_json(const Claim *claim, const Timeline *timeline) {
  if (timeline->moments.count == 0)
    return json_null();
  json_t *moments = json_array();
  FOR_EACH (moment, timeline->moments) {
    json_t *holding = json_array();
    for (size_t i = 0; i < claim->atoms.count; i++)
      if (moment->holds[i])
        json_array_append_new(holding, json_string(claim->atoms.items[i].text));
    json_array_append_new(moments,
                          json_pack("{ss so}", "heading", moment->heading, "true", holding));
  }
  return json_pack("{so sI ss?}", "moments", moments, "loop", (json_int_t)timeline->loop, "caption",
                   timeline->caption);
}

json_t *meaning_json(Arena *arena, const Claim *claim, const Meaning *meaning) {
  json_t *object = json_pack(
      "{ss ss so so so so}", "safety_liveness", nature_name(meaning->nature), "manna_pnueli",
      temporal_class_name(meaning->class), "paraphrase", json_texts(meaning->paraphrase), "remarks",
      json_texts(meaning->remarks), "passing", timeline_json(claim, &meaning->passing), "failing",
      timeline_json(claim, &meaning->failing));
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
    const char *why_not = NULL;
    const char *text =
        meaning_formula(arena, claim, meaning, forms[i].ctl, forms[i].syntax, &why_not);
    json_object_set_new(object, forms[i].key, text ? json_string(text) : json_null());
  }
  return object;
}
