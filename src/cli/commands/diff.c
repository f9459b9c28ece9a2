// `scruple diff`: compares the behaviour of two revisions.
#include "analysis/diff/diff.h"
#include "cli/console.h"
#include "cli/load.h"
#include "emit/diff/report.h"

// Warnings are for `check` to give; here they would bury the answer.
static const Spec *load_revision(Arena *arena, const char *path, const Arguments *arguments,
                                 Diagnostics *errors) {
  const Spec *spec = load_one_spec(arena, path, arguments);
  if (!spec)
    return NULL;
  FOR_EACH (error, spec->diagnostics.list)
    if (error->severity == SEVERITY_ERROR)
      diagnose_error(errors, error->code, error->place, "%s", error->message);
  return spec;
}

static bool names_variable(const Spec *spec, const char *glob) {
  FOR_EACH (variable, spec->variables)
    if (!symbol_is_input(*variable) && g_pattern_match_simple(glob, (*variable)->name))
      return true;
  return false;
}

static void check_globs(NameList globs, const Spec *const specs[2], Diagnostics *errors) {
  FOR_EACH (glob, globs)
    if (!errors->error_count && !names_variable(specs[OLD], *glob) &&
        !names_variable(specs[NEW], *glob))
      diagnose_error(errors, "unknown-name", (Place){0},
                     "--only '%s' names no controlled variable, term or mode class", *glob);
}

// `diff` is NULL after an error.
static void append_json(GString *out, const Diff *diff, const char *const paths[2],
                        const Diagnostics *errors) {
  json_t *object = json_pack("{so so ss}", "old", json_text(paths[OLD]), "new",
                             json_text(paths[NEW]), "verdict", "refused");
  if (diff)
    json_object_update_new(object, diff_json(diff));
  json_object_set_new(object, "diagnostics", json_diagnostics(errors));
  json_append(out, object, 0);
}

static ExitStatus compare(Arena *arena, const Arguments *arguments, NameList only, bool as_json) {
  static const ExitStatus statuses[] = {[LIKENESS_UNKNOWN] = EXIT_UNKNOWN,
                                        [LIKENESS_ALIKE] = EXIT_PROVED,
                                        [LIKENESS_DIFFERENT] = EXIT_VIOLATED};
  const char *const *paths = arguments->operands.items;
  Diagnostics errors = {.arena = arena};
  const Spec *specs[2];
  for (Age age = OLD; age <= NEW; age++)
    specs[age] = load_revision(arena, paths[age], arguments, &errors);
  if (!specs[OLD] || !specs[NEW])
    return EXIT_REFUSED;
  check_globs(only, specs, &errors);
  DiffOptions options = {only, arguments_deadline(arguments), arguments->jobs};
  const Diff *diff =
      errors.error_count ? NULL : diff_specs(arena, specs[OLD], specs[NEW], &options);
  Page page = output_page(arena, arguments->output);
  if (as_json) {
    append_json(page.text, diff, paths, &errors);
  } else if (diff) {
    page_diff(&page, diff, paths);
  } else {
    print_diagnostics(&errors);
    return EXIT_REFUSED;
  }
  return write_output(arguments->output, page.text) && diff ? statuses[diff_likeness(diff)]
                                                            : EXIT_REFUSED;
}

ExitStatus command_diff(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  int format = REPORT_TEXT;
  NameList only = {0};
  const Option options[] = {
      text_or_json_option(&format),
      {"only", "GLOB",
       "Compare these variables, terms too, in place of the outputs; may be repeated",
       .texts = &only},
      {0}};
  const Usage usage = {
      .operands = "OLD NEW",
      .summary = "Proves that two revisions behave alike, or shows runs on which they differ.",
      .least = 2,
      .most = 2,
      .shared = OPTIONS_ALL,
      .options = options};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  return compare(arena, &arguments, only, format == REPORT_JSON);
}
