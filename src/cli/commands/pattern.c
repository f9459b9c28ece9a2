// `scruple pattern`: explains a pattern sentence or an LTL formula.
#include <string.h>

#include "base/resource.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "emit/pattern/meaning.h"

enum { AS_TEXT, AS_JSON, AS_LTL, AS_SPOT, AS_SPIN, AS_NUSMV, AS_CTL };
static const char *const format_names[] = {"text", "json",  "ltl", "spot",
                                           "spin", "nusmv", "ctl", NULL};

static const Claim *parse_text(Arena *arena, const char *text, Diagnostics *diagnostics) {
  Cell *cell = ARENA_NEW(arena, Cell);
  *cell = (Cell){text, {.excerpt = text, .line = 1, .column = 1, .length = (uint32_t)strlen(text)}};
  return claim_parse(arena, cell, diagnostics);
}

// Here there are no invariants, so LTL needs no label.
static const Claim *parse_sentence(Arena *arena, const char *operand, Diagnostics *diagnostics) {
  char *text =
      g_strdelimit(arena_strdup(arena, cell_text(arena, operand, strlen(operand))), "\r\n", ' ');
  bool labelled = g_regex_match_simple("^[LC]TL\\s*:", text, G_REGEX_CASELESS, 0);
  if (claim_looks_like_sentence(text) && !labelled)
    return parse_text(arena, text, diagnostics);
  // With no dictionary to say otherwise, `GFp` is `GF p`, as in textbooks.
  g_autoptr(GRegex) run_together = g_regex_new("\\b([FGX]+)([a-np-z]\\d*)\\b", 0, 0, NULL);
  g_autofree char *spaced = g_regex_replace(run_together, text, -1, 0, "\\1 \\2", 0, NULL);
  return parse_text(arena, arena_printf(arena, "%s%s", labelled ? "" : "LTL: ", spaced),
                    diagnostics);
}

static ExitStatus print_meaning(Arena *arena, const Claim *claim, int format) {
  Meaning meaning = claim_meaning(arena, claim);
  Page page = console_page(arena, stdout);
  if (format == AS_TEXT) {
    page_meaning(&page, claim, &meaning);
  } else if (format == AS_JSON) {
    json_append(page.text, meaning_json(arena, claim, &meaning), 0);
  } else {
    static const TemporalSyntax syntaxes[] = {[AS_LTL] = SYNTAX_SCRUPLE,
                                              [AS_SPOT] = SYNTAX_SPOT,
                                              [AS_SPIN] = SYNTAX_SPIN,
                                              [AS_NUSMV] = SYNTAX_NUSMV,
                                              [AS_CTL] = SYNTAX_SCRUPLE};
    const char *why_not = NULL;
    const char *text =
        meaning_formula(arena, claim, &meaning, format == AS_CTL, syntaxes[format], &why_not);
    if (!text)
      return refuse("there is no %s form: %s", format == AS_CTL ? "CTL" : "LTL", why_not);
    page_print(&page, INK_PLAIN, "%s\n", text);
  }
  console_print(&page, stdout);
  return EXIT_PROVED;
}

ExitStatus command_pattern(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  int format = AS_TEXT;
  const Option options[] = {{"format", "FORMAT",
                             "text or json; or the formula alone: ltl, spot, spin, nusmv or ctl",
                             .choice = &format, .names = format_names},
                            {0}};
  const Usage usage = {
      .operands = "['SENTENCE']",
      .summary = "Explains a pattern sentence or an LTL formula. With none, lists the patterns.",
      .most = 1,
      .options = options};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  if (arguments.operands.count == 0) {
    if (format != AS_TEXT)
      return refuse("--format %s needs a sentence", format_names[format]);
    fputs(resource_text("resources/patterns.txt"), stdout);
    return EXIT_PROVED;
  }
  if (!g_utf8_validate(arguments.operands.items[0], -1, NULL))
    return refuse("the sentence is not UTF-8");
  Diagnostics diagnostics = {.arena = arena};
  const Claim *claim = parse_sentence(arena, arguments.operands.items[0], &diagnostics);
  print_diagnostics(&diagnostics);
  if (!claim)
    return EXIT_REFUSED;
  if (claim->kind != CLAIM_PATTERN && claim->kind != CLAIM_LTL)
    return refuse(
        "only a pattern sentence or an LTL formula can be explained; `scruple check` decides CTL");
  return print_meaning(arena, claim, format);
}
