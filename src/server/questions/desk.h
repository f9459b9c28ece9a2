// Passes the page's questions to a child process, one at a time. The child lasts as long as the
// draft does, so it reads the draft once and can hold a simulator's run.
#pragma once

#include "server/child.h"
#include "server/document/draft.h"
#include "server/http/http.h"
#include "server/settings.h"

typedef struct {
  const Settings *settings;
  const Draft *draft;
  Child *child;
  GQueue waiting; // of requests; the child is at work on the first
} Desk;

// The request's body is the question. See questions.h.
void desk_ask(Desk *desk, const Draft *draft, HttpRequest *request);
// Ends the child, and refuses the questions that are waiting.
void desk_dismiss(Desk *desk, const char *reason);
