// Sets a scout up, and turns what a search wants to try into cruises.
#pragma once

#include "engine/scout/cruise.h"

// How finely cells tell numbers apart: see features_of.
typedef struct {
  uint32_t bands;
  bool split_all;
} Grain;

#define USUAL_GRAIN ((Grain){16, false})

Scout *scout_new(Arena *arena, Problem *problem, Grain grain);
// Admits a start state and, with `others`, those that differ from it in one variable.
void scout_start(Scout *scout, bool others);

void scout_wait(Scout *scout, const Node *node);
// Values worth giving a free variable on the step after `node`.
NumList scout_alternatives(Scout *scout, const Node *node, VariableId id);
// Holds the value, goes on changing at that rate, or goes there and back, as far as each can
// matter.
void scout_try_value(Scout *scout, const Node *node, VariableId id, Num value);
// Follows the probe's advice. False if it has none.
bool scout_probe(Scout *scout, const Node *node);
// Whether a lasting feature that reads the variable has a value that no state has shown.
bool scout_has_unseen(const Scout *scout, VariableId id);
