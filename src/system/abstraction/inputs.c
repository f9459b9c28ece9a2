// An input that feeds one variable alone gives way to that variable.
#include "system/abstraction/abstracting.h"

// Each pair of an input's values is tried.
enum { MOST_VALUES = 32 };

typedef struct {
  VariableId fed; // the one variable that reads it, if any does
  bool needed;    // something else reads it
  Term rules;     // on a step: the assumptions that read nothing else
} Input;

typedef struct {
  Abstracting common;
  const Machine *concrete;
  Input *inputs;       // by variable
  VariableId *feeders; // by variable: the input that it replaces, or NO_VARIABLE
} Replacing;

// The only variable besides `own` that the terms read, or NO_VARIABLE. If there are several, all
// are needed.
static VariableId sole_read(Replacing *self, Term first, Term second, VariableId own) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = self->concrete->terms;
  TermList leaves = terms_leaves(scratch, terms, (Term[]){first, second}, 2);
  VariableId sole = NO_VARIABLE;
  bool several = false;
  FOR_EACH (leaf, leaves) {
    VariableId id = term_node(terms, *leaf).index;
    several |= id != own && sole != NO_VARIABLE && id != sole;
    sole = id == own ? sole : id;
  }
  FOR_EACH (leaf, leaves)
    if (several && term_node(terms, *leaf).index != own)
      self->inputs[term_node(terms, *leaf).index].needed = true;
  return several ? NO_VARIABLE : sole;
}

static void note_needed(Replacing *self, Term first, Term second) {
  VariableId sole = sole_read(self, first, second, NO_VARIABLE);
  if (sole != NO_VARIABLE)
    self->inputs[sole].needed = true;
}

static void find_readers(Replacing *self, const Condition *conditions, size_t count) {
  const Machine *machine = self->concrete;
  for (VariableId id = 0; id < machine->variables.count; id++) {
    const Variable *variable = machine_variable(machine, id);
    VariableId sole = sole_read(self, variable->next, NO_TERM, id);
    note_needed(self, variable->start, NO_TERM);
    if (sole == NO_VARIABLE)
      continue;
    self->inputs[sole].needed |= self->inputs[sole].fed != NO_VARIABLE;
    self->inputs[sole].fed = id;
  }
  for (size_t i = 0; i < count; i++)
    note_needed(self, conditions[i].at_start, conditions[i].on_step);
  FOR_EACH (constraint, machine->constraints) {
    if (constraint->kind == CONSTRAINT_ROW)
      note_needed(self, constraint->at_start, constraint->on_step);
    VariableId sole = constraint->kind == CONSTRAINT_ASSUMPTION
                          ? sole_read(self, constraint->at_start, constraint->on_step, NO_VARIABLE)
                          : NO_VARIABLE;
    if (sole != NO_VARIABLE)
      self->inputs[sole].rules =
          term_and(machine->terms, self->inputs[sole].rules, constraint->on_step);
  }
}

static Term with_input(const Machine *machine, const Variable *input, Term old, Term new,
                       Term term) {
  g_autoptr(Arena) scratch = arena_new();
  Substitution *given = substitution_new(scratch, machine->terms, machine->terms);
  substitution_set(given, input->old, old);
  substitution_set(given, input->new, new);
  return substitute(given, term);
}

static bool can_replace(const Replacing *self, VariableId id) {
  const Machine *machine = self->concrete;
  const Variable *input = machine_variable(machine, id);
  TermNode leaf = term_node(machine->terms, input->new);
  if (input->role != ROLE_INPUT || !input->moves || self->inputs[id].needed ||
      self->inputs[id].fed == NO_VARIABLE || (leaf.traits & INFINITE) ||
      leaf.bounds.high - leaf.bounds.low >= MOST_VALUES)
    return false;
  const Variable *fed = machine_variable(machine, self->inputs[id].fed);
  return with_input(machine, input, input->old, input->old, fed->next) == fed->old;
}

// That the variable stays, or changes as some move of its input would make it.
static Term possible_changes(const Replacing *self, VariableId id) {
  g_autoptr(Arena) scratch = arena_new();
  const Machine *machine = self->concrete;
  Terms *terms = machine->terms;
  const Variable *fed = machine_variable(machine, id);
  const Variable *input = machine_variable(machine, self->feeders[id]);
  Term step = term_and(terms, self->inputs[self->feeders[id]].rules,
                       term_equal(terms, fed->new, fed->next));
  TermNode leaf = term_node(terms, input->new);
  TermList cases = {0};
  LIST_PUSH(scratch, cases, term_equal(terms, fed->new, fed->old));
  for (int64_t old = leaf.bounds.low; old <= leaf.bounds.high; old++)
    for (int64_t new = leaf.bounds.low; new <= leaf.bounds.high; new ++)
      LIST_PUSH(scratch, cases,
                with_input(machine, input, term_constant(terms, leaf.sort, num_int(old)),
                           term_constant(terms, leaf.sort, num_int(new)), step));
  return term_any_of(terms, cases);
}

static void make_input(Replacing *self, VariableId abstract) {
  Abstracting *common = &self->common;
  VariableId id = common->result->origins.items[abstract].variable;
  Variable *variable = machine_variable(common->result->machine, abstract);
  variable->role = ROLE_INPUT;
  variable->start = substitute(common->down, machine_variable(self->concrete, id)->start);
  variable->moves = term_differ(common->down->to, variable->new, variable->old);
  Constraint table = {.kind = CONSTRAINT_ASSUMPTION,
                      .name = arena_printf(common->arena, "the table of %s", variable->name)};
  abstracting_constrain(common, &table, TERM_TRUE,
                        substitute(common->down, possible_changes(self, id)));
}

static bool is_replaced(const Replacing *self, VariableId id) {
  return id != NO_VARIABLE && self->inputs[id].fed != NO_VARIABLE &&
         self->feeders[self->inputs[id].fed] == id;
}

static void rebuild(Replacing *self) {
  Abstracting *common = &self->common;
  const Machine *machine = self->concrete;
  for (VariableId id = 0; id < machine->variables.count; id++)
    if (!is_replaced(self, id))
      abstracting_declare(common, id, &machine_variable(machine, id)->domain);
  for (VariableId id = 0; id < common->result->origins.count; id++)
    if (self->feeders[common->result->origins.items[id].variable] == NO_VARIABLE)
      abstracting_define(common, id);
    else
      make_input(self, id);
  FOR_EACH (constraint, machine->constraints)
    if (constraint->kind != CONSTRAINT_ONE_MOVE &&
        !is_replaced(self, sole_read(self, constraint->at_start, constraint->on_step, NO_VARIABLE)))
      abstracting_constrain(common, constraint, substitute(common->down, constraint->at_start),
                            substitute(common->down, constraint->on_step));
}

Abstraction *abstract_inputs(Arena *arena, const Machine *machine, const Condition *conditions,
                             size_t count) {
  size_t width = machine->variables.count;
  Replacing self = {.concrete = machine,
                    .inputs = ARENA_ARRAY(arena, Input, width),
                    .feeders = ARENA_ARRAY(arena, VariableId, width)};
  for (VariableId id = 0; id < width; id++) {
    self.inputs[id] = (Input){NO_VARIABLE, false, TERM_TRUE};
    self.feeders[id] = NO_VARIABLE;
  }
  find_readers(&self, conditions, count);
  bool any = false;
  for (VariableId id = 0; id < width; id++)
    if (can_replace(&self, id)) {
      self.feeders[self.inputs[id].fed] = id;
      any = true;
    }
  if (!any)
    return NULL;
  self.common = abstracting_begin(arena, machine);
  rebuild(&self);
  return abstracting_end(&self.common, TERM_TRUE, conditions, count);
}
