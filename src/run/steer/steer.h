// Reaches a condition by working back from it to what it needs, and seeing to each need in turn. It
// takes few evaluations however many inputs there are, but knows nothing of waiting.
#pragma once

#include "run/steer/outing.h"

// Adds steps of which the last satisfies `aim`, which is watched. On failure the path is as it was.
bool steer_to(Outing *outing, Term aim);
