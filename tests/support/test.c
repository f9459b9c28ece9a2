#include "support/test.h"

Num test_number(Arena *arena, const char *text) {
  Num number = num_int(0);
  assert_true(num_parse(arena, text, strlen(text), &number));
  return number;
}

unsigned test_setting(const char *name, unsigned usual) {
  const char *text = g_getenv(name);
  return text ? (unsigned)g_ascii_strtoull(text, NULL, 10) : usual;
}
