#include "base/spelling.h"

#include <string.h>

size_t spelling_distance(const char *a, const char *b) {
  size_t height = strlen(a), width = strlen(b) + 1;
  g_autofree size_t *rows = g_new0(size_t, 3 * width);
  for (size_t j = 0; j < width; j++)
    rows[j] = j;
  for (size_t i = 1; i <= height; i++) {
    size_t *row = rows + i % 3 * width;
    const size_t *above = rows + (i + 2) % 3 * width, *two_above = rows + (i + 1) % 3 * width;
    row[0] = i;
    for (size_t j = 1; j < width; j++) {
      row[j] = MIN(MIN(row[j - 1], above[j]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = MIN(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[height % 3 * width + width - 1];
}

#define FAR SIZE_MAX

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

const char *speller_advice(Arena *arena, const Speller *speller) {
  return speller->nearest && !g_str_equal(speller->nearest, speller->written)
             ? arena_printf(arena, "; did you mean '%s'?", speller->nearest)
             : "";
}
