// The simulator behind the page. Going back keeps the later steps until a new step replaces them.
#pragma once

#include "analysis/simulate/session.h"
#include "server/questions/questions.h"

typedef struct Steering {
  const System *system;
  Session *session;
  // While the session stands before the end: the whole run, as CSV and as a trace.
  Arena *future_arena;
  const char *future_csv;
  const Trace *future;
  NoticeList notices; // of the latest action
} Steering;

// Does the "action", and describes the step that the run then stands at. Actions are "restart" and
// "step" with "values" by name, "wait" with "seconds", "random" with "steps", "seek" with "step",
// "load" with "csv", and "show". "save" gives the "csv" instead.
Answerer answer_simulate;
