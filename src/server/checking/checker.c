#include "server/checking/checker.h"

#include <sys/resource.h>

#include "analysis/check/check.h"
#include "analysis/check/known_run.h"
#include "read/read.h"
#include "server/checking/fingerprint.h"
#include "server/checking/run_memo.h"
#include "server/checking/survey.h"
#include "server/checking/verdicts.h"
#include "server/encoding.h"

// The search gives way to the browser, and to the reading of the next keystroke.
enum { SEARCH_NICENESS = 5 };

typedef struct {
  const CheckJob *job;
  Channel *channel;
  DraftSpec loaded;
  System *system;
  NameList includes;
  GHashTable *fingerprints; // by check id
} Checker;

static const Source *read_include(void *context, Arena *arena, const char *path, Place asked_at,
                                  Diagnostics *diagnostics) {
  LIST_PUSH(arena, ((Checker *)context)->includes, path);
  return read_source(arena, path, asked_at, diagnostics);
}

static const char *memo_of(const Checker *checker, const Check *check) {
  const char *fingerprint = g_hash_table_lookup(checker->fingerprints, check->id);
  return fingerprint ? g_hash_table_lookup(checker->job->memos, fingerprint) : NULL;
}

static bool is_known_proved(void *checker, const Check *check) {
  return g_strcmp0(memo_of(checker, check), "") == 0;
}

static const Trace *known_run(void *context, const Check *check) {
  const Checker *checker = context;
  const char *memo = memo_of(checker, check);
  return memo ? run_memo_read(checker->loaded.arena, checker->system->machine, memo) : NULL;
}

static bool is_in_focus(void *context, const Check *check) {
  const Checker *checker = context;
  g_autoptr(json_t) spot = locate_cell(&checker->loaded, check->cell);
  return spot && integer_member(spot, "block", 0) == checker->job->focus;
}

// NULL if there is nothing to keep. A temporal property's run has observers that the next lacks.
static const char *new_memo(const Checker *checker, Arena *arena, const Result *result) {
  const Property *property = result->check->property;
  if (result->verdict == VERDICT_PROVED)
    return "";
  if (result->verdict != VERDICT_VIOLATED || !result->trace || (property && property->temporal))
    return NULL;
  return run_memo_write(arena, checker->system->machine, result->trace);
}

static void send_verdict(Checker *checker, const Result *result) {
  g_autoptr(Arena) scratch = arena_new();
  const Check *check = result->check;
  bool reused = is_known_proved(checker, check) || g_strcmp0(result->method, KNOWN_RUN_METHOD) == 0;
  const char *fingerprint = g_hash_table_lookup(checker->fingerprints, check->id);
  const char *memo = fingerprint && !reused ? new_memo(checker, scratch, result) : NULL;
  json_t *verdict = encode_verdict(&checker->loaded, checker->system, result);
  json_object_set_new(verdict, "reused", json_boolean(reused));
  channel_send(checker->channel, json_pack("{ss so ss* ss*}", "type", "verdict", "check", verdict,
                                           "fingerprint", memo ? fingerprint : NULL, "memo", memo));
}

static void on_progress(void *context, const Report *report, const Result *result) {
  Checker *checker = context;
  if (result)
    send_verdict(checker, result);
  else
    channel_send(checker->channel, json_pack("{ss so}", "type", "checks", "checks",
                                             encode_checks(&checker->loaded, report)));
}

static void decide(Checker *checker, Diagnostics *warnings) {
  Arena *arena = checker->loaded.arena;
  const Settings *settings = checker->job->settings;
  checker->system = system_build(arena, checker->loaded.spec);
  checker->fingerprints = fingerprint_checks(arena, checker->system);
  CheckOptions options = {.deadline = deadline_after(settings->timeout, NULL),
                          .jobs = settings->jobs,
                          .known_proved = is_known_proved,
                          .known_run = known_run,
                          .urgent = is_in_focus,
                          .progress = on_progress,
                          .context = checker};
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + SEARCH_NICENESS);
  const Report *report = check_system(arena, checker->system, &options, warnings);
  // Only now do the faults have all their findings and regions.
  FOR_EACH (result, report->results)
    if (result->verdict != VERDICT_PROVED || result->suggestions.count)
      send_verdict(checker, result);
}

void check_draft(const CheckJob *job, Channel *channel) {
  g_autoptr(Arena) arena = arena_new();
  Checker checker = {.job = job, .channel = channel};
  SpecOptions options = {job->settings->spec.settings, read_include, &checker};
  checker.loaded = draft_spec_load(arena, job->draft, &options);
  const DraftSpec *loaded = &checker.loaded;
  // The errors go first and alone, since the survey is as long as the whole document.
  channel_send(channel, json_pack("{ss so so}", "type", "read", "diagnostics",
                                  encode_diagnostics(loaded, &loaded->spec->diagnostics),
                                  "includes", json_texts(checker.includes)));
  channel_send(channel, json_pack("{ss so so}", "type", "survey", "layouts", encode_layouts(loaded),
                                  "names", encode_names(loaded)));
  Diagnostics warnings = {.arena = arena};
  if (!spec_has_errors(loaded->spec))
    decide(&checker, &warnings);
  channel_send(channel, json_pack("{ss so}", "type", "done", "diagnostics",
                                  encode_diagnostics(loaded, &warnings)));
}
