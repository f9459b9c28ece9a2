#include "server/http/http.h"

#include <errno.h>
#include <glib-unix.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <string.h>

#include "base/late.h"
#include "server/encoding.h"
#include "server/http/guard.h"

enum { MOST_CONNECTIONS = 128, IDLE_SECONDS = 120 };

struct Http {
  Arena *arena;
  struct MHD_Daemon *daemon;
  Guard guard;
  guint watch, timer;
  RequestHandler *handler;
  void *context;
};

struct HttpRequest {
  Http *http;
  struct MHD_Connection *connection;
  char *path;
  GString *upload;
  json_t *body;
  bool suspended;
  HttpStatus status;
  struct MHD_Response *response;
};

static const char *const safety_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

static const char *const media_types[][2] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".svg", "image/svg+xml"},
};

static gboolean on_timer(void *http);

static void run_after(Http *http, guint milliseconds) {
  g_clear_handle_id(&http->timer, g_source_remove);
  http->timer = g_timeout_add(milliseconds, on_timer, http);
}

static void run(Http *http) {
  LIBMHD(MHD_run)(http->daemon);
  MHD_UNSIGNED_LONG_LONG milliseconds;
  if (!http->timer && LIBMHD(MHD_get_timeout)(http->daemon, &milliseconds) == MHD_YES)
    run_after(http, (guint)milliseconds);
}

static gboolean on_timer(void *http) {
  ((Http *)http)->timer = 0;
  run(http);
  return G_SOURCE_REMOVE;
}

static gboolean on_ready(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition, void *http) {
  g_clear_handle_id(&((Http *)http)->timer, g_source_remove);
  run(http);
  return G_SOURCE_CONTINUE;
}

static void respond(HttpRequest *request, HttpStatus status, const char *type,
                    struct MHD_Response *response) {
  LIBMHD(MHD_add_response_header)(response, "Content-Type", type);
  for (size_t i = 0; i < G_N_ELEMENTS(safety_headers); i++)
    LIBMHD(MHD_add_response_header)(response, safety_headers[i][0], safety_headers[i][1]);
  request->status = status;
  request->response = response;
  if (request->suspended) {
    LIBMHD(MHD_resume_connection)(request->connection);
    run_after(request->http, 0);
  }
}

static struct MHD_Response *lasting_text(const char *text) {
  return LIBMHD(MHD_create_response_from_buffer)(strlen(text), (void *)text,
                                                 MHD_RESPMEM_PERSISTENT);
}

void request_answer(HttpRequest *request, HttpStatus status, json_t *answer) {
  char *text = json_dumps(answer, JSON_COMPACT);
  json_decref(answer);
  respond(request, status, "application/json",
          LIBMHD(MHD_create_response_from_buffer)(strlen(text), text, MHD_RESPMEM_MUST_FREE));
}

void request_answer_file(HttpRequest *request, const char *name, const char *text) {
  const char *type = "text/plain; charset=utf-8";
  for (size_t i = 0; i < G_N_ELEMENTS(media_types); i++)
    if (g_str_has_suffix(name, media_types[i][0]))
      type = media_types[i][1];
  respond(request, HTTP_OK, type, lasting_text(text));
}

void request_refuse(HttpRequest *request, HttpStatus status, const char *reason) {
  request_answer(request, status, encode_refusal("%s", reason));
}

const char *request_path(const HttpRequest *request) {
  return request->path;
}

json_t *request_body(const HttpRequest *request) {
  return request->body;
}

static const char *header(const HttpRequest *request, const char *name) {
  return LIBMHD(MHD_lookup_connection_value)(request->connection, MHD_HEADER_KIND, name);
}

// Runs before any of the body is read.
static void admit(HttpRequest *request, const char *method, const char *url) {
  Guard *guard = &request->http->guard;
  Admission admission =
      guard_admit(guard, (RequestHead){method, url, header(request, "Host"),
                                       header(request, "Origin"), header(request, "Content-Length"),
                                       header(request, "Transfer-Encoding")});
  if (admission.path) {
    request->path = g_strdup(admission.path);
  } else if (admission.redirect) {
    g_autofree char *page = g_strdup_printf("/%s/", guard->token);
    respond(request, HTTP_SEE_OTHER, "text/plain", lasting_text(""));
    LIBMHD(MHD_add_response_header)(request->response, "Location", page);
  } else {
    respond(request, admission.status, "text/plain", lasting_text(admission.reason));
  }
}

static void handle(HttpRequest *request, bool post) {
  if (post)
    request->body = json_loadb(request->upload->str, request->upload->len, 0, NULL);
  if (!request->http->handler)
    request_refuse(request, HTTP_FAILED, "Scruple has stopped.");
  else if (post && !json_is_object(request->body))
    request_refuse(request, HTTP_BAD_REQUEST, "The request is not a JSON object.");
  else
    request->http->handler(request->http->context, request);
  if (!request->response) {
    request->suspended = true;
    LIBMHD(MHD_suspend_connection)(request->connection);
  }
}

// Called with the head, with each part of the body, at its end, and again after a resumption.
static enum MHD_Result on_request(void *http, struct MHD_Connection *connection, const char *url,
                                  const char *method, G_GNUC_UNUSED const char *version,
                                  const char *upload, size_t *upload_size, void **slot) {
  HttpRequest *request = *slot;
  if (!request) {
    *slot = request = g_new(HttpRequest, 1);
    *request = (HttpRequest){.http = http, .connection = connection, .upload = g_string_new(NULL)};
    admit(request, method, url);
  } else if (*upload_size) {
    g_string_append_len(request->upload, upload, (gssize)*upload_size);
    *upload_size = 0;
  } else if (!request->response) {
    handle(request, g_str_equal(method, "POST"));
  }
  return request->response
             ? LIBMHD(MHD_queue_response)(connection, request->status, request->response)
             : MHD_YES;
}

static void on_finished(G_GNUC_UNUSED void *http, G_GNUC_UNUSED struct MHD_Connection *connection,
                        void **slot, G_GNUC_UNUSED enum MHD_RequestTerminationCode code) {
  HttpRequest *request = g_steal_pointer(slot);
  if (!request)
    return;
  g_clear_pointer(&request->response, LIBMHD(MHD_destroy_response));
  json_decref(request->body);
  g_string_free(request->upload, true);
  g_free(request->path);
  g_free(request);
}

Http *http_start(unsigned port, RequestHandler *handler, void *context) {
  Arena *arena = arena_new();
  Http *http = ARENA_NEW(arena, Http);
  *http = (Http){.arena = arena, .handler = handler, .context = context};
  struct sockaddr_in loopback = {.sin_family = AF_INET,
                                 .sin_port = htons((uint16_t)port),
                                 .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  http->daemon = LIBMHD(MHD_start_daemon)(
      MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, (uint16_t)port, NULL, NULL, on_request, http,
      MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_NOTIFY_COMPLETED, on_finished, http,
      MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
      (unsigned)IDLE_SECONDS, MHD_OPTION_END);
  if (!http->daemon) {
    int cause = errno;
    arena_free(arena);
    errno = cause;
    return NULL;
  }
  http->guard =
      guard_new(arena, LIBMHD(MHD_get_daemon_info)(http->daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
  int fd = LIBMHD(MHD_get_daemon_info)(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
  http->watch = g_unix_fd_add(fd, G_IO_IN, on_ready, http);
  return http;
}

void http_stop(Http *http) {
  // One more round sends the last answers. No connection may be suspended after it.
  http->handler = NULL;
  LIBMHD(MHD_run)(http->daemon);
  g_source_remove(http->watch);
  g_clear_handle_id(&http->timer, g_source_remove);
  LIBMHD(MHD_stop_daemon)(http->daemon);
  arena_free(http->arena);
}

char *http_address(const Http *http) {
  return g_strdup_printf("http://127.0.0.1:%u/%s/", http->guard.port, http->guard.token);
}

char *http_ticket_address(const Http *http) {
  return g_strdup_printf("http://127.0.0.1:%u/%s", http->guard.port, http->guard.ticket);
}
