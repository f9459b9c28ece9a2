// What a draft holds, for the page's captions, colours and completion. It works with errors too.
#pragma once

#include "server/document/draft_spec.h"

// What each table is, and what it defines.
json_t *encode_layouts(const DraftSpec *loaded);
// Each declared name, with its declaration and the table that defines it.
json_t *encode_names(const DraftSpec *loaded);
