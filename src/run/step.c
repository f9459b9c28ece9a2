#include "run/step.h"

static Num leaf_value(void *context, Term leaf) {
  const TraceStep *step = context;
  TermNode node = term_node(step->machine->terms, leaf);
  const Num *state = node.op == OP_OLD ? step->old : step->new;
  return node.index < step->width ? state[node.index] : domain_default(node.domain);
}

static Term leaf_constant(void *context, Term leaf) {
  Terms *terms = ((const TraceStep *)context)->machine->terms;
  return value_term(terms, term_sort(terms, leaf), leaf_value(context, leaf));
}

TraceStep *trace_step(Arena *arena, const Machine *machine, const Trace *trace, int64_t number) {
  TraceStep *step = ARENA_NEW(arena, TraceStep);
  *step = (TraceStep){.machine = machine,
                      .phase = number ? PHASE_STEP : PHASE_START,
                      .old = trace_state(arena, trace, MAX(number - 1, 0)),
                      .new = trace_state(arena, trace, number),
                      .width = trace->width,
                      .values = substitution_new(arena, machine->terms, machine->terms)};
  step->values->leaf = leaf_constant;
  step->values->context = step;
  return step;
}

TraceStep *last_step(Arena *arena, const Machine *machine, const Trace *trace) {
  return trace_step(arena, machine, trace, trace_steps(trace));
}

TraceStep *step_after(Arena *arena, const Machine *machine, const Trace *trace) {
  TraceStep *step = last_step(arena, machine, trace);
  step->phase = PHASE_STEP;
  step->old = step->new;
  return step;
}

void step_open(TraceStep *step, TermList leaves) {
  FOR_EACH (leaf, leaves)
    substitution_set(step->values, *leaf, *leaf);
}

Num step_value(TraceStep *step, Term term) {
  TermNode node = term_node(step->machine->terms, substitute(step->values, term));
  g_assert(node.op == OP_CONSTANT);
  return *node.value;
}

bool step_holds(TraceStep *step, Condition condition) {
  return substitute(step->values, condition_term(condition, step->phase)) == TERM_TRUE;
}

bool trace_meets(const Machine *machine, const Trace *trace, int64_t step, Condition condition) {
  Term term = step == 0 ? condition.at_start : condition.on_step;
  if (term == TERM_FALSE)
    return false;
  g_autoptr(Arena) scratch = arena_new();
  TraceStep *values = trace_step(scratch, machine, trace, step);
  return !num_is_zero(term_evaluate(scratch, machine->terms, term, leaf_value, values));
}
