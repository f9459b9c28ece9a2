// One run that just satisfies a pattern, and one that just fails to.
#include "spec/claim/claim_meaning.h"

enum { LONGEST_DRAWN = 6 }; // of a wait, or in stretches

typedef struct {
  Arena *arena;
  const Claim *claim;
  const Pattern *pattern;
  bool passing;
  Timeline timeline;
  bool *latest;
  Num step;
  bool numbered;
} Script;

static void mark(Script *script, uint32_t atom) {
  if (atom != NO_ATOM)
    script->latest[atom] = true;
}

static void add_moment(Script *script, uint32_t atom) {
  script->latest = ARENA_ARRAY(script->arena, bool, script->claim->atoms.count);
  const char *heading = script->numbered ? num_text(script->arena, script->step) : "";
  LIST_PUSH(script->arena, script->timeline.moments, (Moment){heading, script->latest});
  script->step = num_add(script->arena, script->step, num_int(1));
  mark(script, atom);
}

// One column that stands for `count` steps.
static void add_gap(Script *script, Num count) {
  add_moment(script, NO_ATOM);
  LIST_LAST(script->timeline.moments).heading = "…";
  script->step =
      num_add(script->arena, script->step, num_subtract(script->arena, count, num_int(1)));
}

static void add_links(Script *script, IndexList chain, size_t from, size_t to) {
  for (size_t i = from; i < to; i++)
    add_moment(script, chain.items[i]);
}

static const char *add_stretches(Script *script) {
  const Pattern *pattern = script->pattern;
  int64_t count = pattern->times;
  if (!script->passing)
    count += pattern->body == BODY_AT_LEAST ? -1 : 1;
  uint32_t p = pattern->subject.items[0];
  for (int64_t i = 0; i < count; i++) {
    if (i == 2 && count > LONGEST_DRAWN) {
      add_gap(script, num_int(2 * (count - 3)));
      i = count - 1;
    }
    add_moment(script, p);
    if (i == 0)
      add_moment(script, p);
    add_moment(script, NO_ATOM);
  }
  return arena_printf(script->arena, "%" G_GINT64_FORMAT " stretch%s", count,
                      count == 1 ? "" : "es");
}

static const char *add_precedence(Script *script) {
  IndexList first = script->pattern->subject, second = script->pattern->object;
  size_t early = first.count - !script->passing;
  add_links(script, first, 0, early);
  add_links(script, second, 0, second.count);
  add_links(script, first, early, first.count);
  return script->passing ? "they come in order" : "they come out of order";
}

// The steps from the cause to the effect's first link, for its last to come just at the limit.
static Num slack(const Script *script) {
  const Pattern *pattern = script->pattern;
  if (!script->numbered)
    return num_int(!pattern->limit_formula && num_is_zero(pattern->limit) ? 0 : LONGEST_DRAWN + 1);
  return num_subtract(script->arena, pattern->limit, num_int((int64_t)pattern->subject.count - 1));
}

// The latest moment is that of the cause.
static const char *add_timed_effect(Script *script) {
  IndexList chain = script->pattern->subject;
  Num wait = num_add(script->arena, slack(script), num_int(!script->passing));
  if (!script->numbered)
    LIST_LAST(script->timeline.moments).heading = "0";
  if (num_compare(wait, num_int(LONGEST_DRAWN)) > 0)
    add_gap(script, num_subtract(script->arena, wait, num_int(1)));
  else
    for (int64_t i = 1; i < wait.numerator; i++)
      add_moment(script, NO_ATOM);
  if (num_sign(wait) > 0)
    add_moment(script, NO_ATOM);
  mark(script, chain.items[0]);
  add_links(script, chain, 1, chain.count);
  if (!script->numbered)
    LIST_LAST(script->timeline.moments).heading =
        script->passing ? script->pattern->limit_text : "later";
  return script->passing ? "just in time" : "too late";
}

static const char *add_effect(Script *script) {
  const Pattern *pattern = script->pattern;
  IndexList chain = pattern->subject;
  if (pattern->within)
    return add_timed_effect(script);
  add_moment(script, NO_ATOM);
  bool broken = !script->passing && pattern_may_restart(pattern);
  add_links(script, chain, 0, chain.count - 1);
  if (broken)
    add_moment(script, pattern->without);
  if (script->passing || broken)
    add_moment(script, LIST_LAST(chain));
  if (script->passing)
    return "what is owed comes";
  if (broken)
    return "the chain is broken";
  return pattern->closer == NO_ATOM ? "what is owed never comes" : "the scope closes first";
}

static const char *add_body(Script *script) {
  const Pattern *pattern = script->pattern;
  uint32_t p = pattern->subject.items[0];
  switch (pattern->body) {
  case BODY_ABSENCE:
    add_moment(script, script->passing ? NO_ATOM : p);
    add_moment(script, NO_ATOM);
    return script->passing ? "it never holds in the scope" : "it holds in the scope";
  case BODY_UNIVERSALITY:
    mark(script, p);
    add_moment(script, script->passing ? p : NO_ATOM);
    add_moment(script, p);
    return script->passing ? "it holds throughout the scope" : "it lapses in the scope";
  case BODY_EXISTENCE:
    return add_effect(script);
  case BODY_PRECEDENCE:
    return add_precedence(script);
  case BODY_RESPONSE:
    if (script->passing && pattern->within && num_sign(slack(script)) < 0)
      return "no cause occurs; the effect is too long ever to be in time";
    add_links(script, pattern->object, 0, pattern->object.count);
    return add_effect(script);
  default:
    return add_stretches(script);
  }
}

Timeline pattern_timeline(Arena *arena, const Claim *claim, bool passing) {
  const Pattern *pattern = &claim->pattern;
  if (!passing && pattern->body == BODY_AT_LEAST && pattern->times == 0)
    return (Timeline){.caption = "there is no such run"};
  Script script = {arena,
                   claim,
                   pattern,
                   passing,
                   .step = num_int(0),
                   .numbered = pattern->within != WITHIN_SECONDS && !pattern->limit_formula};
  // Outside its scope, an absent thing is shown to be free to occur.
  uint32_t p = pattern->subject.items[0], outside = pattern->body == BODY_ABSENCE ? p : NO_ATOM;
  if (pattern->opener != NO_ATOM)
    add_moment(&script, outside);
  add_moment(&script, pattern->opener);
  const char *caption = add_body(&script);
  if (pattern->closer != NO_ATOM) {
    add_moment(&script, pattern->closer);
    mark(&script, outside);
  }
  add_moment(&script,
             pattern->body == BODY_UNIVERSALITY && pattern->closer == NO_ATOM ? p : NO_ATOM);
  script.timeline.loop = script.timeline.moments.count - 1;
  script.timeline.caption = caption;
  return script.timeline;
}
