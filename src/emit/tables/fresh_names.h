// Names for what is added to a specification.
#pragma once

#include "spec/spec.h"

typedef struct FreshNames FreshNames;

FreshNames *fresh_names_new(Arena *arena, const Spec *spec);
// Whether no symbol, assumption, fairness condition or property has it.
bool name_is_fresh(const FreshNames *names, const char *name);
// "stem_1", or the next such that is fresh and was not given before. `stem` has to last.
const char *fresh_name(FreshNames *names, const char *stem);
