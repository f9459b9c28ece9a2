// Finds the word that a misspelt one was meant to be.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  const char *written;
  const char *nearest; // NULL while no candidate has been near enough
  size_t distance;
} Speller;

Speller speller_start(const char *written);
void speller_offer(Speller *speller, const char *candidate);
