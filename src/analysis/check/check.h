// Decides the checks of a specification.
#pragma once

#include "analysis/check/result.h"
#include "engine/engine.h"

typedef struct CheckRun CheckRun;

typedef struct {
  Deadline deadline;
  unsigned jobs, methods; // as in EngineOptions
  NameList only;          // globs on check ids; none for all. `consistent` and `assumptions` stay
  bool any_state;         // table checks range over all states, reachable or not
  bool determined;        // also run the `determined` checks
  bool skip_findings;     // verdicts and traces alone: no rows to blame, no regions
  bool skip_regions;
  bool thorough;      // findings, regions and warnings may take all the time that is left
  bool skip_warnings; // those that need reachability; `only` skips them too
  // Any of these may be NULL.
  bool (*known_proved)(void *context, const Check *check);      // taken as proved, with no search
  const Trace *(*known_run)(void *context, const Check *check); // tried first: see known_run.h
  bool (*urgent)(void *context, const Check *check);            // tried before the rest
  // Takes the place of the engine for the properties that one goal decides.
  void (*decide)(CheckRun *run, Goal *goals, size_t count);
  // Called once with NULL when the results are listed, then whenever one gets its verdict, with a
  // first finding, or a shorter trace. Further findings, regions and `conditional` come at the end.
  void (*progress)(void *context, const Report *report, const Result *result);
  void *context;
} CheckOptions;

// Adds warnings to `diagnostics`, and may add observers to the system's machine.
Report *check_system(Arena *arena, System *system, const CheckOptions *options,
                     Diagnostics *diagnostics);

// `consistent` and `assumptions`: where one fails a run ends, so other proofs rest on them.
bool check_bounds_all_runs(const Check *check);
// Those that `any_state` applies to.
bool check_is_about_tables(const Check *check);
// `coverage` and `complete`.
bool check_is_about_gaps(const Check *check);
// Whether its violation counts even on a last step that the requirements rows do not allow.
bool check_precedes_rows(const Check *check);
bool check_matches(const Check *check, const char *glob);
