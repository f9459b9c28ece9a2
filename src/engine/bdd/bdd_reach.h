// Reachability with BDDs: first in an abstraction, and then, if that settles nothing and the
// machine is finite, in the machine itself.
#pragma once

#include "engine/question.h"

// Finds all reachable states.
Decider decide_by_bdd;
// Finds all states from which the goal can be reached, which is far quicker where much of the
// machine has no bearing on that. It gives no runs.
Decider prove_by_bdd_backward;
