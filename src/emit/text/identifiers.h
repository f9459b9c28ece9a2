// The user's names, made safe to write into another language.
#pragma once

#include "base/arena.h"

typedef struct Identifiers Identifiers;

// `reserved` holds the words that the language takes for itself, separated by white space.
Identifiers *identifiers_new(Arena *arena, const char *reserved);
// The nearest name that starts with an ASCII letter and has only those, digits and underscores.
char *identifier_spelling(Arena *arena, const char *wanted);
// That spelling, with a number after it if it is reserved or was given before. So ask for the
// user's own names first.
const char *identifier_claim(Identifiers *identifiers, const char *wanted);
