// Words, and parts of sentences.
#pragma once

#include "base/arena.h"

// Moves both ends of a text inward, past ASCII white space.
static inline void trim_text(const char **start, const char **end) {
  while (*start < *end && g_ascii_isspace(**start))
    ++*start;
  while (*start < *end && g_ascii_isspace((*end)[-1]))
    --*end;
}

// These two ignore the case of ASCII letters. `words` ends with NULL.
bool same_word(const char *text, const char *word);
bool is_one_of(const char *text, const char *const *words);

#define NO_POSITION SIZE_MAX

// NO_POSITION if it is not among them.
size_t name_position(NameList names, const char *name);

// "a", "a and b" or "a, b and c".
const char *and_list(Arena *arena, NameList items);
const char *joined(Arena *arena, NameList items, const char *separator);
// "1 step" or "3 steps".
const char *counted(Arena *arena, int64_t count, const char *noun);

// The ending of a noun for so many.
static inline const char *plural(size_t count) {
  return count == 1 ? "" : "s";
}
