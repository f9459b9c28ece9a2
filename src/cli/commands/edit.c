// `scruple edit`: serves the workbench until it is stopped.
#include <errno.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/signalfd.h>

#include "base/file.h"
#include "cli/console.h"
#include "cli/load.h"
#include "server/workbench.h"

static Store *open_store(Arena *arena, SpecOperand operand) {
  Diagnostics diagnostics = {.arena = arena};
  Store *store = store_open(operand.path, operand.name, &diagnostics);
  print_diagnostics(&diagnostics);
  return store;
}

// False after printing the error.
static bool find_panels(Arena *arena, const Store *store, NameList *panels) {
  FOR_EACH (path, *panels)
    if (!g_file_test(*path, G_FILE_TEST_IS_REGULAR)) {
      refuse("--panel: there is no file `%s`", *path);
      return false;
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
    note("no browser could be started; open the address in one");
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
    return refuse("the unsaved edits are lost: %s", failure);
  note("the unsaved edits are kept in %s", copy);
  return EXIT_PROVED;
}

static ExitStatus serve(Arena *arena, const WorkbenchOptions *options, bool with_browser) {
  Workbench *workbench = workbench_start(options);
  if (!workbench)
    return refuse("cannot listen on port %u: %s", options->port, g_strerror(errno));
  g_autofree char *address = http_address(workbench_http(workbench));
  const char *line = arena_printf(arena, "%s\n", address);
  if (write_stream(stdout, line, strlen(line))) {
    fprintf(stderr, "Editing %s. Press Ctrl-C to stop.\n", options->store->path);
    if (with_browser)
      open_browser(workbench_http(workbench));
    run_until_stopped();
  }
  ExitStatus status = keep_unsaved_edits(arena, options->store);
  workbench_stop(workbench);
  return status;
}

ExitStatus command_edit(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  int64_t port = 0;
  bool no_browser = false;
  NameList panels = {0};
  const Option options[] = {{"panel", "FILE.svg",
                             "Show this drawing as a live panel (default: SPEC's name with .svg)",
                             .texts = &panels},
                            {"port", "N", "Listen on this port (default: any free one)",
                             .number = &port, .most = UINT16_MAX},
                            {"no-browser", NULL, "Only print the address", .flag = &no_browser},
                            {0}};
  const Usage usage = {
      .operands = "SPEC",
      .summary = "Opens a specification in a browser, to edit, check, simulate and draw it.",
      .least = 1,
      .most = 1,
      .shared = OPTION_SET | OPTION_TIMEOUT | OPTION_JOBS,
      .options = options};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  Store *store = open_store(arena, split_operand(arena, arguments.operands.items[0]));
  if (!store)
    return EXIT_REFUSED;
  arena_own(arena, store, (GDestroyNotify)store_close);
  if (!find_panels(arena, store, &panels))
    return EXIT_REFUSED;
  Settings settings = {{.settings = arguments.settings}, arguments.timeout, arguments.jobs};
  return serve(arena, &(WorkbenchOptions){store, settings, panels, (unsigned)port}, !no_browser);
}
