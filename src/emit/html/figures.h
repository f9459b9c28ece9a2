// The dependency graph and the mode classes of a specification, as figures in a page.
#pragma once

#include "spec/spec.h"

// One that is too large to read on a page, or too slow to lay out, is named in a sentence instead.
void html_figures(GString *out, const Spec *spec);
