// The workbench's requests, with no socket and no second process: this file stands in for
// server/http.c and for fork. Each line of the input is one request, in fields that tabs part:
//
//     METHOD  URL  BODY  HOST  ORIGIN  CONTENT-LENGTH  TRANSFER-ENCODING
//
// The token is `T` and the ticket `K`. The host and the origin are right unless they are given.
#include <errno.h>
#include <glib/gstdio.h>

#include "fuzz/targets.h"
#include "server/encoding.h"
#include "server/http/guard.h"
#include "server/questions/questions.h"
#include "server/workbench.h"

enum { METHOD, URL, BODY, HOST, ORIGIN, CONTENT_LENGTH, TRANSFER_ENCODING, FIELD_COUNT };
enum { MOST_RANDOM_STEPS = 20 };

struct Http {
  RequestHandler *handler;
  void *context;
};

struct HttpRequest {
  const char *path;
  json_t *body;
  bool answered;
};

// The linker sends the program's calls of fork here.
pid_t __wrap_fork(void) { // NOLINT(bugprone-reserved-identifier)
  errno = EAGAIN;
  return -1;
}

Http *http_start(G_GNUC_UNUSED unsigned port, RequestHandler *handler, void *context) {
  return g_memdup2(&(Http){handler, context}, sizeof(Http));
}

void http_stop(Http *http) {
  g_free(http);
}

const char *request_path(const HttpRequest *request) {
  return request->path;
}

json_t *request_body(const HttpRequest *request) {
  return request->body;
}

void request_answer(HttpRequest *request, G_GNUC_UNUSED HttpStatus status, json_t *answer) {
  g_assert(answer && !request->answered);
  request->answered = true;
  json_decref(answer);
}

void request_answer_file(HttpRequest *request, G_GNUC_UNUSED const char *name, const char *text) {
  request_answer(request, HTTP_OK, json_string(text));
}

void request_refuse(HttpRequest *request, HttpStatus status, const char *reason) {
  request_answer(request, status, encode_refusal("%s", reason));
}

typedef struct {
  Arena *arena;
  Guard guard;
  WorkbenchOptions options;
  Workbench *workbench;
  LIST(HttpRequest *) requests;
  GString *questions;
} Visit;

// NULL if the guard or the JSON parser keeps it from the workbench.
static HttpRequest *admit(Visit *visit, const char *line) {
  const char *fields[FIELD_COUNT] = {"", "", "", "localhost:1", "http://localhost:1"};
  g_auto(GStrv) given = g_strsplit(line, "\t", FIELD_COUNT);
  for (size_t i = 0; given[i]; i++)
    fields[i] = arena_strdup(visit->arena, given[i]);
  Admission admission = guard_admit(
      &visit->guard, (RequestHead){fields[METHOD], fields[URL], fields[HOST], fields[ORIGIN],
                                   fields[CONTENT_LENGTH], fields[TRANSFER_ENCODING]});
  bool post = g_str_equal(fields[METHOD], "POST");
  g_autoptr(json_t) body = post ? json_loads(fields[BODY], 0, NULL) : NULL;
  if (!admission.path || (post && !json_is_object(body)))
    return NULL;
  HttpRequest *request = ARENA_NEW(visit->arena, HttpRequest);
  *request = (HttpRequest){.path = admission.path, .body = g_steal_pointer(&body)};
  return request;
}

static void send_request(Visit *visit, const char *line) {
  HttpRequest *request = admit(visit, line);
  if (!request)
    return;
  LIST_PUSH(visit->arena, visit->requests, request);
  const Http *http = workbench_http(visit->workbench);
  http->handler(http->context, request);
  if (request->body && g_str_equal(request->path, "api/ask") &&
      integer_member(request->body, "steps", 0) <= MOST_RANDOM_STEPS) {
    g_autofree char *question = json_dumps(request->body, JSON_COMPACT);
    g_string_append(visit->questions, question);
  }
}

// As the desk's process would, about the last draft.
static void answer_all(Visit *visit) {
  Channel channel = {fmemopen(visit->questions->str, visit->questions->len, "r"),
                     fopen("/dev/null", "w")};
  answer_questions(visit->options.store->draft, &visit->options.settings, &channel);
  fclose(channel.in);
  fclose(channel.out);
}

static void remove_folder(void *path) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *name; (name = g_dir_read_name(folder));) {
    g_autofree char *file = g_build_filename(path, name, NULL);
    g_remove(file);
  }
  g_rmdir(path);
  g_free(path);
}

// The page cannot know the server's random versions here, so each is `V`.
char *__wrap_g_uuid_string_random(void) { // NOLINT(bugprone-reserved-identifier)
  return g_strdup("V");
}

void fuzz_server(Arena *arena, const char *input, G_GNUC_UNUSED size_t size) {
  const char *requests;
  const Source *example = named_example(arena, input, &requests);
  if (!example)
    return;
  const char *folder = arena_own(arena, g_dir_make_tmp("scruple-XXXXXX", NULL), remove_folder);
  const char *path = arena_printf(arena, "%s/spec.md", folder);
  g_file_set_contents(path, example->bytes, (gssize)example->size, NULL);
  Visit visit = {arena, {1, "T", "K"}, .questions = page_new(arena).text};
  visit.options = (WorkbenchOptions){
      .store = store_open(path, NULL, &(Diagnostics){.arena = arena}),
      .settings = {.spec = {.read = include_itself, .context = (void *)example}, .timeout = 1}};
  visit.workbench = workbench_start(&visit.options);

  g_auto(GStrv) lines = g_strsplit(requests, "\n", -1);
  for (char **line = lines; *line; line++)
    send_request(&visit, *line);
  answer_all(&visit);

  workbench_stop(visit.workbench);
  store_close(visit.options.store);
  FOR_EACH (request, visit.requests) {
    g_assert((*request)->answered);
    json_decref((*request)->body);
  }
}
