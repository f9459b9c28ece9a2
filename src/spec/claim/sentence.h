// The grammar of pattern sentences.
#pragma once

#include "spec/claim/claim.h"

// Fills in the claim's pattern and atoms from its cell. False after an error.
bool sentence_parse(Claim *claim, Diagnostics *diagnostics);
// The valid form that is most like `sentence`, each of whose braces is closed.
const char *sentence_nearest_form(Arena *arena, const char *sentence);
