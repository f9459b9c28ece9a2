#include "engine/search/envelope.h"

#include "engine/step_solver.h"

enum { DEEPEST_NARROWING = 12, PARTS = 10000 };

static Bounds in_parts(Bounds whole) {
  return bounds_of_operation(OP_MULTIPLY, whole, (Bounds){PARTS, PARTS});
}

// Rounded outward.
static Bounds in_wholes(Bounds parts) {
  Bounds raised = bounds_of_operation(OP_ADD, parts, (Bounds){0, PARTS - 1});
  return bounds_of_operation(OP_DIV, raised, (Bounds){PARTS, PARTS});
}

Domain envelope_domain(const Variable *variable, Bounds bounds) {
  return domain_within(variable->domain,
                       sort_is_number(variable->domain.sort) ? in_wholes(bounds) : bounds);
}

static Bounds arithmetic(Op op, Bounds a, Bounds b) {
  if (op == OP_MULTIPLY)
    return in_wholes(bounds_of_operation(op, a, b));
  if (op == OP_DIVIDE)
    return bounds_of_operation(op, in_parts(a), b);
  if (op == OP_DIV || op == OP_MOD)
    return in_parts(bounds_of_operation(op, in_wholes(a), in_wholes(b)));
  return bounds_of_operation(op, a, b);
}

static Bounds junction(const Envelope *envelope, TermNode node) {
  int64_t neutral = node.op == OP_AND;
  Bounds result = {neutral, neutral};
  for (uint32_t i = 0; i < node.count; i++) {
    Bounds part = envelope->values[node.operands[i]];
    result = neutral ? (Bounds){result.low & part.low, result.high & part.high}
                     : (Bounds){result.low | part.low, result.high | part.high};
  }
  return result;
}

static Bounds forward(const Envelope *envelope, Phase phase, Term term) {
  TermNode node = term_node(envelope->terms, term);
  const Bounds *values = envelope->values;
  if (node.op == OP_NEW) {
    Term definition = variable_definition(machine_variable(envelope->machine, node.index), phase);
    return values[definition ? definition : term];
  }
  if (!node.count)
    return node.op == OP_OLD ? values[term] : envelope->limits[term];
  Bounds first = values[node.operands[0]];
  if (node.op == OP_NOT)
    return (Bounds){!first.high, !first.low};
  if (node.op == OP_AND || node.op == OP_OR)
    return junction(envelope, node);
  if (node.op != OP_IF)
    return arithmetic(node.op, first, values[node.operands[1]]);
  if (first.low == first.high)
    return values[node.operands[first.low ? 1 : 2]];
  return bounds_join(values[node.operands[1]], values[node.operands[2]]);
}

// Where nothing is left, no step is possible and any bounds will do.
static void restrict_to(Envelope *envelope, Term term, Bounds allowed) {
  Bounds both = bounds_meet(envelope->values[term], allowed);
  if (both.low <= both.high)
    envelope->values[term] = both;
}

static void evaluate(Envelope *envelope, Phase phase) {
  FOR_EACH (term, envelope->cone[phase]) {
    Bounds found = forward(envelope, phase, *term);
    envelope->values[*term] = envelope->limits[*term];
    restrict_to(envelope, *term, found);
  }
}

static void narrow(Envelope *envelope, Term term, Bounds allowed, unsigned depth);

static void narrow_junction(Envelope *envelope, TermNode node, int64_t truth, unsigned depth) {
  Term only = NO_TERM;
  size_t able = 0;
  for (uint32_t i = 0; i < node.count; i++) {
    Bounds part = envelope->values[node.operands[i]];
    if (truth == (node.op == OP_AND)) {
      narrow(envelope, node.operands[i], (Bounds){truth, truth}, depth);
    } else if (part.low <= truth && truth <= part.high) {
      only = node.operands[i];
      able++;
    }
  }
  if (able == 1)
    narrow(envelope, only, (Bounds){truth, truth}, depth);
}

// Narrows `a` and `b` so that `a - b` is allowed.
static void narrow_difference(Envelope *envelope, Term a, Term b, Bounds allowed, unsigned depth) {
  Bounds left = envelope->values[a], right = envelope->values[b];
  narrow(envelope, a, bounds_of_operation(OP_ADD, right, allowed), depth);
  narrow(envelope, b, bounds_of_operation(OP_SUBTRACT, left, allowed), depth);
}

static void narrow_comparison(Envelope *envelope, TermNode node, bool truth, unsigned depth) {
  Term a = node.operands[0], b = node.operands[1];
  bool whole =
      term_sort(envelope->terms, a) == SORT_INT && term_sort(envelope->terms, b) == SORT_INT;
  int64_t gap = whole ? PARTS : 0;
  if (node.op == OP_EQUAL && truth)
    narrow_difference(envelope, a, b, (Bounds){0, 0}, depth);
  else if (node.op != OP_EQUAL && truth)
    narrow_difference(envelope, b, a, (Bounds){node.op == OP_LESS ? gap : 0, INT64_MAX}, depth);
  else if (node.op != OP_EQUAL)
    narrow_difference(envelope, a, b, (Bounds){node.op == OP_LESS ? 0 : gap, INT64_MAX}, depth);
}

// Passes a demand on a term's value down to the free variables in it.
static void narrow(Envelope *envelope, Term term, Bounds allowed, unsigned depth) {
  TermNode node = term_node(envelope->terms, term);
  Bounds now = envelope->values[term];
  if (depth++ == DEEPEST_NARROWING || !(node.traits & READS_NEW) ||
      (allowed.low <= now.low && now.high <= allowed.high))
    return;
  restrict_to(envelope, term, allowed);
  if (node.op == OP_NOT) {
    narrow(envelope, node.operands[0], (Bounds){!allowed.high, !allowed.low}, depth);
  } else if (node.op == OP_AND || node.op == OP_OR) {
    narrow_junction(envelope, node, allowed.low > 0, depth);
  } else if (node.op >= OP_EQUAL && node.op <= OP_AT_MOST) {
    narrow_comparison(envelope, node, allowed.low > 0, depth);
  } else if (node.op == OP_SUBTRACT) {
    narrow_difference(envelope, node.operands[0], node.operands[1], allowed, depth);
  } else if (node.op == OP_ADD) {
    for (size_t i = 0; i < 2; i++)
      narrow(envelope, node.operands[i],
             bounds_of_operation(OP_SUBTRACT, allowed, envelope->values[node.operands[1 - i]]),
             depth);
  }
}

static void constrain(Envelope *envelope, Phase phase, Term constraint) {
  if (constraint == TERM_TRUE)
    return;
  narrow(envelope, constraint, (Bounds){1, 1}, 0);
  FOR_EACH (id, envelope->loose) {
    Term input = machine_variable(envelope->machine, *id)->new;
    envelope->values[input] = envelope->limits[input];
  }
  evaluate(envelope, phase);
}

static void note_possible(Envelope *envelope, Phase phase, bool before_rows) {
  for (size_t i = 0; i < envelope->problem->targets.count; i++) {
    const Target *target = &envelope->problem->targets.items[i];
    if (!target->closed && (before_rows || !target->goal->before_rows))
      envelope->possible[i] = envelope->values[condition_term(target->condition, phase)].high;
  }
}

void envelope_advance(Envelope *envelope, const Bounds *old, Bounds *new) {
  Phase phase = old ? PHASE_STEP : PHASE_START;
  for (VariableId id = 0; id < envelope->width; id++) {
    const Variable *variable = machine_variable(envelope->machine, id);
    envelope->values[variable->new] =
        old && id == envelope->frozen ? old[id] : envelope->limits[variable->new];
    if (old)
      envelope->values[variable->old] = old[id];
  }
  evaluate(envelope, phase);
  constrain(envelope, phase, envelope->assumptions[phase]);
  note_possible(envelope, phase, true);
  if (old) {
    constrain(envelope, phase, envelope->rows);
    note_possible(envelope, phase, false);
  }
  for (VariableId id = 0; id < envelope->width; id++)
    new[id] = envelope->values[machine_variable(envelope->machine, id)->new];
}

static Term all_assumptions(const Machine *machine, Arena *arena, Phase phase) {
  TermList parts = {0};
  FOR_EACH (constraint, machine->constraints)
    if (constraint->kind == CONSTRAINT_ASSUMPTION)
      LIST_PUSH(arena, parts, constraint_term(constraint, phase));
  return term_all_of(machine->terms, parts);
}

static Bounds limits_of(Arena *arena, TermNode node) {
  if (!sort_is_number(node.sort))
    return node.bounds;
  if (node.count)
    return in_parts(node.bounds);
  Domain domain = node.op == OP_CONSTANT ? (Domain){node.sort, true, true, *node.value, *node.value}
                                         : *node.domain;
  domain.low = num_multiply(arena, domain.low, num_int(PARTS));
  domain.high = num_multiply(arena, domain.high, num_int(PARTS));
  return bounds_of_domain(&domain);
}

Envelope *envelope_new(Arena *arena, Problem *problem) {
  const Machine *machine = problem->machine;
  Envelope *envelope = ARENA_NEW(arena, Envelope);
  *envelope =
      (Envelope){.problem = problem,
                 .machine = machine,
                 .terms = machine->terms,
                 .width = machine->variables.count,
                 .rows = term_and(machine->terms, problem->rates ? problem->rates : TERM_TRUE,
                                  rows_hold(machine)),
                 .frozen = NO_VARIABLE};
  for (Phase phase = PHASE_START; phase <= PHASE_STEP; phase++) {
    TermList roots = {0};
    envelope->assumptions[phase] = all_assumptions(machine, arena, phase);
    LIST_PUSH(arena, roots, envelope->assumptions[phase]);
    LIST_PUSH(arena, roots, phase == PHASE_STEP ? envelope->rows : TERM_TRUE);
    FOR_EACH (variable, machine->variables)
      LIST_PUSH(arena, roots, variable->new);
    FOR_EACH (target, envelope->problem->targets)
      if (!target->closed)
        LIST_PUSH(arena, roots, condition_term(target->condition, phase));
    envelope->cone[phase] = machine_cone(arena, machine, phase, roots.items, roots.count);
  }
  envelope->values = ARENA_ARRAY(arena, Bounds, machine->terms->count);
  envelope->limits = ARENA_ARRAY(arena, Bounds, machine->terms->count);
  for (Phase phase = PHASE_START; phase <= PHASE_STEP; phase++)
    FOR_EACH (term, envelope->cone[phase])
      envelope->limits[*term] = limits_of(arena, term_node(machine->terms, *term));
  envelope->possible = ARENA_ARRAY(arena, bool, envelope->problem->targets.count);
  return envelope;
}
