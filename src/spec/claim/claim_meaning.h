// What a pattern or an LTL formula means, for a reader who is no logician.
#pragma once

#include "spec/claim/claim.h"

typedef enum { NATURE_UNKNOWN, NATURE_SAFETY, NATURE_LIVENESS, NATURE_NEITHER } Nature;

// Manna and Pnueli's hierarchy.
typedef enum {
  CLASS_SAFETY,
  CLASS_GUARANTEE,
  CLASS_OBLIGATION,
  CLASS_RESPONSE,
  CLASS_PERSISTENCE,
  CLASS_REACTIVITY,
} TemporalClass;

typedef struct {
  const char *heading; // "3", or "2.5 s"
  const bool *holds;   // for each of the claim's atoms
} Moment;

// An endless run: after the last moment, those from `loop` on repeat.
typedef struct {
  LIST(Moment) moments; // none if there is no such run
  size_t loop;
  const char *caption; // why it passes or fails; may be NULL
} Timeline;

typedef struct {
  Nature nature; // unknown only for a very large formula
  TemporalClass class;
  NameList paraphrase; // sentences; none for raw LTL
  NameList remarks;    // pitfalls, and where the published catalogue differs
  const char *no_ltl;  // why claim_ltl gives nothing; else NULL
  const char *no_ctl;  // likewise
  Timeline passing, failing;
} Meaning;

// For CLAIM_PATTERN and CLAIM_LTL. Atoms are taken to be independent of each other.
Meaning claim_meaning(Arena *arena, const Claim *claim);

const char *nature_name(Nature nature);
const char *temporal_class_name(TemporalClass class);

// The parts of claim_meaning, for a pattern.
NameList pattern_paraphrase(Arena *arena, const Claim *claim);
Timeline pattern_timeline(Arena *arena, const Claim *claim, bool passing);
