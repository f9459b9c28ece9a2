#include "system/slice.h"

#include "base/index_map.h"
#include "base/order.h"

typedef struct {
  bool examined, fault_examined, faultless;
  TermList leaves;       // of its definitions
  IndexList constraints; // those that restrict it
  uint32_t visit;
} Reads;

struct Slicer {
  Arena *arena;
  const Machine *machine;
  bool (*faultless)(void *context, VariableId variable);
  void *context;
  LIST(Reads) variables;
  Reads *constraints;
  size_t mover_count;
  uint32_t visit;
};

static bool can_move(const Variable *variable) {
  return variable->moves && variable->moves != TERM_FALSE;
}

// Such an assumption leaves no step to the inputs that it does not mention.
static bool forbids_standing_still(const Machine *machine, const Constraint *constraint,
                                   TermList leaves) {
  if (!machine->event_driven || constraint->kind != CONSTRAINT_ASSUMPTION)
    return false;
  g_autoptr(Arena) scratch = arena_new();
  Substitution *still = substitution_new(scratch, machine->terms, machine->terms);
  FOR_EACH (leaf, leaves) {
    const Variable *variable = machine_variable(machine, term_node(machine->terms, *leaf).index);
    if (variable->role == ROLE_INPUT)
      substitution_set(still, variable->new, variable->old);
  }
  return substitute(still, constraint->on_step) == TERM_FALSE;
}

static void index_constraint(Slicer *slicer, uint32_t index) {
  const Machine *machine = slicer->machine;
  const Constraint *constraint = &machine->constraints.items[index];
  g_autoptr(Arena) scratch = arena_new();
  const Term parts[] = {constraint->at_start, constraint->on_step};
  g_assert(slicer->variables.items);
  slicer->constraints[index].leaves = terms_leaves(slicer->arena, machine->terms, parts, 2);
  if (forbids_standing_still(machine, constraint, slicer->constraints[index].leaves))
    LIST_PUSH(slicer->arena, slicer->variables.items[VARIABLE_STARTED].constraints, index);
  for (Phase phase = PHASE_START; phase <= PHASE_STEP; phase++) {
    TermList cone = machine_cone(scratch, machine, phase, &parts[phase], 1);
    FOR_EACH (term, cone) {
      TermNode node = term_node(machine->terms, *term);
      if (node.op != OP_NEW)
        continue;
      const Variable *variable = machine_variable(machine, node.index);
      bool restricted = constraint->kind == CONSTRAINT_ROW ? variable->role == ROLE_OUTPUT
                                                           : !variable_definition(variable, phase);
      if (restricted)
        LIST_PUSH(slicer->arena, slicer->variables.items[node.index].constraints, index);
    }
  }
}

static void notice_new_variables(Slicer *slicer) {
  while (slicer->variables.count < slicer->machine->variables.count)
    LIST_PUSH(slicer->arena, slicer->variables, {0});
}

Slicer *slicer_new(Arena *arena, const Machine *machine,
                   bool (*faultless)(void *context, VariableId variable), void *context) {
  Slicer *slicer = ARENA_NEW(arena, Slicer);
  *slicer = (Slicer){.arena = arena,
                     .machine = machine,
                     .faultless = faultless,
                     .context = context,
                     .constraints = ARENA_ARRAY(arena, Reads, machine->constraints.count)};
  notice_new_variables(slicer);
  for (uint32_t i = 0; i < machine->constraints.count; i++)
    if (machine->constraints.items[i].kind != CONSTRAINT_ONE_MOVE)
      index_constraint(slicer, i);
  FOR_EACH (variable, machine->variables)
    slicer->mover_count += can_move(variable);
  return slicer;
}

typedef struct {
  Slicer *slicer;
  Arena *arena;
  Reach reach;
  Cone cone;
} Walk;

static void add_variable(Walk *walk, VariableId variable) {
  Reads *reads = &walk->slicer->variables.items[variable];
  if (reads->visit != walk->slicer->visit)
    LIST_PUSH(walk->arena, walk->cone.variables, variable);
  reads->visit = walk->slicer->visit;
}

static void add_leaves(Walk *walk, TermList leaves) {
  FOR_EACH (leaf, leaves) {
    TermNode node = term_node(walk->slicer->machine->terms, *leaf);
    if (node.op == OP_NEW || walk->reach != REACH_STEP)
      add_variable(walk, node.index);
  }
}

static void add_constraint(Walk *walk, uint32_t index) {
  Reads *reads = &walk->slicer->constraints[index];
  if (reads->visit == walk->slicer->visit)
    return;
  reads->visit = walk->slicer->visit;
  LIST_PUSH(walk->arena, walk->cone.constraints, index);
  add_leaves(walk, reads->leaves);
}

static void add_reads(Walk *walk, VariableId id) {
  Slicer *slicer = walk->slicer;
  Reads *reads = &slicer->variables.items[id];
  if (!reads->examined) {
    const Variable *variable = machine_variable(slicer->machine, id);
    const Term parts[] = {variable->start, variable->next, variable->moves};
    reads->leaves = terms_leaves(slicer->arena, slicer->machine->terms, parts, 3);
    reads->examined = true;
  }
  add_leaves(walk, reads->leaves);
  FOR_EACH (constraint, reads->constraints)
    add_constraint(walk, *constraint);
}

static Walk begin_walk(Slicer *slicer, Arena *arena, const Term *roots, size_t count, Reach reach) {
  Walk walk = {.slicer = slicer, .arena = arena, .reach = reach};
  notice_new_variables(slicer);
  slicer->visit++;
  add_variable(&walk, VARIABLE_STARTED);
  add_leaves(&walk, terms_leaves(arena, slicer->machine->terms, roots, count));
  return walk;
}

static Cone end_walk(Walk *walk, size_t distance) {
  IndexList *variables = &walk->cone.variables;
  size_t done = 0;
  for (; distance && done < variables->count; distance--)
    for (size_t until = variables->count; done < until; done++)
      add_reads(walk, variables->items[done]);
  for (; done < variables->count; done++)
    LIST_PUSH(walk->arena, walk->cone.cut, variables->items[done]);
  sort_indices(*variables);
  sort_indices(walk->cone.constraints);
  return walk->cone;
}

Cone slicer_cone(Slicer *slicer, Arena *arena, const Term *roots, size_t count, Reach reach) {
  const Machine *machine = slicer->machine;
  Walk walk = begin_walk(slicer, arena, roots, count, reach);
  for (uint32_t i = 0; reach == REACH_ALL && i < machine->constraints.count; i++)
    if (machine->constraints.items[i].kind != CONSTRAINT_ONE_MOVE)
      add_constraint(&walk, i);
  return end_walk(&walk, SIZE_MAX);
}

Cone slicer_vicinity(Slicer *slicer, Arena *arena, const Term *roots, size_t count,
                     size_t distance) {
  Walk walk = begin_walk(slicer, arena, roots, count, REACH_RUN);
  return end_walk(&walk, distance);
}

static IndexList merged(Arena *arena, IndexList a, IndexList b) {
  IndexList both = {0};
  for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
    uint32_t left = i < a.count ? a.items[i] : UINT32_MAX,
             right = j < b.count ? b.items[j] : UINT32_MAX;
    LIST_PUSH(arena, both, MIN(left, right));
    i += left <= right;
    j += right <= left;
  }
  return both;
}

Cone cones_union(Arena *arena, Cone a, Cone b) {
  return (Cone){.variables = merged(arena, a.variables, b.variables),
                .constraints = merged(arena, a.constraints, b.constraints)};
}

Term slicer_one_move(Slicer *slicer, IndexList variables) {
  const Machine *machine = slicer->machine;
  if (!machine->event_driven)
    return TERM_TRUE;
  g_autoptr(Arena) scratch = arena_new();
  TermList moves = {0};
  FOR_EACH (id, variables)
    if (can_move(machine_variable(machine, *id)))
      LIST_PUSH(scratch, moves, machine_variable(machine, *id)->moves);
  Term some = moves.count == slicer->mover_count ? term_any_of(machine->terms, moves) : TERM_TRUE;
  return term_and(machine->terms, some, term_at_most_one(machine->terms, moves.items, moves.count));
}

static bool is_faultless(Slicer *slicer, VariableId id) {
  if (machine_variable(slicer->machine, id)->choice == NO_VARIABLE || !slicer->faultless)
    return false;
  if (!slicer->variables.items[id].fault_examined) {
    bool faultless = slicer->faultless(slicer->context, id);
    slicer->variables.items[id].faultless = faultless;
    slicer->variables.items[id].fault_examined = true;
  }
  return slicer->variables.items[id].faultless;
}

// A table that cannot have a fault needs no choice.
static IndexList without_idle_choices(Slicer *slicer, Arena *arena, IndexList variables) {
  IndexMap *idle = index_map_new(arena);
  FOR_EACH (id, variables)
    if (is_faultless(slicer, *id))
      index_map_add(idle, machine_variable(slicer->machine, *id)->choice);
  IndexList kept = {0};
  FOR_EACH (id, variables)
    if (!index_map_has(idle, *id))
      LIST_PUSH(arena, kept, *id);
  return kept;
}

static void declare(Slice *slice, VariableId id) {
  const Variable *origin = machine_variable(slice->whole, slice->origins.items[id]);
  if (id != VARIABLE_STARTED)
    machine_add_variable(slice->machine, origin->name, origin->role, origin->domain);
  Variable *variable = machine_variable(slice->machine, id);
  variable->hidden = origin->hidden;
  substitution_set(slice->down, origin->old, variable->old);
  substitution_set(slice->down, origin->new, variable->new);
  substitution_set(slice->up, variable->old, origin->old);
  substitution_set(slice->up, variable->new, origin->new);
}

static void define(Slicer *slicer, Slice *slice, VariableId id) {
  const Variable *origin = machine_variable(slice->whole, slice->origins.items[id]);
  Variable *variable = machine_variable(slice->machine, id);
  bool plain = is_faultless(slicer, slice->origins.items[id]);
  variable->start = substitute(slice->down, plain ? origin->plain_start : origin->start);
  variable->next = substitute(slice->down, plain ? origin->plain_next : origin->next);
  variable->moves = substitute(slice->down, origin->moves);
}

static void keep_constraints(Slicer *slicer, Slice *slice, IndexList constraints) {
  Machine *machine = slice->machine;
  FOR_EACH (index, constraints) {
    const Constraint *origin = &slice->whole->constraints.items[*index];
    Constraint constraint = {.kind = origin->kind,
                             .name = origin->name,
                             .at_start = substitute(slice->down, origin->at_start),
                             .on_step = substitute(slice->down, origin->on_step)};
    FOR_EACH (output, origin->outputs)
      if (slice_variable(slice, *output) != NO_VARIABLE)
        LIST_PUSH(machine->arena, constraint.outputs, slice_variable(slice, *output));
    LIST_PUSH(machine->arena, machine->constraints, constraint);
    LIST_PUSH(machine->arena, slice->kept, *index);
  }
  if (!machine->event_driven)
    return;
  size_t movers = 0;
  FOR_EACH (variable, machine->variables)
    movers += can_move(variable);
  LIST_PUSH(machine->arena, machine->constraints,
            {.kind = CONSTRAINT_ONE_MOVE,
             .name = "the rule of one input a step",
             .at_start = TERM_TRUE,
             .on_step = machine_one_move(machine, movers == slicer->mover_count)});
}

Slice *slice_new(Slicer *slicer, Arena *arena, Cone cone) {
  const Machine *whole = slicer->machine;
  Machine *machine = machine_new(arena);
  machine->event_driven = whole->event_driven;
  machine->terms->for_solvers = true;
  // Sharing the list keeps the sorts' numbers. With no room left, adding to it would copy it.
  machine->terms->enumerations = whole->terms->enumerations;
  machine->terms->enumerations.capacity = machine->terms->enumerations.count;
  Slice *slice = ARENA_NEW(arena, Slice);
  *slice = (Slice){.whole = whole,
                   .machine = machine,
                   .origins = without_idle_choices(slicer, arena, cone.variables),
                   .down = substitution_new(arena, whole->terms, machine->terms),
                   .up = substitution_new(arena, machine->terms, whole->terms)};
  for (VariableId id = 0; id < slice->origins.count; id++)
    declare(slice, id);
  IndexMap *cut = index_map_new(arena);
  FOR_EACH (id, cone.cut)
    index_map_add(cut, *id);
  for (VariableId id = 0; id < slice->origins.count; id++)
    if (index_map_has(cut, slice->origins.items[id]) &&
        machine_variable(machine, id)->role != ROLE_INPUT)
      machine_variable(machine, id)->role = ROLE_INPUT;
    else
      define(slicer, slice, id);
  keep_constraints(slicer, slice, cone.constraints);
  return slice;
}

Condition slice_condition(const Slice *slice, Condition whole) {
  return (Condition){substitute(slice->down, whole.at_start),
                     substitute(slice->down, whole.on_step)};
}

VariableId slice_variable(const Slice *slice, VariableId whole) {
  if (!slice->origins.items)
    return NO_VARIABLE;
  const uint32_t *found =
      bsearch(&whole, slice->origins.items, slice->origins.count, sizeof whole, compare_indices);
  return found ? (VariableId)(found - slice->origins.items) : NO_VARIABLE;
}
