// Shows by diagrams that the known runs cannot be much shorter, so that no search need try.
#pragma once

#include "engine/problem.h"

MethodFunction bound_by_diagrams;
