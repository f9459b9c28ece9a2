// `scruple help`: explains a check or a warning.
#include "emit/report/help.h"
#include "base/spelling.h"
#include "cli/arguments.h"
#include "cli/console.h"

static void list_topics(Page *page) {
  HelpTopics topics = help_topics(page->arena);
  int widest = 0;
  FOR_EACH (topic, topics)
    widest = MAX(widest, (int)strlen(topic->id));
  page_print(page, INK_PLAIN, "`scruple help ID` explains one of these checks and warnings.\n\n");
  FOR_EACH (topic, topics) {
    page_print(page, INK_BOLD, "  %-*s", widest, topic->id);
    page_print(page, INK_PLAIN, "  %s\n", topic->summary);
  }
}

static ExitStatus refuse_topic(Arena *arena, const char *id) {
  enum { NEAR_MISS = 2 };
  HelpTopics topics = help_topics(arena);
  FOR_EACH (topic, topics)
    if (spelling_distance(id, topic->id) <= NEAR_MISS)
      return refuse("there is no check or warning `%s`; did you mean `%s`?", id, topic->id);
  return refuse("there is no check or warning `%s`; `scruple help` lists them, and the manual's "
                "errors.md lists the errors",
                id);
}

ExitStatus command_help(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  const Usage usage = {.operands = "[ID]",
                       .summary = "Explains a check or a warning, or lists them all.",
                       .most = 1};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  Page page = console_page(arena, stdout);
  if (arguments.operands.count) {
    const HelpTopic *topic = help_find(arena, arguments.operands.items[0]);
    if (!topic)
      return refuse_topic(arena, arguments.operands.items[0]);
    page_print(&page, INK_BOLD, "%s: %s", topic->id, topic->summary);
    page_print(&page, INK_PLAIN, "\n\n%s", topic->text);
  } else {
    list_topics(&page);
  }
  console_print(&page, stdout);
  return EXIT_PROVED;
}
