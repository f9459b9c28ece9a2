// What `check` reports on one specification, in any format.
#pragma once

#include "analysis/check/result.h"
#include "emit/trace/table.h"
#include "spec/spec.h"

typedef struct {
  const char *title;    // its path, with "#NAME" where a file holds several
  const Spec *spec;     // its diagnostics include the warnings of the check
  const Report *report; // NULL if it has errors
  NameList settings;    // as given to --set
} Review;

typedef LIST(Review) ReviewList;

// "event-driven: one monitored variable changes on each step", with what the clock does.
const char *describe_steps(Arena *arena, const Spec *spec);
// "7 proved, 3 violated, 0 unknown".
const char *describe_totals(Arena *arena, const Report *report);
// Why it is unknown, and how far the search got.
const char *describe_unknown(Arena *arena, const Result *result);
// "Shortest run, 3 steps".
const char *describe_length(Arena *arena, int64_t steps, bool shortest);
// The same, unless the run is endless or need not be reachable.
const char *describe_run(Arena *arena, const Report *report, const Result *result,
                         const Finding *finding);
// What introduces the conditions of the finding's region.
const char *describe_region(const Result *result, const Finding *finding);
// What introduces its rows.
const char *describe_rows(const Spec *spec, const Region *region);
// What holds for all the verdicts: that they are static, conditional or cut short.
NameList describe_caveats(Arena *arena, const Report *report);

// That of the first row to blame, or else of what the check is about. `finding` may be NULL.
Place finding_place(const Review *review, const Result *result, const Finding *finding);
TraceView finding_view(const Report *report, const Finding *finding);
// A region's rows as a Markdown table, or as lines of an .rt file.
const char *region_rows_text(Arena *arena, const Spec *spec, const Region *region);
