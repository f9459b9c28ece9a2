// The pictures of the graph browser. Each question may name a variable as "around".
#pragma once

#include "server/questions/questions.h"

// The dependency graph as "svg": all of it, what the variable depends on, or what it "affects".
Answerer answer_graph;
// The variable's state diagram as "svg".
Answerer answer_modes;
// What the variable depends on, as a specification in "markdown".
Answerer answer_slice;
