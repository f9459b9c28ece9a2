#include "server/child.h"

#include <errno.h>
#include <glib-unix.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHANNEL_FD = 3, READ_SIZE = 1 << 16 };

struct Child {
  ChildJob job;
  pid_t pid;
  FILE *socket;
  guint watch;
  GString *unfinished_line;
};

static void write_line(FILE *out, const json_t *message) {
  json_dumpf(message, out, JSON_COMPACT);
  fputc('\n', out);
  fflush(out);
}

void channel_send(Channel *channel, json_t *message) {
  // A message that could not be built is the end of the child, not of the server.
  g_assert(message);
  write_line(channel->out, message);
  json_decref(message);
}

json_t *channel_receive(Channel *channel) {
  return json_loadf(channel->in, JSON_DISABLE_EOF_CHECK, NULL);
}

static G_GNUC_NORETURN void run_child(ChildJob job, int fd) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  // A copy of a browser's socket would keep that connection open after the server closed it.
  dup2(fd, CHANNEL_FD);
  closefrom(CHANNEL_FD + 1);
  Channel channel = {fdopen(CHANNEL_FD, "r"), fdopen(dup(CHANNEL_FD), "w")};
  job.work(job.context, &channel);
  _exit(0);
}

static gboolean on_readable(int fd, G_GNUC_UNUSED GIOCondition condition, void *context) {
  Child *child = context;
  GString *text = child->unfinished_line;
  size_t had = text->len;
  g_string_set_size(text, had + READ_SIZE);
  ssize_t size = read(fd, text->str + had, READ_SIZE);
  g_string_set_size(text, had + (size_t)MAX(size, 0));
  if (size <= 0) {
    child->watch = 0;
    child->job.ended(child->job.context);
    return G_SOURCE_REMOVE;
  }
  char *line = text->str;
  for (char *end = strchr(line + had, '\n'); end; end = strchr(line, '\n')) {
    json_t *message = json_loadb(line, (size_t)(end - line), 0, NULL);
    child->job.heard(child->job.context, message);
    json_decref(message);
    line = end + 1;
  }
  g_string_erase(text, 0, line - text->str);
  return G_SOURCE_CONTINUE;
}

Child *child_start(ChildJob job) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return NULL;
  pid_t pid = fork();
  if (pid == 0)
    run_child(job, ends[1]);
  close(ends[1]);
  if (pid < 0) {
    close(ends[0]);
    return NULL;
  }
  // Both sides make the group, since either may run first.
  setpgid(pid, pid);
  Child *child = g_new(Child, 1);
  *child =
      (Child){job, pid, fdopen(ends[0], "w"),
              g_unix_fd_add(ends[0], G_IO_IN | G_IO_HUP, on_readable, child), g_string_new(NULL)};
  return child;
}

void child_send(Child *child, const json_t *message) {
  write_line(child->socket, message);
}

void child_cancel(Child *child) {
  kill(-child->pid, SIGKILL);
  g_clear_handle_id(&child->watch, g_source_remove);
}

void child_stop(Child *child) {
  child_cancel(child);
  waitpid(child->pid, NULL, 0);
  fclose(child->socket);
  g_string_free(child->unfinished_line, true);
  g_free(child);
}
