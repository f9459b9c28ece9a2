// The states one step before or after a set.
#pragma once

#include "engine/bdd/symbolic.h"

// Which steps count: those on which a condition holds, or all.
typedef struct {
  size_t label; // the condition's position, or ANY_STEP
  bool before_rows;
} Steps;
#define ANY_STEP SIZE_MAX
#define ALL_STEPS ((Steps){.label = ANY_STEP})

// These results, like all of this folder, are kept.
BDD move_image(Symbolic *symbolic, const Move *move, Steps steps, BDD from);
BDD move_preimage(Symbolic *symbolic, const Move *move, Steps steps, BDD to);
// Over old and new bits: the steps from one set into another.
BDD move_between(Symbolic *symbolic, const Move *move, Steps steps, BDD from, BDD to);
// By any move but the start.
BDD symbolic_image(Symbolic *symbolic, Steps steps, BDD from);
BDD symbolic_preimage(Symbolic *symbolic, Steps steps, BDD to);
