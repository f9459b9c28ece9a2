// For sampled machines with many inputs, where trying each input in each state gets nowhere. It
// goes on first from the states that showed a new value, by waiting and by asking a solver for the
// next step. Inputs are tried one by one only where a wait took a counter further than ever and was
// then cut short, since something may have to be held for it to go on.
#pragma once

#include "engine/scout/moves.h"
#include "engine/scout/records.h"

// The scout has a probe and its start states. It ends after `patience` states that bring nothing
// new.
Records *pioneer_explore(Scout *scout, size_t patience);
