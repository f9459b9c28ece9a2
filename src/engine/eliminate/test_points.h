// Eliminates one leaf by trying a few values for it. Where a formula is piecewise linear in the
// leaf, its truth changes only at the roots of its comparisons, so it holds somewhere only if it
// holds at a root, just above one, or below them all (Loos and Weispfenning's method).
#pragma once

#include "system/term.h"

// As `eliminate`. NO_TERM if the formula is not linear in a leaf with many values, or if that would
// copy more than `budget` terms.
Term eliminate_by_points(Terms *terms, Term formula, Term leaf, size_t budget);
