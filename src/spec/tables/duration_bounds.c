#include "spec/tables/duration_bounds.h"

typedef struct {
  Builder *builder;
  const Expression *condition, *context;
  const Expression *bound; // the comparison under review
  const Expression *held;  // what its duration is of
  bool mentioned;
} Review;

static bool find_mention(void *context, const Expression *expression, bool old) {
  (void)old;
  Review *review = context;
  review->mentioned |= expression_equal(expression, review->held);
  return expression != review->bound && !review->mentioned;
}

static bool find_bound(void *context, const Expression *expression, bool old) {
  (void)old;
  Review *review = context;
  if (expression->kind != EXPRESSION_LESS && expression->kind != EXPRESSION_AT_MOST)
    return expression->traits & TRAIT_TIMED && expression->kind != EXPRESSION_NOT &&
           expression->kind != EXPRESSION_DURATION;
  const Expression *duration = expression->operands[0];
  if (duration->kind == EXPRESSION_PREV)
    duration = duration->operands[0];
  if (duration->kind != EXPRESSION_DURATION || !expression->source || !duration->source)
    return false;
  review->bound = expression;
  review->held = duration->operands[0];
  review->mentioned = false;
  expression_walk(review->condition, find_mention, review);
  if (review->context)
    expression_walk(review->context, find_mention, review);
  Span held = formula_span(duration->source->operands[0]);
  if (!review->mentioned &&
      g_hash_table_add(review->builder->reviewed, (gpointer)expression->source))
    diagnose_warning(review->builder->diagnostics, "duration-bound",
                     formula_place(expression->source),
                     "a duration is 0 while its condition is false, so this also holds whenever "
                     "'%.*s' does not; add 'and %.*s' if that is not meant",
                     SPAN_ARGUMENTS(held), SPAN_ARGUMENTS(held));
  return false;
}

void review_durations(Builder *builder, const Expression *condition, const Expression *context) {
  enum { MOST_NODES = 2000 }; // each comparison takes a walk of its own
  if (condition->traits & TRAIT_TIMED && !expression_is_invalid(condition) &&
      condition->size < MOST_NODES)
    expression_walk(condition, find_bound,
                    &(Review){.builder = builder, .condition = condition, .context = context});
}
