#include "emit/report/sarif.h"

#include "emit/report/help.h"
#include "emit/report/text.h"
#include "emit/text/json.h"

typedef struct {
  Arena *arena;
  json_t *rules, *results, *notifications;
  GHashTable *rule_indices; // ids to positions, plus 1
  GHashTable *identities;   // to how often each was used
} Log;

// In a SARIF message braces mark a placeholder, so plain ones are doubled, and `[a](b)` is a link.
static json_t *message_json(const char *text) {
  g_autoptr(GString) escaped = g_string_new(text);
  g_string_replace(escaped, "{", "{{", 0);
  g_string_replace(escaped, "}", "}}", 0);
  g_string_replace(escaped, "](", "] (", 0);
  return json_pack("{so}", "text", json_text(escaped->str));
}

static json_t *location_json(Arena *arena, Place place) {
  const char *path = place.source->path;
  g_autofree char *uri = g_path_is_absolute(path) ? g_filename_to_uri(path, NULL, NULL)
                                                  : g_uri_escape_string(path, "/", FALSE);
  json_t *physical = json_pack("{s{ss}}", "artifactLocation", "uri", uri);
  json_t *location = json_pack("{so}", "physicalLocation", physical);
  if (place.sheet) {
    json_t *cell = json_text(place_text(arena, place) + strlen(path) + 1);
    json_object_set_new(location, "logicalLocations", json_pack("[{so}]", "name", cell));
  } else if (place.line) {
    json_object_set_new(physical, "region",
                        json_pack("{sI sI}", "startLine", (json_int_t)place.line, "startColumn",
                                  (json_int_t)MAX(place.column, 1)));
  }
  return location;
}

static size_t rule_index(Log *log, const char *id) {
  gpointer known = g_hash_table_lookup(log->rule_indices, id);
  if (known)
    return GPOINTER_TO_SIZE(known) - 1;
  json_t *rule = json_pack("{ss}", "id", id);
  const HelpTopic *topic = help_find(log->arena, id);
  if (topic) {
    json_t *help = message_json(topic->text);
    json_object_set(help, "markdown", json_object_get(help, "text"));
    json_object_set_new(rule, "shortDescription", message_json(topic->summary));
    json_object_set_new(rule, "help", help);
  }
  json_array_append_new(log->rules, rule);
  g_hash_table_insert(log->rule_indices, (gpointer)id,
                      GSIZE_TO_POINTER(json_array_size(log->rules)));
  return json_array_size(log->rules) - 1;
}

// `identity` names the fault in terms that outlast edits elsewhere in the file: no line, no trace.
static json_t *add_result(Log *log, const char *rule, const char *level, const char *message,
                          Place place, const char *identity) {
  size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(log->identities, identity)) + 1;
  g_hash_table_insert(log->identities, (gpointer)identity, GSIZE_TO_POINTER(count));
  g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
  json_t *result = json_pack("{ss sI ss so s{ss}}", "ruleId", rule, "ruleIndex",
                             (json_int_t)rule_index(log, rule), "level", level, "message",
                             message_json(message), "partialFingerprints", "scruple/v1",
                             arena_printf(log->arena, "%s:%zu", hash, count));
  if (place.source)
    json_object_set_new(result, "locations", json_pack("[o]", location_json(log->arena, place)));
  json_array_append_new(log->results, result);
  return result;
}

static const char *identity_of(Log *log, const Review *review, const char *what) {
  g_autofree char *name = g_path_get_basename(review->title);
  return arena_printf(log->arena, "%s\n%s", name, what);
}

static const char *kind_of(Log *log, const Check *check) {
  return arena_strndup(log->arena, check->id, strcspn(check->id, ":"));
}

static void add_finding(Log *log, const Review *review, const Result *result,
                        const Finding *finding) {
  const Check *check = result->check;
  Page page = page_new(log->arena);
  page_print(&page, INK_PLAIN, "%s is violated. ", check->id);
  page_finding(&page, 0, review->report, result, finding);
  const char *identity = identity_of(log, review, check->id);
  json_t *related = json_array();
  FOR_EACH (row, finding->rows) {
    // Only overlaps have several findings, and other rows to blame vary with the run that is found.
    if (check->kind == CHECK_DISJOINT)
      identity = arena_printf(log->arena, "%s\n%s", identity, row->id);
    if (!row->cell || !row->cell->place.source)
      continue;
    json_t *location = location_json(log->arena, row->cell->place);
    json_object_set_new(location, "id", json_integer((json_int_t)json_array_size(related)));
    json_object_set_new(location, "message",
                        message_json(arena_printf(log->arena, "%s: %s", row->id, row->text)));
    json_array_append_new(related, location);
  }
  json_t *entry = add_result(log, kind_of(log, check), "error", page.text->str,
                             finding_place(review, result, finding), identity);
  json_object_set_new(entry, "relatedLocations", related);
}

static void notify(Log *log, const Review *review, const char *text) {
  json_t *message = message_json(arena_printf(log->arena, "%s: %s", review->title, text));
  json_array_append_new(log->notifications,
                        json_pack("{ss so}", "level", "note", "message", message));
}

static void add_review(Log *log, const Review *review) {
  FOR_EACH (diagnostic, review->spec->diagnostics.list)
    add_result(log, diagnostic->code, severity_name(diagnostic->severity), diagnostic->message,
               diagnostic->place, identity_of(log, review, diagnostic->message));
  if (!review->report)
    return;
  FOR_EACH (result, review->report->results) {
    const char *id = result->check->id;
    if (result->verdict == VERDICT_UNKNOWN)
      add_result(
          log, kind_of(log, result->check), "warning",
          arena_printf(log->arena, "%s is unknown. %s", id, describe_unknown(log->arena, result)),
          finding_place(review, result, NULL),
          identity_of(log, review, arena_printf(log->arena, "%s\nunknown", id)));
    if (result->verdict == VERDICT_VIOLATED)
      FOR_EACH (finding, result->findings)
        add_finding(log, review, result, finding);
  }
  notify(log, review, describe_steps(log->arena, review->spec));
  notify(log, review, describe_totals(log->arena, review->report));
  NameList caveats = describe_caveats(log->arena, review->report);
  FOR_EACH (caveat, caveats)
    notify(log, review, *caveat);
}

void reviews_sarif(GString *out, ReviewList reviews) {
  g_autoptr(Arena) arena = arena_new();
  Log log = {arena,
             json_array(),
             json_array(),
             json_array(),
             arena_table(arena, g_str_hash, g_str_equal),
             arena_table(arena, g_str_hash, g_str_equal)};
  bool successful = true;
  FOR_EACH (review, reviews) {
    add_review(&log, review);
    successful &= review->report && !review->report->interrupted;
  }
  json_t *driver =
      json_pack("{ss ss so}", "name", "Scruple", "version", SCRUPLE_VERSION, "rules", log.rules);
  json_t *run = json_pack("{s{so} ss s[{sb so}] so}", "tool", "driver", driver, "columnKind",
                          "unicodeCodePoints", "invocations", "executionSuccessful", successful,
                          "toolExecutionNotifications", log.notifications, "results", log.results);
  const char *schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                       "sarif-schema-2.1.0.json";
  json_append(out, json_pack("{ss ss s[o]}", "$schema", schema, "version", "2.1.0", "runs", run),
              JSON_INDENT(2));
}
