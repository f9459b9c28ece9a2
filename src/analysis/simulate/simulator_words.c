// The simulator's refusals and notices, as sentences.
#include "analysis/simulate/simulator_core.h"

#include "base/words.h"
#include "system/term_text.h"
#include "system/term_walk.h"

enum { MOST_LISTED = 8 };

static const char *name_of(const StepAttempt *attempt, VariableId id) {
  return machine_variable(attempt->machine, id)->name;
}

static const char *text_of(const StepAttempt *attempt, VariableId id, Num value) {
  Sort sort = machine_variable(attempt->machine, id)->domain.sort;
  return value_text(attempt->arena, attempt->machine->terms, sort, value);
}

static const char *given_text(const StepAttempt *attempt, VariableId id) {
  const Given *given = &attempt->request->given[id];
  if (!given->allowed || given->has_value)
    return text_of(attempt, id, given->has_value ? given->value : attempt->new[id]);
  g_autoptr(GString) text = g_string_new(NULL);
  allowed_append(text, attempt->machine->terms, machine_variable(attempt->machine, id)->domain.sort,
                 given->allowed);
  return arena_strdup(attempt->arena, text->str);
}

static const char *listed(Arena *arena, NameList items) {
  if (items.count > MOST_LISTED) {
    items.items[MOST_LISTED - 1] = arena_printf(arena, "%zu more", items.count - MOST_LISTED + 1);
    items.count = MOST_LISTED;
  }
  return and_list(arena, items);
}

static const Refusal *refusal(const StepAttempt *attempt, RefusalKind kind, VariableId variable,
                              const Cell *cell, const char *message) {
  Refusal made = {kind, attempt->step, variable, message, cell};
  return arena_copy(attempt->arena, &made, sizeof made);
}

static void notice(const StepAttempt *attempt, NoticeKind kind, const Cell *cell,
                   const char *message) {
  Arena *arena = attempt->simulator->core->told_arena;
  LIST_PUSH(arena, attempt->simulator->notices,
            {kind, attempt->step, arena_strdup(arena, message), cell});
}

const Refusal *refuse_outside_type(const StepAttempt *attempt, VariableId id) {
  const Variable *variable = machine_variable(attempt->machine, id);
  return refusal(
      attempt, variable->role == ROLE_INPUT ? REFUSAL_ASSUMPTION : REFUSAL_DISAGREEMENT, id, NULL,
      arena_printf(attempt->arena, "%s = %s is outside its type, %s", variable->name,
                   given_text(attempt, id), domain_text(attempt->arena, &variable->domain)));
}

const Refusal *refuse_interrupted(const StepAttempt *attempt) {
  return refusal(attempt, REFUSAL_UNDECIDED, NO_VARIABLE, NULL, "interrupted");
}

const Refusal *refuse_undecided(const StepAttempt *attempt) {
  return refusal(attempt, REFUSAL_UNDECIDED, NO_VARIABLE, NULL,
                 "the solver found no exact values for what the rows leave open; give them");
}

const Refusal *refuse_size(const StepAttempt *attempt, VariableId id) {
  return refusal(attempt, REFUSAL_UNDECIDED, id, NULL,
                 arena_printf(attempt->arena, "the exact value of %s would have over %d digits",
                              name_of(attempt, id), MOST_DIGITS));
}

static const Refusal *refuse_moves(const StepAttempt *attempt) {
  NameList moved = {0};
  for (VariableId id = 0; id < attempt->simulator->width; id++) {
    Role role = machine_variable(attempt->machine, id)->role;
    if (role == ROLE_INPUT && !num_equal(attempt->old[id], attempt->new[id]))
      LIST_PUSH(attempt->arena, moved, name_of(attempt, id));
    else if (role == ROLE_CLOCK && !num_is_zero(attempt->new[id]))
      LIST_PUSH(attempt->arena, moved, "the clock");
  }
  const char *what = moved.count ? arena_printf(attempt->arena, "%s change together",
                                                listed(attempt->arena, moved))
                                 : "nothing changes";
  return refusal(attempt, REFUSAL_ASSUMPTION, NO_VARIABLE, NULL,
                 arena_printf(attempt->arena,
                              "%s, but a step changes exactly one monitored variable%s", what,
                              attempt->simulator->system->clock.used ? " or the clock" : ""));
}

// "x from 1 to 2 and y = 3": the inputs that the constraint reads.
static const char *inputs_text(const StepAttempt *attempt, const Constraint *constraint,
                               VariableId *changed) {
  Arena *arena = attempt->arena;
  Term term = constraint_term(constraint, attempt->phase);
  TermList cone = machine_cone(arena, attempt->machine, attempt->phase, &term, 1);
  NameList moved = {0}, held = {0};
  FOR_EACH (part, cone) {
    TermNode node = term_node(attempt->machine->terms, *part);
    if (node.op != OP_NEW || machine_variable(attempt->machine, node.index)->role != ROLE_INPUT)
      continue;
    VariableId id = node.index;
    const char *name = name_of(attempt, id), *now = given_text(attempt, id);
    if (!attempt->old || num_equal(attempt->old[id], attempt->new[id])) {
      LIST_PUSH(arena, held, arena_printf(arena, "%s = %s", name, now));
      continue;
    }
    *changed = id;
    LIST_PUSH(arena, moved,
              arena_printf(arena, "%s going from %s to %s", name,
                           text_of(attempt, id, attempt->old[id]), now));
  }
  FOR_EACH (item, held)
    LIST_PUSH(arena, moved, *item);
  return moved.count ? listed(arena, moved) : "this step";
}

static const Refusal *refuse_assumption(const StepAttempt *attempt, const Constraint *broken) {
  VariableId changed = NO_VARIABLE;
  FOR_EACH (assumption, attempt->simulator->system->assumptions)
    if (&attempt->machine->constraints.items[assumption->constraint] == broken) {
      const char *inputs = inputs_text(attempt, broken, &changed);
      return refusal(attempt, REFUSAL_ASSUMPTION, changed, assumption->cell,
                     arena_printf(attempt->arena, "assumption %s (%s) does not allow %s",
                                  assumption->id, assumption->cell->text, inputs));
    }
  return refusal(attempt, REFUSAL_ASSUMPTION, NO_VARIABLE, NULL,
                 arena_printf(attempt->arena, "this breaks the rule that %s", broken->name));
}

static const Requirement *row_of(const StepAttempt *attempt, uint32_t constraint) {
  const Requirement *row = attempt->simulator->system->requirements.items;
  for (uint32_t i = 0; i < constraint; i++)
    row += attempt->machine->constraints.items[i].kind == CONSTRAINT_ROW;
  return row;
}

static bool is_recorded(const StepAttempt *attempt, VariableId id) {
  return attempt->request->given[id].has_value || attempt->request->given[id].allowed;
}

// "row 2 (...) does not allow y = 3", or that no values satisfy the rows.
static const Refusal *refuse_rows(const StepAttempt *attempt, IndexList constraints,
                                  bool as_recorded) {
  Arena *arena = attempt->arena;
  NameList rows = {0}, recorded = {0}, outputs = {0};
  bool *seen = ARENA_ARRAY(arena, bool, attempt->simulator->width);
  VariableId variable = NO_VARIABLE;
  const Cell *cell = NULL;
  FOR_EACH (index, constraints) {
    const Requirement *row = row_of(attempt, *index);
    cell = cell ? cell : row->cell;
    LIST_PUSH(arena, rows, arena_printf(arena, "%s (%s)", row->id, row->text));
    FOR_EACH (id, row->outputs) {
      if (seen[*id])
        continue;
      seen[*id] = true;
      LIST_PUSH(arena, outputs, name_of(attempt, *id));
      if (!as_recorded || !is_recorded(attempt, *id))
        continue;
      variable = MIN(variable, *id);
      LIST_PUSH(arena, recorded,
                arena_printf(arena, "%s = %s", name_of(attempt, *id), given_text(attempt, *id)));
    }
  }
  const char *ending = plural(rows.count), *ids = listed(arena, rows);
  if (recorded.count)
    return refusal(
        attempt, REFUSAL_DISAGREEMENT, variable, cell,
        arena_printf(arena, "%s is not allowed by row%s %s", listed(arena, recorded), ending, ids));
  return refusal(attempt, REFUSAL_CONFLICT, NO_VARIABLE, cell,
                 arena_printf(arena, "no values of %s satisfy row%s %s",
                              outputs.count ? listed(arena, outputs) : "the outputs", ending, ids));
}

const Refusal *refuse_constraint(const StepAttempt *attempt, const Constraint *broken) {
  uint32_t index = (uint32_t)(broken - attempt->machine->constraints.items);
  if (broken->kind == CONSTRAINT_ROW)
    return refuse_rows(attempt, (IndexList){&index, 1, 1}, true);
  return broken->kind == CONSTRAINT_ONE_MOVE ? refuse_moves(attempt)
                                             : refuse_assumption(attempt, broken);
}

const Refusal *refuse_conflict(const StepAttempt *attempt, IndexList constraints) {
  NameList assumptions = {0};
  const Constraint *last = NULL;
  FOR_EACH (index, constraints)
    if (attempt->machine->constraints.items[*index].kind != CONSTRAINT_ROW) {
      last = &attempt->machine->constraints.items[*index];
      LIST_PUSH(attempt->arena, assumptions, last->name);
    }
  bool inputs_open = !attempt->old || attempt->request->any_inputs;
  if (last && (assumptions.count > 1 || inputs_open))
    return refusal(attempt, REFUSAL_ASSUMPTION, NO_VARIABLE, NULL,
                   arena_printf(attempt->arena, "the assumptions allow no %s: %s",
                                attempt->old ? "step from here" : "such start state",
                                listed(attempt->arena, assumptions)));
  if (last)
    return refuse_constraint(attempt, last);
  if (constraints.count)
    return refuse_rows(attempt, constraints, true);
  FOR_EACH (id, attempt->simulator->core->open) {
    const Given *given = &attempt->request->given[*id];
    if (given->has_value &&
        !domain_contains(&machine_variable(attempt->machine, *id)->domain, given->value))
      return refuse_outside_type(attempt, *id);
  }
  return refusal(attempt, REFUSAL_DISAGREEMENT, NO_VARIABLE, NULL,
                 "a cell allows no value of its variable's type");
}

static const Inspector *inspected(const StepAttempt *attempt) {
  Inspector *inspector = &attempt->simulator->core->inspector;
  inspector_run(inspector, attempt->arena, attempt->old, attempt->new);
  return inspector;
}

const Refusal *refuse_value(const StepAttempt *attempt, VariableId id) {
  Arena *arena = attempt->arena;
  const Inspector *inspector = inspected(attempt);
  const Table *table = system_table(attempt->simulator->system, id);
  FiredList fired = inspector_fired(inspector, arena, id);
  const char *value = text_of(attempt, id, attempt->new[id]);
  NameList gives = {0};
  FOR_EACH (row, fired)
    LIST_PUSH(arena, gives,
              arena_printf(arena, "row %s (%s) gives %s", row->id, row->text,
                           text_of(attempt, id, inspector_value(inspector, row->result))));
  const char *reason = fired.count     ? listed(arena, gives)
                       : !attempt->old ? arena_printf(arena, "it starts as %s", value)
                       : table->kind == TABLE_EVENT
                           ? arena_printf(arena, "no row of its table fires, so it stays %s", value)
                           : "that is outside its type";
  const Cell *cell = fired.count ? fired.items[0].cell : table && attempt->old ? table->cell : NULL;
  return refusal(attempt, REFUSAL_DISAGREEMENT, id, cell,
                 arena_printf(arena, "%s is recorded as %s, but %s", name_of(attempt, id),
                              given_text(attempt, id), reason));
}

// In a sampled specification the start state is only what the first step looks back at.
static bool *start_values_that_matter(const StepAttempt *attempt) {
  const Machine *machine = attempt->machine;
  bool *matters = ARENA_ARRAY(attempt->arena, bool, machine->variables.count);
  memset(matters, machine->event_driven, machine->variables.count * sizeof(bool));
  TermList roots = {0};
  FOR_EACH (variable, machine->variables)
    LIST_PUSH(attempt->arena, roots, variable->next);
  FOR_EACH (constraint, machine->constraints)
    LIST_PUSH(attempt->arena, roots, constraint->on_step);
  TermList leaves = terms_leaves(attempt->arena, machine->terms, roots.items, roots.count);
  FOR_EACH (leaf, leaves)
    if (term_op(machine->terms, *leaf) == OP_OLD)
      matters[term_node(machine->terms, *leaf).index] = true;
  return matters;
}

void notice_choices(const StepAttempt *attempt, IndexList variables) {
  const bool *matters = attempt->old || !variables.count ? NULL : start_values_that_matter(attempt);
  FOR_EACH (id, variables) {
    const Variable *variable = machine_variable(attempt->machine, *id);
    if (variable->hidden || attempt->request->given[*id].has_value || (matters && !matters[*id]) ||
        (attempt->request->any_inputs && variable->role == ROLE_INPUT))
      continue;
    attempt->simulator->core->told[*id] = attempt->old != NULL;
    notice(attempt, NOTICE_CHOICE, NULL,
           arena_printf(attempt->arena, "%s %s; chose %s", variable->name,
                        attempt->old ? "is left free" : "has no Initial",
                        text_of(attempt, *id, attempt->new[*id])));
  }
}

void notice_fault(const StepAttempt *attempt, VariableId id) {
  Arena *arena = attempt->arena;
  const Inspector *inspector = inspected(attempt);
  const Check *check = inspector_fault(inspector, id);
  if (!check)
    return;
  FiredList fired = inspector_fired(inspector, arena, id);
  const char *rows = rows_text(arena, fired);
  const char *what = check->kind == CHECK_COVERAGE ? "no row holds"
                     : check->kind == CHECK_DISJOINT
                         ? arena_printf(arena, "%s give different results", rows)
                     : check->kind == CHECK_RANGE
                         ? arena_printf(arena, "the result of %s is outside the type", rows)
                         : "a row divides by zero";
  attempt->simulator->core->told[machine_variable(attempt->machine, id)->choice] = true;
  notice(attempt, NOTICE_FAULT, fired.count ? fired.items[0].cell : check->cell,
         arena_printf(arena, "%s is violated: %s; chose %s = %s", check->id, what,
                      name_of(attempt, id), text_of(attempt, id, attempt->new[id])));
}

void notice_conflict(const StepAttempt *attempt, IndexList constraints) {
  const Constraint *first = &attempt->machine->constraints.items[constraints.items[0]];
  const Refusal *conflict = first->kind == CONSTRAINT_ROW ? refuse_rows(attempt, constraints, false)
                                                          : refuse_constraint(attempt, first);
  notice(attempt, NOTICE_CONFLICT, conflict->cell, conflict->message);
}

void notice_property(const StepAttempt *attempt, const Property *property) {
  notice(attempt, NOTICE_PROPERTY, property->cell,
         arena_printf(attempt->arena, "property %s is violated: %s", property->id,
                      property->cell->text));
}
