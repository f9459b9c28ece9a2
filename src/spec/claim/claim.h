// What a Property cell says: an invariant, a pattern sentence, or a formula of LTL or CTL.
#pragma once

#include "spec/logic/temporal.h"
#include "spec/syntax/formula.h"

// A formula with no temporal operator. Each is typed and lowered on its own, like an invariant.
typedef struct {
  const char *text;
  const Formula *formula;
} Atom;

#define NO_ATOM UINT32_MAX

typedef enum {
  BODY_ABSENCE,
  BODY_UNIVERSALITY,
  BODY_EXISTENCE,
  BODY_AT_MOST,
  BODY_AT_LEAST,
  BODY_EXACTLY,
  BODY_PRECEDENCE,
  BODY_RESPONSE,
} PatternBody;

typedef enum {
  SCOPE_GLOBALLY,
  SCOPE_BEFORE,
  SCOPE_AFTER,
  SCOPE_BETWEEN,
  SCOPE_AFTER_UNTIL, // `after each` too, which has no `closer`
} PatternScope;

typedef enum { WITHIN_NONE, WITHIN_STEPS, WITHIN_SECONDS } WithinKind;

// Its parts are positions in the claim's atoms, or NO_ATOM.
typedef struct {
  PatternBody body;
  PatternScope scope;
  IndexList subject; // before the verb: P, what precedes, or what responds
  IndexList object;  // after the verb: what is preceded, or what is responded to
  uint32_t without, unless, opener, closer;
  uint32_t times; // of a bounded existence
  WithinKind within;
  Num limit;                    // in steps or seconds
  const char *limit_text;       // as written, with its unit
  const Formula *limit_formula; // where the limit names constants, until claim_set_limit
} Pattern;

typedef enum { CLAIM_INVARIANT, CLAIM_PATTERN, CLAIM_LTL, CLAIM_CTL } ClaimKind;

typedef struct Claim Claim;
struct Claim {
  Arena *arena;
  ClaimKind kind;
  const Cell *cell;
  LIST(Atom) atoms; // an invariant has one
  Pattern pattern;
  Temporals *store;
  const Temporal *formula; // of CLAIM_LTL and CLAIM_CTL
};

// Parses any Property cell; names and types are the caller's to check. NULL after an error.
Claim *claim_parse(Arena *arena, const Cell *cell, Diagnostics *diagnostics);
// Likewise in a specification. `whole_names` are its definitions that hold a prime or a division.
Claim *claim_parse_among(Arena *arena, const Cell *cell, GHashTable *whole_names,
                         Diagnostics *diagnostics);
// Whether it has the braces or the verbs of a pattern sentence, valid or not.
bool claim_looks_like_sentence(const char *text);
// The position of a new atom.
uint32_t claim_add_atom(Claim *claim, const Formula *formula, const char *text);
// Gives the value of `limit_formula`, and reports one that is no good as a limit.
void claim_set_limit(Claim *claim, Num value, Diagnostics *diagnostics);

// Such a claim makes the specification one that reads the clock.
static inline bool claim_reads_clock(const Claim *claim) {
  return claim->kind == CLAIM_PATTERN && claim->pattern.within == WITHIN_SECONDS;
}

// Whether its effect is a chain that may be broken and begun again any number of times.
bool pattern_may_restart(const Pattern *pattern);
// Whether an endless run can break the pattern although no finite run does.
bool pattern_can_starve(const Pattern *pattern);
// Whether its intervals count only once they close.
static inline bool pattern_needs_closing(const Pattern *pattern) {
  return pattern->scope == SCOPE_BEFORE || pattern->scope == SCOPE_BETWEEN;
}
// Whether a later opening can make it demand more, so that `after` and `after each` differ.
bool pattern_counts_from_opening(const Pattern *pattern);

// The claim in either logic, over its atoms. NULL where there is no faithful form, and where a
// count, a chain or a limit in steps is above CLAIM_LONGEST_FORM.
enum { CLAIM_LONGEST_FORM = 200 };
const Temporal *claim_ltl(const Claim *claim);
const Temporal *claim_ctl(const Claim *claim);

// A formula over the claim's atoms, each as the user wrote it; NULL as for temporal_text.
const char *claim_text(Arena *arena, const Claim *claim, const Temporal *formula,
                       TemporalSyntax syntax);
// "`a`", or "`a` then `b`".
const char *claim_quote(Arena *arena, const Claim *claim, const uint32_t *atoms, size_t count);
