// Markdown prose as a tree, from which the page builds elements without ever parsing markup.
#pragma once

#include <jansson.h>

// An array of nodes, each a string or {"kind", "children"} with a heading's "level" or a link's
// "url".
json_t *encode_prose(const char *text, size_t size);
