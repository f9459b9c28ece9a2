// A button is a Boolean input that matters only on the steps on which it moves. Forgetting where
// the buttons stand adds runs, but makes sets far smaller, so it is worth a try for a proof.
#pragma once

#include "engine/bdd/symbolic.h"

// From now on they are forgotten while `forgetful` is set. False if there are none.
bool symbolic_find_buttons(Symbolic *symbolic);
