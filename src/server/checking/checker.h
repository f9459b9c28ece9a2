// Checks a draft in a child process, and reports to the page as it goes: "read" with the errors,
// "survey", "checks", each "verdict", and "done" with the warnings that needed a search.
#pragma once

#include "server/child.h"
#include "server/document/draft_spec.h"
#include "server/settings.h"

typedef struct {
  const Draft *draft;
  const Settings *settings;
  int64_t focus; // the block whose checks come first
  // What earlier drafts settled, by fingerprint: "" for a proof, or the memo of a violating run.
  GHashTable *memos;
} CheckJob;

// A "verdict" that is worth keeping has a "fingerprint" and a "memo", and "read" lists the paths of
// the included files as "includes".
void check_draft(const CheckJob *job, Channel *channel);
