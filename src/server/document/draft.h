// The text that the page's edits make of a file. All that was not edited keeps its bytes.
#pragma once

#include "server/document/manuscript.h"

typedef struct {
  Source source;
  LIST(size_t) starts; // of its blocks; none for a format that is not edited
  const char *name;    // of the specification, where the file holds several
} Draft;

// Each piece is a run of the file's blocks, {"origin": first, "keep": count}, or one block that is
// new or made from the file's block "origin": {"cells": rows} or {"text": text}. NULL if they are
// not of that form.
Draft *draft_compose(Arena *arena, const Manuscript *manuscript, const json_t *pieces);
// The pieces of the file as it is.
json_t *unedited_pieces(const Manuscript *manuscript);
