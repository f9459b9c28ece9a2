#include "engine/solver/smt_read.h"

typedef struct {
  Arena *arena;
  Smt *smt;
  Terms *terms;
  GHashTable *read;
} Reader;

// To Z3 a value of an enumeration is its position.
static Term as_z3_sees(Terms *terms, Term leaf) {
  TermNode node = term_node(terms, leaf);
  if (node.sort < SORT_FIRST_ENUMERATION)
    return leaf;
  Term position = term_int(terms, node.bounds.high);
  for (int64_t value = node.bounds.high - 1; value >= node.bounds.low; value--) {
    Term is_value = term_equal(terms, leaf, term_constant(terms, node.sort, num_int(value)));
    position = term_if(terms, is_value, term_int(terms, value), position);
  }
  return position;
}

static Term fold(Terms *terms, Op op, TermList parts) {
  Term result = parts.items[0];
  for (size_t i = 1; i < parts.count; i++)
    result = term_apply(terms, op, (Term[]){result, parts.items[i]}, 2);
  return result;
}

// Z3 and terms agree on division only where the divisor is positive.
static Term divided(Terms *terms, Op op, TermList parts) {
  TermNode divisor = term_node(terms, parts.items[1]);
  bool agreed = divisor.op == OP_CONSTANT && num_sign(*divisor.value) > 0;
  return agreed ? fold(terms, op, parts) : NO_TERM;
}

static Term applied(Terms *terms, Z3_decl_kind kind, TermList parts) {
  if (!parts.count)
    return NO_TERM;
  Term first = parts.items[0], last = LIST_LAST(parts);
  switch (kind) {
  case Z3_OP_NOT:
    return term_not(terms, first);
  case Z3_OP_AND:
    return term_all_of(terms, parts);
  case Z3_OP_OR:
    return term_any_of(terms, parts);
  case Z3_OP_IMPLIES:
    return term_implies(terms, first, last);
  case Z3_OP_ITE:
    return term_apply(terms, OP_IF, parts.items, parts.count);
  case Z3_OP_EQ:
  case Z3_OP_IFF:
    return term_equal(terms, first, last);
  case Z3_OP_XOR:
  case Z3_OP_DISTINCT:
    return parts.count == 2 ? term_differ(terms, first, last) : NO_TERM;
  case Z3_OP_LT:
    return term_less(terms, first, last);
  case Z3_OP_GT:
    return term_less(terms, last, first);
  case Z3_OP_LE:
    return term_at_most(terms, first, last);
  case Z3_OP_GE:
    return term_at_most(terms, last, first);
  case Z3_OP_TO_REAL:
    return first;
  case Z3_OP_UMINUS:
    return term_negate(terms, first);
  case Z3_OP_ADD:
    return fold(terms, OP_ADD, parts);
  case Z3_OP_SUB:
    return fold(terms, OP_SUBTRACT, parts);
  case Z3_OP_MUL:
    return fold(terms, OP_MULTIPLY, parts);
  case Z3_OP_DIV:
    return divided(terms, OP_DIVIDE, parts);
  case Z3_OP_IDIV:
    return divided(terms, OP_DIV, parts);
  case Z3_OP_MOD:
    return divided(terms, OP_MOD, parts);
  default:
    return NO_TERM;
  }
}

static Term known(const Reader *reader, Z3_ast expression) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(reader->read, expression));
}

static void remember(Reader *reader, Z3_ast expression, Term term) {
  g_hash_table_insert(reader->read, expression, GUINT_TO_POINTER(term));
}

static Term read_one(Reader *reader, Z3_ast expression, TermList bound) {
  Z3_context z3 = reader->smt->context;
  Num value;
  if (Z3_get_ast_kind(z3, expression) == Z3_VAR_AST) {
    unsigned index = Z3_get_index_value(z3, expression);
    return index < bound.count ? as_z3_sees(reader->terms, bound.items[index]) : NO_TERM;
  }
  if (!Z3_is_app(z3, expression))
    return NO_TERM;
  if (smt_read_value(reader->smt, reader->arena, expression, &value))
    return Z3_get_sort(z3, expression) == reader->smt->boolean ? term_bool(!num_is_zero(value))
                                                               : term_number(reader->terms, value);
  Z3_app application = Z3_to_app(z3, expression);
  TermList parts = {0};
  for (unsigned i = 0; i < Z3_get_app_num_args(z3, application); i++)
    LIST_PUSH(reader->arena, parts, known(reader, Z3_get_app_arg(z3, application, i)));
  return applied(reader->terms, Z3_get_decl_kind(z3, Z3_get_app_decl(z3, application)), parts);
}

Term smt_read(const SmtWriter *writer, Z3_ast expression, TermList bound) {
  g_autoptr(Arena) arena = arena_new();
  Z3_context z3 = writer->smt->context;
  Reader reader = {arena, writer->smt, writer->terms, arena_table(arena, NULL, NULL)};
  FOR_EACH (leaf, writer->leaves)
    remember(&reader, smt_written(writer, *leaf), as_z3_sees(writer->terms, *leaf));
  LIST(Z3_ast) pending = {0};
  LIST_PUSH(arena, pending, expression);
  while (pending.count) {
    Z3_ast top = LIST_LAST(pending);
    size_t height = pending.count;
    unsigned count = Z3_is_app(z3, top) ? Z3_get_app_num_args(z3, Z3_to_app(z3, top)) : 0;
    for (unsigned i = 0; i < count; i++)
      if (!known(&reader, Z3_get_app_arg(z3, Z3_to_app(z3, top), i)))
        LIST_PUSH(arena, pending, Z3_get_app_arg(z3, Z3_to_app(z3, top), i));
    if (pending.count > height)
      continue;
    pending.count--;
    Term term = known(&reader, top) ? known(&reader, top) : read_one(&reader, top, bound);
    if (!term)
      return NO_TERM;
    remember(&reader, top, term);
  }
  return known(&reader, expression);
}
