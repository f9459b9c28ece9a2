#include "emit/code/source.h"

#include "emit/text/template.h"

// Those of the template's functions, which blank lines part, that the code calls.
static const char *helpers_for(const CodeWriter *writer, const char *code) {
  g_autoptr(GString) all = g_string_new(NULL), used = g_string_new(NULL);
  template_append(all, "resources/code/helpers.c.in",
                  (const char *[]){"state", c_own(writer, "state"), NULL});
  g_autoptr(GRegex) comment = g_regex_new("/\\*.*?\\*/", G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
  g_autofree char *bare = g_regex_replace_literal(comment, code, -1, 0, "", 0, NULL);
  g_auto(GStrv) helpers = g_strsplit(g_strchomp(all->str), "\n\n", -1);
  for (char **helper = helpers; *helper; helper++) {
    g_auto(GStrv) parts =
        g_regex_split_simple("^static \\w+ (\\w+)", *helper, G_REGEX_MULTILINE, 0);
    g_autofree char *call = g_strdup_printf("\\b%s\\(", parts[1]);
    if (g_regex_match_simple(call, bare, G_REGEX_RAW, 0))
      g_string_append_printf(used, "\n%s\n", *helper);
  }
  return arena_strdup(writer->arena, used->str);
}

void write_source(CodeWriter *writer, GString *out) {
  g_autoptr(GString) functions = g_string_new(NULL);
  SourceWriter source = {writer, writer->plan, writer->arena, .out = functions};
  write_static_functions(&source);
  write_public_functions(&source);
  template_append(out, "resources/code/source.c.in",
                  (const char *[]){"title", writer->title, "version", SCRUPLE_VERSION, "prefix",
                                   writer->prefix, "helpers", helpers_for(writer, functions->str),
                                   "functions", functions->str, NULL});
}
