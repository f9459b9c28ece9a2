#include "server/encoding.h"

json_t *encode_refusal(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return json_pack("{so}", "error", json_text(message));
}

json_t *refusal_for(const Diagnostics *diagnostics) {
  return encode_refusal("%s", diagnostics_first_error(diagnostics)->message);
}

int64_t integer_member(const json_t *object, const char *key, int64_t otherwise) {
  const json_t *member = json_object_get(object, key);
  return json_is_integer(member) ? json_integer_value(member) : otherwise;
}
