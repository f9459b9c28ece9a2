#include "spec/logic/temporal.h"

#include "base/hash.h"

static guint hash_formula(gconstpointer key) {
  const Temporal *formula = key;
  uint64_t hash = hash_mix(formula->op, (uint64_t)formula->atom << 8);
  hash = hash_mix(hash, formula->left ? formula->left->number : 0);
  return (guint)hash_mix(hash, formula->right ? formula->right->number : 0);
}

static gboolean same_formula(gconstpointer first, gconstpointer second) {
  const Temporal *a = first, *b = second;
  return a->op == b->op && a->atom == b->atom && a->left == b->left && a->right == b->right;
}

Temporals *temporals_new(Arena *arena) {
  Temporals *store = ARENA_NEW(arena, Temporals);
  store->arena = arena;
  store->known = arena_table(arena, hash_formula, same_formula);
  return store;
}

static const Temporal *intern(Temporals *store, Temporal wanted) {
  Temporal *formula = g_hash_table_lookup(store->known, &wanted);
  if (formula)
    return formula;
  formula = arena_copy(store->arena, &wanted, sizeof wanted);
  formula->number = (uint32_t)store->all.count;
  formula->timeless = wanted.op < TEMPORAL_NEXT && (!wanted.left || wanted.left->timeless) &&
                      (!wanted.right || wanted.right->timeless);
  LIST_PUSH(store->arena, store->all, formula);
  g_hash_table_add(store->known, formula);
  return formula;
}

const Temporal *temporal_bool(Temporals *store, bool value) {
  return intern(store, (Temporal){.op = value ? TEMPORAL_TRUE : TEMPORAL_FALSE});
}

const Temporal *temporal_atom(Temporals *store, uint32_t atom) {
  return intern(store, (Temporal){.op = TEMPORAL_ATOM, .atom = atom});
}

static bool is_constant(const Temporal *formula) {
  return formula->op == TEMPORAL_TRUE || formula->op == TEMPORAL_FALSE;
}

const Temporal *temporal_unary(Temporals *store, TemporalOp op, const Temporal *operand) {
  g_assert(operand);
  if (op == TEMPORAL_NOT && is_constant(operand))
    return temporal_bool(store, operand->op == TEMPORAL_FALSE);
  if (op == TEMPORAL_NOT && operand->op == TEMPORAL_NOT)
    return operand->left;
  return intern(store, (Temporal){.op = op, .left = operand});
}

// Operators on time are not folded away, so that a path quantifier always has one under it.
static const Temporal *fold(Temporals *store, TemporalOp op, const Temporal *left,
                            const Temporal *right) {
  if (op == TEMPORAL_AND || op == TEMPORAL_OR) {
    TemporalOp neutral = op == TEMPORAL_AND ? TEMPORAL_TRUE : TEMPORAL_FALSE;
    if (is_constant(left))
      return left->op == neutral ? right : left;
    if (is_constant(right))
      return right->op == neutral ? left : right;
    return left == right ? left : NULL;
  }
  if (op == TEMPORAL_IMPLIES && (is_constant(left) || is_constant(right)))
    return fold(store, TEMPORAL_OR, temporal_unary(store, TEMPORAL_NOT, left), right);
  if (op == TEMPORAL_UNTIL && left->op == TEMPORAL_TRUE)
    return temporal_unary(store, TEMPORAL_EVENTUALLY, right);
  if (op == TEMPORAL_WEAK_UNTIL && right->op == TEMPORAL_FALSE)
    return temporal_unary(store, TEMPORAL_ALWAYS, left);
  return NULL;
}

const Temporal *temporal_binary(Temporals *store, TemporalOp op, const Temporal *left,
                                const Temporal *right) {
  g_assert(left && right);
  const Temporal *folded = fold(store, op, left, right);
  return folded ? folded : intern(store, (Temporal){.op = op, .left = left, .right = right});
}

TemporalList temporal_parts(Arena *arena, const Temporals *store, const Temporal *formula) {
  bool *used = ARENA_ARRAY(arena, bool, formula->number + 1);
  used[formula->number] = true;
  for (size_t i = formula->number + 1; i-- > 0;) {
    const Temporal *part = store->all.items[i];
    if (used[i] && part->left)
      used[part->left->number] = true;
    if (used[i] && part->right)
      used[part->right->number] = true;
  }
  TemporalList parts = {0};
  for (size_t i = 0; i <= formula->number; i++)
    if (used[i])
      LIST_PUSH(arena, parts, store->all.items[i]);
  return parts;
}

bool temporal_uses(const Temporals *store, const Temporal *formula, TemporalOp op) {
  g_autoptr(Arena) scratch = arena_new();
  TemporalList parts = temporal_parts(scratch, store, formula);
  FOR_EACH (part, parts)
    if ((*part)->op == op)
      return true;
  return false;
}

// The normal forms of a formula and of its negation.
typedef struct {
  const Temporal *yes, *no;
} Forms;

static Forms dual_forms(Temporals *store, TemporalOp op, TemporalOp dual, Forms a, Forms b) {
  if (!b.yes)
    return (Forms){temporal_unary(store, op, a.yes), temporal_unary(store, dual, a.no)};
  return (Forms){temporal_binary(store, op, a.yes, b.yes),
                 temporal_binary(store, dual, a.no, b.no)};
}

static Forms either(Temporals *store, Forms a, Forms b) {
  return dual_forms(store, TEMPORAL_OR, TEMPORAL_AND, a, b);
}

static Forms opposite(Forms forms) {
  return (Forms){forms.no, forms.yes};
}

// The negation of `a U b` is `!b W (!a & !b)`, and likewise with U and W exchanged.
static Forms until_forms(Temporals *store, bool weak, Forms a, Forms b) {
  const Temporal *neither = temporal_binary(store, TEMPORAL_AND, a.no, b.no);
  return (Forms){
      temporal_binary(store, weak ? TEMPORAL_WEAK_UNTIL : TEMPORAL_UNTIL, a.yes, b.yes),
      temporal_binary(store, weak ? TEMPORAL_UNTIL : TEMPORAL_WEAK_UNTIL, b.no, neither)};
}

static Forms forms_of(Temporals *store, const Temporal *formula, Forms a, Forms b) {
  switch (formula->op) {
  case TEMPORAL_NOT:
    return opposite(a);
  case TEMPORAL_AND:
    return dual_forms(store, TEMPORAL_AND, TEMPORAL_OR, a, b);
  case TEMPORAL_OR:
    return either(store, a, b);
  case TEMPORAL_IMPLIES:
    return either(store, opposite(a), b);
  case TEMPORAL_IFF:
    return dual_forms(store, TEMPORAL_AND, TEMPORAL_OR, either(store, opposite(a), b),
                      either(store, a, opposite(b)));
  case TEMPORAL_NEXT:
    return dual_forms(store, TEMPORAL_NEXT, TEMPORAL_NEXT, a, b);
  case TEMPORAL_EVENTUALLY:
    return dual_forms(store, TEMPORAL_EVENTUALLY, TEMPORAL_ALWAYS, a, b);
  case TEMPORAL_ALWAYS:
    return dual_forms(store, TEMPORAL_ALWAYS, TEMPORAL_EVENTUALLY, a, b);
  case TEMPORAL_UNTIL:
  case TEMPORAL_WEAK_UNTIL:
    return until_forms(store, formula->op == TEMPORAL_WEAK_UNTIL, a, b);
  case TEMPORAL_RELEASE:
    return opposite(until_forms(store, false, opposite(a), opposite(b)));
  default:
    return (Forms){formula, temporal_unary(store, TEMPORAL_NOT, formula)};
  }
}

const Temporal *temporal_normal_form(Temporals *store, const Temporal *formula, bool negated) {
  g_autoptr(Arena) scratch = arena_new();
  Forms *forms = ARENA_ARRAY(scratch, Forms, formula->number + 1);
  TemporalList parts = temporal_parts(scratch, store, formula);
  FOR_EACH (each, parts) {
    const Temporal *part = *each;
    Forms a = part->left ? forms[part->left->number] : (Forms){0};
    Forms b = part->right ? forms[part->right->number] : (Forms){0};
    forms[part->number] = forms_of(store, part, a, b);
  }
  return negated ? forms[formula->number].no : forms[formula->number].yes;
}

static bool value_at(const Temporal *part, bool a, bool b, bool a_next, bool itself_next) {
  switch (part->op) {
  case TEMPORAL_TRUE:
    return true;
  case TEMPORAL_NOT:
    return !a;
  case TEMPORAL_AND:
    return a && b;
  case TEMPORAL_OR:
    return a || b;
  case TEMPORAL_IMPLIES:
    return !a || b;
  case TEMPORAL_IFF:
    return a == b;
  case TEMPORAL_NEXT:
    return a_next;
  case TEMPORAL_EVENTUALLY:
    return a || itself_next;
  case TEMPORAL_ALWAYS:
    return a && itself_next;
  case TEMPORAL_UNTIL:
  case TEMPORAL_WEAK_UNTIL:
    return b || (a && itself_next);
  case TEMPORAL_RELEASE:
    return b && (a || itself_next);
  default:
    return false;
  }
}

// Two sweeps from the end reach the fixed point: the first settles the value at the loop's start.
static bool *part_values(Arena *arena, const Temporal *part, bool *const *values, Word word) {
  bool *own = ARENA_ARRAY(arena, bool, word.length);
  const bool *a = part->left ? values[part->left->number] : own;
  const bool *b = part->right ? values[part->right->number] : own;
  own[word.loop] = part->op == TEMPORAL_ALWAYS || part->op == TEMPORAL_WEAK_UNTIL ||
                   part->op == TEMPORAL_RELEASE;
  for (int sweep = 0; sweep < 2; sweep++)
    for (size_t i = word.length; i-- > 0;) {
      size_t next = i + 1 < word.length ? i + 1 : word.loop;
      own[i] = part->op == TEMPORAL_ATOM ? word.letters[i][part->atom]
                                         : value_at(part, a[i], b[i], a[next], own[next]);
    }
  return own;
}

bool temporal_holds(const Temporals *store, const Temporal *formula, Word word) {
  g_autoptr(Arena) scratch = arena_new();
  bool **values = ARENA_ARRAY(scratch, bool *, formula->number + 1);
  TemporalList parts = temporal_parts(scratch, store, formula);
  FOR_EACH (part, parts)
    values[(*part)->number] = part_values(scratch, *part, values, word);
  return values[formula->number][0];
}
