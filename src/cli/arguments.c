#include "cli/arguments.h"

#include <math.h>

#include "base/file.h"
#include "cli/console.h"
#include "cli/interrupt.h"

enum { DEFAULT_TIMEOUT = 60, MOST_JOBS = 1024 };

// An option, with what GLib found for it on the command line.
typedef struct {
  Option option;
  gboolean is_set; // a flag
  char **words;    // the values of any other, or NULL
} Slot;

typedef LIST(Slot) SlotList;

// What `Arguments` does not hold as it is given.
typedef struct {
  bool help;
  const char *timeout;
  int64_t jobs;
} SharedValues;

static SlotList list_slots(Arena *arena, const Usage *usage, SharedValues *values,
                           Arguments *arguments) {
  // In the order of the OPTION_ flags.
  const Option shared[] = {
      {"set", "NAME=VALUE", "Give a constant, or `Sample time`, this value",
       .texts = &arguments->settings},
      {"timeout", "SECONDS", "Stop searching after this long (default: 60)",
       .text = &values->timeout},
      {"jobs", "N", "Search on this many cores (default: all)", 'j', .number = &values->jobs,
       .least = 1, .most = MOST_JOBS},
      {"output", "PATH", "Write the result here", 'o', .text = &arguments->output},
  };
  SlotList slots = {0};
  for (const Option *option = usage->options; option && option->name; option++)
    LIST_PUSH(arena, slots, {.option = *option});
  for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
    if (usage->shared & 1U << i)
      LIST_PUSH(arena, slots, {.option = shared[i]});
  LIST_PUSH(arena, slots, {.option = {"help", NULL, "Show this", 'h', .flag = &values->help}});
  return slots;
}

// Values are taken as file names, which GLib does not convert from the locale's character set.
static GOptionContext *new_context(Arena *arena, const Usage *usage, SlotList slots) {
  GOptionEntry *entries = ARENA_ARRAY(arena, GOptionEntry, slots.count + 1);
  FOR_EACH (slot, slots) {
    const Option *option = &slot->option;
    entries[slot - slots.items] =
        (GOptionEntry){.long_name = option->name,
                       .short_name = option->letter,
                       .arg = option->flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
                       .arg_data = option->flag ? (void *)&slot->is_set : (void *)&slot->words,
                       .description = option->help,
                       .arg_description = option->value_name};
  }
  GOptionContext *context = g_option_context_new(usage->operands);
  g_option_context_set_summary(context, usage->summary);
  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_add_main_entries(context, entries, NULL);
  return context;
}

static bool takes_value(SlotList slots, const char *word) {
  if (word[0] != '-' || !word[1])
    return false;
  FOR_EACH (slot, slots)
    if (word[1] == '-' ? g_str_equal(word + 2, slot->option.name) : word[1] == slot->option.letter)
      return !slot->option.flag;
  return false;
}

// GLib takes `-j 4` but not `-j4`.
static char **detach_values(Arena *arena, SlotList slots, int *argc, char **argv) {
  LIST(char *) words = {0};
  bool past_options = false, is_value = false;
  for (int i = 0; i < *argc; i++) {
    char *word = argv[i];
    past_options |= !is_value && g_str_equal(word, "--");
    is_value = !is_value && !past_options && takes_value(slots, word);
    if (is_value && word[1] != '-' && word[2]) {
      LIST_PUSH(arena, words, arena_printf(arena, "-%c", word[1]));
      word += 2;
      is_value = false;
    }
    LIST_PUSH(arena, words, word);
  }
  *argc = (int)words.count;
  LIST_PUSH(arena, words, NULL);
  return words.items;
}

// -1 if it is none of them.
static int position_among(const char *const *names, const char *word) {
  for (int i = 0; names[i]; i++)
    if (g_ascii_strcasecmp(word, names[i]) == 0)
      return i;
  return -1;
}

static bool take_bits(const Option *option, const char *list) {
  g_auto(GStrv) words = g_strsplit(list, ",", -1);
  for (char **word = words; *word; word++) {
    int position = position_among(option->names, g_strstrip(*word));
    if (position < 0)
      return false;
    *option->bits |= 1U << position;
  }
  return *words != NULL;
}

static bool take_value(Arena *arena, const Option *option, const char *word) {
  if (option->number)
    return g_ascii_string_to_signed(word, 10, option->least, option->most, option->number, NULL);
  if (option->choice)
    return (*option->choice = position_among(option->names, word)) >= 0;
  if (option->bits)
    return take_bits(option, word);
  if (option->texts)
    LIST_PUSH(arena, *option->texts, word);
  else
    *option->text = word;
  return true;
}

static const char *describe_values(Arena *arena, const Option *option) {
  if (option->number)
    return arena_printf(arena, "a whole number from %" G_GINT64_FORMAT " %s", option->least,
                        option->most == INT64_MAX
                            ? "up"
                            : arena_printf(arena, "to %" G_GINT64_FORMAT, option->most));
  g_autofree char *names = g_strjoinv(", ", (char **)option->names);
  return arena_printf(arena, "%s of %s", option->bits ? "some" : "one", names);
}

// This and the next two return NULL, or what is wrong.
static const char *take_options(Arena *arena, SlotList slots) {
  FOR_EACH (slot, slots)
    arena_own(arena, (void *)slot->words, (GDestroyNotify)g_strfreev);
  FOR_EACH (slot, slots) {
    const Option *option = &slot->option;
    if (slot->is_set)
      *option->flag = true;
    for (char **word = slot->words; word && *word; word++)
      if (!take_value(arena, option, *word))
        return arena_printf(arena, "%s--%s takes %s, not `%s`",
                            option->letter ? arena_printf(arena, "-%c/", option->letter) : "",
                            option->name, describe_values(arena, option), *word);
  }
  return NULL;
}

static const char *take_shared(Arena *arena, const SharedValues *values, Arguments *arguments) {
  FOR_EACH (setting, arguments->settings)
    if (!strchr(*setting, '=') || !g_utf8_validate(*setting, -1, NULL))
      return arena_printf(arena, "--set takes NAME=VALUE, not `%s`", *setting);
  char *end = NULL;
  arguments->timeout = values->timeout ? g_ascii_strtod(values->timeout, &end) : DEFAULT_TIMEOUT;
  if ((end && *end) || isnan(arguments->timeout) || arguments->timeout <= 0)
    return arena_printf(arena, "--timeout takes a number of seconds above 0, not `%s`",
                        values->timeout);
  arguments->jobs = (unsigned)values->jobs;
  if (arguments->output && !*arguments->output)
    return "-o/--output takes a path, which cannot be empty";
  if (g_strcmp0(arguments->output, "-") == 0)
    arguments->output = NULL;
  return NULL;
}

static const char *take_operands(Arena *arena, const Usage *usage, int argc, char **argv,
                                 Arguments *arguments) {
  bool past_options = false;
  for (int i = 1; i < argc; i++) {
    if (!past_options && g_str_equal(argv[i], "--"))
      past_options = true;
    else if (arguments->operands.count == usage->most)
      return arena_printf(arena, "`%s` is one argument too many", argv[i]);
    else if (arguments->output && file_same(argv[i], arguments->output))
      return arena_printf(arena, "the output would overwrite the input `%s`", argv[i]);
    else
      LIST_PUSH(arena, arguments->operands, argv[i]);
  }
  if (arguments->operands.count < usage->least)
    return arena_printf(arena, "`scruple %s` needs %s", argv[0], usage->operands);
  return NULL;
}

static bool misused(const char *command, const char *problem) {
  refuse("%s\n`scruple %s --help` lists the options.", problem, command);
  return false;
}

bool parse_arguments(Arena *arena, const Usage *usage, int argc, char **argv,
                     Arguments *arguments) {
  const char *command = argv[0];
  *arguments = (Arguments){0};
  SharedValues values = {0};
  SlotList slots = list_slots(arena, usage, &values, arguments);
  g_set_prgname(arena_printf(arena, "scruple %s", command));
  g_autoptr(GOptionContext) context = new_context(arena, usage, slots);
  argv = detach_values(arena, slots, &argc, argv);
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse(context, &argc, &argv, &error)) {
    error->message[0] = g_ascii_tolower(error->message[0]);
    return misused(command, error->message);
  }
  const char *problem = take_options(arena, slots);
  if (values.help) {
    fputs(arena_own(arena, g_option_context_get_help(context, TRUE, NULL), g_free), stdout);
    exit((int)end_output(EXIT_PROVED));
  }
  if (!problem)
    problem = take_shared(arena, &values, arguments);
  if (!problem)
    problem = take_operands(arena, usage, argc, argv, arguments);
  return !problem || misused(command, problem);
}

Deadline arguments_deadline(const Arguments *arguments) {
  return deadline_after(arguments->timeout, catch_interrupt());
}

Option text_or_json_option(int *format) {
  static const char *const names[] = {[REPORT_TEXT] = "text", [REPORT_JSON] = "json", NULL};
  return (Option){"format", "FORMAT", "text (the default) or json", .choice = format,
                  .names = names};
}
