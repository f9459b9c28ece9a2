#include "emit/graph/drawing.h"

#include <errno.h>
#include <fcntl.h>
#include <gvc.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/late.h"

// Graphviz cannot be interrupted, keeps global state, and exits on some errors. So it runs in a
// process of its own, which ends here.
static _Noreturn void lay_out(Drawings drawings, int descriptor) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  GVC_t *context = LIBGVC(gvContext)();
  LIBGVC(agseterr)(AGERR);
  FILE *out = fdopen(descriptor, "w");
  FOR_EACH (drawing, drawings) {
    Agraph_t *graph = LIBGVC(agmemread)(drawing->dot);
    if (!graph || !out || LIBGVC(gvLayout)(context, graph, "dot") ||
        LIBGVC(gvRender)(context, graph, "svg", out) || fflush(out))
      _exit(EXIT_FAILURE);
    LIBGVC(gvFreeLayout)(context, graph);
  }
  _exit(EXIT_SUCCESS);
}

// False if the deadline passes first.
static bool read_to_end(int descriptor, GString *text, Deadline deadline) {
  enum { CHUNK = 1 << 16, PATIENCE_MS = 50 };
  g_autofree char *chunk = g_malloc(CHUNK);
  while (!deadline_passed(deadline)) {
    if (poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, PATIENCE_MS) <= 0)
      continue;
    ssize_t size = read(descriptor, chunk, CHUNK);
    if (size <= 0)
      return true;
    g_string_append_len(text, chunk, size);
  }
  return false;
}

// Appends the files that Graphviz wrote, one after the other. NULL, or why it was cut short.
static const char *run_layout(GString *svg, Drawings drawings, Deadline deadline) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC))
    return g_strerror(errno);
  pid_t child = fork();
  if (!child)
    lay_out(drawings, ends[1]);
  const char *failure = child < 0 ? g_strerror(errno) : NULL;
  close(ends[1]);
  if (!failure && !read_to_end(ends[0], svg, deadline)) {
    failure = deadline_cancelled(deadline) ? "interrupted" : "its layout takes too long";
    kill(child, SIGKILL);
  }
  close(ends[0]);
  if (child > 0)
    TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
  return failure;
}

Pictures drawings_svg(Arena *arena, Drawings drawings, Deadline deadline) {
  static const char closing[] = "</svg>\n";
  g_autoptr(GString) files = g_string_new(NULL);
  const char *failure = drawings.count ? run_layout(files, drawings, deadline) : NULL;
  Pictures pictures = {0};
  for (const char *start = files->str, *end;
       (start = strstr(start, "<svg")) && (end = strstr(start, closing)); start = end)
    LIST_PUSH(arena, pictures.svgs,
              arena_strndup(arena, start, (size_t)(end - start) + strlen(closing)));
  if (pictures.svgs.count < drawings.count)
    pictures.failure = failure ? failure : "Graphviz failed";
  return pictures;
}

bool drawing_svg(GString *out, Drawing drawing, Deadline deadline, Diagnostics *diagnostics) {
  g_autoptr(Arena) arena = arena_new();
  Pictures pictures = {0};
  if (drawing.node_count > DRAWING_MOST_NODES || drawing.edge_count > DRAWING_MOST_EDGES)
    pictures.failure = arena_printf(arena, "the limit is %d nodes and %d edges", DRAWING_MOST_NODES,
                                    DRAWING_MOST_EDGES);
  else
    pictures = drawings_svg(arena, (Drawings){&drawing, 1, 1}, deadline);
  if (pictures.failure)
    diagnose_error(diagnostics, "no-picture", (Place){0},
                   "cannot draw a graph of %zu nodes and %zu edges: %s; narrow it to one variable, "
                   "or write it as DOT or JSON",
                   drawing.node_count, drawing.edge_count, pictures.failure);
  FOR_EACH (svg, pictures.svgs)
    g_string_append(out, *svg);
  return !pictures.failure;
}
