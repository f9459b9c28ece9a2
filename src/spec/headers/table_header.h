// A header that is no dictionary's, while it is being recognised.
#pragma once

#include "spec/headers/layout.h"

typedef struct {
  Layout *layout;
  const Grid *grid;
  const Heading *headings;
  const Spec *spec;
  Diagnostics *diagnostics;
  bool alone; // its rows are not known
} Header;

// The first column headed so, or NO_COLUMN.
size_t header_find(const Header *header, HeaderWord word);

static inline bool header_has(const Header *header, HeaderWord word) {
  return header_find(header, word) != NO_COLUMN;
}

// A log headed `Date | Event | Author` has one of our words, but nothing of a specification.
bool header_is_prose(const Header *header);
// Notes that the table is something else, or reports why it seems meant as one of ours.
void header_pass_over(const Header *header);
