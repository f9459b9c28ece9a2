#include "analysis/model/model.h"

#include "base/index_map.h"
#include "spec/spec.h"

Model *model_new(Arena *arena, const Machine *machine) {
  Model *model = ARENA_NEW(arena, Model);
  *model = (Model){.arena = arena, .machine = machine};
  for (Phase phase = PHASE_START; phase <= PHASE_STEP; phase++) {
    model->cascades[phase] = ARENA_ARRAY(arena, Cascade, machine->variables.count);
    for (VariableId id = 0; id < machine->variables.count; id++)
      model->cascades[phase][id].otherwise =
          variable_definition(machine_variable(machine, id), phase);
  }
  return model;
}

void cascade_push_terms(Arena *arena, const Cascade *cascade, TermList *terms) {
  FOR_EACH (branch, cascade->branches) {
    LIST_PUSH(arena, *terms, branch->when);
    LIST_PUSH(arena, *terms, branch->value);
  }
  if (cascade->otherwise)
    LIST_PUSH(arena, *terms, cascade->otherwise);
}

bool model_adopt_cascade(Model *model, VariableId variable, Phase phase, Cascade cascade,
                         const Translation *translation, const bool *ready) {
  if (!cascade.otherwise)
    return false;
  g_autoptr(Arena) scratch = arena_new();
  TermList roots = {0};
  cascade_push_terms(scratch, &cascade, &roots);
  TermList leaves = terms_leaves(scratch, translation->terms, roots.items, roots.count);
  FOR_EACH (leaf, leaves) {
    TermNode node = term_node(translation->terms, *leaf);
    VariableId image = translation->images[node.index];
    if (image == NO_VARIABLE || (node.op == OP_NEW && !ready[image]))
      return false;
  }
  Cascade *own = &model->cascades[phase][variable];
  *own = (Cascade){.otherwise = translated(translation, cascade.otherwise), cascade.source};
  FOR_EACH (branch, cascade.branches)
    LIST_PUSH(model->arena, own->branches,
              {translated(translation, branch->when), translated(translation, branch->value),
               branch->source});
  return true;
}

Place model_place(const Model *model, VariableId variable) {
  const char *name = machine_variable(model->machine, variable)->name;
  const Symbol *symbol = model->spec ? spec_find(model->spec, name) : NULL;
  if (symbol)
    return symbol->declared.cell->place;
  return (Place){.source = model->spec ? model->spec->document->source : NULL};
}

static void add_term(Model *model, Term term, const char *owner, Place place) {
  if (term)
    LIST_PUSH(model->arena, model->terms, {term, owner, place});
}

static void keep(Model *model, VariableId id) {
  if (model->kept[id])
    return;
  model->kept[id] = true;
  TermList terms = {0};
  cascade_push_terms(model->arena, &model->cascades[PHASE_START][id], &terms);
  cascade_push_terms(model->arena, &model->cascades[PHASE_STEP][id], &terms);
  const char *name = machine_variable(model->machine, id)->name;
  const char *owner = arena_printf(model->arena, "the definition of `%s`", name);
  Place place = model_place(model, id);
  FOR_EACH (term, terms)
    add_term(model, *term, owner, place);
}

static void add_claims(Model *model, TermList *on_states) {
  Arena *arena = model->arena;
  Place nowhere = model_place(model, VARIABLE_STARTED);
  FOR_EACH (constraint, model->machine->constraints) {
    const char *owner = arena_printf(arena, "`%s`", constraint->name);
    add_term(model, constraint->at_start, owner, nowhere);
    add_term(model, constraint->on_step, owner, nowhere);
  }
  FOR_EACH (fair, model->fairness) {
    add_term(model, *fair, "a fairness condition", nowhere);
    LIST_PUSH(arena, *on_states, *fair);
  }
  FOR_EACH (assertion, model->assertions) {
    const char *owner = arena_printf(arena, "the property `%s`", assertion->id);
    add_term(model, assertion->violation.at_start, owner, assertion->place);
    add_term(model, assertion->violation.on_step, owner, assertion->place);
    add_term(model, assertion->invariant, owner, assertion->place);
    LIST_PUSH(arena, *on_states, assertion->invariant);
    if (assertion_is_on_states(assertion))
      LIST_PUSH(arena, *on_states, assertion->violation.on_step);
    FOR_EACH (atom, assertion->atoms) {
      add_term(model, *atom, owner, assertion->place);
      LIST_PUSH(arena, *on_states, *atom);
    }
  }
}

typedef struct {
  Model *model;
  IndexMap *seen;
} Closure;

static bool was_seen(void *context, Term term) {
  return index_map_has(((Closure *)context)->seen, term);
}

static void keep_if_variable(void *context, Term term) {
  Closure *closure = context;
  index_map_add(closure->seen, term);
  TermNode node = term_node(closure->model->machine->terms, term);
  g_assert(node.op != OP_FRESH);
  if (op_is_leaf((Op)node.op))
    keep(closure->model, node.index);
  if (node.op == OP_OLD)
    closure->model->in_state[node.index] = true;
}

void model_finish(Model *model, bool keep_declared) {
  g_autoptr(Arena) scratch = arena_new();
  const Machine *machine = model->machine;
  model->kept = ARENA_ARRAY(model->arena, bool, machine->variables.count);
  model->in_state = ARENA_ARRAY(model->arena, bool, machine->variables.count);
  TermList on_states = {0};
  add_claims(model, &on_states);
  for (VariableId id = 0; id < machine->variables.count; id++) {
    const Variable *variable = machine_variable(machine, id);
    if (keep_declared && !variable->hidden && !variable->observer)
      keep(model, id);
    add_term(model, variable->moves, variable->name, model_place(model, id));
  }
  // Keeping a variable adds its terms to this list.
  Closure closure = {model, index_map_new(scratch)};
  for (size_t i = 0; i < model->terms.count; i++)
    term_visit(machine->terms, model->terms.items[i].term, was_seen, keep_if_variable, &closure);
  TermList watched = terms_leaves(scratch, machine->terms, on_states.items, on_states.count);
  FOR_EACH (leaf, watched)
    model->in_state[term_node(machine->terms, *leaf).index] = true;
  for (VariableId id = 0; id < machine->variables.count; id++)
    if (model->kept[id])
      LIST_PUSH(model->arena, model->variables, id);
}

IndexList model_order(const Model *model, Phase phase) {
  IndexList all = machine_order(model->arena, model->machine, phase), kept = {0};
  FOR_EACH (id, all)
    if (model->kept[*id])
      LIST_PUSH(model->arena, kept, *id);
  return kept;
}

TermList model_phase_terms(const Model *model, Phase phase) {
  TermList terms = {0};
  FOR_EACH (id, model->variables)
    cascade_push_terms(model->arena, &model->cascades[phase][*id], &terms);
  FOR_EACH (constraint, model->machine->constraints)
    LIST_PUSH(model->arena, terms, model_constraint(model, constraint, phase));
  return terms;
}

TermList model_cone(const Model *model) {
  TermList roots = {0};
  FOR_EACH (id, model->variables)
    LIST_PUSH(model->arena, roots, machine_variable(model->machine, *id)->new);
  FOR_EACH (part, model->terms)
    LIST_PUSH(model->arena, roots, part->term);
  return terms_cone(model->arena, model->machine->terms, roots.items, roots.count);
}

IndexList model_movers(const Model *model) {
  IndexList movers = {0};
  FOR_EACH (id, model->variables)
    if (machine_variable(model->machine, *id)->moves)
      LIST_PUSH(model->arena, movers, *id);
  return movers;
}

bool model_must_move(const Model *model) {
  FOR_EACH (constraint, model->machine->constraints)
    if (constraint->kind == CONSTRAINT_ONE_MOVE)
      return constraint->on_step == machine_one_move(model->machine, true);
  return false;
}

bool model_counts_moves(const Model *model, const Constraint *constraint) {
  return constraint->kind == CONSTRAINT_ONE_MOVE &&
         (constraint->on_step == machine_one_move(model->machine, true) ||
          constraint->on_step == machine_one_move(model->machine, false));
}

Term model_some_move(const Model *model) {
  IndexList movers = model_movers(model);
  TermList moves = {0};
  FOR_EACH (id, movers)
    LIST_PUSH(model->arena, moves, machine_variable(model->machine, *id)->moves);
  return term_any_of(model->machine->terms, moves);
}

Term model_constraint(const Model *model, const Constraint *constraint, Phase phase) {
  if (phase == PHASE_START || !model_counts_moves(model, constraint))
    return constraint_term(constraint, phase);
  IndexList movers = model_movers(model);
  if (movers.count < 2)
    return constraint->on_step;
  Terms *terms = model->machine->terms;
  Term zero = term_int(terms, 0), one = term_int(terms, 1), count = zero;
  FOR_EACH (id, movers) {
    Term moves = machine_variable(model->machine, *id)->moves;
    count = term_add(terms, count, term_if(terms, moves, one, zero));
  }
  return model_must_move(model) ? term_equal(terms, count, one) : term_at_most(terms, count, one);
}
