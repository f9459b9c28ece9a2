// The words of header cells.
#pragma once

#include "spec/syntax/token.h"

typedef enum {
  WORD_NONE,
  WORD_BLANK,
  WORD_CONSTANT, // from here to WORD_INCLUDE, in the order of their GridKinds
  WORD_TYPE,
  WORD_MONITORED,
  WORD_INPUT,
  WORD_CONTROLLED,
  WORD_TERM,
  WORD_MODE_CLASS,
  WORD_DEFINITION,
  WORD_ASSUMPTION,
  WORD_FAIRNESS,
  WORD_PROPERTY,
  WORD_SETTING,
  WORD_INCLUDE,
  WORD_VALUE,
  WORD_MODE,
  WORD_INITIAL,
  WORD_FORMULA,
  WORD_ID,
  WORD_PRIORITY,
  WORD_DURATION,
  WORD_NOTE,
  WORD_CONDITION, // from here on, the words that mark a function or requirements table
  WORD_EVENT,
  WORD_OLD_MODE,
  WORD_NEW_MODE,
  WORD_PRECONDITION,
  WORD_POSTCONDITION,
} HeaderWord;

typedef struct {
  const Cell *cell;
  HeaderWord word;
  Span subject;     // what follows a colon, `Mode` or `Mode class`
  const char *text; // what stands before the subject, in lower case and with single spaces
} Heading;

// One for each column.
Heading *headings_of_grid(Arena *arena, const Grid *grid);
// The word that a heading is or nearly is, or WORD_NONE.
HeaderWord heading_nearest(const Heading *heading);
// The name that a cell such as `x`, `x'` or `x' =` holds; of no length if it holds anything else.
Span heading_name(const Cell *cell);
// Whether a prime follows the name of a result's variable.
bool heading_is_primed(Span name);
// As the manual writes it: "Mode class".
const char *word_text(HeaderWord word);
// For a heading that is nearly a word: reports what was probably meant.
void heading_report_miss(const Heading *heading, Diagnostics *diagnostics);
