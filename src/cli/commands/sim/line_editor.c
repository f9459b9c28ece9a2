#include "cli/commands/sim/line_editor.h"

#include <errno.h>
#include <histedit.h>

#include "base/late.h"
#include "cli/console.h"

enum { LINES_REMEMBERED = 1000, MOST_OFFERED = 200 };

struct LineEditor {
  EditLine *line;
  History *history;
  Completer *completer;
  void *context;
  const char *prompt;
};

static LineEditor *editor_of(EditLine *line) {
  LineEditor *editor = NULL;
  LIBEDIT(el_get)(line, EL_CLIENTDATA, &editor);
  return editor;
}

static const char *prompt_of(EditLine *line) {
  return editor_of(line)->prompt;
}

static size_t common_length(NameList words) {
  const char *first = words.items[0];
  size_t length = strlen(first);
  FOR_EACH (word, words)
    while (strncmp(*word, first, length) != 0)
      length = (size_t)(g_utf8_prev_char(first + length) - first);
  return length;
}

static void offer(Arena *arena, NameList words) {
  Page page = console_page(arena, stdout), list = page_new(arena);
  for (size_t i = 0; i < MIN(words.count, MOST_OFFERED); i++)
    page_print(&list, INK_PLAIN, "%s ", words.items[i]);
  if (words.count > MOST_OFFERED)
    page_print(&list, INK_PLAIN, "and %zu more", words.count - MOST_OFFERED);
  page_print(&page, INK_PLAIN, "\n");
  page_paragraph(&page, INK_FAINT, 2, list.text->str);
  console_print(&page, stdout);
}

static unsigned char complete(EditLine *line, int key) {
  (void)key;
  g_autoptr(Arena) arena = arena_new();
  const LineEditor *editor = editor_of(line);
  const LineInfo *info = LIBEDIT(el_line)(line);
  const char *start = info->cursor;
  while (start > info->buffer && !strchr(" =,", start[-1]))
    start--;
  const char *begun = arena_strndup(arena, start, (size_t)(info->cursor - start));
  const char *before = arena_strndup(arena, info->buffer, (size_t)(start - info->buffer));
  NameList words = editor->completer(editor->context, arena, before, begun), matches = {0};
  FOR_EACH (word, words)
    if (g_str_has_prefix(*word, begun))
      LIST_PUSH(arena, matches, *word);
  if (matches.count == 0)
    return CC_REFRESH_BEEP;
  size_t typed = strlen(begun), common = common_length(matches);
  if (common > typed)
    LIBEDIT(el_insertstr)(line, arena_strndup(arena, matches.items[0] + typed, common - typed));
  else if (matches.count > 1)
    offer(arena, matches);
  return common > typed || matches.count == 1 ? CC_REFRESH : CC_REDISPLAY;
}

static void release(void *object) {
  LineEditor *editor = object;
  LIBEDIT(el_end)(editor->line);
  LIBEDIT(history_end)(editor->history);
}

LineEditor *line_editor_new(Arena *arena, Completer *completer, void *context) {
  EditLine *line = LIBEDIT(el_init)("scruple", stdin, stdout, stderr);
  if (!line)
    return NULL;
  LineEditor *editor = arena_own(arena, ARENA_NEW(arena, LineEditor), release);
  *editor = (LineEditor){line, LIBEDIT(history_init)(), completer, context, ""};
  HistEvent event;
  LIBEDIT(history)(editor->history, &event, H_SETSIZE, LINES_REMEMBERED);
  LIBEDIT(history)(editor->history, &event, H_SETUNIQUE, 1);
  LIBEDIT(el_set)(line, EL_CLIENTDATA, editor);
  LIBEDIT(el_set)(line, EL_PROMPT, prompt_of);
  LIBEDIT(el_set)(line, EL_EDITOR, "emacs");
  LIBEDIT(el_set)(line, EL_SIGNAL, 1);
  LIBEDIT(el_set)(line, EL_HIST, LIBEDIT(history), editor->history);
  // The narrow form of this call copies the two texts and never frees them.
  LIBEDIT(el_wset)(line, EL_ADDFN, L"complete", L"Complete a word", complete);
  LIBEDIT(el_set)(line, EL_BIND, "^I", "complete", NULL);
  return editor;
}

const char *line_editor_read(LineEditor *editor, const char *prompt) {
  editor->prompt = prompt;
  int count = 0;
  const char *text = LIBEDIT(el_gets)(editor->line, &count);
  if (!text) {
    bool interrupted = count < 0 && errno == EINTR;
    putchar('\n');
    return interrupted ? "" : NULL;
  }
  HistEvent event;
  if (text[strspn(text, " \t\n")])
    LIBEDIT(history)(editor->history, &event, H_ENTER, text);
  return text;
}
