#include "cli/commands/sim/shell.h"

#include <unistd.h>

#include "cli/commands/sim/completion.h"
#include "cli/commands/sim/shell_commands.h"
#include "cli/console.h"
#include "emit/trace/session.h"
#include "read/grid.h"

// False if it was refused.
static bool take_line(Shell *shell, const char *typed) {
  arena_reset(shell->arena);
  shell->page = console_page(shell->arena, stdout);
  g_autofree char *valid = g_utf8_make_valid(typed, -1);
  const char *line = cell_text(shell->arena, valid, strlen(valid));
  const char *refusal = *line && *line != '#' ? shell_obey(shell, line) : NULL;
  if (refusal)
    page_paragraph(&shell->page, INK_RED, 0, arena_printf(shell->arena, "refused: %s", refusal));
  console_print(&shell->page, stdout);
  return !refusal;
}

// Unlike the flag of other commands, this one is cleared for each line.
static volatile sig_atomic_t interrupted;

static void note_interrupt(int number) {
  (void)number;
  interrupted = 1;
}

static ExitStatus converse(Shell *shell, Arena *arena) {
  LineEditor *editor = line_editor_new(arena, complete_command, (void *)shell->simulator->system);
  if (!editor)
    return refuse("cannot use this terminal");
  sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt}, NULL);
  puts("Type NAME = VALUE to set an input, or `help`.");
  const char *line;
  while (!shell->has_quit && (line = line_editor_read(editor, "sim> "))) {
    interrupted = 0;
    take_line(shell, line);
  }
  return EXIT_PROVED;
}

static ExitStatus follow_script(Shell *shell) {
  char *line = NULL;
  size_t room = 0;
  bool all_done = true;
  while (!shell->has_quit && !ferror(stdout) && getline(&line, &room, stdin) >= 0)
    all_done = take_line(shell, line) && all_done;
  free(line);
  return all_done ? EXIT_PROVED : EXIT_VIOLATED;
}

ExitStatus run_shell(Arena *arena, System *system, SimulatorOptions options) {
  options.cancelled = &interrupted;
  const char *refusal;
  Session *session = session_new(arena, system, options, &refusal);
  if (!session) {
    refuse("%s", refusal);
    return EXIT_VIOLATED;
  }
  g_autoptr(Arena) command_arena = arena_new();
  Shell shell = {session, session_simulator(session), command_arena,
                 .page = console_page(command_arena, stdout)};
  page_state(&shell.page, session, NULL);
  page_notices(&shell.page, session);
  console_print(&shell.page, stdout);
  return isatty(STDIN_FILENO) ? converse(&shell, arena) : follow_script(&shell);
}
