// XML and HTML, in which the user's text stays text.
#pragma once

#include <glib.h>

// The format is markup, and every argument is escaped.
void markup_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
// As with the format "%s", but several times faster.
void markup_append_text(GString *out, const char *text);
