#include "analysis/testing/shadow.h"

#include "analysis/check/obligation.h"
#include "engine/eliminate.h"
#include "system/term_walk.h"

typedef struct {
  Arena *arena;
  Machine *machine; // the original's
  const Machine *mutant;
  VariableId *images; // for each of the mutant's variables
  Substitution *translation;
} Shadow;

static bool same_names(NameList a, NameList b) {
  for (size_t i = 0; a.count == b.count && i < a.count; i++)
    if (!g_str_equal(a.items[i], b.items[i]))
      return false;
  return a.count == b.count;
}

static Sort sort_image(void *context, Sort sort) {
  const Shadow *shadow = context;
  if (sort < SORT_FIRST_ENUMERATION)
    return sort;
  Terms *terms = shadow->machine->terms;
  NameList values = terms_enumeration(shadow->mutant->terms, sort)->values, kept = {0};
  for (size_t i = 0; i < terms->enumerations.count; i++)
    if (same_names(terms->enumerations.items[i].values, values))
      return SORT_FIRST_ENUMERATION + (Sort)i;
  FOR_EACH (value, values)
    LIST_PUSH(terms->arena, kept, arena_strdup(terms->arena, *value));
  return terms_add_enumeration(terms, NULL, kept);
}

static Term leaf_image(void *context, Term leaf) {
  const Shadow *shadow = context;
  TermNode node = term_node(shadow->mutant->terms, leaf);
  const Variable *image = machine_variable(shadow->machine, shadow->images[node.index]);
  return node.op == OP_OLD ? image->old : image->new;
}

static Term translate(const Shadow *shadow, Term term) {
  return substitute(shadow->translation, term);
}

static VariableId add_observer(Shadow *shadow, const Variable *own) {
  Machine *machine = shadow->machine;
  Domain domain = own->domain;
  domain.sort = sort_image(shadow, domain.sort);
  const char *name = arena_printf(machine->arena, "%s #%zu", own->name, machine->variables.count);
  VariableId id = machine_add_variable(machine, name, ROLE_DEFINED, domain);
  Variable *observer = machine_variable(machine, id);
  observer->hidden = observer->observer = true;
  observer->start = observer->next =
      term_constant(machine->terms, domain.sort, domain_default(&domain));
  return id;
}

static bool same_ends(const Domain *a, const Domain *b) {
  return a->has_high == b->has_high && (!a->has_high || num_equal(a->high, b->high));
}

// False if one of the mutant's timers or histories turns out to differ from its namesake, and so
// gets an observer. Those that read it then have to be looked at again.
static bool define_hidden(Shadow *shadow) {
  shadow->translation =
      substitution_new(shadow->arena, shadow->mutant->terms, shadow->machine->terms);
  shadow->translation->leaf = leaf_image;
  shadow->translation->sort = sort_image;
  shadow->translation->context = shadow;
  for (VariableId id = 0; id < shadow->mutant->variables.count; id++) {
    const Variable *own = machine_variable(shadow->mutant, id);
    if (!own->hidden || !own->start || !own->next)
      continue;
    Term start = translate(shadow, own->start), next = translate(shadow, own->next);
    Variable *image = machine_variable(shadow->machine, shadow->images[id]);
    if (image->observer) {
      image->start = start;
      image->next = next;
    } else if (image->start != start || image->next != next ||
               !same_ends(&image->domain, &own->domain)) {
      shadow->images[id] = add_observer(shadow, own);
      return false;
    }
  }
  return true;
}

static Term tables_differ(const Shadow *shadow, const System *mutant, Phase phase) {
  Terms *terms = shadow->machine->terms;
  TermList ways = {0};
  FOR_EACH (table, mutant->tables) {
    const Variable *own = machine_variable(shadow->mutant, table->variable);
    const Variable *image = machine_variable(shadow->machine, table->variable);
    Term value = translate(shadow, plain_definition(own, phase));
    // A fault of the original lies on no test, and on no run that counts here.
    Term fault = own->choice == NO_VARIABLE ? TERM_FALSE
                                            : translate(shadow, condition_term(own->fault, phase));
    if (image->choice == NO_VARIABLE || fault != condition_term(image->fault, phase))
      LIST_PUSH(shadow->arena, ways, fault);
    if (value != plain_definition(image, phase))
      LIST_PUSH(shadow->arena, ways, term_differ(terms, value, image->new));
  }
  return term_any_of(terms, ways);
}

// That one set of rows allows some outputs that the other does not.
static Term rows_differ(const Shadow *shadow, Solvers *solvers) {
  Terms *terms = shadow->machine->terms;
  Demands before = row_demands(shadow->arena, shadow->machine);
  Demands after = row_demands(shadow->arena, shadow->mutant);
  TermList formulas = {0}, changed[2] = {{0}};
  for (size_t i = 0; i < before.formulas.count; i++) {
    Term old = before.formulas.items[i], new = translate(shadow, after.formulas.items[i]);
    if (old == new) {
      LIST_PUSH(shadow->arena, formulas, old);
    } else {
      LIST_PUSH(shadow->arena, changed[0], old);
      LIST_PUSH(shadow->arena, changed[1], new);
    }
  }
  if (!changed[0].count)
    return TERM_FALSE;
  LIST_PUSH(shadow->arena, formulas,
            term_differ(terms, term_all_of(terms, changed[0]), term_all_of(terms, changed[1])));
  return eliminate(solvers, terms, term_all_of(terms, formulas), before.leaves);
}

Condition shadow_difference(const System *original, const System *mutant, Solvers *solvers) {
  g_autoptr(Arena) arena = arena_new();
  size_t count = mutant->machine->variables.count;
  Shadow shadow = {arena, original->machine, mutant->machine, ARENA_ARRAY(arena, VariableId, count),
                   NULL};
  for (VariableId id = 0; id < count; id++) {
    const Variable *own = machine_variable(mutant->machine, id);
    VariableId namesake = own->hidden ? system_find_variable(original, own->name) : id;
    // What a faulty table chooses does not matter, since the fault is a difference already.
    bool needs_own = namesake == NO_VARIABLE && own->role != ROLE_CHOICE;
    shadow.images[id] = needs_own ? add_observer(&shadow, own) : namesake;
  }
  FOR_EACH (table, mutant->tables) {
    VariableId choice = machine_variable(mutant->machine, table->variable)->choice;
    if (choice != NO_VARIABLE && shadow.images[choice] == NO_VARIABLE)
      shadow.images[choice] = table->variable;
  }
  while (!define_hidden(&shadow))
    continue;
  Term rows = rows_differ(&shadow, solvers);
  if (!rows)
    return (Condition){NO_TERM, NO_TERM};
  return (Condition){
      tables_differ(&shadow, mutant, PHASE_START),
      term_or(original->machine->terms, tables_differ(&shadow, mutant, PHASE_STEP), rows)};
}
