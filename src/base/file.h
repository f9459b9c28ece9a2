// Files and their paths. Files are written so that a reader sees the old contents or the new, never
// a part.
#pragma once

#include <signal.h>
#include <sys/stat.h>

#include "base/arena.h"

// NULL, or "cannot write `PATH`: why". A link is followed, and a file keeps its permissions.
const char *file_write(Arena *arena, const char *path, const char *bytes, size_t size);

typedef struct {
  const char *path;
  const char *target;    // where the path leads
  const char *temporary; // holds the new contents; NULL if the file is to be removed
} FileChange;

// Files that belong together. None is replaced or removed until all have been written, so a full
// disk leaves the old set as it was.
typedef struct {
  Arena *arena;
  LIST(FileChange) changes;
  const char *failure; // the first; nothing is done after it
  sigset_t earlier_mask;
} FileBatch;

// Ctrl-C waits until the batch ends, since it would leave the temporary files behind.
FileBatch file_batch_begin(Arena *arena);
void file_batch_write(FileBatch *batch, const char *path, const char *bytes, size_t size);
// The file need not exist.
void file_batch_remove(FileBatch *batch, const char *path);
// Makes all the changes and returns NULL, or returns the failure.
const char *file_batch_end(FileBatch *batch);

// Whether both paths lead to one existing regular file.
bool file_same(const char *path, const char *other);
// Whether the file's status differs from `*known`, which is brought up to date.
bool file_was_touched(const char *path, struct stat *known);

const char *path_join(Arena *arena, const char *folder, const char *name);
// ".md", or "" if the file's name has no dot but at its start.
const char *path_ending(const char *path);
const char *path_without_ending(Arena *arena, const char *path);
