// A claim's formulas and atoms as text.
#include "spec/claim/claim.h"

// Spot reads a capital F, G or X at the start of a name as an operator, and a few words as its own.
static bool is_plain_name(const char *text, TemporalSyntax syntax) {
  if (syntax == SYNTAX_SPOT)
    return g_regex_match_simple("^(?!xor$)[a-z_][A-Za-z0-9_]*$", text, 0, 0);
  return g_regex_match_simple("^(?!([XFGUWRVAE]|[AE][XFG])$)\\w+$", text, 0, 0);
}

static const char *atom_text(Arena *arena, const Atom *atom, TemporalSyntax syntax) {
  FormulaKind kind = atom->formula->kind;
  if (kind == FORMULA_TRUE || kind == FORMULA_FALSE) {
    Temporal constant = {.op = kind == FORMULA_TRUE ? TEMPORAL_TRUE : TEMPORAL_FALSE};
    return temporal_text(arena, &constant, syntax, NULL);
  }
  if (is_plain_name(atom->text, syntax))
    return atom->text;
  return arena_printf(arena, syntax == SYNTAX_SPOT ? "\"%s\"" : "(%s)", atom->text);
}

const char *claim_text(Arena *arena, const Claim *claim, const Temporal *formula,
                       TemporalSyntax syntax) {
  if (formula->op == TEMPORAL_ATOM && syntax == SYNTAX_SCRUPLE)
    return claim->atoms.items[formula->atom].text;
  g_autoptr(Arena) scratch = arena_new();
  const char **atoms = ARENA_ARRAY(scratch, const char *, claim->atoms.count);
  TemporalList parts = temporal_parts(scratch, claim->store, formula);
  FOR_EACH (part, parts)
    if ((*part)->op == TEMPORAL_ATOM)
      atoms[(*part)->atom] = atom_text(scratch, &claim->atoms.items[(*part)->atom], syntax);
  return temporal_text(arena, formula, syntax, atoms);
}

const char *claim_quote(Arena *arena, const Claim *claim, const uint32_t *atoms, size_t count) {
  g_autoptr(GString) out = g_string_new(NULL);
  for (size_t i = 0; i < count; i++)
    g_string_append_printf(out, "%s`%s`", i ? " then " : "", claim->atoms.items[atoms[i]].text);
  return arena_strdup(arena, out->str);
}
