// What `scruple pattern` says of a pattern or an LTL formula.
#pragma once

#include "emit/text/json.h"
#include "emit/text/page.h"
#include "spec/claim/claim_meaning.h"

void page_meaning(Page *page, const Claim *claim, const Meaning *meaning);
json_t *meaning_json(Arena *arena, const Claim *claim, const Meaning *meaning);
// The claim's LTL or CTL as text. NULL, with the reason in `why_not`, if there is none.
const char *meaning_formula(Arena *arena, const Claim *claim, const Meaning *meaning, bool ctl,
                            TemporalSyntax syntax, const char **why_not);
