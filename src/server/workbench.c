#include "server/workbench.h"

#include "base/resource.h"
#include "read/read.h"
#include "server/checking/live_check.h"
#include "server/encoding.h"
#include "server/questions/desk.h"

enum { WATCH_MILLISECONDS = 500, WATCHES_TO_A_HEARTBEAT = 40, NO_FOCUS = -1 };

struct Workbench {
  WorkbenchOptions options;
  Store *store;
  Http *http;
  char *version; // of the draft
  LiveCheck check;
  Desk desk;
  GQueue listeners; // requests for reports, which wait for news
  guint watch, news;
  unsigned watches;
};

static const char *const disk_names[] = {
    [DISK_SAME] = "same", [DISK_CHANGED] = "changed", [DISK_MISSING] = "missing"};

static json_t *encode_file_name(const char *path) {
  g_autofree char *name = g_path_get_basename(path);
  return json_text(name);
}

static json_t *encode_state(const Workbench *workbench) {
  return json_pack("{ss sb ss}", "version", workbench->version, "dirty",
                   store_is_dirty(workbench->store), "disk", disk_names[workbench->store->disk]);
}

static void tell_listener(Workbench *workbench, HttpRequest *request, bool even_nothing) {
  const json_t *heard = request_body(request), *reports = workbench->check.reports;
  size_t count = json_array_size(reports);
  bool same_draft = g_str_equal(text_member(heard, "version"), workbench->version);
  size_t first = same_draft ? (size_t)integer_member(heard, "count", 0) : 0;
  bool same_disk = g_str_equal(text_member(heard, "disk"), disk_names[workbench->store->disk]);
  if (first >= count && same_disk && !even_nothing) {
    g_queue_push_tail(&workbench->listeners, request);
    return;
  }
  json_t *answer = encode_state(workbench), *fresh = json_array();
  for (size_t i = first; i < count; i++)
    json_array_append(fresh, json_array_get(reports, i));
  json_object_set_new(answer, "reports", fresh);
  json_object_set_new(answer, "count", json_integer((json_int_t)count));
  request_answer(request, HTTP_OK, answer);
}

static void tell_listeners(Workbench *workbench, bool even_nothing) {
  for (guint left = workbench->listeners.length; left; left--)
    tell_listener(workbench, g_queue_pop_head(&workbench->listeners), even_nothing);
}

static gboolean on_news(void *context) {
  Workbench *workbench = context;
  workbench->news = 0;
  tell_listeners(workbench, false);
  return G_SOURCE_REMOVE;
}

// Reports that arrive together go out together.
static void on_reported(void *context) {
  Workbench *workbench = context;
  if (!workbench->news)
    workbench->news = g_timeout_add(0, on_news, workbench);
}

// With no `version`, the change is the server's own, and pages have to fetch the document.
static void draft_changed(Workbench *workbench, const char *version, int64_t focus) {
  g_free(workbench->version);
  workbench->version = version ? g_strdup(version) : g_uuid_string_random();
  desk_dismiss(&workbench->desk, "The specification has changed meanwhile.");
  live_check_start(&workbench->check, workbench->store->draft, focus);
}

// A listener whose page has gone is only noticed when it is answered, hence the heartbeat.
static gboolean on_watch(void *context) {
  Workbench *workbench = context;
  store_watch(workbench->store);
  if (live_check_is_stale(&workbench->check))
    draft_changed(workbench, NULL, NO_FOCUS);
  tell_listeners(workbench, ++workbench->watches % WATCHES_TO_A_HEARTBEAT == 0);
  return G_SOURCE_CONTINUE;
}

static void serve_document(Workbench *workbench, Arena *arena, HttpRequest *request) {
  const Store *store = workbench->store;
  const Manuscript *manuscript = store->opened.manuscript;
  json_t *markdown_name = manuscript_is_editable(manuscript)
                              ? NULL
                              : encode_file_name(store_free_path(store, arena, ".md"));
  json_t *answer = json_pack("{so so* so sO sO}", "name", encode_file_name(store->path),
                             "markdownName", markdown_name, "blocks", encode_blocks(manuscript),
                             "pieces", store->pieces, "savedPieces", store->saved_pieces);
  json_object_update_new(answer, encode_state(workbench));
  request_answer(request, HTTP_OK, answer);
}

static void serve_reports(Workbench *workbench, G_GNUC_UNUSED Arena *arena, HttpRequest *request) {
  tell_listener(workbench, request, false);
}

static void serve_draft(Workbench *workbench, G_GNUC_UNUSED Arena *arena, HttpRequest *request) {
  const json_t *body = request_body(request);
  if (!store_edit(workbench->store, json_object_get(body, "pieces"))) {
    request_refuse(request, HTTP_BAD_REQUEST, "That edit cannot be made to this file.");
    return;
  }
  draft_changed(workbench, text_member(body, "next"), integer_member(body, "focus", NO_FOCUS));
  request_answer(request, HTTP_OK, encode_state(workbench));
}

static void serve_question(Workbench *workbench, G_GNUC_UNUSED Arena *arena, HttpRequest *request) {
  desk_ask(&workbench->desk, workbench->store->draft, request);
}

// Whether `failure` is NULL. If not, it is the answer.
static bool succeeded(HttpRequest *request, const char *failure) {
  if (failure)
    request_refuse(request, HTTP_CONFLICT, failure);
  return !failure;
}

static void serve_save(Workbench *workbench, Arena *arena, HttpRequest *request) {
  if (succeeded(request, store_save(workbench->store, arena)))
    request_answer(request, HTTP_OK, encode_state(workbench));
  tell_listeners(workbench, true);
}

static void serve_copy(Workbench *workbench, Arena *arena, HttpRequest *request) {
  const char *path;
  if (succeeded(request, store_save_copy(workbench->store, arena, &path)))
    request_answer(request, HTTP_OK, json_pack("{so}", "name", encode_file_name(path)));
}

static void serve_peek(Workbench *workbench, Arena *arena, HttpRequest *request) {
  Store *store = workbench->store;
  if (succeeded(request, store_peek(store, arena)))
    request_answer(request, HTTP_OK,
                   json_pack("{so}", "blocks", encode_blocks(store->peeked.manuscript)));
}

static void serve_reload(Workbench *workbench, Arena *arena, HttpRequest *request) {
  Store *store = workbench->store;
  if (!succeeded(request, store->peeked.arena ? NULL : store_peek(store, arena)))
    return;
  store_reload(store);
  draft_changed(workbench, NULL, NO_FOCUS);
  serve_document(workbench, arena, request);
}

static void serve_convert(Workbench *workbench, Arena *arena, HttpRequest *request) {
  Store *store = workbench->store;
  const char *markdown = text_member(request_body(request), "markdown");
  if (!succeeded(request, manuscript_is_editable(store->opened.manuscript)
                              ? "The file is Markdown already."
                              : store_convert(store, arena, markdown)))
    return;
  draft_changed(workbench, NULL, NO_FOCUS);
  serve_document(workbench, arena, request);
}

// The drawings are read anew each time, so that one can be worked on while it is shown.
static void serve_panels(Workbench *workbench, Arena *arena, HttpRequest *request) {
  json_t *panels = json_array();
  FOR_EACH (path, workbench->options.panels) {
    Diagnostics diagnostics = {.arena = arena};
    const Source *source = read_source(arena, *path, (Place){0}, &diagnostics);
    json_array_append_new(
        panels, json_pack("{so so}", "name", encode_file_name(*path), source ? "text" : "trouble",
                          json_text(source ? source->bytes
                                           : diagnostics_first_error(&diagnostics)->message)));
  }
  request_answer(request, HTTP_OK, json_pack("{so}", "panels", panels));
}

static const struct {
  const char *path;
  void (*serve)(Workbench *workbench, Arena *arena, HttpRequest *request);
  bool about_draft; // the request names the version that it means
} routes[] = {
    {"api/document", serve_document, false}, {"api/reports", serve_reports, false},
    {"api/panels", serve_panels, false},     {"api/peek", serve_peek, false},
    {"api/draft", serve_draft, true},        {"api/ask", serve_question, true},
    {"api/save", serve_save, true},          {"api/copy", serve_copy, true},
    {"api/reload", serve_reload, true},      {"api/convert", serve_convert, true},
};

static void serve_api(Workbench *workbench, Arena *arena, HttpRequest *request) {
  const char *version = text_member(request_body(request), "version");
  for (size_t i = 0; i < G_N_ELEMENTS(routes); i++) {
    if (!g_str_equal(request_path(request), routes[i].path))
      continue;
    if (routes[i].about_draft && !g_str_equal(version, workbench->version))
      request_refuse(request, HTTP_CONFLICT, "The specification was edited in another tab.");
    else
      routes[i].serve(workbench, arena, request);
    return;
  }
  request_refuse(request, HTTP_NOT_FOUND, "There is no such request.");
}

// Only embedded files are served, so no path reaches the disk.
static void serve_file(Arena *arena, HttpRequest *request) {
  const char *path = request_path(request);
  const char *name = arena_printf(arena, "web/%s", *path ? path : "index.html");
  const char *text = resource_text(name);
  if (text)
    request_answer_file(request, name, text);
  else
    request_refuse(request, HTTP_NOT_FOUND, "There is no such file.");
}

static void serve(void *workbench, HttpRequest *request) {
  g_autoptr(Arena) arena = arena_new();
  if (request_body(request))
    serve_api(workbench, arena, request);
  else
    serve_file(arena, request);
}

Workbench *workbench_start(const WorkbenchOptions *options) {
  g_autofree Workbench *workbench = g_new(Workbench, 1);
  *workbench = (Workbench){.options = *options, .store = options->store};
  workbench->http = http_start(options->port, serve, workbench);
  if (!workbench->http)
    return NULL;
  workbench->desk.settings = &workbench->options.settings;
  live_check_init(&workbench->check, &workbench->options.settings, on_reported, workbench);
  workbench->watch = g_timeout_add(WATCH_MILLISECONDS, on_watch, workbench);
  draft_changed(workbench, NULL, NO_FOCUS);
  return g_steal_pointer(&workbench);
}

void workbench_stop(Workbench *workbench) {
  g_source_remove(workbench->watch);
  g_clear_handle_id(&workbench->news, g_source_remove);
  tell_listeners(workbench, true);
  desk_dismiss(&workbench->desk, "Scruple has stopped.");
  http_stop(workbench->http);
  live_check_clear(&workbench->check);
  g_free(workbench->version);
  g_free(workbench);
}

const Http *workbench_http(const Workbench *workbench) {
  return workbench->http;
}
