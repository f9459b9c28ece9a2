#include "spec/names/spelling.h"

#include "base/spelling.h"

#include <glib.h>

#define FAR G_MAXSIZE

// Letters added, dropped, changed or swapped with a neighbour; FAR if that is too many for `word`.
static size_t slips(const char *written, const char *word) {
  enum { LONGEST = 200 };
  size_t written_size = strlen(written), size = strlen(word);
  size_t allowed = size > 5 ? 2 : size > 2 && written_size > 1;
  if (size > LONGEST || MAX(written_size, size) - MIN(written_size, size) > allowed)
    return FAR;
  g_autofree char *a = g_ascii_strdown(written, -1), *b = g_ascii_strdown(word, -1);
  size_t distance = spelling_distance(a, b);
  return distance <= allowed ? distance : FAR;
}

Speller speller_start(const char *written) {
  return (Speller){written, NULL, FAR};
}

void speller_offer(Speller *speller, const char *candidate) {
  size_t distance = slips(speller->written, candidate);
  if (distance < speller->distance) {
    speller->distance = distance;
    speller->nearest = candidate;
  }
}
