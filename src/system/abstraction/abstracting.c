#include "system/abstraction/abstracting.h"

Abstracting abstracting_begin(Arena *arena, const Machine *concrete) {
  Machine *machine = machine_new(arena);
  machine->event_driven = concrete->event_driven;
  FOR_EACH (enumeration, concrete->terms->enumerations)
    terms_add_enumeration(machine->terms, enumeration->name, enumeration->values);
  Abstraction *result = ARENA_NEW(arena, Abstraction);
  *result = (Abstraction){.concrete = concrete, .machine = machine};
  return (Abstracting){arena, result, substitution_new(arena, concrete->terms, machine->terms)};
}

Variable *abstracting_declare(Abstracting *self, VariableId concrete, const Domain *domain) {
  Machine *machine = self->result->machine;
  const Variable *origin = machine_variable(self->result->concrete, concrete);
  if (concrete != VARIABLE_STARTED)
    machine_add_variable(machine, origin->name, origin->role, *domain);
  Variable *variable = &LIST_LAST(machine->variables);
  variable->hidden = origin->hidden;
  LIST_PUSH(self->arena, self->result->origins,
            (Origin){.variable = concrete, .value = origin->new});
  if (domain == &origin->domain) {
    substitution_set(self->down, origin->old, variable->old);
    substitution_set(self->down, origin->new, variable->new);
  }
  return variable;
}

void abstracting_define(Abstracting *self, VariableId abstract) {
  const Abstraction *result = self->result;
  const Variable *origin =
      machine_variable(result->concrete, result->origins.items[abstract].variable);
  Variable *variable = machine_variable(result->machine, abstract);
  variable->start = substitute(self->down, origin->start);
  variable->next = substitute(self->down, origin->next);
  variable->moves = substitute(self->down, origin->moves);
}

void abstracting_constrain(Abstracting *self, const Constraint *concrete, Term at_start,
                           Term on_step) {
  Constraint constraint = {concrete->kind, concrete->name, at_start, on_step, {0}};
  FOR_EACH (output, concrete->outputs) {
    Term leaf = substitute(self->down, machine_variable(self->result->concrete, *output)->new);
    LIST_PUSH(self->arena, constraint.outputs, term_node(self->down->to, leaf).index);
  }
  if (at_start != TERM_TRUE || on_step != TERM_TRUE)
    LIST_PUSH(self->arena, self->result->machine->constraints, constraint);
}

Abstraction *abstracting_end(Abstracting *self, Term idle, const Condition *conditions,
                             size_t count) {
  Abstraction *result = self->result;
  Terms *terms = result->machine->terms;
  FOR_EACH (constraint, result->concrete->constraints) {
    if (constraint->kind != CONSTRAINT_ONE_MOVE)
      continue;
    Term may_idle =
        constraint->on_step == machine_one_move(result->concrete, true) ? idle : TERM_TRUE;
    Constraint rule = *constraint;
    rule.on_step = term_if(terms, may_idle, machine_one_move(result->machine, false),
                           machine_one_move(result->machine, true));
    LIST_PUSH(self->arena, result->machine->constraints, rule);
  }
  result->conditions = ARENA_ARRAY(self->arena, Condition, count);
  for (size_t i = 0; i < count; i++)
    result->conditions[i] = (Condition){substitute(self->down, conditions[i].at_start),
                                        substitute(self->down, conditions[i].on_step)};
  return result;
}

Term *abstraction_values(Arena *arena, const Abstraction *abstraction) {
  Term *values = ARENA_ARRAY(arena, Term, abstraction->origins.count);
  for (size_t i = 0; i < abstraction->origins.count; i++)
    values[i] = abstraction->origins.items[i].value;
  return values;
}

Term abstraction_lift(const Abstraction *abstraction, Term term) {
  g_autoptr(Arena) scratch = arena_new();
  const Machine *machine = abstraction->machine;
  Substitution *up = substitution_new(scratch, machine->terms, abstraction->concrete->terms);
  for (VariableId id = 0; id < abstraction->origins.count; id++)
    substitution_set(up, machine_variable(machine, id)->new, abstraction->origins.items[id].value);
  return substitute(up, term);
}
