// How far each timer has to count. One that is only compared with bounded values can stop just
// past the largest of them, which keeps the machine finite.
#include "system/lower/lowering.h"
#include "system/lower/upper_bound.h"

static bool is_timer(const Expression *expression) {
  return expression->kind == EXPRESSION_CLOCK || expression->kind == EXPRESSION_DURATION;
}

static const Expression *without_prev(const Expression *expression) {
  while (expression->kind == EXPRESSION_PREV)
    expression = expression->operands[0];
  return expression;
}

static bool visit(void *context, const Expression *expression, bool old);

static TimerPlan *new_plan(Lowering *lowering) {
  TimerPlan *plan = ARENA_NEW(lowering->scratch, TimerPlan);
  *plan = (TimerPlan){NO_VARIABLE, false, num_int(0)};
  return plan;
}

static GHashTable *plans_like(const Lowering *lowering, const Expression *timer,
                              gconstpointer *key) {
  bool lasts = timer->kind == EXPRESSION_DURATION;
  *key = lasts ? (gconstpointer)timer->operands[0] : timer->symbol;
  return lasts ? lowering->durations : lowering->ages;
}

TimerPlan *timer_plan(const Lowering *lowering, const Expression *timer) {
  if (timer->kind == EXPRESSION_CLOCK)
    return lowering->time;
  gconstpointer key;
  GHashTable *plans = plans_like(lowering, timer, &key);
  return g_hash_table_lookup(plans, key);
}

static TimerPlan *add_plan(Lowering *lowering, const Expression *timer) {
  TimerPlan *plan = new_plan(lowering);
  gconstpointer key;
  GHashTable *plans = plans_like(lowering, timer, &key);
  g_hash_table_insert(plans, (gpointer)key, plan);
  if (timer->kind == EXPRESSION_DURATION)
    expression_walk(timer->operands[0], visit, lowering);
  return plan;
}

// `limit` is what the timer is compared with, or NULL for any other use.
static void note_timer(Lowering *lowering, const Expression *timer, const Expression *limit) {
  TimerPlan *plan = timer_plan(lowering, timer);
  if (!plan)
    plan = add_plan(lowering, timer);
  Num bound;
  if (!limit || !upper_bound(lowering->scratch, limit, &bound))
    plan->exact = true;
  else if (num_compare(bound, plan->horizon) > 0)
    plan->horizon = bound;
}

static bool visit(void *context, const Expression *expression, bool old) {
  (void)old;
  Lowering *lowering = context;
  if (!(expression->traits & TRAIT_TIMED))
    return false;
  if (expression->kind == EXPRESSION_AFTER)
    note_timer(lowering, expression, expression->operands[0]);
  if (is_timer(expression)) {
    note_timer(lowering, expression, NULL);
    return false;
  }
  bool compares = expression->kind >= EXPRESSION_EQUAL && expression->kind <= EXPRESSION_AT_MOST;
  for (size_t side = 0; compares && side < 2; side++) {
    const Expression *timer = without_prev(expression->operands[side]);
    const Expression *limit = expression->operands[!side];
    Num bound;
    if (is_timer(timer) && upper_bound(lowering->scratch, limit, &bound)) {
      note_timer(lowering, timer, limit);
      expression_walk(limit, visit, context);
      return false;
    }
  }
  return true;
}

static void plan_in(Lowering *lowering, const Expression *expression) {
  if (expression)
    expression_walk(expression, visit, lowering);
}

void plan_timers(Lowering *lowering) {
  const Spec *spec = lowering->spec;
  lowering->time = new_plan(lowering);
  FOR_EACH (function, spec->functions)
    FOR_EACH (rule, (*function)->rules) {
      plan_in(lowering, rule->guard);
      plan_in(lowering, rule->value);
    }
  FOR_EACH (row, spec->rows) {
    plan_in(lowering, row->precondition);
    plan_in(lowering, row->postcondition);
  }
  const StatementList lists[] = {spec->assumptions, spec->fairness, spec->properties};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    FOR_EACH (statement, lists[i]) {
      plan_in(lowering, statement->formula);
      FOR_EACH (atom, statement->atoms)
        plan_in(lowering, *atom);
    }
}
