// `scruple prove`.
#include "analysis/invariants/prove.h"
#include "cli/console.h"
#include "cli/load.h"
#include "emit/report/json.h"
#include "emit/report/text.h"

static const char *const FORMAT_NAMES[] = {"text", "json", NULL};

// False after printing a glob that names no property.
static bool take_globs(Arena *arena, const System *system, char **given, NameList *globs) {
  for (; given && *given; given++) {
    bool matched = false;
    FOR_EACH (check, system->checks)
      matched |= property_matches(check, *given);
    if (!matched) {
      refuse("no property matches `%s`", *given);
      return false;
    }
    LIST_PUSH(arena, *globs, *given);
  }
  return true;
}

ExitStatus command_prove(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  char *format = NULL, **only = NULL, **lemmas = NULL;
  gboolean with_invariants = false;
  const GOptionEntry entries[] = {{"only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&only,
                                   "Prove only the properties whose ids match", "GLOB"},
                                  {"lemma", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&lemmas,
                                   "Prove these properties too, and assume them before the step",
                                   "GLOB"},
                                  {"invariants", 0, 0, G_OPTION_ARG_NONE, &with_invariants,
                                   "Assume the generated invariants before the step", NULL},
                                  {"format", 0, 0, G_OPTION_ARG_FILENAME, (void *)&format,
                                   "text (the default) or json", "FORMAT"},
                                  {0}};
  Usage usage = {
      "SPEC", "Tries to prove each property by one step of induction.", 1, 1, OPTIONS_ALL, entries};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  int as_json = parse_choice("--format", format, FORMAT_NAMES);
  const char *path = arguments.operands.items[0];
  Spec *spec = as_json < 0 ? NULL : load_spec(arena, path, &arguments);
  if (!spec)
    return EXIT_REFUSED;
  // They have been printed.
  spec->diagnostics.list.count = 0;
  System *system = system_build(arena, spec);
  if (!system->properties.count)
    return refuse("%s has no Property table, so there is nothing to prove", path);
  ProveOptions options = {.deadline = arguments_deadline(&arguments),
                          .jobs = arguments.jobs,
                          .with_invariants = with_invariants};
  if (!take_globs(arena, system, only, &options.only) ||
      !take_globs(arena, system, lemmas, &options.lemmas))
    return EXIT_REFUSED;
  Review review = {path, spec, prove_by_one_step(arena, system, &options), arguments.settings};
  Page page = output_page(arena, arguments.output);
  if (as_json)
    json_append(page.text, review_json(&review), 0);
  else
    page_review(&page, &review, false);
  if (!write_output(arguments.output, page.text->str, page.text->len))
    return EXIT_REFUSED;
  return verdict_status(report_verdict(review.report));
}
