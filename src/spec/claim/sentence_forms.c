// The valid sentence that is nearest to a malformed one.
#include <string.h>

#include "base/spelling.h"
#include "spec/claim/sentence.h"

// A bit for each of `riders`.
enum { WITHOUT = 1, UNLESS = 2, WITHIN = 4 | 8 };

static const struct {
  const char *words;
  unsigned riders;
} bodies[] = {
    {"{P} is absent", 0},
    {"{P} is universal", 0},
    {"{P} exists", WITHIN},
    {"{P} exists at most 2 times", 0},
    {"{P} exists at least 2 times", 0},
    {"{P} exists exactly 2 times", 0},
    {"{S} precedes {P}", 0},
    {"{S} responds to {P}", UNLESS | WITHIN},
    {"{S, T} responds to {P}", WITHOUT},
};

static const char *const riders[] = {" without {Z}", " unless {Z}", " within 3 steps",
                                     " within 2 s"};

static const char *const scopes[] = {"",
                                     " globally",
                                     " before {R}",
                                     " after {Q}",
                                     " after each {Q}",
                                     " between {Q} and {R}",
                                     " after {Q} until {R}"};

static char *skeleton_of(const char *sentence, const char *hole) {
  GString *out = g_string_new(NULL);
  for (const char *at = sentence; *at; at++)
    if (*at == '{') {
      g_string_append(out, hole);
      at += strcspn(at, "}");
    } else if (g_ascii_isdigit(*at)) {
      g_string_append_c(out, '#');
      at += strspn(at, "0123456789.") - 1;
    } else {
      g_string_append_c(out, g_ascii_tolower(*at));
    }
  return g_string_free(out, FALSE);
}

const char *sentence_nearest_form(Arena *arena, const char *sentence) {
  enum { LONGEST_COMPARED = 200, NO_RIDER = G_N_ELEMENTS(riders) };
  // Where braces were used, a hole counts for as much as a short word.
  const char *hole = strchr(sentence, '{') ? "{..}" : "{}";
  g_autofree char *whole = skeleton_of(sentence, hole);
  g_autofree char *given =
      g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), LONGEST_COMPARED));
  const char *nearest = NULL;
  size_t least = SIZE_MAX;
  for (size_t body = 0; body < G_N_ELEMENTS(bodies); body++)
    for (size_t rider = NO_RIDER + 1; rider-- > 0;) {
      if (rider != NO_RIDER && !(bodies[body].riders >> rider & 1))
        continue;
      for (size_t scope = 0; scope < G_N_ELEMENTS(scopes); scope++) {
        g_autofree char *form = g_strconcat(
            bodies[body].words, rider == NO_RIDER ? "" : riders[rider], scopes[scope], NULL);
        g_autofree char *skeleton = skeleton_of(form, hole);
        size_t distance = spelling_distance(given, skeleton);
        if (distance < least) {
          least = distance;
          nearest = arena_strdup(arena, form);
        }
      }
    }
  return nearest;
}
