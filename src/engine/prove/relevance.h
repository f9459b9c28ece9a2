// How much each timer or counter has to do with a claim.
#pragma once

#include "system/machine.h"

typedef struct {
  IndexList named;    // the claim reads them, itself or through its monitors
  IndexList watching; // they read something that it reads
  IndexList idle;
  IndexList read; // all variables that it reads, counters or not
} Counters;

Counters counters_for(Arena *arena, const Machine *machine, Condition claim);
// The enumerations that the system keeps, and that the variable's definition reads.
IndexList modes_read_by(Arena *arena, const Machine *machine, VariableId id);
