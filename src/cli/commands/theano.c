// `scruple theano`: THEANO's command line, its answers and its exit statuses.
#include "analysis/check/check.h"
#include "cli/console.h"
#include "cli/load.h"
#include "emit/export/z3py_question.h"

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

static const char *const encodings[] = {"BeArFs", "BeArVs", "BeUfFs", "BeUfVs", "UeArFs",
                                        "UeArVs", "UeUfFs", "UeUfVs", NULL};

typedef struct {
  Arguments arguments;
  const char *input;
  const Question *question;
  const char *encoding;
  int64_t bound; // or -1
} Request;

static bool is_bounded(const Request *request) {
  return request->arguments.output && g_str_has_prefix(request->encoding, "Be");
}

// NULL, or what is wrong with the command.
static const char *objection(Arena *arena, const Request *request) {
  if (!request->input || !request->question)
    return "give a table with -i, and `-t completeness` or `-t consistency`";
  if (request->arguments.output && !request->encoding)
    return "-o needs an encoding, such as `-e BeUfFs`";
  if (is_bounded(request) && request->bound < 0)
    return arena_printf(arena, "the encoding %s needs a bound, such as `-b 10`", request->encoding);
  return NULL;
}

static bool parse(Arena *arena, int argc, char **argv, Request *request) {
  const char *const types[] = {questions[0].name, questions[1].name, NULL};
  int type = -1, encoding = -1;
  const Option options[] = {
      {"inputFile", "FILE", "The requirements table", 'i', .text = &request->input},
      {"type", "TYPE", "completeness or consistency", 't', .choice = &type, .names = types},
      {"encoding", "ENCODING", "Be or Ue, then Uf or Ar, then Fs or Vs", 'e', .choice = &encoding,
       .names = encodings},
      {"bound", "B", "For Be: search B + 2 samples", 'b', .number = &request->bound,
       .most = INT32_MAX},
      {0}};
  const Usage usage = {.operands = "",
                       .summary =
                           "Stands in for THEANO. With -o, writes a Z3Py script that decides the "
                           "question; without, decides it for runs of any length.",
                       .shared = OPTIONS_ALL,
                       .options = options};
  if (!parse_arguments(arena, &usage, argc, argv, &request->arguments))
    return false;
  request->question = type < 0 ? NULL : &questions[type];
  request->encoding = encoding < 0 ? NULL : encodings[encoding];
  if (!succeeded(objection(arena, request)))
    return false;
  if (request->bound >= 0 && !is_bounded(request))
    note("-b has no effect, as runs of any length are covered");
  return true;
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
        note("%s was not decided: %s", result->check->id, result->reason);
    }
  bool is_violated = verdict == VERDICT_VIOLATED, is_unknown = verdict == VERDICT_UNKNOWN;
  puts(is_violated ? question->if_sat : is_unknown ? "unknown" : question->if_unsat);
  return is_violated ? STATUS_SAT : is_unknown ? STATUS_UNKNOWN : STATUS_UNSAT;
}

static ExitStatus write_script(Arena *arena, const Request *request, Spec *spec) {
  const Question *question = request->question;
  const char *output = request->arguments.output;
  Z3pyScript script = {arena_printf(arena, "The %s of %s, in the encoding %s", question->name,
                                    request->input, request->encoding),
                       .if_sat = question->if_sat,
                       .if_unsat = question->if_unsat,
                       .uses_arrays = strstr(request->encoding, "Ar") != NULL,
                       .samples = is_bounded(request) ? request->bound + SAMPLES_BEYOND_BOUND : 0,
                       .seconds = request->arguments.timeout};
  bool adds_seconds = g_str_has_suffix(request->encoding, "Vs");
  if (!adds_seconds && spec->timed && !spec->has_sample_time)
    fputs("scruple: warning: the table has no sample time, so its steps vary; for a fixed step, "
          "add `Ts=...;` or --set 'Sample time=...'\n",
          stderr);
  z3py_ask(arena, &script, spec, question->kind, adds_seconds);
  g_autoptr(GString) out = g_string_new(NULL);
  z3py_append(arena, out, &script);
  if (!write_output(output, out))
    return EXIT_REFUSED;
  printf("File: %s correctly generated\nRun \"python3 %s\" to check for %s\n", output, output,
         question->name);
  return EXIT_PROVED;
}

ExitStatus command_theano(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  Request request = {.bound = -1};
  Spec *spec = parse(arena, argc, argv, &request)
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
