// How large a formula's value can be, going by the types of its variables.
#pragma once

#include "spec/spec.h"

// False if no bound is known.
bool upper_bound(Arena *arena, const Expression *number, Num *bound);
