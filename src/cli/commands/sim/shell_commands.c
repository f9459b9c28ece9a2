#include "cli/commands/sim/shell_commands.h"

#include "base/file.h"
#include "base/resource.h"
#include "base/words.h"
#include "cli/load.h"
#include "emit/trace/session.h"
#include "read/read.h"
#include "run/course.h"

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
  if (!*path)
    return "name a file";
  if (spec_reads_file(shell->simulator->system->spec, path))
    return "that file is the specification";
  const char *text = session_save(shell->session, shell->arena);
  const char *failure = file_write(shell->arena, path, text, strlen(text));
  if (failure)
    return failure;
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

typedef enum { THEN_NOTHING, THEN_CHANGES, THEN_STATE } Then;

typedef struct {
  const char *name;
  // `rest` is the line after the name. Returns NULL, or why it was not done.
  const char *(*act)(Shell *shell, const char *rest);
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

const char *shell_obey(Shell *shell, const char *line) {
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

NameList shell_command_names(Arena *arena) {
  NameList names = {0};
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    LIST_PUSH(arena, names, commands[i].name);
  return names;
}

Takes shell_command_takes(const char *line) {
  const char *rest;
  const Command *command = command_in(line, &rest);
  return command ? command->takes : TAKES_OTHER;
}
