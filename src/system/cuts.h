// The places at which comparisons with constants part the values of a subject into intervals.
#pragma once

#include "system/term.h"

// Where one interval ends and the next begins: at `value`, or just above it.
typedef struct {
  Num value;
  bool above;
} Cut;

typedef LIST(Cut) CutList;

// Only a real is cut above a value. Any other sort is cut at its next one.
Cut cut_at(Arena *arena, Sort sort, Num value, bool above);
// -1 if all the domain's values have passed the cut, 1 if none has, else 0.
int cut_beyond(Cut cut, const Domain *domain);
// That a number has passed the cut.
Term cut_passed(Terms *terms, Cut cut, Term number);

// Puts them in ascending order, each once.
void cuts_sort(CutList *cuts);
// How many of the sorted cuts lie at or below this one: the position of the interval after it.
uint32_t cuts_up_to(CutList cuts, Cut cut);
