// `scruple check`.
#include "analysis/check/check.h"
#include "cli/commands/check/evidence.h"
#include "cli/commands/check/progress.h"
#include "cli/commands/check/spin_engine.h"
#include "cli/console.h"
#include "cli/load.h"
#include "emit/html/report.h"
#include "emit/report/json.h"
#include "emit/report/junit.h"
#include "emit/report/sarif.h"
#include "emit/report/text.h"

typedef enum { AS_TEXT, AS_JSON, AS_JUNIT, AS_SARIF, AS_HTML } ReportFormat;
static const char *const FORMAT_NAMES[] = {"text", "json", "junit", "sarif", "html", NULL};

typedef struct {
  char *format, *traces, *certificates;
  char **only, **engines;
  gboolean any_state, determined, verbose, thorough, no_warnings, no_regions;
} Flags;

typedef struct {
  Arena *arena;
  Arguments arguments;
  Flags flags;
  ReportFormat format;
  CheckOptions options;
  Page page;
  ReviewList reviews;  // kept for the formats that make one document of all
  GHashTable *folders; // the names given to specifications under --traces
  GHashTable *matched; // the globs of --only that named a check
  Verdict verdict;     // the worst so far
  bool refused;
} Job;

static bool parse_engines(Job *job) {
  NameList names = {0};
  for (Method method = 1; method & METHOD_ALL; method <<= 1)
    LIST_PUSH(job->arena, names, method_name(method));
  LIST_PUSH(job->arena, names, "spin");
  LIST_PUSH(job->arena, names, NULL);
  for (char **name = job->flags.engines; name && *name; name++) {
    int choice = parse_choice("--engine", *name, names.items);
    if (choice < 0)
      return false;
    Method method = method_named(names.items[choice]);
    job->options.methods |= method;
    job->options.decide = method ? job->options.decide : decide_by_spin;
  }
  return !job->options.decide || spin_is_installed();
}

static bool parse(Job *job, int argc, char **argv) {
  Flags *flags = &job->flags;
  const GOptionEntry entries[] = {
      {"format", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags->format,
       "text (the default), json, junit, sarif or html", "FORMAT"},
      {"only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&flags->only,
       "Run only the checks whose ids match, such as 'property:*'", "GLOB"},
      {"static", 0, 0, G_OPTION_ARG_NONE, &flags->any_state,
       "Let table checks range over all states, reachable or not", NULL},
      {"determined", 0, 0, G_OPTION_ARG_NONE, &flags->determined,
       "Also check that the rows allow each output just one value", NULL},
      {"traces", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags->traces,
       "Write each run that shows a fault as CSV", "DIR"},
      {"certificates", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags->certificates,
       "Write each proof as SMT-LIB, for any solver to confirm", "DIR"},
      {"engine", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&flags->engines,
       "Search with this method alone, or leave the properties to spin; may be repeated", "NAME"},
      {"thorough", 0, 0, G_OPTION_ARG_NONE, &flags->thorough,
       "Let findings and warnings take all of the time limit", NULL},
      {"no-warnings", 0, 0, G_OPTION_ARG_NONE, &flags->no_warnings,
       "Do not search for dead rows, unreachable modes and vacuous properties", NULL},
      {"no-regions", 0, 0, G_OPTION_ARG_NONE, &flags->no_regions,
       "Show one point of each gap, overlap and conflict, not the whole", NULL},
      {"verbose", 'v', 0, G_OPTION_ARG_NONE, &flags->verbose,
       "List every proof with its method, and every finding in full", NULL},
      {0}};
  Usage usage = {"SPEC...",   "Decides every check and property of each specification.",
                 1,           SIZE_MAX,
                 OPTIONS_ALL, entries};
  if (!parse_arguments(job->arena, &usage, argc, argv, &job->arguments))
    return false;
  job->options = (CheckOptions){.jobs = job->arguments.jobs,
                                .only = option_values(flags->only),
                                .any_state = flags->any_state,
                                .determined = flags->determined,
                                .thorough = flags->thorough,
                                .skip_regions = flags->no_regions,
                                .skip_warnings = flags->no_warnings,
                                .progress = progress_draw};

  int format = parse_choice("--format", flags->format, FORMAT_NAMES);
  job->format = (ReportFormat)MAX(format, 0);
  return format >= 0 && parse_engines(job);
}

// With several specifications, each has a folder of its own.
static const char *folder_for(Job *job, const char *top, const char *name) {
  return name ? arena_own(job->arena, g_build_filename(top, name, NULL), g_free) : top;
}

static void write_files(Job *job, const Review *review, bool alone) {
  g_autofree char *base = g_path_get_basename(review->title);
  const char *name = alone ? NULL : fresh_file_name(job->arena, job->folders, base);
  if (job->flags.traces)
    job->refused |= !write_traces(folder_for(job, job->flags.traces, name), review->report);
  if (job->flags.certificates)
    job->refused |= !write_certificates(folder_for(job, job->flags.certificates, name),
                                        review->title, review->report);
}

static const Report *decide(Job *job, Arena *arena, Spec *spec) {
  Progress progress = {0};
  job->options.deadline = arguments_deadline(&job->arguments);
  job->options.context = &progress;
  const Report *report =
      check_system(arena, system_build(arena, spec), &job->options, &spec->diagnostics);
  progress_erase(&progress);
  job->options.context = NULL;
  FOR_EACH (glob, job->options.only)
    FOR_EACH (result, report->results)
      if (check_matches(result->check, *glob))
        g_hash_table_add(job->matched, (gpointer)*glob);
  job->verdict = worse_verdict(job->verdict, report_verdict(report));
  return report;
}

static void present(Job *job, const Review *review) {
  if (!review->report && job->format != AS_JSON)
    print_diagnostics(&review->spec->diagnostics);
  if (job->format == AS_TEXT && review->report) {
    page_print(&job->page, INK_PLAIN, "%s", job->reviews.count ? "\n" : "");
    page_review(&job->page, review, job->flags.verbose);
  }
  if (job->format == AS_JSON)
    json_append(job->page.text, review_json(review), 0);
  if (!job->arguments.output)
    console_print(&job->page, stdout);
  LIST_PUSH(job->arena, job->reviews, *review);
}

static void check_file(Job *job, const char *path) {
  g_autoptr(Arena) own = arena_new();
  Arena *arena = job->format <= AS_JSON ? own : job->arena;
  SpecList specs = load_specs(arena, path, &job->arguments);
  FOR_EACH (spec, specs) {
    Review review = {spec_title(arena, path, *spec), *spec, NULL, job->arguments.settings};
    job->refused |= spec_has_errors(*spec);
    if (!spec_has_errors(*spec)) {
      review.report = decide(job, arena, *spec);
      write_files(job, &review, specs.count == 1 && job->arguments.operands.count == 1);
    }
    present(job, &review);
  }
}

static ExitStatus finish(Job *job) {
  GString *out = job->page.text;
  if (job->format == AS_JUNIT)
    reviews_junit(out, job->reviews);
  if (job->format == AS_SARIF)
    reviews_sarif(out, job->reviews);
  if (job->format == AS_HTML)
    reviews_html(out, job->reviews);
  if (!write_output(job->arguments.output, out->str, out->len) || job->refused)
    return EXIT_REFUSED;
  FOR_EACH (glob, job->options.only)
    if (!g_hash_table_contains(job->matched, *glob))
      return refuse(
          "no check matches --only `%s`; ids look like `property:NAME` or `disjoint:NAME`", *glob);
  return verdict_status(job->verdict);
}

ExitStatus command_check(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  Job job = {.arena = arena,
             .folders = arena_table(arena, g_str_hash, g_str_equal),
             .matched = arena_table(arena, NULL, NULL),
             .verdict = VERDICT_PROVED};
  if (!parse(&job, argc, argv))
    return EXIT_REFUSED;
  job.page = output_page(arena, job.arguments.output);
  FOR_EACH (path, job.arguments.operands)
    check_file(&job, *path);
  return finish(&job);
}
