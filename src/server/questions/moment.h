// Where a simulator's run stands, as the page shows it.
#pragma once

#include "server/questions/steering.h"

// The variables with their values, the rows that fired, the properties, and a plot of the run
// around this step. `plotted` names the variables to plot; with none, those that change are chosen.
json_t *encode_moment(const DraftSpec *loaded, Arena *scratch, const Steering *steering,
                      const json_t *plotted);
