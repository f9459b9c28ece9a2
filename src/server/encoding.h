// Small helpers for the JSON that the page and the server exchange.
#pragma once

#include "base/json.h"
#include "emit/text/json.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

// {"error": message}, which the page shows.
json_t *encode_refusal(const char *format, ...) G_GNUC_PRINTF(1, 2);
// The same with the first error, since there is room for only one.
json_t *refusal_for(const Diagnostics *diagnostics);

// `otherwise` if the member is missing or no integer.
int64_t integer_member(const json_t *object, const char *key, int64_t otherwise);
