// From formulas to sets of states, and back.
#pragma once

#include "engine/bdd/symbolic.h"

// The states of which a formula over OP_OLD holds. Its variables must be among those whose old
// values the conditions read.
BDD symbolic_states(Symbolic *symbolic, Term formula);
// A set of states as a formula over OP_NEW.
Term symbolic_term(const Symbolic *symbolic, BDD states);
