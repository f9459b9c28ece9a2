#include "cli/commands/sim/recording.h"

#include <errno.h>

#include "base/file.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "emit/trace/vcd.h"

enum { SPELT_OUT = 1000, SPELT_OUT_IN_VCD = 100000, FLUSH_AT = 1 << 16 };

// Text that is made a row at a time. For a file it gathers on disk with no name, so that a run of
// any length can be killed and leave nothing behind.
typedef struct {
  const char *path; // NULL for standard output
  FILE *file;       // NULL if it is not wanted
  GString *pending;
  bool failed;
} Spool;

struct Recording {
  Arena *arena;
  const Simulator *simulator;
  TraceColumns columns;
  Spool trace, dump;
  Vcd *vcd;
};

// end_output reports a failure to write standard output.
static void spool_fail(Spool *spool) {
  if (spool->path)
    refuse("cannot write `%s` by way of a temporary file: %s", spool->path, g_strerror(errno));
  spool->failed = true;
  stop_working();
}

static void close_file(void *file) {
  fclose(file);
}

static bool spool_open(Arena *arena, Spool *spool, const char *path) {
  *spool = (Spool){path, path ? tmpfile() : stdout, page_new(arena).text, false};
  if (!spool->file)
    spool_fail(spool);
  else if (path)
    arena_own(arena, spool->file, close_file);
  return !spool->failed;
}

static void spool_flush_above(Spool *spool, size_t size) {
  if (!spool->file || spool->pending->len <= size)
    return;
  if (!spool->failed && !write_stream(spool->file, spool->pending->str, spool->pending->len))
    spool_fail(spool);
  g_string_truncate(spool->pending, 0);
}

static void spool_deliver(const Spool *spool, FileBatch *batch) {
  if (!spool->path)
    return;
  g_autoptr(GError) error = NULL;
  g_autoptr(GMappedFile) text = g_mapped_file_new_from_fd(fileno(spool->file), FALSE, &error);
  if (text)
    file_batch_write(batch, spool->path, g_mapped_file_get_contents(text),
                     g_mapped_file_get_length(text));
  else
    batch->failure =
        arena_printf(batch->arena, "cannot write `%s`: %s", spool->path, error->message);
}

static void write_header(Recording *recording, const Num *start) {
  const System *system = recording->simulator->system;
  Trace *trace = trace_new(recording->arena, recording->simulator->width);
  trace_append(recording->arena, trace, 0, 0, start);
  trace_columns_add_hidden(recording->arena, system, trace, &recording->columns);
  trace_csv_header(recording->trace.pending, system, &recording->columns);
}

static void record(void *context, const TraceRow *row, Num time) {
  Recording *recording = context;
  if (recording->trace.file) {
    if (row->step == 0)
      write_header(recording, row->values);
    trace_csv_row(recording->trace.pending, recording->simulator->system, &recording->columns,
                  &(CsvRow){.row = *row, .time = time});
  }
  if (recording->dump.file)
    vcd_append(recording->vcd, recording->dump.pending, row, time);
  spool_flush_above(&recording->trace, FLUSH_AT);
  spool_flush_above(&recording->dump, FLUSH_AT);
}

static TraceColumns choose_columns(Arena *arena, const System *system, RecordingOptions options) {
  TraceColumns columns = trace_columns(arena, system);
  const TraceColumns *read = options.read;
  columns.has[COLUMN_PERIOD] = read && read->has[COLUMN_PERIOD] && !options.every_step;
  // In a sampled run, `t` does not tell what `dt` is on the first step.
  columns.has[COLUMN_ADVANCE] =
      (read && read->has[COLUMN_ADVANCE]) ||
      (system->clock.used && !system->clock.fixed && !system->machine->event_driven);
  return columns;
}

Recording *recording_start(Arena *arena, Simulator *simulator, RecordingOptions options) {
  Recording *recording = ARENA_NEW(arena, Recording);
  *recording =
      (Recording){arena, simulator, .columns = choose_columns(arena, simulator->system, options)};
  bool traces = options.prints || options.trace_path;
  if ((traces && !spool_open(arena, &recording->trace, options.trace_path)) ||
      (options.vcd_path && !spool_open(arena, &recording->dump, options.vcd_path)))
    return NULL;
  if (options.vcd_path)
    recording->vcd = vcd_new(arena, simulator->system, recording->dump.pending);
  int64_t spelt_out = options.vcd_path ? SPELT_OUT_IN_VCD : SPELT_OUT;
  if (traces || options.vcd_path)
    simulator->recorder = (Recorder){
        record, recording, .takes_periods = !traces || recording->columns.has[COLUMN_PERIOD],
        .spelt_out = options.every_step ? INT64_MAX : spelt_out};
  return recording;
}

bool recording_end(Recording *recording, bool keep) {
  spool_flush_above(&recording->trace, 0);
  spool_flush_above(&recording->dump, 0);
  if (recording->trace.failed || recording->dump.failed)
    return false;
  if (!keep)
    return true;
  FileBatch batch = file_batch_begin(recording->arena);
  spool_deliver(&recording->trace, &batch);
  spool_deliver(&recording->dump, &batch);
  return succeeded(file_batch_end(&batch));
}
