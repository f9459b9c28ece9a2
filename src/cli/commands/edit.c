#include <errno.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/signalfd.h>

#include "cli/arguments.h"
#include "cli/console.h"
#include "server/workbench.h"

enum { HIGHEST_PORT = 65535 };

// "FILE#NAME" picks one of a file's specifications.
static Store *open_store(Arena *arena, const char *operand) {
  const char *mark = g_file_test(operand, G_FILE_TEST_EXISTS) ? NULL : strrchr(operand, '#');
  const char *path = mark ? arena_strndup(arena, operand, (size_t)(mark - operand)) : operand;
  Diagnostics diagnostics = {.arena = arena};
  Store *store = store_open(path, mark ? mark + 1 : NULL, &diagnostics);
  print_diagnostics(&diagnostics);
  return store;
}

// False after printing the error.
static bool find_panels(Arena *arena, const Store *store, char **named, NameList *panels) {
  for (char **path = named; path && *path; path++) {
    if (!g_file_test(*path, G_FILE_TEST_IS_REGULAR)) {
      refuse("--panel: there is no file `%s`", *path);
      return false;
    }
    LIST_PUSH(arena, *panels, *path);
  }
  const char *own = arena_printf(arena, "%s.svg", path_without_ending(arena, store->path));
  if (!panels->count && g_file_test(own, G_FILE_TEST_IS_REGULAR))
    LIST_PUSH(arena, *panels, own);
  return true;
}

// Other users can read a command line, so the browser's holds a ticket and not the token.
static void open_browser(const Http *http) {
  g_autofree char *address = http_ticket_address(http);
  char *command[] = {"setsid", "xdg-open", address, NULL};
  g_autofree char *opener = g_find_program_in_path(command[1]);
  GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
  if (!opener || !g_spawn_async(NULL, command, NULL, flags, NULL, NULL, NULL, NULL))
    fputs("scruple: no browser could be started; open the address in one\n", stderr);
}

static gboolean on_signal(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition, void *loop) {
  g_main_loop_quit(loop);
  return G_SOURCE_REMOVE;
}

// GLib's own signal sources would start a thread, and the server has to be free to fork.
static void run_until_stopped(void) {
  sigset_t stops;
  sigemptyset(&stops);
  sigaddset(&stops, SIGINT);
  sigaddset(&stops, SIGTERM);
  sigaddset(&stops, SIGHUP);
  sigprocmask(SIG_BLOCK, &stops, NULL);
  g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, false);
  g_unix_fd_add(signalfd(-1, &stops, SFD_CLOEXEC), G_IO_IN, on_signal, loop);
  g_main_loop_run(loop);
}

static ExitStatus keep_unsaved_edits(Arena *arena, const Store *store) {
  if (!store_is_dirty(store))
    return EXIT_PROVED;
  const char *copy;
  const char *failure = store_save_copy(store, arena, &copy);
  if (failure)
    return refuse("the unsaved edits are lost. %s", failure);
  fprintf(stderr, "scruple: the unsaved edits are kept in %s\n", copy);
  return EXIT_PROVED;
}

static ExitStatus serve(Arena *arena, const WorkbenchOptions *options, bool with_browser) {
  Workbench *workbench = workbench_start(options);
  if (!workbench)
    return refuse("cannot listen on port %u: %s", options->port, g_strerror(errno));
  g_autofree char *address = http_address(workbench_http(workbench));
  puts(address);
  fflush(stdout);
  fprintf(stderr, "Editing %s. Press Ctrl-C to stop.\n", options->store->path);
  if (with_browser)
    open_browser(workbench_http(workbench));
  run_until_stopped();
  ExitStatus status = keep_unsaved_edits(arena, options->store);
  workbench_stop(workbench);
  return status;
}

ExitStatus command_edit(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  int port = 0;
  gboolean no_browser = false;
  char **panels = NULL;
  const GOptionEntry entries[] = {
      {"panel", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &panels,
       "Show this drawing as a live panel (default: SPEC's name with .svg)", "FILE.svg"},
      {"port", 0, 0, G_OPTION_ARG_INT, &port, "Listen on this port (default: any free one)", "N"},
      {"no-browser", 0, 0, G_OPTION_ARG_NONE, &no_browser, "Only print the address", NULL},
      G_OPTION_ENTRY_NULL};
  const Usage usage = {"SPEC",
                       "Edit, check, simulate and browse a specification in a browser.",
                       1,
                       1,
                       OPTION_SET | OPTION_TIMEOUT | OPTION_JOBS,
                       entries};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  if (port < 0 || port > HIGHEST_PORT)
    return refuse("--port takes a number from 1 to %d", HIGHEST_PORT);
  WorkbenchOptions options = {
      .store = open_store(arena, arguments.operands.items[0]),
      .settings = {{.settings = arguments.settings}, arguments.timeout, arguments.jobs},
      .port = (unsigned)port};
  if (!options.store)
    return EXIT_REFUSED;
  arena_own(arena, options.store, (GDestroyNotify)store_close);
  if (!find_panels(arena, options.store, panels, &options.panels))
    return EXIT_REFUSED;
  return serve(arena, &options, !no_browser);
}
