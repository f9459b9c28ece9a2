#include <errno.h>

#include "analysis/simulate/playback.h"
#include "analysis/simulate/random_steps.h"
#include "base/file.h"
#include "base/words.h"
#include "cli/commands/sim/shell.h"
#include "cli/console.h"
#include "cli/load.h"
#include "emit/trace/vcd.h"

enum { SPELT_OUT = 1000, SPELT_OUT_IN_VCD = 100000, FLUSH_AT = 1 << 16 };

typedef struct {
  char *tolerance, *vcd;
  char **ignored;
  gint64 random, seed;
  gboolean every_step, strict;
} SimFlags;

// Text that is made a row at a time. For a file it gathers on disk, and is put in place at the end.
typedef struct {
  const char *path; // NULL for standard output
  FILE *file;       // NULL if it is not wanted
  GString *pending;
} Spool;

typedef struct {
  Arena *arena;
  const Arguments *arguments;
  const SimFlags *flags;
  Simulator *simulator;
  TraceColumns columns;
  Spool trace, dump;
  Vcd *vcd;
  bool unwritable;
  Diagnostics diagnostics;
} Run;

static bool spool_open(Run *run, Spool *spool, const char *path) {
  *spool = (Spool){path, path ? tmpfile() : stdout, page_new(run->arena).text};
  if (!spool->file)
    refuse("cannot make a temporary file: %s", g_strerror(errno));
  return spool->file != NULL;
}

static void spool_flush(Run *run, Spool *spool) {
  if (!write_stream(spool->file, spool->pending->str, spool->pending->len)) {
    run->unwritable = true;
    stop_working();
  }
  g_string_truncate(spool->pending, 0);
}

static bool spool_close(Run *run, Spool *spool, bool keep) {
  if (!spool->file)
    return true;
  spool_flush(run, spool);
  bool written = !run->unwritable;
  if (!spool->path)
    return written;
  g_autoptr(GMappedFile) mapped =
      written ? g_mapped_file_new_from_fd(fileno(spool->file), FALSE, NULL) : NULL;
  if (!mapped)
    refuse("cannot write `%s`: %s", spool->path, g_strerror(errno));
  fclose(spool->file);
  return mapped && (!keep || write_output(spool->path, g_mapped_file_get_contents(mapped),
                                          g_mapped_file_get_length(mapped)));
}

static void write_header(Run *run, const Num *start) {
  const System *system = run->simulator->system;
  Trace *trace = trace_new(run->arena, run->simulator->width);
  trace_append(run->arena, trace, 0, 0, start);
  trace_columns_add_hidden(run->arena, system, trace, &run->columns);
  trace_csv_header(run->trace.pending, system, &run->columns);
}

static void record(void *context, const TraceRow *row, Num time) {
  Run *run = context;
  const System *system = run->simulator->system;
  if (run->trace.file) {
    if (row->step == 0)
      write_header(run, row->values);
    trace_csv_row(run->trace.pending, system, &run->columns, &(CsvRow){.row = *row, .time = time});
    if (run->trace.pending->len > FLUSH_AT)
      spool_flush(run, &run->trace);
  }
  if (run->dump.file) {
    vcd_append(run->vcd, run->dump.pending, row, time);
    if (run->dump.pending->len > FLUSH_AT)
      spool_flush(run, &run->dump);
  }
}

// `read` is NULL for a random run.
static bool open_outputs(Run *run, const TraceColumns *read, bool prints) {
  const System *system = run->simulator->system;
  const SimFlags *flags = run->flags;
  if (((prints || run->arguments->output) &&
       !spool_open(run, &run->trace, run->arguments->output)) ||
      (flags->vcd && !spool_open(run, &run->dump, flags->vcd)))
    return false;
  run->columns = trace_columns(run->arena, system);
  run->columns.has[COLUMN_PERIOD] = read && read->has[COLUMN_PERIOD] && !flags->every_step;
  // In a sampled run, `t` does not tell what `dt` is on the first step.
  run->columns.has[COLUMN_ADVANCE] =
      (read && read->has[COLUMN_ADVANCE]) ||
      (system->clock.used && !system->clock.fixed && !system->machine->event_driven);
  if (flags->vcd)
    run->vcd = vcd_new(run->arena, system, run->dump.pending);
  if (run->trace.file || run->dump.file)
    run->simulator->recorder = (Recorder){
        record, run, .takes_periods = !run->trace.file || run->columns.has[COLUMN_PERIOD],
        .spelt_out = flags->every_step ? INT64_MAX
                     : flags->vcd      ? SPELT_OUT_IN_VCD
                                       : SPELT_OUT};
  return true;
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
  bool written = spool_close(run, &run->trace, keep);
  if (!spool_close(run, &run->dump, keep) || !written)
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
  if (!open_outputs(run, NULL, true))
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
  NameList ignored = option_values(run->flags->ignored);
  LogReader *reader = log_reader_open(run->arena, system, file, source, ignored, &run->diagnostics);
  if (!reader)
    return finish(run, NULL, (Place){0});
  bool is_log = has_outputs(system->machine, log_reader_columns(reader));
  bool prints = !is_log || run->flags->every_step;
  if (!open_outputs(run, log_reader_columns(reader), prints))
    return EXIT_REFUSED;
  Playback played = playback(run->arena, run->simulator, reader, &run->diagnostics);
  ExitStatus status = finish(run, played.refusal, played.place);
  if (is_log && run->trace.file != stdout && (status == EXIT_PROVED || status == EXIT_VIOLATED))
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

// NULL, or what is wrong with the command.
static const char *objection(const Arguments *arguments, const SimFlags *flags) {
  bool has_file = arguments->operands.count > 1, is_random = flags->random != -1;
  if (flags->random < -1)
    return "--random takes a number of steps";
  if (flags->seed < 0 || flags->seed > UINT32_MAX)
    return "--seed takes a number from 0 to 4294967295";
  if (has_file && is_random)
    return "give a CSV file or --random, not both";
  if (!has_file && !is_random && (arguments->output || flags->vcd))
    return "-o and --vcd need a CSV file or --random; an interactive run has the command `save`";
  FOR_EACH (operand, arguments->operands)
    if (flags->vcd && file_same(flags->vcd, *operand))
      return "--vcd names a file that is being read";
  if (flags->vcd && arguments->output && g_str_equal(flags->vcd, arguments->output))
    return "-o and --vcd name the same file";
  return NULL;
}

static bool parse_flags(Arena *arena, int argc, char **argv, Arguments *arguments,
                        SimFlags *flags) {
  const GOptionEntry entries[] = {
      {"random", 0, 0, G_OPTION_ARG_INT64, &flags->random, "Take so many random steps", "STEPS"},
      {"seed", 0, 0, G_OPTION_ARG_INT64, &flags->seed, "The seed of the random steps (default: 1)",
       "N"},
      {"tolerance", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&flags->tolerance,
       "How far a recorded real or time may be off (default: 0)", "NUMBER"},
      {"ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&flags->ignored,
       "Pass over these columns of the file", "GLOB"},
      {"every-step", 0, 0, G_OPTION_ARG_NONE, &flags->every_step,
       "Print a row for each step, even of a log or a long jump", NULL},
      {"vcd", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&flags->vcd, "Write the run as waveforms too",
       "FILE"},
      {"strict", 0, 0, G_OPTION_ARG_NONE, &flags->strict,
       "Exit with 1 if the run violates a property or meets a table's fault", NULL},
      {0}};
  const Usage usage = {
      "SPEC [TRACE.csv]",
      "Prints the full trace of a file of inputs, or checks a log that has outputs "
      "too.\nWith no file, runs interactively. The file - is standard input.",
      1,
      2,
      OPTION_SET | OPTION_OUTPUT,
      entries};
  return parse_arguments(arena, &usage, argc, argv, arguments);
}

ExitStatus command_sim(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  Arguments arguments;
  SimFlags flags = {.random = -1, .seed = 1};
  if (!parse_flags(arena, argc, argv, &arguments, &flags))
    return EXIT_REFUSED;
  const char *wrong = objection(&arguments, &flags);
  if (wrong)
    return refuse("%s", wrong);
  SimulatorOptions options = {.tolerance = num_int(0), .seed = (uint32_t)flags.seed};
  if (flags.tolerance &&
      (!num_parse(arena, flags.tolerance, strlen(flags.tolerance), &options.tolerance) ||
       num_sign(options.tolerance) < 0))
    return refuse("--tolerance takes a number that is not negative, not `%s`", flags.tolerance);
  System *system = load_system(arena, arguments.operands.items[0], &arguments);
  if (!system)
    return EXIT_REFUSED;
  if (arguments.operands.count == 1 && flags.random == -1)
    return run_shell(arena, system, options, system->spec->document->source->path);

  Run run = {arena, &arguments, &flags, .diagnostics = {.arena = arena}};
  options.cancelled = catch_interrupt();
  run.simulator = simulator_new(arena, system, options);
  return flags.random != -1 ? run_randomly(&run) : play_file(&run, arguments.operands.items[1]);
}
