// Writes a simulator's run as CSV and as waveforms while it is being taken.
#pragma once

#include "analysis/simulate/simulator.h"
#include "run/trace_csv.h"

typedef struct {
  const char *trace_path, *vcd_path; // each NULL if no such file is wanted
  bool prints;                       // with no path, the trace goes to standard output
  bool every_step;
  const TraceColumns *read; // those of the file being played; NULL for a random run
} RecordingOptions;

typedef struct Recording Recording;

// NULL after printing an error. A later failure to write calls stop_working.
Recording *recording_start(Arena *arena, Simulator *simulator, RecordingOptions options);
// Puts both files in place if `keep` is set. False if something could not be written.
bool recording_end(Recording *recording, bool keep);
