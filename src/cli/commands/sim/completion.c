#include "cli/commands/sim/completion.h"

#include "cli/commands/sim/shell_commands.h"
#include "run/trace_csv.h"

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

NameList complete_command(void *context, Arena *arena, const char *before, const char *begun) {
  const System *system = context;
  const char *line = g_strstrip(arena_strdup(arena, before));
  Takes takes = *line ? shell_command_takes(line) : TAKES_ASSIGNMENTS;
  if (takes == TAKES_FILE)
    return file_names(arena, begun);
  if (g_str_has_suffix(line, "="))
    return value_names(system, arena, line);
  NameList names = *line ? (NameList){0} : shell_command_names(arena);
  FOR_EACH (name, names)
    *name = arena_printf(arena, "%s ", *name);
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
