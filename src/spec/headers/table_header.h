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
static inline size_t header_find(const Header *header, HeaderWord word) {
  for (size_t column = 0; column < header->grid->column_count; column++)
    if (header->headings[column].word == word)
      return column;
  return NO_COLUMN;
}

static inline bool header_has(const Header *header, HeaderWord word) {
  return header_find(header, word) != NO_COLUMN;
}

// other_tables.c
// A log headed `Date | Event | Author` has one of our words, but nothing of a specification.
bool header_is_prose(const Header *header);
// Notes that the table is something else, or reports why it seems meant as one of ours.
void header_pass_over(const Header *header);
