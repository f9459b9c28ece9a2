// Looks for any of some aims a few steps or a wait away.
#pragma once

#include "run/steer/outing.h"

// On success the path ends in a step that reaches one.
bool search_nearby(Outing *outing, TermList aims);
