// An HTTP server on the loopback address, driven by GLib's main loop. The handler sees only the
// requests that passed the guards of guard.h.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef enum {
  HTTP_OK = 200,
  HTTP_SEE_OTHER = 303,
  HTTP_BAD_REQUEST = 400,
  HTTP_FORBIDDEN = 403,
  HTTP_NOT_FOUND = 404,
  HTTP_BAD_METHOD = 405,
  HTTP_CONFLICT = 409,
  HTTP_TOO_LARGE = 413,
  HTTP_FAILED = 500,
} HttpStatus;

typedef struct Http Http;
typedef struct HttpRequest HttpRequest;

// Each request is answered once, by the handler or at any time after it, and is gone then.
typedef void RequestHandler(void *context, HttpRequest *request);

// Port 0 stands for any free one. NULL, with errno set, if it cannot listen.
Http *http_start(unsigned port, RequestHandler *handler, void *context);
// Every request has been answered.
void http_stop(Http *http);
// The page's address, with its token.
char *http_address(const Http *http);
// An address that leads to the page once, and so may stand on a command line.
char *http_ticket_address(const Http *http);

// What follows the token and its slash.
const char *request_path(const HttpRequest *request);
// The JSON object of a POST; NULL for a GET.
json_t *request_body(const HttpRequest *request);

// `text` lasts as long as the program.
void request_answer_file(HttpRequest *request, const char *name, const char *text);
// Takes the reference to `answer`.
void request_answer(HttpRequest *request, HttpStatus status, json_t *answer);
void request_refuse(HttpRequest *request, HttpStatus status, const char *reason);
