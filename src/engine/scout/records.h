// The furthest that each counter has got. A timer that several modes share has a record in each.
#pragma once

#include "engine/scout/archive.h"

typedef struct Records Records;

Records *records_new(Arena *arena, const Machine *machine, IndexList counters);
// `node` has been admitted.
void records_take(Records *records, const Node *node);
// Turns to a record that has not been challenged and stops short of its counter's end. Gives the
// node at which that counter began to move in its mode; NULL if there is none.
const Node *records_challenge(Records *records);
// Whether the record last challenged has been broken since.
bool records_challenge_is_met(const Records *records);
// The run to the counter's record in the first mode that takes it above `*height` without a reset.
// `*height` becomes that record. NULL if there is none.
const Trace *records_next_peak(const Records *records, VariableId counter, Num *height);
