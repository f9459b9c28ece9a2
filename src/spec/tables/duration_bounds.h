// A duration is 0 while its condition is false, which a bound from above tends to overlook.
#pragma once

#include "spec/builder.h"

// Warns of each `duration(c) < d` in `condition` where neither it nor `context` speaks of c again.
void review_durations(Builder *builder, const Expression *condition, const Expression *context);
