#include "server/document/store.h"

#include <string.h>

#include "base/file.h"
#include "read/read.h"

// Its arena is NULL after an error, which is copied to `diagnostics`.
static Snapshot take_snapshot(const char *path, const char *name, Diagnostics *diagnostics) {
  Arena *arena = arena_new();
  Diagnostics found = {.arena = arena};
  const Source *source = read_source(arena, arena_strdup(arena, path), (Place){0}, &found);
  const Manuscript *manuscript = source ? manuscript_read(arena, source, name, &found) : NULL;
  if (manuscript)
    return (Snapshot){arena, manuscript};
  // The places of the errors point into the arena.
  arena_own(diagnostics->arena, arena, (GDestroyNotify)arena_free);
  FOR_EACH (item, found.list)
    diagnose(diagnostics, item->severity, item->code, item->place, "%s", item->message);
  return (Snapshot){0};
}

static void drop_snapshot(Snapshot *snapshot) {
  g_clear_pointer(&snapshot->arena, arena_free);
  snapshot->manuscript = NULL;
}

static bool set_draft(Store *store, json_t *pieces) {
  g_autoptr(Arena) arena = arena_new();
  const Draft *draft = draft_compose(arena, store->opened.manuscript, pieces);
  if (!draft)
    return false;
  g_clear_pointer(&store->draft_arena, arena_free);
  json_decref(store->pieces);
  store->draft_arena = g_steal_pointer(&arena);
  store->draft = draft;
  store->pieces = json_incref(pieces);
  return true;
}

static void mark_saved(Store *store) {
  const Source *text = &store->draft->source;
  g_string_append_len(g_string_truncate(store->saved, 0), text->bytes, (gssize)text->size);
  json_decref(store->saved_pieces);
  store->saved_pieces = json_incref(store->pieces);
  store->disk = DISK_SAME;
  store->status = (struct stat){0};
}

void store_reload(Store *store) {
  drop_snapshot(&store->opened);
  store->opened = store->peeked;
  store->peeked = (Snapshot){0};
  json_t *pieces = unedited_pieces(store->opened.manuscript);
  set_draft(store, pieces);
  json_decref(pieces);
  mark_saved(store);
}

Store *store_open(const char *path, const char *name, Diagnostics *diagnostics) {
  Snapshot snapshot = take_snapshot(path, name, diagnostics);
  if (!snapshot.arena)
    return NULL;
  Store *store = g_new(Store, 1);
  *store = (Store){g_strdup(path), g_strdup(name), .peeked = snapshot, .saved = g_string_new(NULL)};
  store_reload(store);
  return store;
}

void store_close(Store *store) {
  drop_snapshot(&store->opened);
  drop_snapshot(&store->peeked);
  arena_free(store->draft_arena);
  json_decref(store->pieces);
  json_decref(store->saved_pieces);
  g_string_free(store->saved, true);
  g_free(store->path);
  g_free(store->name);
  g_free(store);
}

bool store_edit(Store *store, json_t *pieces) {
  return manuscript_is_editable(store->opened.manuscript) && set_draft(store, pieces);
}

static bool is_saved_text(const Store *store, const Source *text) {
  return text->size == store->saved->len && memcmp(text->bytes, store->saved->str, text->size) == 0;
}

bool store_is_dirty(const Store *store) {
  return !is_saved_text(store, &store->draft->source);
}

static DiskState compare_with_disk(const Store *store) {
  if (!g_file_test(store->path, G_FILE_TEST_EXISTS))
    return DISK_MISSING;
  g_autoptr(Arena) arena = arena_new();
  Diagnostics ignored = {.arena = arena};
  const Source *now = read_source(arena, store->path, (Place){0}, &ignored);
  return now && is_saved_text(store, now) ? DISK_SAME : DISK_CHANGED;
}

void store_watch(Store *store) {
  if (file_was_touched(store->path, &store->status) || !store->status.st_ino)
    store->disk = compare_with_disk(store);
}

const char *store_save(Store *store, Arena *arena) {
  // Times can lie, so the bytes themselves are compared.
  store->disk = compare_with_disk(store);
  if (store->disk == DISK_CHANGED)
    return "The file has changed on disk, so it was not written over.";
  if (store->disk == DISK_SAME && !store_is_dirty(store))
    return NULL;
  const Source *text = &store->draft->source;
  const char *failure = file_write(arena, store->path, text->bytes, text->size);
  if (!failure)
    mark_saved(store);
  return failure;
}

const char *store_free_path(const Store *store, Arena *arena, const char *ending) {
  const char *stem = path_without_ending(arena, store->path);
  const char *path = arena_printf(arena, "%s%s", stem, ending);
  struct stat status;
  for (unsigned number = 2; lstat(path, &status) == 0; number++)
    path = arena_printf(arena, "%s-%u%s", stem, number, ending);
  return path;
}

const char *store_save_copy(const Store *store, Arena *arena, const char **copy) {
  *copy = store_free_path(store, arena, ".unsaved.md");
  return file_write(arena, *copy, store->draft->source.bytes, store->draft->source.size);
}

static const char *peek_at(Store *store, Arena *arena, const char *path, const char *name) {
  Diagnostics diagnostics = {.arena = arena};
  drop_snapshot(&store->peeked);
  store->peeked = take_snapshot(path, name, &diagnostics);
  return store->peeked.arena ? NULL : diagnostics_first_error(&diagnostics)->message;
}

const char *store_peek(Store *store, Arena *arena) {
  return peek_at(store, arena, store->path, store->name);
}

const char *store_convert(Store *store, Arena *arena, const char *markdown) {
  const char *path = store_free_path(store, arena, ".md");
  const char *failure = file_write(arena, path, markdown, strlen(markdown));
  if (!failure)
    failure = peek_at(store, arena, path, NULL);
  if (failure)
    return failure;
  g_free(store->path);
  g_clear_pointer(&store->name, g_free);
  store->path = g_strdup(path);
  store_reload(store);
  return NULL;
}
