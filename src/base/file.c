#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static void hold_signals(sigset_t *earlier_mask) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, earlier_mask);
}

static void release_signals(const FileBatch *batch) {
  pthread_sigmask(SIG_SETMASK, &batch->earlier_mask, NULL);
}

FileBatch file_batch_begin(Arena *arena) {
  FileBatch batch = {.arena = arena};
  hold_signals(&batch.earlier_mask);
  return batch;
}

// NULL, or why not. With `replaced`, the file takes its permissions, and is on the disk before it
// takes its place.
static const char *fill_and_close(int fd, const char *bytes, size_t size,
                                  const struct stat *replaced) {
  FILE *file = fd < 0 ? NULL : fdopen(fd, "w");
  if (!file)
    return g_strerror(errno);
  // Some file systems have no permissions to set.
  if (replaced)
    (void)fchmod(fd, replaced->st_mode & ACCESSPERMS);
  bool written = (size == 0 || fwrite(bytes, 1, size, file) == size) && fflush(file) == 0 &&
                 (!replaced || fsync(fd) == 0);
  const char *cause = written ? NULL : g_strerror(errno);
  return fclose(file) == 0 || cause ? cause : g_strerror(errno);
}

// A pipe may wait for its reader without end, so Ctrl-C has to work meanwhile.
static const char *write_in_place(FileBatch *batch, const char *path, const char *bytes,
                                  size_t size) {
  release_signals(batch);
  const char *cause = fill_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, size, NULL);
  hold_signals(NULL);
  return cause;
}

static const char *write_beside(FileBatch *batch, const char *path, const char *bytes, size_t size,
                                const struct stat *replaced) {
  Arena *arena = batch->arena;
  const char *target = replaced ? arena_own(arena, realpath(path, NULL), free) : path;
  if (replaced && (!target || access(target, W_OK) != 0))
    return g_strerror(errno);
  g_autofree char *folder = g_path_get_dirname(target);
  char *temporary = arena_printf(arena, "%s/.scruple-XXXXXX", folder);
  int fd = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, DEFFILEMODE);
  if (fd < 0)
    return arena_printf(arena, "%s: %s", folder, g_strerror(errno));
  LIST_PUSH(arena, batch->changes,
            {arena_strdup(arena, path), arena_strdup(arena, target), temporary});
  return fill_and_close(fd, bytes, size, replaced);
}

static void fail(FileBatch *batch, const char *verb, const char *path, const char *cause) {
  batch->failure = arena_printf(batch->arena, "cannot %s `%s`: %s", verb, path, cause);
}

void file_batch_write(FileBatch *batch, const char *path, const char *bytes, size_t size) {
  if (batch->failure)
    return;
  struct stat status;
  const char *cause;
  if (stat(path, &status) != 0)
    cause = errno == ENOENT ? write_beside(batch, path, bytes, size, NULL) : g_strerror(errno);
  else if (S_ISREG(status.st_mode))
    cause = write_beside(batch, path, bytes, size, &status);
  else // Renaming over a device or a pipe would replace it.
    cause = write_in_place(batch, path, bytes, size);
  if (cause)
    fail(batch, "write", path, cause);
}

void file_batch_remove(FileBatch *batch, const char *path) {
  const char *kept = arena_strdup(batch->arena, path);
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
    LIST_PUSH(batch->arena, batch->changes, {kept, kept, NULL});
}

static void make_change(FileBatch *batch, const FileChange *change) {
  if (change->temporary && rename(change->temporary, change->target) != 0)
    fail(batch, "write", change->path, g_strerror(errno));
  if (!change->temporary && unlink(change->target) != 0)
    fail(batch, "remove", change->path, g_strerror(errno));
}

const char *file_batch_end(FileBatch *batch) {
  FOR_EACH (change, batch->changes) {
    if (!batch->failure)
      make_change(batch, change);
    if (batch->failure && change->temporary)
      unlink(change->temporary);
  }
  release_signals(batch);
  return batch->failure;
}

const char *file_write(Arena *arena, const char *path, const char *bytes, size_t size) {
  FileBatch batch = file_batch_begin(arena);
  file_batch_write(&batch, path, bytes, size);
  return file_batch_end(&batch);
}

bool file_same(const char *path, const char *other) {
  struct stat first, second;
  return stat(path, &first) == 0 && stat(other, &second) == 0 && S_ISREG(first.st_mode) &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool file_was_touched(const char *path, struct stat *known) {
  struct stat now = {0};
  stat(path, &now);
  bool same = now.st_ino == known->st_ino && now.st_size == known->st_size &&
              now.st_ctim.tv_sec == known->st_ctim.tv_sec &&
              now.st_ctim.tv_nsec == known->st_ctim.tv_nsec;
  *known = now;
  return !same;
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
  return arena_own(arena, g_build_filename(folder, name, NULL), g_free);
}

const char *path_ending(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && dot > path && dot[-1] != '/' && !strchr(dot, '/') ? dot : "";
}

const char *path_without_ending(Arena *arena, const char *path) {
  return arena_strndup(arena, path, strlen(path) - strlen(path_ending(path)));
}
