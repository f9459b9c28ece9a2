// Who may talk to the workbench: its own page, in a browser on this machine that has the token.
#pragma once

#include "base/arena.h"
#include "server/http/http.h"

enum { LARGEST_REQUEST = 64 << 20 };

typedef struct {
  unsigned port;
  const char *token;
  const char *ticket; // NULL once it is spent
} Guard;

// The parts of a request that the guard judges. A missing header is NULL.
typedef struct {
  const char *method, *url, *host, *origin, *content_length, *transfer_encoding;
} RequestHead;

typedef struct {
  const char *path;  // if admitted: what follows the token
  bool redirect;     // the caller is to be sent to the page
  HttpStatus status; // if refused
  const char *reason;
} Admission;

// With fresh secrets from the kernel.
Guard guard_new(Arena *arena, unsigned port);
Admission guard_admit(Guard *guard, RequestHead head);
