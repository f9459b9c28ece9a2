#include "spec/claim/claim.h"

#include <string.h>

#include "spec/claim/sentence.h"
#include "spec/syntax/token.h"

uint32_t claim_add_atom(Claim *claim, const Formula *formula, const char *text) {
  LIST_PUSH(claim->arena, claim->atoms, (Atom){text, formula});
  return (uint32_t)claim->atoms.count - 1;
}

void claim_set_limit(Claim *claim, Num value, Diagnostics *diagnostics) {
  Pattern *pattern = &claim->pattern;
  bool in_steps = pattern->within == WITHIN_STEPS;
  if (num_sign(value) < 0 || (in_steps && !num_is_integer(value))) {
    diagnose_error(diagnostics, "pattern", formula_place(pattern->limit_formula),
                   "the limit is %s, but must be %s", num_text(claim->arena, value),
                   in_steps ? "a whole number of steps, 0 or more" : "0 s or more");
    return;
  }
  pattern->limit = value;
  pattern->limit_formula = NULL;
}

typedef struct {
  Claim *claim;
  Diagnostics *diagnostics;
  GHashTable *atoms;       // an atom's text to its Temporal
  GHashTable *whole_names; // may be NULL
} Cutter;

// A prime changes what the names beside it mean, and a connective shields a division.
static bool must_stay_whole(const Cutter *cutter, const Formula *formula) {
  FormulaKind kind = formula->kind;
  if (kind == FORMULA_PRIME || kind == FORMULA_DIVIDE || kind == FORMULA_DIV || kind == FORMULA_MOD)
    return true;
  if (formula->name && cutter->whole_names &&
      g_hash_table_contains(cutter->whole_names, formula->name))
    return true;
  for (size_t i = 0; i < formula->count; i++)
    if (must_stay_whole(cutter, formula->operands[i]))
      return true;
  return false;
}

// The links of `a < x < b` share x, and have no text of their own.
static bool is_comparison_chain(const Formula *formula) {
  if (formula->kind != FORMULA_AND)
    return false;
  const Formula *first = formula->operands[0], *second = formula->operands[1];
  return first->offset + first->length > second->offset;
}

// TEMPORAL_ATOM for a formula that is not taken apart.
static TemporalOp operator_of(const Cutter *cutter, const Formula *formula) {
  static const struct {
    FormulaKind kind;
    TemporalOp op;
  } operators[] = {
      {FORMULA_FALSE, TEMPORAL_FALSE},     {FORMULA_TRUE, TEMPORAL_TRUE},
      {FORMULA_NOT, TEMPORAL_NOT},         {FORMULA_AND, TEMPORAL_AND},
      {FORMULA_OR, TEMPORAL_OR},           {FORMULA_IMPLIES, TEMPORAL_IMPLIES},
      {FORMULA_IFF, TEMPORAL_IFF},         {FORMULA_NEXT, TEMPORAL_NEXT},
      {FORMULA_ALWAYS, TEMPORAL_ALWAYS},   {FORMULA_EVENTUALLY, TEMPORAL_EVENTUALLY},
      {FORMULA_UNTIL, TEMPORAL_UNTIL},     {FORMULA_WEAK_UNTIL, TEMPORAL_WEAK_UNTIL},
      {FORMULA_RELEASE, TEMPORAL_RELEASE}, {FORMULA_ALL, TEMPORAL_ALL_PATHS},
      {FORMULA_SOME, TEMPORAL_SOME_PATH},
  };
  if (!formula->temporal && (must_stay_whole(cutter, formula) || is_comparison_chain(formula)))
    return TEMPORAL_ATOM;
  for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
    if (operators[i].kind == formula->kind)
      return operators[i].op;
  return TEMPORAL_ATOM;
}

static const Temporal *cut_atom(Cutter *cutter, const Formula *formula) {
  Claim *claim = cutter->claim;
  if (formula->temporal)
    diagnose_error(cutter->diagnostics, "syntax", formula_place(formula),
                   "a temporal operator may stand only under `not`, `and`, `or`, `=>`, `<=>` and "
                   "other temporal operators");
  const char *text = span_text(claim->arena, formula_span(formula));
  const Temporal *atom = g_hash_table_lookup(cutter->atoms, text);
  if (!atom) {
    atom = temporal_atom(claim->store, claim_add_atom(claim, formula, text));
    g_hash_table_insert(cutter->atoms, (gpointer)text, (gpointer)atom);
  }
  return atom;
}

static const Temporal *cut(Cutter *cutter, const Formula *formula);

// In halves, so that a long `and` makes no deep formula.
static const Temporal *cut_operands(Cutter *cutter, TemporalOp op, const Formula *const *operands,
                                    size_t count) {
  if (count == 1)
    return cut(cutter, operands[0]);
  const Temporal *left = cut_operands(cutter, op, operands, count / 2);
  const Temporal *right = cut_operands(cutter, op, operands + count / 2, count - count / 2);
  return temporal_binary(cutter->claim->store, op, left, right);
}

// Atoms are made small, so that `@T(a) => b` is true in the start state, where `@T(a)` is false.
static const Temporal *cut(Cutter *cutter, const Formula *formula) {
  Temporals *store = cutter->claim->store;
  TemporalOp op = operator_of(cutter, formula);
  if (span_is(formula_span(formula), "0") || span_is(formula_span(formula), "1")) // as Spot writes
    return temporal_bool(store, !num_is_zero(formula->number));
  if (op == TEMPORAL_ATOM)
    return cut_atom(cutter, formula);
  if (formula->count == 0)
    return temporal_bool(store, op == TEMPORAL_TRUE);
  if (formula->count == 1)
    return temporal_unary(store, op, cut(cutter, formula->operands[0]));
  return cut_operands(cutter, op, formula->operands, formula->count);
}

static bool require_quantifiers(const Formula *formula, Diagnostics *diagnostics) {
  if (formula->kind >= FORMULA_ALL) {
    formula = formula->operands[0];
  } else if (formula->kind >= FORMULA_NEXT) {
    diagnose_error(diagnostics, "syntax", formula_place(formula),
                   "in CTL each G, F and X has its own A or E, as in `AG EF p`; a formula about "
                   "every run begins with `LTL:`");
    return false;
  }
  for (size_t i = 0; i < formula->count; i++)
    if (!require_quantifiers(formula->operands[i], diagnostics))
      return false;
  return true;
}

static bool parse_logic(Claim *claim, size_t offset, GHashTable *whole_names,
                        Diagnostics *diagnostics) {
  Span text = span_part(claim->cell, offset, strlen(claim->cell->text) - offset);
  Dialect dialect = claim->kind == CLAIM_LTL ? DIALECT_LTL : DIALECT_CTL;
  const Formula *formula = formula_parse(claim->arena, text, dialect, diagnostics);
  if (!formula || (dialect == DIALECT_CTL && !require_quantifiers(formula, diagnostics)))
    return false;
  size_t errors = diagnostics->error_count;
  g_autoptr(GHashTable) atoms = g_hash_table_new(g_str_hash, g_str_equal);
  claim->formula = cut(&(Cutter){claim, diagnostics, atoms, whole_names}, formula);
  return diagnostics->error_count == errors;
}

// The length of a leading "LTL:", or 0.
static size_t label_length(const char *text, const char *label) {
  size_t length = strlen(label);
  if (g_ascii_strncasecmp(text, label, length) != 0)
    return 0;
  length += strspn(text + length, " \t");
  return text[length] == ':' ? length + 1 : 0;
}

bool claim_looks_like_sentence(const char *text) {
  return g_regex_match_simple(
      "(?<!in|in\\s)\\{|\\s(responds?|precedes?|exists|is\\s+(absent|universal|always|never))\\b",
      text, G_REGEX_CASELESS, 0);
}

static bool parses_as(const Cell *cell, Dialect dialect) {
  g_autoptr(Arena) scratch = arena_new();
  return formula_parse(scratch, span_of_cell(cell), dialect, &(Diagnostics){.arena = scratch});
}

// A cell that is no formula gets the error that suits what it was meant to be.
static bool parse_unlabelled(Claim *claim, Diagnostics *diagnostics) {
  const Cell *cell = claim->cell;
  if (cell->text[0] == '{' ||
      (!parses_as(cell, DIALECT_PLAIN) && claim_looks_like_sentence(cell->text))) {
    claim->kind = CLAIM_PATTERN;
    return sentence_parse(claim, diagnostics);
  }
  const Formula *formula =
      formula_parse(claim->arena, span_of_cell(cell), DIALECT_PLAIN, diagnostics);
  if (formula)
    claim_add_atom(claim, formula, cell->text);
  else if (parses_as(cell, DIALECT_CTL) || parses_as(cell, DIALECT_LTL))
    diagnose_note(diagnostics, "syntax", cell->place, "a temporal formula begins with `%s:`",
                  parses_as(cell, DIALECT_LTL) ? "LTL" : "CTL");
  return formula;
}

Claim *claim_parse_among(Arena *arena, const Cell *cell, GHashTable *whole_names,
                         Diagnostics *diagnostics) {
  Claim *claim = ARENA_NEW(arena, Claim);
  *claim = (Claim){.arena = arena, .cell = cell};
  size_t ltl = label_length(cell->text, "LTL"), ctl = label_length(cell->text, "CTL");
  if (!ltl && !ctl)
    return parse_unlabelled(claim, diagnostics) ? claim : NULL;
  claim->kind = ltl ? CLAIM_LTL : CLAIM_CTL;
  claim->store = temporals_new(arena);
  return parse_logic(claim, ltl + ctl, whole_names, diagnostics) ? claim : NULL;
}

Claim *claim_parse(Arena *arena, const Cell *cell, Diagnostics *diagnostics) {
  return claim_parse_among(arena, cell, NULL, diagnostics);
}
