// `scruple check`: decides the checks of each specification, and reports them.
#include "analysis/check/check.h"
#include "base/file.h"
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

enum { AS_TEXT, AS_JSON, AS_JUNIT, AS_SARIF, AS_HTML };
static const char *const format_names[] = {"text", "json", "junit", "sarif", "html", NULL};

typedef struct {
  Arena *arena;
  Arguments arguments;
  int format;
  bool verbose;
  EvidenceFolders evidence;
  CheckOptions options;
  Page page;
  ReviewList reviews;  // kept for the formats that make one document of all
  size_t presented;    // so many specifications so far
  GHashTable *folders; // the names given to specifications under --traces
  GHashTable *matched; // the globs of --only that named a check
  Verdict verdict;     // the worst so far
  bool refused;
} Job;

// In the order of Method's bits, and then Spin.
static const char *const *engine_names(Arena *arena) {
  NameList names = {0};
  for (Method method = 1; method & METHOD_ALL; method <<= 1)
    LIST_PUSH(arena, names, method_name(method));
  LIST_PUSH(arena, names, "spin");
  LIST_PUSH(arena, names, NULL);
  return names.items;
}

static bool parse(Job *job, int argc, char **argv) {
  CheckOptions *wishes = &job->options;
  unsigned engines = 0;
  const Option options[] = {
      {"format", "FORMAT", "text (the default), json, junit, sarif or html", .choice = &job->format,
       .names = format_names},
      {"only", "GLOB", "Run only the checks whose ids match, such as 'property:*'",
       .texts = &wishes->only},
      {"static", NULL, "Let table checks range over all states, reachable or not",
       .flag = &wishes->any_state},
      {"determined", NULL, "Also check that the rows allow each output just one value",
       .flag = &wishes->determined},
      {"traces", "DIR", "Write each run that shows a fault as CSV", .text = &job->evidence.traces},
      {"certificates", "DIR", "Write each proof as SMT-LIB, for any solver to confirm",
       .text = &job->evidence.certificates},
      {"engine", "NAME",
       "Search with this method alone, or leave the properties to spin; may be repeated",
       .bits = &engines, .names = engine_names(job->arena)},
      {"thorough", NULL, "Let findings and warnings take all of the time limit",
       .flag = &wishes->thorough},
      {"no-warnings", NULL, "Do not search for dead rows, unreachable modes and vacuous properties",
       .flag = &wishes->skip_warnings},
      {"no-regions", NULL, "Show one point of each gap, overlap and conflict, not the whole",
       .flag = &wishes->skip_regions},
      {"verbose", NULL, "List every proof with its method, and every finding in full", 'v',
       .flag = &job->verbose},
      {0}};
  const Usage usage = {.operands = "SPEC...",
                       .summary = "Decides every check and property of each specification.",
                       .least = 1,
                       .most = SIZE_MAX,
                       .shared = OPTIONS_ALL,
                       .options = options};
  if (!parse_arguments(job->arena, &usage, argc, argv, &job->arguments))
    return false;
  wishes->jobs = job->arguments.jobs;
  wishes->progress = progress_draw;
  wishes->methods = engines & METHOD_ALL;
  wishes->decide = engines > METHOD_ALL ? decide_by_spin : NULL;
  return !wishes->decide || spin_is_installed();
}

// With several specifications, each has a folder of its own.
static EvidenceFolders folders_for(Job *job, const Review *review) {
  g_autofree char *base = g_path_get_basename(review->title);
  const char *name = fresh_file_name(job->arena, job->folders, base);
  EvidenceFolders top = job->evidence;
  return (EvidenceFolders){top.traces ? path_join(job->arena, top.traces, name) : NULL,
                           top.certificates ? path_join(job->arena, top.certificates, name) : NULL};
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

static bool makes_one_document(const Job *job) {
  return job->format != AS_TEXT && job->format != AS_JSON;
}

static void present(Job *job, const Review *review) {
  if (!review->report && job->format != AS_JSON)
    print_diagnostics(&review->spec->diagnostics);
  if (makes_one_document(job)) {
    LIST_PUSH(job->arena, job->reviews, *review);
  } else if (job->format == AS_JSON) {
    json_append(job->page.text, review_json(review), 0);
  } else if (review->report) {
    page_print(&job->page, INK_PLAIN, "%s", job->presented ? "\n" : "");
    page_review(&job->page, review, job->verbose);
  }
  job->presented++;
  if (!job->arguments.output)
    console_print(&job->page, stdout);
}

// False if the report cannot or must not be written, so that there is no use in going on.
static bool check_file(Job *job, const char *operand) {
  g_autoptr(Arena) own = arena_new();
  Arena *arena = makes_one_document(job) ? job->arena : own;
  SpecList specs = load_specs(arena, operand, &job->arguments);
  bool alone = specs.count == 1 && job->arguments.operands.count == 1;
  FOR_EACH (spec, specs) {
    Review review = {spec_title(arena, operand, *spec), *spec, NULL, job->arguments.settings};
    job->refused |= spec_has_errors(*spec);
    if (!spec_has_errors(*spec)) {
      review.report = decide(job, arena, *spec);
      job->refused |= !write_evidence(alone ? job->evidence : folders_for(job, &review), &review);
    }
    present(job, &review);
  }
  return specs.count > 0 && !ferror(stdout);
}

static ExitStatus finish(Job *job) {
  GString *out = job->page.text;
  if (job->format == AS_JUNIT)
    reviews_junit(out, job->reviews);
  if (job->format == AS_SARIF)
    reviews_sarif(out, job->reviews);
  if (job->format == AS_HTML)
    reviews_html(out, job->reviews);
  if (!write_output(job->arguments.output, out) || job->refused)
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
  FOR_EACH (operand, job.arguments.operands)
    if (!check_file(&job, *operand))
      return EXIT_REFUSED;
  return finish(&job);
}
