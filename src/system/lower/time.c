// The clock, and the timers behind `t`, `duration` and `after`. With a sample time a timer counts
// ticks; without one it adds up seconds.
#include "spec/claim/claim.h"
#include "system/lower/lowering.h"
#include "system/term_text.h"

static Term zero(Lowering *lowering) {
  return term_int(lowering->terms, 0);
}

static Domain seconds_domain(void) {
  return (Domain){SORT_REAL, true, false, num_int(0), num_int(0)};
}

// That the clock advances on the step.
static Term advancing(Lowering *lowering, unsigned back) {
  const Clock *clock = &lowering->system->clock;
  if (!lowering->spec->event_driven)
    return value_of_variable(lowering, VARIABLE_STARTED, back + 1);
  Term advance = value_of_variable(lowering, clock->advance, back);
  return clock->fixed ? advance : term_less(lowering->terms, zero(lowering), advance);
}

static Term elapsed(Lowering *lowering, unsigned back) {
  const Clock *clock = &lowering->system->clock;
  Term step = clock->fixed ? term_number(lowering->terms, clock->sample_time)
                           : value_of_variable(lowering, clock->advance, back);
  if (lowering->spec->event_driven && !clock->fixed)
    return step;
  Term advances = advancing(lowering, back);
  return term_if(lowering->terms, advances, step, zero(lowering));
}

static void constrain_clock(Lowering *lowering, const char *name, Term at_start, Term on_step) {
  LIST_PUSH(
      lowering->arena, lowering->machine->constraints,
      {.kind = CONSTRAINT_ASSUMPTION, .name = name, .at_start = at_start, .on_step = on_step});
}

static void add_advance(Lowering *lowering) {
  Clock *clock = &lowering->system->clock;
  Domain domain = clock->fixed ? terms_domain(lowering->terms, SORT_BOOL) : seconds_domain();
  clock->advance = add_hidden(lowering, "(clock)", ROLE_CLOCK, domain);
  Variable *advance = machine_variable(lowering->machine, clock->advance);
  if (lowering->spec->event_driven) {
    advance->start = clock->fixed ? TERM_FALSE : zero(lowering);
    advance->moves = advancing(lowering, 0);
  } else {
    Term positive = term_less(lowering->terms, zero(lowering), advance->new);
    constrain_clock(lowering, "the clock advances", positive, positive);
  }
}

void begin_clock(Lowering *lowering) {
  const Spec *spec = lowering->spec;
  Clock *clock = &lowering->system->clock;
  *clock = (Clock){.used = spec->timed,
                   .fixed = spec->has_sample_time,
                   .sample_time = spec->has_sample_time ? spec->sample_time : num_int(0),
                   .advance = NO_VARIABLE,
                   .elapsed = zero(lowering)};
  bool ticks_by_itself = clock->fixed && !spec->event_driven;
  if (clock->used && !ticks_by_itself)
    add_advance(lowering);
  if (clock->used || ticks_by_itself)
    clock->elapsed = elapsed(lowering, 0);
  if (clock->used)
    plan_timers(lowering);
}

void finish_clock(Lowering *lowering) {
  if (lowering->deadlines.count)
    constrain_clock(lowering, "the clock stops at the next 'after' that is due", TERM_TRUE,
                    term_all_of(lowering->terms, lowering->deadlines));
}

static bool asks_of_endless_runs(const Spec *spec) {
  FOR_EACH (property, spec->properties)
    if (property->claim->kind == CLAIM_PATTERN ? pattern_can_starve(&property->claim->pattern)
                                               : property->claim->kind != CLAIM_INVARIANT)
      return true;
  return false;
}

// A timer that is 0 at the start, and after each step on which it is not `running`.
static void add_timer(Lowering *lowering, TimerPlan *plan, const char *name, Term running) {
  Terms *terms = lowering->terms;
  const Clock *clock = &lowering->system->clock;
  Domain domain = seconds_domain();
  if (clock->fixed) {
    Num ticks = num_divide(lowering->arena, plan->horizon, clock->sample_time);
    domain = (Domain){SORT_INT, true, !plan->exact, num_int(0),
                      num_add(lowering->arena, num_floor(lowering->arena, ticks), num_int(1))};
  } else if (!plan->exact && asks_of_endless_runs(lowering->spec)) {
    // Seconds are infinite either way, but only a timer that stops lets a run come round again.
    domain.has_high = true;
    domain.high = num_add(lowering->arena, plan->horizon, num_int(1));
  }
  plan->variable = add_hidden(lowering, name, ROLE_DEFINED, domain);
  Term old = machine_variable(lowering->machine, plan->variable)->old, next;
  if (clock->fixed) {
    Term room =
        domain.has_high ? term_less(terms, old, term_number(terms, domain.high)) : TERM_TRUE;
    Term counts = term_and(terms, advancing(lowering, 0), room);
    next = term_if(terms, counts, term_add(terms, old, term_int(terms, 1)), old);
  } else {
    next = term_add(terms, old, clock->elapsed);
    if (domain.has_high)
      next = term_min(terms, next, term_number(terms, domain.high));
  }
  Variable *timer = machine_variable(lowering->machine, plan->variable);
  timer->start = zero(lowering);
  timer->next = term_if(terms, running, next, timer->start);
  LIST_PUSH(lowering->arena, lowering->system->timers,
            {plan->variable, clock->fixed ? clock->sample_time : num_int(1)});
}

static Term seconds(Lowering *lowering, const TimerPlan *plan, unsigned back) {
  const Clock *clock = &lowering->system->clock;
  Term value = value_of_variable(lowering, plan->variable, back);
  return clock->fixed ? term_multiply(lowering->terms,
                                      term_number(lowering->terms, clock->sample_time), value)
                      : value;
}

// A term counts timers in ticks, has no division by zero, and may have lost the look back that kept
// it false in the start state.
static bool reads_as_written(const Lowering *lowering, const Expression *formula, Term term) {
  bool looks_back = formula->traits & TRAIT_LOOKS_BACK;
  return !(formula->traits & (TRAIT_TIMED | TRAIT_DIVIDES)) &&
         looks_back == term_has(lowering->terms, term, READS_OLD);
}

// A row's Duration has no text of its own, so its condition is written out if that is short.
static const char *duration_name(Lowering *lowering, const Expression *duration, Term condition) {
  Arena *scratch = lowering->scratch;
  const char *text;
  if (duration->source)
    text = span_text(scratch, formula_span(duration->source->operands[0]));
  else if (duration->size < EXPRESSION_LARGE &&
           reads_as_written(lowering, duration->operands[0], condition))
    text = term_text(scratch, lowering->machine, condition, STYLE_PREV);
  else
    text = arena_printf(scratch, "row %s", lowering->row_id);
  return arena_printf(lowering->arena, "duration(%s)", text);
}

static Lowered lower_duration(Lowering *lowering, const Expression *duration, unsigned back) {
  const Expression *condition = duration->operands[0];
  TimerPlan *plan = timer_plan(lowering, duration);
  if (plan->variable == NO_VARIABLE) {
    Term held[3] = {TERM_TRUE};
    // A formula about a step does not hold in the start state.
    if (condition->traits & TRAIT_LOOKS_BACK)
      held[0] = value_of_variable(lowering, VARIABLE_STARTED, 1);
    held[1] = lowered_holds(lowering->terms, lower(lowering, condition, 1));
    held[2] = lowered_holds(lowering->terms, lower(lowering, condition, 0));
    add_timer(lowering, plan, duration_name(lowering, duration, held[2]),
              term_all(lowering->terms, held, 3));
  }
  Term undefined =
      condition->traits & TRAIT_DIVIDES ? lower(lowering, condition, back).undefined : TERM_FALSE;
  return (Lowered){seconds(lowering, plan, back), undefined};
}

// The clock is chosen before the step's other values, so it goes by the delay's old value.
static void note_deadline(Lowering *lowering, const Expression *delay, Term age) {
  Terms *terms = lowering->terms;
  Term due = lower(lowering, delay, 0).value;
  if (term_has(terms, due, READS_NEW))
    due = lower(lowering, delay, 1).value;
  Term pending = term_and(terms, lowering->row_modes, term_less(terms, age, due));
  Term in_time = term_at_most(terms, term_add(terms, age, lowering->system->clock.elapsed), due);
  LIST_PUSH(lowering->scratch, lowering->deadlines, term_implies(terms, pending, in_time));
}

static Lowered lower_after(Lowering *lowering, const Expression *after, unsigned back) {
  Terms *terms = lowering->terms;
  const Clock *clock = &lowering->system->clock;
  TimerPlan *plan = timer_plan(lowering, after);
  if (plan->variable == NO_VARIABLE) {
    const Variable *mode = machine_variable(lowering->machine, variable_of(after->symbol));
    add_timer(lowering, plan, arena_printf(lowering->arena, "age(%s)", mode->name),
              term_equal(terms, mode->new, mode->old));
  }
  Lowered delay = lower(lowering, after->operands[0], back);
  Term age = seconds(lowering, plan, back + 1);
  if (clock->fixed) {
    Term later = term_add(terms, age, term_number(terms, clock->sample_time));
    Term falls_due =
        term_and(terms, advancing(lowering, back), term_at_most(terms, delay.value, later));
    return (Lowered){term_or(terms, falls_due, term_at_most(terms, delay.value, age)),
                     delay.undefined};
  }
  if (lowering->spec->event_driven && !back)
    note_deadline(lowering, after->operands[0], age);
  return (Lowered){term_at_most(terms, delay.value, term_add(terms, age, elapsed(lowering, back))),
                   delay.undefined};
}

// Before the clock first advances it is any positive amount.
static VariableId latest_advance(Lowering *lowering) {
  VariableId advance = lowering->system->clock.advance;
  if (!lowering->spec->event_driven)
    return advance;
  if (lowering->latest_advance == NO_VARIABLE) {
    lowering->latest_advance = add_hidden(lowering, "(dt)", ROLE_DEFINED, seconds_domain());
    Variable *latest = machine_variable(lowering->machine, lowering->latest_advance);
    latest->next =
        term_if(lowering->terms, advancing(lowering, 0), elapsed(lowering, 0), latest->old);
    constrain_clock(lowering, "the clock advances",
                    term_less(lowering->terms, zero(lowering), latest->new), TERM_TRUE);
  }
  return lowering->latest_advance;
}

Lowered lower_time(Lowering *lowering, const Expression *expression, unsigned back) {
  if (expression->kind == EXPRESSION_DURATION)
    return lower_duration(lowering, expression, back);
  if (expression->kind == EXPRESSION_AFTER)
    return lower_after(lowering, expression, back);
  if (expression->kind == EXPRESSION_ADVANCE)
    return (Lowered){value_of_variable(lowering, latest_advance(lowering), back), TERM_FALSE};
  if (lowering->time->variable == NO_VARIABLE)
    add_timer(lowering, lowering->time, "(t)", TERM_TRUE);
  return (Lowered){seconds(lowering, lowering->time, back), TERM_FALSE};
}
