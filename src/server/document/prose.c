#include "server/document/prose.h"

#include <cmark-gfm.h>

#include "server/encoding.h"

// Markup that nests deeper is shown as it was written.
enum { DEEPEST_NODE = 50 };

static json_t *encode_children(cmark_node *parent, unsigned depth);

static const char *kind_of(cmark_node *node) {
  bool numbered = cmark_node_get_list_type(node) == CMARK_ORDERED_LIST;
  return numbered ? "numbered_list" : cmark_node_get_type_string(node);
}

static json_t *encode_node(cmark_node *node, unsigned depth) {
  const char *literal = cmark_node_get_literal(node);
  if (cmark_node_get_type(node) == CMARK_NODE_TEXT)
    return json_text(literal);
  if (cmark_node_get_type(node) == CMARK_NODE_SOFTBREAK)
    return json_string(" ");
  if (depth == DEEPEST_NODE) {
    g_autofree char *written = cmark_render_commonmark(node, CMARK_OPT_DEFAULT, 0);
    return json_text(written);
  }
  int level = cmark_node_get_heading_level(node);
  json_t *children =
      literal ? json_pack("[o]", json_text(literal)) : encode_children(node, depth + 1);
  return json_pack("{ss so so* so*}", "kind", kind_of(node), "children", children, "level",
                   level ? json_integer(level) : NULL, "url", json_text(cmark_node_get_url(node)));
}

static json_t *encode_children(cmark_node *parent, unsigned depth) {
  json_t *children = json_array();
  for (cmark_node *node = cmark_node_first_child(parent); node; node = cmark_node_next(node))
    json_array_append_new(children, encode_node(node, depth));
  return children;
}

json_t *encode_prose(const char *text, size_t size) {
  cmark_node *root = cmark_parse_document(text, size, CMARK_OPT_DEFAULT);
  json_t *nodes = encode_children(root, 0);
  cmark_node_free(root);
  return nodes;
}
