// THEANO's command line, its answers and its exit statuses.
#include "analysis/check/check.h"
#include "analysis/check/obligation.h"
#include "base/file.h"
#include "cli/console.h"
#include "cli/load.h"
#include "emit/export/z3py.h"
#include "system/term_walk.h"

enum { STATUS_UNKNOWN = 0, STATUS_UNSAT = 1, STATUS_SAT = 255 };
enum { SAMPLES_BEYOND_BOUND = 2 };

typedef struct {
  CheckKind kind;
  const char *name, *checks, *if_sat, *if_unsat;
} Question;

static const Question questions[] = {
    {CHECK_COMPLETE, "completeness", "complete:*", "Requirements Table Incomplete (sat)",
     "Requirements Table Complete (unsat)"},
    {CHECK_CONSISTENT, "consistency", "consistent", "Requirements Table Not Consistent (sat)",
     "Requirements Table Consistent (unsat)"},
};

typedef struct {
  Arguments arguments;
  char *input, *type, *encoding, *bound;
  const Question *question;
  int64_t samples; // 0 for runs of any length
} Request;

static bool choose_encoding(Request *request) {
  static const char *const encodings[] = {"BeArFs", "BeArVs", "BeUfFs", "BeUfVs", "UeArFs",
                                          "UeArVs", "UeUfFs", "UeUfVs", NULL};
  int64_t bound = 0;
  if (parse_choice("-e", request->encoding, encodings) < 0)
    return false;
  bool is_bounded = request->encoding && g_str_has_prefix(request->encoding, "Be");
  if (request->bound && !g_ascii_string_to_signed(request->bound, 10, 0, G_MAXINT32, &bound, NULL))
    refuse("-b takes a whole number that is not negative, not `%s`", request->bound);
  else if (request->arguments.output && !request->encoding)
    refuse("-o needs an encoding, such as `-e BeUfFs`");
  else if (request->arguments.output && is_bounded && !request->bound)
    refuse("the encoding %s needs a bound, such as `-b 10`", request->encoding);
  else {
    if (request->bound && !(request->arguments.output && is_bounded))
      fputs("scruple: note: -b has no effect, as runs of any length are covered\n", stderr);
    request->samples = is_bounded ? bound + SAMPLES_BEYOND_BOUND : 0;
    return true;
  }
  return false;
}

static bool parse_request(Arena *arena, int argc, char **argv, Request *request) {
  const GOptionEntry entries[] = {{"inputFile", 'i', 0, G_OPTION_ARG_FILENAME,
                                   (gpointer)&request->input, "The requirements table", "FILE"},
                                  {"type", 't', 0, G_OPTION_ARG_FILENAME, (gpointer)&request->type,
                                   "completeness or consistency", "TYPE"},
                                  {"encoding", 'e', 0, G_OPTION_ARG_FILENAME,
                                   (gpointer)&request->encoding,
                                   "Be or Ue, then Uf or Ar, then Fs or Vs", "ENCODING"},
                                  {"bound", 'b', 0, G_OPTION_ARG_FILENAME,
                                   (gpointer)&request->bound, "For Be: search B + 2 samples", "B"},
                                  {0}};
  const Usage usage = {"",
                       "Stands in for THEANO. With -o, writes a Z3Py script that decides the "
                       "question; without, decides it for runs of any length.",
                       0,
                       0,
                       OPTIONS_ALL,
                       entries};
  if (!parse_arguments(arena, &usage, argc, argv, &request->arguments))
    return false;
  const char *output = request->arguments.output;
  if (!request->input || !request->type) {
    refuse("give a table with -i, and `-t completeness` or `-t consistency`");
    return false;
  }
  if (output && file_same(output, request->input)) {
    refuse("-o would overwrite the table `%s`", request->input);
    return false;
  }
  int type = parse_choice("-t", request->type,
                          (const char *[]){questions[0].name, questions[1].name, NULL});
  request->question = &questions[MAX(type, 0)];
  return type >= 0 && choose_encoding(request);
}

static int answer(Arena *arena, const Request *request, Spec *spec) {
  const Question *question = request->question;
  CheckOptions options = {arguments_deadline(&request->arguments), request->arguments.jobs,
                          .skip_findings = true};
  LIST_PUSH(arena, options.only, question->checks);
  Diagnostics warnings = {.arena = arena};
  Report *report = check_system(arena, system_build(arena, spec), &options, &warnings);
  Verdict verdict = VERDICT_PROVED;
  FOR_EACH (result, report->results)
    if (result->check->kind == question->kind) {
      verdict = worse_verdict(verdict, result->verdict);
      if (result->verdict == VERDICT_UNKNOWN)
        fprintf(stderr, "scruple: note: %s was not decided: %s\n", result->check->id,
                result->reason);
    }
  bool is_violated = verdict == VERDICT_VIOLATED, is_unknown = verdict == VERDICT_UNKNOWN;
  puts(is_violated ? question->if_sat : is_unknown ? "unknown" : question->if_unsat);
  return is_violated ? STATUS_SAT : is_unknown ? STATUS_UNKNOWN : STATUS_UNSAT;
}

static Term some_output_unnamed(const System *system) {
  Terms *terms = system->machine->terms;
  TermList faults = {0};
  FOR_EACH (check, system->checks)
    if (check->kind == CHECK_COMPLETE)
      LIST_PUSH(system->machine->arena, faults, check->violation.on_step);
  return term_and(terms, machine_constraints(system->machine, PHASE_STEP, true),
                  term_any_of(terms, faults));
}

static void ask_for_conflict(Arena *arena, Z3pyScript *script) {
  Terms *terms = script->machine->terms;
  Demands rows = row_demands(arena, script->machine);
  Substitution *renaming = substitution_new(arena, terms, terms);
  FOR_EACH (leaf, rows.leaves) {
    LIST_PUSH(arena, script->unknowns, term_fresh(terms, *term_node(terms, *leaf).domain));
    substitution_set(renaming, *leaf, LIST_LAST(script->unknowns));
  }
  script->fault = term_not(terms, substitute(renaming, term_all_of(terms, rows.formulas)));
}

// The table's own `Ts`, or its lack, decides what it means. `Fs` and `Vs` choose only whether time
// is counted in samples or in seconds that each step adds.
static System *system_for_encoding(Arena *arena, const Request *request, Spec *spec,
                                   Term *assumed) {
  bool is_variable = g_str_has_suffix(request->encoding, "Vs");
  bool is_pinned = is_variable && spec->timed && spec->has_sample_time;
  if (!is_variable && spec->timed && !spec->has_sample_time)
    fputs(
        "scruple: warning: the table has no sample time, so its steps vary; for a fixed step, add "
        "`Ts=...;` or --set 'Sample time=...'\n",
        stderr);
  spec->has_sample_time &= !is_pinned;
  System *system = system_build(arena, spec);
  Terms *terms = system->machine->terms;
  *assumed = TERM_TRUE;
  if (is_pinned)
    *assumed = term_implies(
        terms, machine_variable(system->machine, VARIABLE_STARTED)->old,
        term_equal(terms, system->clock.elapsed, term_number(terms, spec->sample_time)));
  return system;
}

static ExitStatus write_script(Arena *arena, const Request *request, Spec *spec) {
  const Question *question = request->question;
  const char *output = request->arguments.output;
  Z3pyScript script = {arena_printf(arena, "The %s of %s, in the encoding %s", question->name,
                                    request->input, request->encoding),
                       .if_sat = question->if_sat,
                       .if_unsat = question->if_unsat,
                       .uses_arrays = strstr(request->encoding, "Ar") != NULL,
                       .samples = request->samples,
                       .seconds = request->arguments.timeout};
  System *system = system_for_encoding(arena, request, spec, &script.also_assumed);
  script.machine = system->machine;
  if (question->kind == CHECK_COMPLETE)
    script.fault = some_output_unnamed(system);
  else
    ask_for_conflict(arena, &script);
  g_autoptr(GString) out = g_string_new(NULL);
  z3py_append(arena, out, &script);
  if (!write_output(output, out->str, out->len))
    return EXIT_REFUSED;
  printf("File: %s correctly generated\nRun \"python3 %s\" to check for %s\n", output, output,
         question->name);
  return EXIT_PROVED;
}

ExitStatus command_theano(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  Request request = {0};
  Spec *spec = parse_request(arena, argc, argv, &request)
                   ? load_spec(arena, request.input, &request.arguments)
                   : NULL;
  if (!spec)
    return EXIT_REFUSED;
  if (spec->event_driven || spec->functions.count || !spec->has_requirements)
    return refuse("THEANO's questions are about Inputs and requirements tables alone; use `scruple "
                  "check` for `%s`",
                  request.input);
  return request.arguments.output ? write_script(arena, &request, spec)
                                  : (ExitStatus)answer(arena, &request, spec);
}
