// How near two texts are, for suggesting what was meant.
#pragma once

#include "base/arena.h"

// The fewest bytes to insert, delete or replace, or neighbours to swap, to make one of the other.
size_t spelling_distance(const char *a, const char *b);

// Finds the word that a misspelt one was meant to be, among those that it is offered.
typedef struct {
  const char *written;
  const char *nearest; // NULL while no candidate has been near enough
  size_t distance;
} Speller;

Speller speller_start(const char *written);
void speller_offer(Speller *speller, const char *candidate);
// "; did you mean 'On'?", or nothing.
const char *speller_advice(Arena *arena, const Speller *speller);
