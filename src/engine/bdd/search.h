// The states that can be reached from a set, or that can reach it.
#pragma once

#include "engine/bdd/image.h"

typedef struct {
  BDD from, within;
  Steps steps;
  bool backward;
  const Move *omitted; // is never taken; only with no target
  BDD target;          // the search ends when it meets this; bddfalse for never

  // With a target: each is the one before and some of its successors. The first `even_layers` are
  // exactly the states within 0, 1, 2 and more steps.
  LIST(BDD) layers;
  size_t even_layers;
} Search;

// Returns the states seen. The layers are kept along with them.
BDD search_run(Symbolic *symbolic, Search *search);
BDD symbolic_starts(Symbolic *symbolic);
BDD symbolic_reachable(Symbolic *symbolic);
// The states of `within` from which such steps lead to `to` without leaving it, and `to` itself.
BDD symbolic_reaching(Symbolic *symbolic, Steps steps, BDD within, BDD to);
