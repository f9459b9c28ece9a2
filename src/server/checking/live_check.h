// Keeps one check running, that of the latest draft, and remembers what earlier ones settled.
#pragma once

#include "server/checking/checker.h"

typedef struct {
  void (*reported)(void *context); // `reports` has grown
  void *context;
  json_t *reports; // about the latest draft, in order
  CheckJob job;
  size_t memo_bytes;
  Child *child;
  Child *cancelled; // the one before, whose end a keystroke does not wait for
  bool done;
  GHashTable *includes; // the paths of the included files, to their status
} LiveCheck;

void live_check_init(LiveCheck *live, const Settings *settings, void (*reported)(void *context),
                     void *context);
void live_check_clear(LiveCheck *live);

// Cancels the running check, and forgets its reports.
void live_check_start(LiveCheck *live, const Draft *draft, int64_t focus);
// Whether an included file has been written since the check began.
bool live_check_is_stale(LiveCheck *live);
