#include "server/http/guard.h"

#include <string.h>
#include <unistd.h>

static const char *new_secret(Arena *arena) {
  uint64_t bits[2];
  if (getentropy(bits, sizeof bits) != 0)
    g_error("the kernel gives no random bytes");
  return arena_printf(arena, "%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", bits[0],
                      bits[1]);
}

Guard guard_new(Arena *arena, unsigned port) {
  return (Guard){port, new_secret(arena), new_secret(arena)};
}

// What follows "/SECRET", or NULL. Its time does not tell how much of a guess was right.
static const char *after_secret(const char *url, const char *secret) {
  size_t size = strlen(secret);
  if (url[0] != '/' || strlen(url + 1) < size)
    return NULL;
  volatile unsigned difference = 0;
  for (size_t i = 0; i < size; i++)
    difference |= (unsigned char)(url[i + 1] ^ secret[i]);
  return difference ? NULL : url + 1 + size;
}

// Any other name may be a stranger's that was made to resolve to this machine.
static bool is_own_host(const Guard *guard, const char *host) {
  g_autofree char *by_number = g_strdup_printf("127.0.0.1:%u", guard->port);
  g_autofree char *by_name = g_strdup_printf("localhost:%u", guard->port);
  return host && (g_str_equal(host, by_number) || g_str_equal(host, by_name));
}

static bool is_own_origin(RequestHead head) {
  g_autofree char *own = g_strconcat("http://", head.host, NULL);
  return g_strcmp0(head.origin, own) == 0;
}

static bool states_small_size(RequestHead head) {
  return !head.transfer_encoding &&
         (!head.content_length ||
          g_ascii_string_to_unsigned(head.content_length, 10, 0, LARGEST_REQUEST, NULL, NULL));
}

static Admission refusal(HttpStatus status, const char *reason) {
  return (Admission){.status = status, .reason = reason};
}

Admission guard_admit(Guard *guard, RequestHead head) {
  bool post = g_str_equal(head.method, "POST");
  if (!is_own_host(guard, head.host))
    return refusal(HTTP_FORBIDDEN, "The workbench answers only to its own address.");
  // Browsers name the origin of every POST, but not of a page's own GETs.
  if ((post || head.origin) && !is_own_origin(head))
    return refusal(HTTP_FORBIDDEN, "The workbench answers only its own page.");
  if (!post && !g_str_equal(head.method, "GET"))
    return refusal(HTTP_BAD_METHOD, "Only GET and POST are answered.");
  if (guard->ticket && after_secret(head.url, guard->ticket)) {
    guard->ticket = NULL;
    return (Admission){.redirect = true};
  }
  const char *rest = after_secret(head.url, guard->token);
  if (!rest || (*rest && *rest != '/'))
    return refusal(HTTP_FORBIDDEN, "Open the whole address that `scruple edit` printed.");
  if (!states_small_size(head))
    return refusal(HTTP_TOO_LARGE, "A request must state its size, which is at most 64 MiB.");
  return *rest ? (Admission){.path = rest + 1} : (Admission){.redirect = true};
}
