// Reading JSON objects whose members may be missing.
#pragma once

#include <jansson.h>

// "" unless the member is a string.
static inline const char *text_member(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}
