#include "analysis/diff/product.h"

#include "analysis/diff/edits.h"
#include "system/term_walk.h"

void side_bind(Product *product, ProductSide *side, VariableId id, VariableId products) {
  const Variable *origin = revision_variable(side->revision, id);
  const Variable *variable = machine_variable(product->machine, products);
  Domain domain = import_domain(side->import, origin->domain);
  side->ids[id] = products;
  side->import->images[origin->old] = values_convert(product->values, variable->old, &domain);
  side->import->images[origin->new] = values_convert(product->values, variable->new, &domain);
}

VariableId side_declare(Product *product, ProductSide *side, VariableId id, Role role) {
  const Variable *origin = revision_variable(side->revision, id);
  VariableId added = machine_add_variable(product->machine, origin->name, role,
                                          import_domain(side->import, origin->domain));
  machine_variable(product->machine, added)->hidden = origin->hidden;
  side_bind(product, side, id, added);
  return added;
}

static ProductSide side_of(Product *product, Revision *revision) {
  ProductSide side = {revision,
                      import_new(product->arena, product->values, revision->machine->terms, false),
                      ARENA_ARRAY(product->arena, VariableId, revision->width)};
  for (VariableId id = 0; id < revision->width; id++)
    side.ids[id] = NO_VARIABLE;
  side_bind(product, &side, VARIABLE_STARTED, VARIABLE_STARTED);
  return side;
}

static void define(Product *product, ProductSide *side, VariableId id) {
  const Variable *origin = revision_variable(side->revision, id);
  Variable *variable = machine_variable(product->machine, side->ids[id]);
  Import *import = side->import;
  variable->start = import_term(import, origin->start);
  variable->next = import_term(import, origin->next);
  if (origin->choice == NO_VARIABLE)
    return;
  variable->choice = side->ids[origin->choice];
  variable->fault = (Condition){import_term(import, origin->fault.at_start),
                                import_term(import, origin->fault.on_step)};
  variable->plain_start = import_term(import, origin->plain_start);
  variable->plain_next = import_term(import, origin->plain_next);
}

static void add_leader(Product *product) {
  ProductSide *leader = &product->leader;
  const Revision *revision = leader->revision;
  size_t first = product->machine->variables.count;
  for (VariableId id = 0; id < revision->width; id++)
    if (leader->ids[id] == NO_VARIABLE)
      side_declare(product, leader, id, revision_variable(revision, id)->role);
  for (VariableId id = 0; id < revision->width; id++)
    if (leader->ids[id] >= first)
      define(product, leader, id);
  FOR_EACH (origin, revision->machine->constraints) {
    if (origin->kind == CONSTRAINT_ONE_MOVE)
      continue;
    Constraint constraint = {.kind = origin->kind,
                             .name = origin->name,
                             .at_start = import_term(leader->import, origin->at_start),
                             .on_step = import_term(leader->import, origin->on_step)};
    FOR_EACH (output, origin->outputs)
      LIST_PUSH(product->arena, constraint.outputs, leader->ids[*output]);
    LIST_PUSH(product->arena, product->machine->constraints, constraint);
  }
}

Term leaders_value(Product *product, VariableId followers) {
  const ProductSide *follower = &product->follower;
  VariableId partner = follower->revision->partners[followers];
  Domain domain =
      import_domain(follower->import, revision_variable(follower->revision, followers)->domain);
  return partner == NO_VARIABLE
             ? NO_TERM
             : values_convert(product->values,
                              side_variable(product, &product->leader, partner)->new, &domain);
}

static void declare_follower(Product *product, VariableId id) {
  ProductSide *follower = &product->follower;
  const Variable *origin = revision_variable(follower->revision, id);
  if (!product->sharing.own[id]) {
    side_bind(product, follower, id, product->leader.ids[follower->revision->partners[id]]);
    if (origin->choice != NO_VARIABLE)
      follower->import->images[revision_variable(follower->revision, origin->choice)->new] =
          side_variable(product, follower, id)->new;
    return;
  }
  side_declare(product, follower, id, origin->role);
  if (origin->choice != NO_VARIABLE)
    side_declare(product, follower, origin->choice, ROLE_DEFINED);
}

// A table takes its choice wherever it allows that value.
static void define_follower(Product *product, VariableId id) {
  define(product, &product->follower, id);
  Variable *variable = machine_variable(product->machine, product->follower.ids[id]);
  Term wish = leaders_value(product, id);
  product->copies_exactly[id] = wish && variable->role == ROLE_DEFINED;
  if (!wish)
    wish = term_constant(product->machine->terms, variable->domain.sort,
                         domain_default(&variable->domain));
  if (!variable->start && !variable->hidden)
    variable->start = variable->plain_start = wish;
  if (variable->choice == NO_VARIABLE)
    return;
  Variable *choice = machine_variable(product->machine, variable->choice);
  choice->start = choice->next = wish;
}

static void add_follower(Product *product) {
  ProductSide *follower = &product->follower;
  const Revision *revision = follower->revision;
  size_t first = product->machine->variables.count;
  for (VariableId id = 0; id < revision->width; id++)
    if (follower->ids[id] == NO_VARIABLE && revision_variable(revision, id)->role != ROLE_CHOICE)
      declare_follower(product, id);
  for (VariableId id = 0; id < revision->width; id++)
    if (revision_variable(revision, id)->role != ROLE_CHOICE && follower->ids[id] >= first)
      define_follower(product, id);
}

// Where both sides have a variable of their own with one name, each gets its age.
static void tell_names_apart(Product *product) {
  g_autoptr(GHashTable) leaders = g_hash_table_new(g_str_hash, g_str_equal);
  const ProductSide *leader = &product->leader, *follower = &product->follower;
  for (VariableId id = 0; id < leader->revision->width; id++)
    g_hash_table_insert(leaders, (gpointer)revision_variable(leader->revision, id)->name,
                        &leader->ids[id]);
  for (VariableId id = 0; id < follower->revision->width; id++) {
    const char *name = revision_variable(follower->revision, id)->name;
    const VariableId *namesake = g_hash_table_lookup(leaders, name);
    if (!namesake || follower->ids[id] == NO_VARIABLE || follower->ids[id] == *namesake)
      continue;
    machine_variable(product->machine, *namesake)->name =
        arena_printf(product->arena, "%s (%s)", name, age_name(leader->revision->age));
    machine_variable(product->machine, follower->ids[id])->name =
        arena_printf(product->arena, "%s (%s)", name, age_name(follower->revision->age));
  }
}

static void describe_side(Product *product, const ProductSide *side) {
  const Revision *revision = side->revision;
  FOR_EACH (timer, revision->system->timers)
    LIST_PUSH(product->arena, product->view.timers, {side->ids[timer->variable], timer->unit});
  for (VariableId id = 0; id < revision->width; id++) {
    const Variable *variable = revision_variable(revision, id);
    if (side->ids[id] == NO_VARIABLE || role_is_environment(variable->role))
      continue;
    product->is_choice[side->ids[id]] |= variable->role == ROLE_CHOICE;
    // A hidden variable may start as a copy of another.
    product->free_starts[side->ids[id]] |=
        !variable->start ||
        (variable->hidden && term_op(revision->machine->terms, variable->start) != OP_CONSTANT);
  }
}

Product *product_new(Arena *arena, Solvers *solvers, Revision *leader, Revision *follower) {
  Product *product = ARENA_NEW(arena, Product);
  Machine *machine = machine_new(arena);
  machine->event_driven = leader->machine->event_driven;
  *product = (Product){.arena = arena,
                       .solvers = solvers,
                       .machine = machine,
                       .view = {.spec = leader->spec, .machine = machine},
                       .values = values_new(machine->terms),
                       .differences = ARENA_ARRAY(arena, Term, follower->width),
                       .copies_exactly = ARENA_ARRAY(arena, bool, follower->width)};
  product->leader = side_of(product, leader);
  product->follower = side_of(product, follower);
  add_environment(product);
  add_leader(product);
  product->sharing = find_sharing(product);
  add_follower(product);
  add_following(product);
  tell_names_apart(product);
  product->is_choice = ARENA_ARRAY(arena, bool, machine->variables.count);
  product->free_starts = ARENA_ARRAY(arena, bool, machine->variables.count);
  describe_side(product, &product->leader);
  describe_side(product, &product->follower);
  return product;
}

static bool reads_own(Arena *arena, const Product *product, VariableId followers) {
  const Revision *revision = product->follower.revision;
  const Variable *variable = revision_variable(revision, followers);
  TermList leaves = terms_leaves(arena, revision->machine->terms, &variable->next, 1);
  FOR_EACH (leaf, leaves)
    if (product->sharing.own[term_node(revision->machine->terms, *leaf).index])
      return true;
  return false;
}

// The same condition for a long condition table with few edits, said of the rows near the edits
// alone, so that the rest of the table is never searched. NO_TERM for any other variable.
static Term differ_at_edits(Product *product, VariableId followers, VariableId leaders) {
  g_autoptr(Arena) arena = arena_new();
  const ProductSide *leader = &product->leader, *follower = &product->follower;
  const Table *table = system_table(follower->revision->system, followers);
  const Variable *first = side_variable(product, leader, leaders);
  const Variable *second = side_variable(product, follower, followers);
  if (!table || table->kind != TABLE_CONDITION || !domains_equal(&first->domain, &second->domain) ||
      reads_own(arena, product, followers))
    return NO_TERM;
  Edits edits = find_edits(
      arena, (TableImage){leader->import, system_table(leader->revision->system, leaders)},
      (TableImage){follower->import, table});
  if (!edits.idle.count)
    return NO_TERM;
  Terms *terms = product->machine->terms;
  Substitution *copying = substitution_new(arena, terms, terms);
  if (second->choice != NO_VARIABLE)
    substitution_set(copying, machine_variable(product->machine, second->choice)->new, first->next);
  return within_edits(arena, terms, edits,
                      term_differ(terms, first->next, substitute(copying, second->next)));
}

Condition product_differ(Product *product, VariableId followers) {
  Terms *terms = product->machine->terms;
  VariableId leaders = product->follower.revision->partners[followers];
  Term *differ = &product->differences[followers];
  if (!*differ && product->sharing.own[followers])
    *differ = differ_at_edits(product, followers, leaders);
  if (!*differ)
    *differ = term_not(
        terms, values_equal(product->values, side_variable(product, &product->leader, leaders)->new,
                            side_variable(product, &product->follower, followers)->new));
  Term seen = term_and(terms, term_not(terms, product->lost), *differ);
  return condition_of(seen, product->machine->event_driven);
}

bool product_has_edited(const Product *product, VariableId id) {
  const Revision *revision = product->follower.revision;
  bool edited = product->sharing.edited[id];
  FOR_EACH (clause, revision->clauses_on[id])
    edited |= product->sharing.edited[clause_part(revision, *clause)];
  return edited && revision->partners[id] != NO_VARIABLE && system_symbol(revision->system, id);
}
