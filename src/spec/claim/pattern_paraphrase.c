// A pattern in plain sentences.
#include "spec/claim/claim_meaning.h"

typedef struct {
  Arena *arena;
  const Claim *claim;
  const Pattern *pattern;
  const char *subject, *object;
  const char *where; // "in the run", "in each interval"
  NameList sentences;
} Writer;

#define SAY(writer, ...)                                                                           \
  LIST_PUSH((writer)->arena, (writer)->sentences, arena_printf((writer)->arena, __VA_ARGS__))

static const char *quote(const Writer *writer, uint32_t atom) {
  return claim_quote(writer->arena, writer->claim, &atom, 1);
}

static void say_limit(Writer *writer, const char *origin) {
  if (writer->pattern->within)
    SAY(writer,
        "It must be done at most %s after %s. Exactly %s is in time; any later state with it still "
        "owed is a violation.",
        writer->pattern->limit_text, origin, writer->pattern->limit_text);
}

static void say_count(Writer *writer) {
  const Pattern *pattern = writer->pattern;
  const char *bound = pattern->body == BODY_AT_MOST    ? "at most"
                      : pattern->body == BODY_AT_LEAST ? "at least"
                                                       : "exactly";
  SAY(writer, "%s holds for %s %u unbroken stretch%s %s.", writer->subject, bound, pattern->times,
      pattern->times == 1 ? "" : "es", writer->where);
  SAY(writer,
      "A stretch counts once however long it lasts, even if it is under way at the outset.");
}

static void say_precedence(Writer *writer) {
  const Pattern *pattern = writer->pattern;
  SAY(writer, "If %s occurs %s, %s has occurred there first.", writer->object, writer->where,
      writer->subject);
  SAY(writer,
      "%s and %s may share a state. Neither has to occur, and once is enough for any number of %s.",
      quote(writer, LIST_LAST(pattern->subject)), quote(writer, pattern->object.items[0]),
      writer->object);
}

static void say_response(Writer *writer) {
  const Pattern *pattern = writer->pattern;
  SAY(writer, "Whenever %s occurs %s, %s follows%s.", writer->object, writer->where,
      writer->subject, pattern->closer == NO_ATOM ? "" : " before that interval ends");
  SAY(writer,
      "%s may share a state with %s. One effect may answer several causes, and the cause need "
      "never occur.",
      quote(writer, pattern->subject.items[0]), quote(writer, LIST_LAST(pattern->object)));
  say_limit(writer, "the cause");
  if (pattern->unless != NO_ATOM)
    SAY(writer, "%s cancels all that is owed, even in the state of the cause.",
        quote(writer, pattern->unless));
  if (pattern->without != NO_ATOM)
    SAY(writer,
        "The %s counts only if %s is false from its first link up to, but not at, its last. A "
        "broken chain %s.",
        pattern->subject.count > 1 ? "effect" : "cause", quote(writer, pattern->without),
        pattern->subject.count > 1 ? "may begin again" : "demands nothing");
}

static void say_body(Writer *writer) {
  const Pattern *pattern = writer->pattern;
  if (pattern->body == BODY_ABSENCE || pattern->body == BODY_UNIVERSALITY) {
    SAY(writer, "%s %s in every state %s.", writer->subject,
        pattern->body == BODY_ABSENCE ? "is false" : "holds", writer->where);
  } else if (pattern->body == BODY_EXISTENCE) {
    SAY(writer, "%s holds at least once %s, perhaps in its very first state.", writer->subject,
        writer->where);
    say_limit(writer, "that first state");
  } else if (pattern->body == BODY_PRECEDENCE) {
    say_precedence(writer);
  } else if (pattern->body == BODY_RESPONSE) {
    say_response(writer);
  } else {
    say_count(writer);
  }
  if (pattern->subject.count > 1 || pattern->object.count > 1)
    SAY(writer,
        "The links of a chain come in order and in different states, with any states between.");
}

static void say_scope(Writer *writer) {
  const Pattern *pattern = writer->pattern;
  const char *opener = pattern->opener == NO_ATOM ? NULL : quote(writer, pattern->opener);
  const char *closer = pattern->closer == NO_ATOM ? NULL : quote(writer, pattern->closer);
  if (opener && closer)
    SAY(writer,
        "Each state with %s and without %s opens an interval. It includes that state, and ends "
        "just before the next one with %s.",
        opener, closer, closer);
  else if (opener)
    SAY(writer, "%s state with %s opens an interval, which includes that state and never ends.",
        pattern->scope == SCOPE_AFTER ? "The first" : "Each", opener);
  else if (closer)
    SAY(writer, "The interval runs from the start, and ends just before the first state with %s.",
        closer);
  if (opener)
    SAY(writer, "If %s never comes, nothing is demanded.", opener);
  if (closer)
    SAY(writer, "%s need not come. If it never does, %s.", closer,
        pattern_needs_closing(pattern) ? "the interval does not count and nothing is demanded of it"
                                       : "the interval lasts for ever and still counts");
}

NameList pattern_paraphrase(Arena *arena, const Claim *claim) {
  const Pattern *pattern = &claim->pattern;
  Writer writer = {
      arena,
      claim,
      pattern,
      .subject = claim_quote(arena, claim, pattern->subject.items, pattern->subject.count),
      .object = claim_quote(arena, claim, pattern->object.items, pattern->object.count),
      .where = pattern->scope == SCOPE_GLOBALLY ? "in the run"
               : pattern->scope <= SCOPE_AFTER  ? "in the interval"
               : pattern->body == BODY_RESPONSE || pattern->body == BODY_PRECEDENCE
                   ? "in an interval"
                   : "in each interval"};
  say_body(&writer);
  say_scope(&writer);
  return writer.sentences;
}
