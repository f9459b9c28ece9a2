// Finds where a name is written, so that the page can change it.
#pragma once

#include "server/questions/questions.h"

// The "uses" of {"name"}, if it can be changed {"to"} another.
Answerer answer_rename;
