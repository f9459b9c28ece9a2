// The file being edited, with the edits that are not yet in it. It never writes over bytes that it
// has not read.
//
// Functions that return text return NULL when they have done what was asked, and otherwise the
// reason, in `arena`.
#pragma once

#include <sys/stat.h>

#include "server/document/draft.h"

typedef enum { DISK_SAME, DISK_CHANGED, DISK_MISSING } DiskState;

// The file at one time.
typedef struct {
  Arena *arena;
  const Manuscript *manuscript;
} Snapshot;

typedef struct {
  char *path;
  char *name; // of one of the file's several specifications, or NULL
  Snapshot opened, peeked;
  Arena *draft_arena;
  const Draft *draft;
  json_t *pieces, *saved_pieces; // of the draft, and of what the file should hold
  GString *saved;                // what the file should hold
  DiskState disk;
  struct stat status; // of the file when `disk` was found out
} Store;

// `name` may be NULL. NULL after an error.
Store *store_open(const char *path, const char *name, Diagnostics *diagnostics);
void store_close(Store *store);

// False, with nothing changed, if the pieces are malformed or the file's format is not edited.
bool store_edit(Store *store, json_t *pieces);
bool store_is_dirty(const Store *store);
// Brings `disk` up to date.
void store_watch(Store *store);

// Refuses, and sets `disk`, if someone else has changed the file.
const char *store_save(Store *store, Arena *arena);
// Writes the draft to a new file beside the original, and gives its path in `*copy`.
const char *store_save_copy(const Store *store, Arena *arena, const char **copy);

// Reads the file as it is now into `peeked`.
const char *store_peek(Store *store, Arena *arena);
// Drops the edits, and opens what was peeked at.
void store_reload(Store *store);

// A path that no file has: the original's, with `ending` in place of its own.
const char *store_free_path(const Store *store, Arena *arena, const char *ending);
// Writes the text to a new Markdown file beside the original, and opens that in its place.
const char *store_convert(Store *store, Arena *arena, const char *markdown);
