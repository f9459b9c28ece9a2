// The inside of a term store, for the constructors and walks.
#pragma once

#include "system/term.h"

// With the hash beside it, a probe seldom has to look at the term.
typedef struct {
  Term term; // NO_TERM if the slot is empty
  uint32_t hash;
} TermSlot;

struct TermIndex {
  TermSlot *slots; // open addressing
  size_t slot_count;
  uint32_t *marks; // a term is marked while its entry equals `epoch`
  uint32_t epoch;
  uint32_t fresh_count;
  TermList scratch;
};

// The term with exactly these parts; nothing is simplified.
Term term_make(Terms *terms, Op op, Sort sort, const Term *operands, size_t count, Bounds bounds);
// NO_TERM if it was never made.
Term term_find(const Terms *terms, Op op, const Term *operands, size_t count);

static inline void terms_clear_marks(Terms *terms) {
  terms->index->epoch++;
}

static inline bool term_is_marked(const Terms *terms, Term term) {
  return terms->index->marks[term] == terms->index->epoch;
}

static inline void term_mark(Terms *terms, Term term) {
  terms->index->marks[term] = terms->index->epoch;
}
