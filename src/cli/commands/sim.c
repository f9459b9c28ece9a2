// `scruple sim`: plays a file or takes random steps, or else starts the interactive simulator.
#include <errno.h>

#include "analysis/simulate/playback.h"
#include "analysis/simulate/random_steps.h"
#include "base/file.h"
#include "base/words.h"
#include "cli/commands/sim/recording.h"
#include "cli/commands/sim/shell.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/load.h"

enum { NOT_RANDOM = -1 };

typedef struct {
  const char *tolerance, *vcd;
  NameList ignored;
  int64_t random, seed;
  bool every_step, strict;
} SimFlags;

typedef struct {
  Arena *arena;
  const Arguments *arguments;
  const SimFlags *flags;
  Simulator *simulator;
  Recording *recording;
  Diagnostics diagnostics;
} Run;

// `read` is NULL for a random run.
static bool start_recording(Run *run, const TraceColumns *read, bool prints) {
  RecordingOptions options = {run->arguments->output, run->flags->vcd, prints,
                              run->flags->every_step, read};
  run->recording = recording_start(run->arena, run->simulator, options);
  return run->recording != NULL;
}

static Place place_of(const Cell *cell) {
  return cell ? cell->place : (Place){0};
}

// Returns whether any of them is about something violated.
static bool report_notices(Run *run) {
  static const char *const codes[] = {[NOTICE_CHOICE] = "chosen",
                                      [NOTICE_FAULT] = "table-fault",
                                      [NOTICE_CONFLICT] = "conflict",
                                      [NOTICE_PROPERTY] = "violated"};
  bool violated = false;
  FOR_EACH (notice, run->simulator->notices) {
    bool is_choice = notice->kind == NOTICE_CHOICE;
    diagnose(&run->diagnostics, is_choice ? SEVERITY_NOTE : SEVERITY_WARNING, codes[notice->kind],
             place_of(notice->cell), "step %" G_GINT64_FORMAT ": %s%s", notice->step,
             notice->message,
             is_choice && notice->step ? ", and later choices are not listed" : "");
    violated |= !is_choice;
  }
  return violated;
}

static void report_refusal(Run *run, const Refusal *refusal, Place place) {
  static const char *const codes[] = {[REFUSAL_ASSUMPTION] = "refused",
                                      [REFUSAL_DISAGREEMENT] = "disagreement",
                                      [REFUSAL_CONFLICT] = "conflict",
                                      [REFUSAL_UNDECIDED] = "undecided"};
  diagnose_error(&run->diagnostics, codes[refusal->kind], place, "step %" G_GINT64_FORMAT ": %s",
                 refusal->step, refusal->message);
  if (refusal->cell)
    diagnose_note(&run->diagnostics, codes[refusal->kind], refusal->cell->place,
                  "this is what the specification says");
}

static ExitStatus finish(Run *run, const Refusal *refusal, Place place) {
  bool malformed = run->diagnostics.error_count > 0;
  bool keep = !malformed && !*run->simulator->options.cancelled;
  if (run->recording && !recording_end(run->recording, keep))
    return EXIT_REFUSED;
  if (!malformed && !keep) {
    refuse("interrupted at step %" G_GINT64_FORMAT "; no file is written", run->simulator->step);
    return EXIT_UNKNOWN;
  }
  bool violated = report_notices(run);
  if (refusal)
    report_refusal(run, refusal, place);
  print_diagnostics(&run->diagnostics);
  if (malformed)
    return EXIT_REFUSED;
  if (refusal)
    return refusal->kind == REFUSAL_UNDECIDED ? EXIT_UNKNOWN : EXIT_VIOLATED;
  return violated && run->flags->strict ? EXIT_VIOLATED : EXIT_PROVED;
}

static ExitStatus run_randomly(Run *run) {
  if (!start_recording(run, NULL, true))
    return EXIT_REFUSED;
  Dice *dice = dice_new(run->arena, run->simulator);
  const Refusal *refusal = dice_start(dice);
  while (!refusal && run->simulator->step < run->flags->random)
    refusal = dice_step(dice);
  return finish(run, refusal, (Place){0});
}

static bool has_outputs(const Machine *machine, const TraceColumns *columns) {
  FOR_EACH (id, columns->variables)
    if (machine_variable(machine, *id)->role != ROLE_INPUT)
      return true;
  return false;
}

static void print_verdict(const Run *run, const char *path, Playback played) {
  Page page = console_page(run->arena, stdout);
  page_print(&page, INK_BOLD, "%s: ", path);
  if (played.refusal) {
    page_print(&page, INK_RED, "disagrees with the specification at step %" G_GINT64_FORMAT,
               played.refusal->step);
  } else {
    page_print(&page, INK_GREEN, "agrees with the specification for %s",
               counted(run->arena, run->simulator->step, "step"));
    if (played.loop != NO_LOOP)
      page_print(&page, INK_PLAIN, "; those after step %" G_GINT64_FORMAT " are marked as a loop",
                 played.loop);
  }
  page_print(&page, INK_PLAIN, "\n");
  console_print(&page, stdout);
}

static ExitStatus play(Run *run, FILE *file, const Source *source) {
  const System *system = run->simulator->system;
  LogReader *reader =
      log_reader_open(run->arena, system, file, source, run->flags->ignored, &run->diagnostics);
  if (!reader)
    return finish(run, NULL, (Place){0});
  bool is_log = has_outputs(system->machine, log_reader_columns(reader));
  bool prints = !is_log || run->flags->every_step;
  if (!start_recording(run, log_reader_columns(reader), prints))
    return EXIT_REFUSED;
  Playback played = playback(run->arena, run->simulator, reader, &run->diagnostics);
  ExitStatus status = finish(run, played.refusal, played.place);
  bool has_printed = prints && !run->arguments->output;
  if (is_log && !has_printed && (status == EXIT_PROVED || status == EXIT_VIOLATED))
    print_verdict(run, source->path, played);
  return status;
}

static ExitStatus play_file(Run *run, const char *path) {
  if (g_str_equal(path, "-"))
    return play(run, stdin, &(Source){.path = "standard input"});
  FILE *file = fopen(path, "rb");
  if (!file)
    return refuse("cannot read `%s`: %s", path, g_strerror(errno));
  ExitStatus status = play(run, file, &(Source){.path = path});
  fclose(file);
  return status;
}

static bool is_one_path(const char *path, const char *other) {
  g_autofree char *first = g_canonicalize_filename(path, NULL);
  g_autofree char *second = g_canonicalize_filename(other, NULL);
  return g_str_equal(first, second) || file_same(path, other);
}

// NULL, or what is wrong with the command.
static const char *objection(const Arguments *arguments, const SimFlags *flags, const Spec *spec) {
  bool has_file = arguments->operands.count > 1, is_random = flags->random != NOT_RANDOM;
  if (has_file && is_random)
    return "give a CSV file or --random, not both";
  if (!has_file && !is_random && (arguments->output || flags->vcd))
    return "-o and --vcd need a CSV file or --random; an interactive run has the command `save`";
  if (!flags->vcd)
    return NULL;
  if (spec_reads_file(spec, flags->vcd) || file_same(LIST_LAST(arguments->operands), flags->vcd))
    return "--vcd names a file that is being read";
  if (arguments->output && is_one_path(flags->vcd, arguments->output))
    return "-o and --vcd name the same file";
  return NULL;
}

static bool parse(Arena *arena, int argc, char **argv, Arguments *arguments, SimFlags *flags) {
  const Option options[] = {
      {"random", "STEPS", "Take so many random steps", .number = &flags->random, .most = INT64_MAX},
      {"seed", "N", "The seed of the random steps (default: 1)", .number = &flags->seed,
       .most = UINT32_MAX},
      {"tolerance", "NUMBER", "How far a recorded real or time may be off (default: 0)",
       .text = &flags->tolerance},
      {"ignore", "GLOB", "Pass over these columns of the file", .texts = &flags->ignored},
      {"every-step", NULL, "Print a row for each step, even of a log or a long jump",
       .flag = &flags->every_step},
      {"vcd", "FILE", "Write the run as waveforms too", .text = &flags->vcd},
      {"strict", NULL, "Exit with 1 if the run violates a property or meets a table's fault",
       .flag = &flags->strict},
      {0}};
  const Usage usage = {
      .operands = "SPEC [TRACE.csv]",
      .summary = "Prints the full trace of a file of inputs, or checks a log that has outputs "
                 "too.\nWith no file, runs interactively. The file - is standard input.",
      .least = 1,
      .most = 2,
      .shared = OPTION_SET | OPTION_OUTPUT,
      .options = options};
  return parse_arguments(arena, &usage, argc, argv, arguments);
}

ExitStatus command_sim(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  Arguments arguments;
  SimFlags flags = {.tolerance = "0", .random = NOT_RANDOM, .seed = 1};
  if (!parse(arena, argc, argv, &arguments, &flags))
    return EXIT_REFUSED;
  SimulatorOptions options = {.seed = (uint32_t)flags.seed};
  if (!num_parse(arena, flags.tolerance, strlen(flags.tolerance), &options.tolerance) ||
      num_sign(options.tolerance) < 0)
    return refuse("--tolerance takes a number that is not negative, not `%s`", flags.tolerance);
  System *system = load_system(arena, arguments.operands.items[0], &arguments);
  if (!system || !succeeded(objection(&arguments, &flags, system->spec)))
    return EXIT_REFUSED;
  bool is_random = flags.random != NOT_RANDOM;
  if (arguments.operands.count == 1 && !is_random)
    return run_shell(arena, system, options);

  Run run = {arena, &arguments, &flags, .diagnostics = {.arena = arena}};
  options.cancelled = catch_interrupt();
  run.simulator = simulator_new(arena, system, options);
  return is_random ? run_randomly(&run) : play_file(&run, arguments.operands.items[1]);
}
