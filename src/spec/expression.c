// Making, comparing and walking expressions.
#include "spec/spec.h"

static unsigned own_traits(ExpressionKind kind) {
  switch (kind) {
  case EXPRESSION_INVALID:
  case EXPRESSION_UNDECLARED:
    return TRAIT_INVALID;
  case EXPRESSION_VARIABLE:
    return TRAIT_VARIES;
  case EXPRESSION_PREV:
  case EXPRESSION_STARTUP:
    return TRAIT_VARIES | TRAIT_LOOKS_BACK;
  case EXPRESSION_CLOCK:
  case EXPRESSION_ADVANCE:
  case EXPRESSION_DURATION:
    return TRAIT_VARIES | TRAIT_TIMED;
  case EXPRESSION_AFTER:
    return TRAIT_VARIES | TRAIT_TIMED | TRAIT_LOOKS_BACK | TRAIT_EVENT;
  case EXPRESSION_DIVIDE:
  case EXPRESSION_DIV:
  case EXPRESSION_MOD:
    return TRAIT_DIVIDES;
  default:
    return 0;
  }
}

// One more operand's effect on the value so far.
static Num combine(Arena *arena, ExpressionKind kind, Num a, Num b) {
  switch (kind) {
  case EXPRESSION_AND:
  case EXPRESSION_MIN:
    return num_compare(a, b) <= 0 ? a : b;
  case EXPRESSION_OR:
  case EXPRESSION_MAX:
    return num_compare(a, b) >= 0 ? a : b;
  case EXPRESSION_IMPLIES:
  case EXPRESSION_AT_MOST:
    return num_int(num_compare(a, b) <= 0);
  case EXPRESSION_EQUAL:
    return num_int(num_equal(a, b));
  case EXPRESSION_LESS:
    return num_int(num_compare(a, b) < 0);
  case EXPRESSION_MULTIPLY:
    return num_multiply(arena, a, b);
  case EXPRESSION_DIVIDE:
    return num_divide(arena, a, b);
  case EXPRESSION_DIV:
    return num_div(arena, a, b);
  case EXPRESSION_MOD:
    return num_mod(arena, a, b);
  default:
    return num_add(arena, a, b);
  }
}

static Num constant_value(Arena *arena, const Expression *expression) {
  const Expression *const *operands = expression->operands;
  Num value = operands[0]->value;
  switch (expression->kind) {
  case EXPRESSION_NOT:
    return num_int(num_is_zero(value));
  case EXPRESSION_NEGATE:
    return num_negate(arena, value);
  case EXPRESSION_ABS:
    return num_abs(arena, value);
  case EXPRESSION_IF:
    return operands[num_is_zero(value) ? 2 : 1]->value;
  default:
    for (size_t i = 1; i < expression->count; i++)
      value = combine(arena, expression->kind, value, operands[i]->value);
    return value;
  }
}

static bool is_computable(const Expression *expression) {
  if (expression->kind < EXPRESSION_NOT || expression->kind == EXPRESSION_WIDEN)
    return false;
  for (size_t i = 0; i < expression->count; i++)
    if (expression->operands[i]->kind != EXPRESSION_CONSTANT)
      return false;
  return !(own_traits(expression->kind) & TRAIT_DIVIDES) ||
         !num_is_zero(expression->operands[1]->value);
}

static bool is_whole_real(const Expression *constant) {
  return constant->type == TYPE_REAL && num_is_integer(constant->value);
}

static void compute(Arena *arena, Expression *expression) {
  Num value = constant_value(arena, expression);
  // `10 / 2` and `2 s / 10 ms` can bound a range of integers; `10.0 / 2` and `10 / 2.0` cannot.
  if (expression->kind == EXPRESSION_DIVIDE && num_is_integer(value) &&
      !is_whole_real(expression->operands[0]) && !is_whole_real(expression->operands[1]))
    expression->type = TYPE_INT;
  expression->kind = EXPRESSION_CONSTANT;
  expression->traits &= (uint8_t)~TRAIT_DIVIDES;
  expression->value = value;
  expression->count = 0;
  expression->size = expression->depth = 1;
}

Expression *expression_make(Arena *arena, ExpressionKind kind, TypeKind type, const Formula *source,
                            const Expression *const *operands, size_t count) {
  Expression *node = ARENA_NEW(arena, Expression);
  *node = (Expression){.kind = kind, .type = type, .source = source, .count = (uint32_t)count};
  if (count)
    node->operands = ARENA_ARRAY(arena, const Expression *, count);
  unsigned traits = 0, depth = 0;
  uint64_t size = 1;
  for (size_t i = 0; i < count; i++) {
    node->operands[i] = operands[i];
    traits |= operands[i]->traits;
    depth = MAX(depth, operands[i]->depth);
    size += operands[i]->size;
  }
  // A duration has a value in each state, even that of a formula about a step.
  if (kind == EXPRESSION_DURATION)
    traits &= ~(unsigned)(TRAIT_LOOKS_BACK | TRAIT_EVENT);
  node->traits = (uint8_t)(traits | own_traits(kind));
  node->depth = (uint16_t)(depth + 1);
  node->size = (uint32_t)MIN(size, UINT32_MAX);
  if (count && is_computable(node))
    compute(arena, node);
  return node;
}

Expression *expression_unary(Arena *arena, ExpressionKind kind, TypeKind type,
                             const Formula *source, const Expression *operand) {
  return expression_make(arena, kind, type, source, &operand, 1);
}

Expression *expression_binary(Arena *arena, ExpressionKind kind, TypeKind type,
                              const Formula *source, const Expression *left,
                              const Expression *right) {
  return expression_make(arena, kind, type, source, (const Expression *[]){left, right}, 2);
}

const Expression *expression_join(Arena *arena, ExpressionKind kind, ExpressionList operands) {
  if (!operands.count)
    return expression_constant(arena, TYPE_BOOL, NULL, num_int(kind == EXPRESSION_AND));
  if (operands.count == 1)
    return operands.items[0];
  return expression_make(arena, kind, TYPE_BOOL, NULL, operands.items, operands.count);
}

const Expression *expression_prev(Arena *arena, const Formula *source, const Expression *operand) {
  if (operand->kind == EXPRESSION_CONSTANT)
    return expression_marked(arena, operand, TRAIT_LOOKS_BACK);
  Expression *prev = expression_unary(arena, EXPRESSION_PREV, operand->type, source, operand);
  prev->values = operand->values;
  return prev;
}

Expression *expression_constant(Arena *arena, TypeKind type, const Formula *source, Num value) {
  Expression *constant = expression_make(arena, EXPRESSION_CONSTANT, type, source, NULL, 0);
  constant->value = value;
  return constant;
}

Expression *expression_variable(Arena *arena, const Formula *source, const Symbol *variable) {
  Expression *node =
      expression_make(arena, EXPRESSION_VARIABLE, variable->type.kind, source, NULL, 0);
  node->values = variable->type.values;
  node->symbol = variable;
  if (variable->type.kind == TYPE_UNKNOWN)
    node->traits |= TRAIT_INVALID;
  return node;
}

Expression *expression_marked(Arena *arena, const Expression *expression, unsigned traits) {
  Expression *copy = arena_copy(arena, expression, sizeof *expression);
  copy->traits |= (uint8_t)traits;
  return copy;
}

static bool has_symbol(const Expression *expression) {
  return expression->kind == EXPRESSION_VARIABLE || expression->kind == EXPRESSION_AFTER;
}

gboolean expression_equal(gconstpointer left, gconstpointer right) {
  enum { HUGE = 10000 };
  const Expression *a = left, *b = right;
  if (a == b)
    return true;
  if (a->kind != b->kind || a->size != b->size || a->size > HUGE || a->count != b->count ||
      a->values != b->values || (has_symbol(a) && a->symbol != b->symbol))
    return false;
  for (size_t i = 0; i < a->count; i++)
    if (!expression_equal(a->operands[i], b->operands[i]))
      return false;
  return a->kind != EXPRESSION_CONSTANT || num_equal(a->value, b->value);
}

static guint hash_to_depth(const Expression *expression, unsigned depth) {
  guint hash = expression->kind + 31 * expression->size;
  if (expression->kind == EXPRESSION_CONSTANT)
    hash += (guint)num_hash(expression->value);
  if (has_symbol(expression))
    hash += 977 * (guint)expression->symbol->index;
  for (size_t i = 0; depth && i < expression->count; i++)
    hash = hash * 33 + hash_to_depth(expression->operands[i], depth - 1);
  return hash;
}

guint expression_hash(gconstpointer expression) {
  return hash_to_depth(expression, 4);
}

typedef struct {
  ExpressionVisit *visit;
  void *context;
  GHashTable *seen[2]; // current and old; made when first needed
} Walk;

static bool is_first_visit(Walk *walk, const Expression *expression, bool old) {
  if (!walk->seen[old])
    walk->seen[old] = g_hash_table_new(NULL, NULL);
  return g_hash_table_add(walk->seen[old], (gpointer)expression);
}

static void walk_from(Walk *walk, const Expression *expression, bool old, bool is_root) {
  if (!is_root && expression_is_worth_remembering(expression) &&
      !is_first_visit(walk, expression, old))
    return;
  if (!walk->visit(walk->context, expression, old))
    return;
  for (size_t i = 0; i < expression->count; i++)
    walk_from(walk, expression->operands[i], old || expression->kind == EXPRESSION_PREV, false);
  if (expression->kind == EXPRESSION_DURATION && !old)
    walk_from(walk, expression->operands[0], true, false);
}

void expression_walk_all(ExpressionList roots, ExpressionVisit *visit, void *context) {
  Walk walk = {visit, context, {NULL, NULL}};
  FOR_EACH (root, roots)
    walk_from(&walk, *root, false, true);
  g_clear_pointer(&walk.seen[0], g_hash_table_unref);
  g_clear_pointer(&walk.seen[1], g_hash_table_unref);
}

void expression_walk(const Expression *root, ExpressionVisit *visit, void *context) {
  expression_walk_all((ExpressionList){&root, 1, 1}, visit, context);
}
