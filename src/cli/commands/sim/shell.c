#include "cli/commands/sim/shell.h"

#include <unistd.h>

#include "base/file.h"
#include "base/resource.h"
#include "base/words.h"
#include "cli/commands/sim/line_editor.h"
#include "cli/console.h"
#include "emit/trace/session.h"
#include "read/read.h"
#include "run/course.h"
#include "run/trace_csv.h"

typedef struct {
  Session *session;
  const Simulator *simulator;
  const char *spec_path;
  Arena *arena; // for one command
  Page page;
  bool has_quit;
} Shell;

// `rest` is the line after the command's name. Returns NULL, or why it was not done.
typedef const char *Action(Shell *shell, const char *rest);

static const char *read_count(Shell *shell, const char *text, int64_t *count) {
  *count = 1;
  if (!*text || g_ascii_string_to_signed(text, 10, 1, ENDLESS_ROUNDS, count, NULL))
    return NULL;
  return arena_printf(shell->arena, "`%s` is not a number of steps", text);
}

typedef const char *Assigner(Session *session, Arena *arena, const Assignment *assignments,
                             size_t count);

static const char *with_assignments(Shell *shell, const char *text, Assigner *assigner) {
  // A comma inside an interval is followed by no name with an equals sign.
  g_auto(GStrv) parts = g_regex_split_simple("[,\\s]+(?=[^\\s,=]+\\s*=)", text, 0, 0);
  LIST(Assignment) assignments = {0};
  for (char **part = parts; *part; part++) {
    char *sign = strchr(*part, '=');
    if (!sign)
      return arena_printf(shell->arena, "`%s` is not of the form NAME = VALUE", *part);
    *sign = '\0';
    LIST_PUSH(shell->arena, assignments, {g_strstrip(*part), g_strstrip(sign + 1)});
  }
  return assigner(shell->session, shell->arena, assignments.items, assignments.count);
}

static const char *do_set(Shell *shell, const char *rest) {
  if (!*rest)
    return "say what to set: NAME = VALUE";
  return with_assignments(shell, rest, session_step);
}

static const char *do_restart(Shell *shell, const char *rest) {
  return with_assignments(shell, rest, session_restart);
}

static const char *with_count(Shell *shell, const char *text,
                              const char *(*take)(Session *session, Arena *arena, int64_t steps)) {
  int64_t count;
  const char *wrong = read_count(shell, text, &count);
  return wrong ? wrong : take(shell->session, shell->arena, count);
}

static const char *do_step(Shell *shell, const char *rest) {
  return with_count(shell, rest, session_hold);
}

static const char *do_repeat(Shell *shell, const char *rest) {
  return with_count(shell, rest, session_repeat);
}

static const char *do_random(Shell *shell, const char *rest) {
  return with_count(shell, rest, session_random);
}

static const char *do_wait(Shell *shell, const char *rest) {
  Num seconds;
  if (!seconds_parse(shell->arena, rest, &seconds))
    return "say how long to wait, such as 2 s, 500 ms or 5 min";
  return session_wait(shell->session, shell->arena, seconds);
}

static const char *do_back(Shell *shell, const char *rest) {
  int64_t count;
  const char *wrong = read_count(shell, rest, &count);
  if (wrong || shell->simulator->step == 0)
    return wrong ? wrong : "this is the start state";
  session_back_to(shell->session, shell->simulator->step - count);
  return NULL;
}

static const char *do_why(Shell *shell, const char *rest) {
  const System *system = shell->simulator->system;
  VariableId id = system_find_variable(system, rest);
  if (id == NO_VARIABLE || machine_variable(system->machine, id)->hidden)
    return *rest ? arena_printf(shell->arena, "there is no variable `%s`", rest)
                 : "name a variable";
  page_why(&shell->page, shell->session, id);
  return NULL;
}

static const char *do_save(Shell *shell, const char *path) {
  if (!*path || file_same(path, shell->spec_path))
    return *path ? "that file is the specification" : "name a file";
  const char *text = session_save(shell->session, shell->arena);
  const char *problem = file_write(shell->arena, path, text, strlen(text));
  if (problem)
    return arena_printf(shell->arena, "cannot write `%s`: %s", path, problem);
  page_print(&shell->page, INK_PLAIN, "Saved %s to %s.\n",
             counted(shell->arena, shell->simulator->step, "step"), path);
  return NULL;
}

static const char *do_load(Shell *shell, const char *path) {
  if (!*path)
    return "name a file";
  Diagnostics diagnostics = {.arena = shell->arena};
  const Source *source = read_source(shell->arena, path, (Place){0}, &diagnostics);
  return source ? session_load(shell->session, shell->arena, source)
                : arena_printf(shell->arena, "%s: %s", path, diagnostics.list.items[0].message);
}

static const char *do_quit(Shell *shell, const char *rest) {
  (void)rest;
  shell->has_quit = true;
  return NULL;
}

static void page_all(Page *page, const Session *session) {
  page_state(page, session, NULL);
}

static void page_help(Page *page, const Session *session) {
  (void)session;
  page_print(page, INK_PLAIN, "%s", resource_text("resources/sim/help.txt"));
}

typedef enum { TAKES_OTHER, TAKES_ASSIGNMENTS, TAKES_VARIABLE, TAKES_FILE } Takes;
typedef enum { THEN_NOTHING, THEN_CHANGES, THEN_STATE } Then;

typedef struct {
  const char *name;
  Action *act;
  Takes takes;
  Then then;
  void (*show)(Page *page, const Session *session); // in place of `act`
} Command;

// A line that begins with an assignment is for the first.
static const Command commands[] = {
    {"set", do_set, TAKES_ASSIGNMENTS, .then = THEN_CHANGES},
    {"step", do_step, .then = THEN_CHANGES},
    {"wait", do_wait, .then = THEN_CHANGES},
    {"repeat", do_repeat, .then = THEN_CHANGES},
    {"random", do_random, .then = THEN_CHANGES},
    {"back", do_back, .then = THEN_CHANGES},
    {"restart", do_restart, TAKES_ASSIGNMENTS, .then = THEN_STATE},
    {"load", do_load, TAKES_FILE, .then = THEN_STATE},
    {"save", do_save, .takes = TAKES_FILE},
    {"why", do_why, .takes = TAKES_VARIABLE},
    {"show", .show = page_all},
    {"rows", .show = page_fired},
    {"properties", .show = page_watches},
    {"trace", .show = page_run},
    {"help", .show = page_help},
    {"quit", .act = do_quit},
    {"exit", .act = do_quit},
};

// NULL if there is none. `*rest` is set to what follows its name.
static const Command *command_in(const char *line, const char **rest) {
  size_t length = strcspn(line, " \t=");
  *rest = line + length + strspn(line + length, " \t");
  if (**rest == '=') {
    *rest = line;
    return &commands[0];
  }
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    if (strlen(commands[i].name) == length && strncmp(commands[i].name, line, length) == 0)
      return &commands[i];
  return NULL;
}

static const char *obey(Shell *shell, const char *line) {
  const char *rest;
  const Command *command = command_in(line, &rest);
  if (!command)
    return arena_printf(shell->arena, "`%s` is no command; `help` lists them", line);
  if (command->show) {
    if (*rest)
      return arena_printf(shell->arena, "`%s` takes nothing after it", command->name);
    command->show(&shell->page, shell->session);
    return NULL;
  }
  const Simulator *simulator = shell->simulator;
  int64_t step = simulator->step;
  const Num *before = state_copy(shell->arena, simulator->state, simulator->width);
  const char *refusal = command->act(shell, rest);
  if (command->then != THEN_NOTHING && (!refusal || simulator->step != step)) {
    page_state(&shell->page, shell->session, command->then == THEN_CHANGES ? before : NULL);
    page_notices(&shell->page, shell->session);
  }
  return refusal;
}

// False if it was refused.
static bool take_line(Shell *shell, const char *typed) {
  arena_reset(shell->arena);
  shell->page = console_page(shell->arena, stdout);
  char *line = g_strstrip(arena_own(shell->arena, g_utf8_make_valid(typed, -1), g_free));
  const char *refusal = *line && *line != '#' ? obey(shell, line) : NULL;
  if (refusal)
    page_paragraph(&shell->page, INK_RED, 0, arena_printf(shell->arena, "refused: %s", refusal));
  console_print(&shell->page, stdout);
  return !refusal;
}

static NameList file_names(Arena *arena, const char *begun) {
  const char *slash = strrchr(begun, '/');
  const char *folder = arena_strndup(arena, begun, slash ? (size_t)(slash - begun) + 1 : 0);
  g_autoptr(GDir) entries = g_dir_open(*folder ? folder : ".", 0, NULL);
  NameList names = {0};
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    const char *path = arena_printf(arena, "%s%s", folder, name);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (g_utf8_validate(path, -1, NULL))
      LIST_PUSH(arena, names, is_folder ? arena_printf(arena, "%s/", path) : path);
  }
  return names;
}

// For the variable that `before` ends with, along with an equals sign.
static NameList value_names(const System *system, Arena *arena, const char *before) {
  g_auto(GStrv) parts = g_regex_split_simple("([^\\s,=]+)\\s*=\\s*$", before, 0, 0);
  VariableId id = parts[0] && parts[1] ? system_find_variable(system, parts[1]) : NO_VARIABLE;
  Sort sort = id == NO_VARIABLE ? SORT_INT : machine_variable(system->machine, id)->domain.sort;
  if (sort >= SORT_FIRST_ENUMERATION)
    return terms_enumeration(system->machine->terms, sort)->values;
  NameList names = {0};
  if (sort == SORT_BOOL) {
    LIST_PUSH(arena, names, "true");
    LIST_PUSH(arena, names, "false");
  }
  return names;
}

static NameList completions(void *context, Arena *arena, const char *before, const char *begun) {
  const System *system = ((const Shell *)context)->simulator->system;
  const char *line = g_strstrip(arena_strdup(arena, before)), *rest;
  const Command *command = *line ? command_in(line, &rest) : &commands[0];
  Takes takes = command ? command->takes : TAKES_OTHER;
  if (takes == TAKES_FILE)
    return file_names(arena, begun);
  if (g_str_has_suffix(line, "="))
    return value_names(system, arena, line);
  NameList names = {0};
  for (size_t i = 0; !*line && i < G_N_ELEMENTS(commands); i++)
    LIST_PUSH(arena, names, arena_printf(arena, "%s ", commands[i].name));
  IndexList variables = trace_columns(arena, system).variables;
  FOR_EACH (id, variables) {
    const Variable *variable = machine_variable(system->machine, *id);
    if (takes == TAKES_VARIABLE)
      LIST_PUSH(arena, names, variable->name);
    else if (takes == TAKES_ASSIGNMENTS && variable->role != ROLE_DEFINED)
      LIST_PUSH(arena, names, arena_printf(arena, "%s=", variable->name));
  }
  return names;
}

// Unlike the flag of other commands, this one is cleared for each line.
static volatile sig_atomic_t interrupted;

static void note_interrupt(int number) {
  (void)number;
  interrupted = 1;
}

static ExitStatus converse(Shell *shell, Arena *arena) {
  LineEditor *editor = line_editor_new(arena, completions, shell);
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
  while (!shell->has_quit && getline(&line, &room, stdin) >= 0)
    all_done = take_line(shell, line) && all_done;
  free(line);
  return all_done ? EXIT_PROVED : EXIT_VIOLATED;
}

ExitStatus run_shell(Arena *arena, System *system, SimulatorOptions options,
                     const char *spec_path) {
  options.cancelled = &interrupted;
  const char *refusal;
  Session *session = session_new(arena, system, options, &refusal);
  if (!session) {
    refuse("%s", refusal);
    return EXIT_VIOLATED;
  }
  g_autoptr(Arena) command_arena = arena_new();
  Shell shell = {session, session_simulator(session), spec_path, command_arena,
                 .page = console_page(command_arena, stdout)};
  page_all(&shell.page, session);
  page_notices(&shell.page, session);
  console_print(&shell.page, stdout);
  return isatty(STDIN_FILENO) ? converse(&shell, arena) : follow_script(&shell);
}
