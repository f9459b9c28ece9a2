#include "system/lower/upper_bound.h"

typedef struct {
  bool known;
  Num low, high;
} Interval;

static Num lesser(Num a, Num b) {
  return num_compare(a, b) <= 0 ? a : b;
}

static Num greater(Num a, Num b) {
  return num_compare(a, b) <= 0 ? b : a;
}

static Interval hull(Interval a, Interval b) {
  return (Interval){true, lesser(a.low, b.low), greater(a.high, b.high)};
}

// For an operation whose extremes lie at the ends of its operands' intervals.
static Interval by_corners(Arena *arena, Num (*apply)(Arena *, Num, Num), Interval a, Interval b) {
  Num corners[] = {apply(arena, a.low, b.low), apply(arena, a.low, b.high),
                   apply(arena, a.high, b.low), apply(arena, a.high, b.high)};
  return (Interval){true, lesser(lesser(corners[0], corners[1]), lesser(corners[2], corners[3])),
                    greater(greater(corners[0], corners[1]), greater(corners[2], corners[3]))};
}

static Interval combine(Arena *arena, ExpressionKind kind, Interval a, Interval b) {
  if (!a.known || !b.known)
    return (Interval){0};
  switch (kind) {
  case EXPRESSION_IF:
  case EXPRESSION_MIN:
  case EXPRESSION_MAX:
    return hull(a, b);
  case EXPRESSION_SUM:
    return by_corners(arena, num_add, a, b);
  case EXPRESSION_MULTIPLY:
    return by_corners(arena, num_multiply, a, b);
  case EXPRESSION_DIVIDE:
  case EXPRESSION_DIV:
    if (num_sign(b.low) <= 0)
      return (Interval){0};
    return by_corners(arena, kind == EXPRESSION_DIV ? num_div : num_divide, a, b);
  default:
    return (Interval){0};
  }
}

static Interval interval_of(Arena *arena, const Expression *number) {
  if (number->kind == EXPRESSION_CONSTANT)
    return (Interval){true, number->value, number->value};
  if (number->kind == EXPRESSION_VARIABLE) {
    const Type *type = &number->symbol->type;
    return (Interval){type->ranged, type->low, type->high};
  }
  if (number->kind == EXPRESSION_PREV)
    return interval_of(arena, number->operands[0]);
  if (number->kind < EXPRESSION_IF || number->kind == EXPRESSION_COUNT ||
      number->size >= EXPRESSION_LARGE)
    return (Interval){0};
  size_t first = number->kind == EXPRESSION_IF;
  Interval result = interval_of(arena, number->operands[first]);
  for (size_t i = first + 1; i < number->count; i++)
    result = combine(arena, number->kind, result, interval_of(arena, number->operands[i]));
  if (!result.known || (number->kind != EXPRESSION_NEGATE && number->kind != EXPRESSION_ABS))
    return result;
  Interval negated = {true, num_negate(arena, result.high), num_negate(arena, result.low)};
  return number->kind == EXPRESSION_ABS ? hull(result, negated) : negated;
}

bool upper_bound(Arena *arena, const Expression *number, Num *bound) {
  Interval interval = interval_of(arena, number);
  *bound = interval.high;
  return interval.known;
}
