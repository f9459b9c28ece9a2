// A trace as a compact table of the variables that matter.
#pragma once

#include "analysis/check/result.h"
#include "emit/text/page.h"

typedef struct {
  const System *system;
  const Trace *trace;
  Focus focus; // from focus_on, or any list of variables
  TraceMarks marks;
} TraceView;

typedef struct {
  int64_t step;
  const char *before; // what happens in the steps between the line above and this one, or NULL
  const bool *moving; // for each name: whether it changes in those steps
  const char **values;
  const char *mark; // or NULL
} TraceLine;

// The texts of a view, for any kind of page. The middle of a trace with very many rows is left out.
typedef struct {
  NameList names;
  LIST(TraceLine) lines;
  const char *after; // what a lasso does next, or NULL
} TraceTable;

TraceTable trace_table(Arena *arena, const TraceView *view);

// The table, or one line of changes a step where that would be too wide for the page.
void page_trace(Page *page, size_t indent, const TraceView *view);
