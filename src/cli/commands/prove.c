// `scruple prove`: tries one step of induction on each property.
#include "analysis/invariants/prove.h"
#include "cli/console.h"
#include "cli/load.h"
#include "emit/report/json.h"
#include "emit/report/text.h"

// False after printing a glob that names no property.
static bool globs_match(const System *system, NameList globs) {
  FOR_EACH (glob, globs) {
    bool matched = false;
    FOR_EACH (check, system->checks)
      matched |= property_matches(check, *glob);
    if (!matched) {
      refuse("no property matches `%s`", *glob);
      return false;
    }
  }
  return true;
}

ExitStatus command_prove(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  int format = REPORT_TEXT;
  ProveOptions wishes = {0};
  const Option options[] = {
      {"only", "GLOB", "Prove only the properties whose ids match", .texts = &wishes.only},
      {"lemma", "GLOB", "Prove these properties too, and assume them before the step",
       .texts = &wishes.lemmas},
      {"invariants", NULL, "Assume the generated invariants before the step",
       .flag = &wishes.with_invariants},
      text_or_json_option(&format),
      {0}};
  const Usage usage = {.operands = "SPEC",
                       .summary = "Tries to prove each property by one step of induction.",
                       .least = 1,
                       .most = 1,
                       .shared = OPTIONS_ALL,
                       .options = options};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  const char *path = arguments.operands.items[0];
  Spec *spec = load_one_spec(arena, path, &arguments);
  if (!spec)
    return EXIT_REFUSED;
  if (!spec_has_errors(spec) && !spec->properties.count)
    diagnose_error(&spec->diagnostics, "no-property", (Place){0},
                   "%s has no Property table, so there is nothing to prove", path);
  Review review = {path, spec, NULL, arguments.settings};
  if (!spec_has_errors(spec)) {
    System *system = system_build(arena, spec);
    wishes.deadline = arguments_deadline(&arguments);
    wishes.jobs = arguments.jobs;
    if (!globs_match(system, wishes.only) || !globs_match(system, wishes.lemmas))
      return EXIT_REFUSED;
    review.report = prove_by_one_step(arena, system, &wishes);
  }
  if (format == REPORT_TEXT) {
    print_spec_diagnostics(arena, spec);
    if (!review.report)
      return EXIT_REFUSED;
    // So that the report does not repeat them.
    spec->diagnostics.list.count = 0;
  }
  Page page = output_page(arena, arguments.output);
  if (format == REPORT_JSON)
    json_append(page.text, review_json(&review), 0);
  else
    page_review(&page, &review, false);
  if (!write_output(arguments.output, page.text) || !review.report)
    return EXIT_REFUSED;
  return verdict_status(report_verdict(review.report));
}
