#include "spec/claim/claim_meaning.h"

#include "spec/logic/automaton.h"

const char *nature_name(Nature nature) {
  static const char *const names[] = {"unknown", "safety", "liveness", "neither"};
  return names[nature];
}

const char *temporal_class_name(TemporalClass class) {
  static const char *const names[] = {"safety",   "guarantee",   "obligation",
                                      "response", "persistence", "reactivity"};
  return names[class];
}

static Nature pattern_nature(const Pattern *pattern) {
  if (!pattern_can_starve(pattern))
    return NATURE_SAFETY;
  return pattern->closer != NO_ATOM || pattern->body == BODY_EXACTLY ? NATURE_NEITHER
                                                                     : NATURE_LIVENESS;
}

static TemporalClass pattern_class(const Pattern *pattern) {
  if (!pattern_can_starve(pattern))
    return CLASS_SAFETY;
  // With no end to the scope, an exact count leaves only so many stretches to wait for.
  bool opens_rarely = pattern->body == BODY_EXACTLY && pattern->closer == NO_ATOM;
  if (pattern->body == BODY_RESPONSE || (pattern->scope == SCOPE_AFTER_UNTIL && !opens_rarely))
    return CLASS_RESPONSE;
  return pattern->scope == SCOPE_GLOBALLY && pattern->body != BODY_EXACTLY ? CLASS_GUARANTEE
                                                                           : CLASS_OBLIGATION;
}

// Among the 55 cases of Dwyer, Avrunin and Corbett's catalogue; NULL where it agrees or is silent.
static const char *catalogue_remark(const Pattern *pattern) {
  size_t subjects = pattern->subject.count, objects = pattern->object.count;
  bool each = pattern->scope == SCOPE_AFTER_UNTIL && pattern->closer == NO_ATOM;
  if (subjects + objects > 3 || pattern->within || pattern->unless != NO_ATOM || each)
    return NULL;
  if (pattern->body == BODY_PRECEDENCE && pattern->scope == SCOPE_AFTER && objects == 1)
    return "The published catalogue's formula differs from this one, which judges the run from "
           "the first opening of the scope and from no other.";
  if (pattern->body == BODY_RESPONSE && objects == 2 && pattern->without == NO_ATOM)
    return "The published catalogue's formula differs from this one, which demands the effect "
           "after every completion of the cause, inside the scope.";
  if (pattern->body == BODY_RESPONSE && subjects == 2 && pattern->scope != SCOPE_GLOBALLY)
    return "The published catalogue's formula differs from this one, which demands every link of "
           "the effect after the cause and inside the scope.";
  return NULL;
}

static const char *why_no_formula(Arena *arena, const Pattern *pattern) {
  if (pattern->within == WITHIN_SECONDS)
    return "the logic counts steps, and cannot measure seconds";
  if (pattern->limit_formula)
    return "the limit is a constant of some specification, and has no value here";
  return arena_printf(arena, "it would nest more than %d operators", CLAIM_LONGEST_FORM);
}

static Meaning pattern_meaning(Arena *arena, const Claim *claim) {
  const Pattern *pattern = &claim->pattern;
  Meaning meaning = {.nature = pattern_nature(pattern),
                     .class = pattern_class(pattern),
                     .paraphrase = pattern_paraphrase(arena, claim),
                     .passing = pattern_timeline(arena, claim, true),
                     .failing = pattern_timeline(arena, claim, false)};
  if (!claim_ltl(claim))
    meaning.no_ltl = meaning.no_ctl = why_no_formula(arena, pattern);
  else if (!claim_ctl(claim))
    meaning.no_ctl = "a broken chain may begin again, and CTL would demand that one attempt "
                     "succeed on all its continuations";
  if (pattern->scope == SCOPE_AFTER && pattern_counts_from_opening(pattern))
    LIST_PUSH(
        arena, meaning.remarks,
        arena_printf(arena,
                     "Only the first %s counts. To demand this anew each time, write `after each`.",
                     claim_quote(arena, claim, &pattern->opener, 1)));
  if (catalogue_remark(pattern))
    LIST_PUSH(arena, meaning.remarks, catalogue_remark(pattern));
  return meaning;
}

enum {
  IS_SAFETY = 1 << CLASS_SAFETY,
  IS_GUARANTEE = 1 << CLASS_GUARANTEE,
  IS_OBLIGATION = 1 << CLASS_OBLIGATION,
  IS_RESPONSE = 1 << CLASS_RESPONSE,
  IS_PERSISTENCE = 1 << CLASS_PERSISTENCE,
  IS_ANY = (1 << CLASS_REACTIVITY) - 1,
};

static unsigned with_wider_classes(unsigned classes) {
  if (classes & (IS_SAFETY | IS_GUARANTEE))
    classes |= IS_OBLIGATION;
  return classes & IS_OBLIGATION ? classes | IS_RESPONSE | IS_PERSISTENCE : classes;
}

// The classes that a formula is in by its form, given those of its operands.
static unsigned classes_of(TemporalOp op, unsigned a, unsigned b) {
  if (op == TEMPORAL_EVENTUALLY || op == TEMPORAL_UNTIL) {
    unsigned wait = op == TEMPORAL_UNTIL ? a : IS_ANY, goal = op == TEMPORAL_UNTIL ? b : a;
    unsigned kept = goal & IS_GUARANTEE ? IS_ANY & ~IS_SAFETY : goal & IS_PERSISTENCE;
    return wait & kept;
  }
  if (op == TEMPORAL_ALWAYS || op == TEMPORAL_WEAK_UNTIL)
    return b & (a & IS_SAFETY ? IS_ANY & ~IS_GUARANTEE : a & IS_RESPONSE);
  return a & b;
}

static unsigned classes_by_form(Arena *arena, const Claim *claim) {
  const Temporal *root = temporal_normal_form(claim->store, claim->formula, false);
  unsigned *classes = ARENA_ARRAY(arena, unsigned, root->number + 1);
  TemporalList parts = temporal_parts(arena, claim->store, root);
  FOR_EACH (each, parts) {
    const Temporal *part = *each;
    unsigned a = part->left ? classes[part->left->number] : IS_ANY;
    unsigned b = part->right ? classes[part->right->number] : IS_ANY;
    classes[part->number] = with_wider_classes(classes_of(part->op, a, b));
  }
  return classes[root->number];
}

// Leaves out each letter without which the formula still has this value.
static Word shorten(Arena *arena, const Temporals *store, const Temporal *formula, bool value,
                    Word word) {
  enum { LONGEST_SHORTENED = 200 };
  for (size_t i = word.length <= LONGEST_SHORTENED ? word.length : 0; i-- > 0;) {
    const bool **letters = ARENA_ARRAY(arena, const bool *, word.length);
    for (size_t j = 0; j + 1 < word.length; j++)
      letters[j] = word.letters[j < i ? j : j + 1];
    Word shorter = {letters, word.length - 1, word.loop - (i < word.loop)};
    if (shorter.loop < shorter.length && temporal_holds(store, formula, shorter) == value)
      word = shorter;
  }
  return word;
}

// The formula, and that each atom holds at some time: such a run says more than the shortest one.
static const Temporal *with_every_atom(const Claim *claim) {
  const Temporal *formula = claim->formula;
  for (uint32_t i = 0; i < claim->atoms.count; i++)
    formula = temporal_binary(
        claim->store, TEMPORAL_AND, formula,
        temporal_unary(claim->store, TEMPORAL_EVENTUALLY, temporal_atom(claim->store, i)));
  return formula;
}

static Timeline formula_timeline(Arena *arena, const Claim *claim, const Automaton *automaton,
                                 bool passing) {
  enum { MOST_ATOMS_SHOWN_OFF = 5 };
  if (!automaton)
    return (Timeline){.caption = "the formula is too large to search"};
  const Temporal *formula = claim->formula;
  if (passing && claim->atoms.count <= MOST_ATOMS_SHOWN_OFF) {
    const Automaton *lively = automaton_new(arena, claim->store, with_every_atom(claim), false);
    if (lively && lively->state_count) {
      automaton = lively;
      formula = with_every_atom(claim);
    }
  }
  Word word = shorten(arena, claim->store, formula, passing,
                      automaton_word(arena, automaton, claim->atoms.count));
  Timeline timeline = {.loop = word.loop, .caption = word.length ? NULL : "there is no such run"};
  for (size_t i = 0; i < word.length; i++)
    LIST_PUSH(arena, timeline.moments, (Moment){arena_printf(arena, "%zu", i), word.letters[i]});
  return timeline;
}

static Meaning formula_meaning(Arena *arena, const Claim *claim) {
  const Automaton *yes = automaton_new(arena, claim->store, claim->formula, false);
  const Automaton *no = automaton_new(arena, claim->store, claim->formula, true);
  unsigned classes = classes_by_form(arena, claim);
  AutomatonAnswer safety = yes && no ? automaton_is_safety(yes, no) : ANSWER_TOO_LARGE;
  AutomatonAnswer liveness = yes ? automaton_is_liveness(yes) : ANSWER_TOO_LARGE;
  if (safety == ANSWER_YES)
    classes |= IS_SAFETY;
  if (yes && no && automaton_is_safety(no, yes) == ANSWER_YES)
    classes |= IS_GUARANTEE;
  Meaning meaning = {.class = (TemporalClass)__builtin_ctz(classes | 1U << CLASS_REACTIVITY),
                     .no_ctl = "only pattern sentences are translated",
                     .passing = formula_timeline(arena, claim, yes, true),
                     .failing = formula_timeline(arena, claim, no, false)};
  if (classes & IS_SAFETY)
    meaning.nature = NATURE_SAFETY;
  else if (liveness == ANSWER_YES)
    meaning.nature = NATURE_LIVENESS;
  else if (safety == ANSWER_NO && liveness == ANSWER_NO)
    meaning.nature = NATURE_NEITHER;
  return meaning;
}

Meaning claim_meaning(Arena *arena, const Claim *claim) {
  return claim->kind == CLAIM_PATTERN ? pattern_meaning(arena, claim)
                                      : formula_meaning(arena, claim);
}
