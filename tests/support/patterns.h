// Pattern sentences, LTL formulas and endless words, and a reading of patterns that follows the
// manual word for word.
#pragma once

#include "spec/claim/claim.h"

// NULL after an error.
const Claim *try_claim(Arena *arena, const char *text, Diagnostics *diagnostics);
// Fails the test on an error.
const Claim *test_claim(Arena *arena, const char *text);

// Each kind of body in each scope.
NameList all_sentences(Arena *arena);
// "LTL: ..." over a, b and c.
const char *random_ltl(Arena *arena, GRand *random, int depth);

typedef LIST(Word) WordList;

// All words of up to `bits` values in all, then `random_count` longer ones.
WordList test_words(Arena *arena, size_t atom_count, size_t bits, size_t random_count);
const bool *word_letter(Word word, size_t position);

bool pattern_holds_directly(const Pattern *pattern, Word word);
