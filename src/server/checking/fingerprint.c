#include "server/checking/fingerprint.h"

#include <string.h>

#include "base/components.h"
#include "spec/claim/claim.h"

typedef struct {
  uint64_t words[4];
} Digest;

typedef struct {
  Arena *arena;
  const System *system;
  const Terms *terms;
  GChecksum *checksum;
  Digest *sorts;
  Digest *shapes; // by term: how it is built, with variables by name
  Components components;
  Digest *cones; // by component: the shapes of all that its terms depend on
} Hasher;

static void add_number(Hasher *hasher, uint64_t number) {
  g_checksum_update(hasher->checksum, (const guchar *)&number, sizeof number);
}

static void add_text(Hasher *hasher, const char *text) {
  g_checksum_update(hasher->checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_digest(Hasher *hasher, Digest digest) {
  g_checksum_update(hasher->checksum, (const guchar *)&digest, sizeof digest);
}

static void add_value(Hasher *hasher, bool present, Num value) {
  add_text(hasher, present ? num_fraction_text(hasher->arena, value) : "");
}

static Digest finish(Hasher *hasher) {
  Digest digest;
  gsize size = sizeof digest;
  g_checksum_get_digest(hasher->checksum, (guint8 *)&digest, &size);
  g_checksum_reset(hasher->checksum);
  return digest;
}

// For sets, whose order means nothing.
static void include(Digest *set, Digest member) {
  for (size_t i = 0; i < G_N_ELEMENTS(set->words); i++)
    set->words[i] += member.words[i];
}

static void hash_sorts(Hasher *hasher) {
  size_t count = SORT_FIRST_ENUMERATION + hasher->terms->enumerations.count;
  hasher->sorts = ARENA_ARRAY(hasher->arena, Digest, count);
  for (Sort sort = 0; sort < count; sort++) {
    if (sort < SORT_FIRST_ENUMERATION)
      add_number(hasher, sort);
    else
      FOR_EACH (value, terms_enumeration(hasher->terms, sort)->values)
        add_text(hasher, *value);
    hasher->sorts[sort] = finish(hasher);
  }
}

static const Variable *variable_of(const Hasher *hasher, TermNode node) {
  bool is_variable = node.op == OP_OLD || node.op == OP_NEW;
  return is_variable ? machine_variable(hasher->system->machine, node.index) : NULL;
}

static Digest shape_of(Hasher *hasher, TermNode node) {
  const Variable *variable = variable_of(hasher, node);
  add_number(hasher, node.op);
  add_digest(hasher, hasher->sorts[node.sort]);
  if (node.op == OP_CONSTANT) {
    add_value(hasher, true, *node.value);
  } else if (op_is_leaf(node.op)) {
    add_text(hasher, variable ? variable->name : "");
    add_number(hasher, variable ? variable->role : node.index);
    add_value(hasher, node.domain->has_low, node.domain->low);
    add_value(hasher, node.domain->has_high, node.domain->high);
  } else {
    for (size_t i = 0; i < node.count; i++)
      add_digest(hasher, hasher->shapes[node.operands[i]]);
  }
  return finish(hasher);
}

// A term's operands, or a variable's definitions.
static IndexList parts_of(const Hasher *hasher, TermNode node) {
  const Variable *variable = variable_of(hasher, node);
  if (variable) {
    const Term parts[] = {variable->start, variable->next, variable->moves};
    return (IndexList){arena_copy(hasher->arena, parts, sizeof parts),
                       .count = G_N_ELEMENTS(parts)};
  }
  bool has_operands = node.op != OP_CONSTANT && node.op != OP_FRESH;
  return has_operands ? (IndexList){(Term *)node.operands, .count = node.count} : (IndexList){0};
}

// Variables depend on each other in circles, through their old values. The members of a circle
// share one hash, and the circles form no circle themselves.
static void hash_terms(Hasher *hasher) {
  uint32_t count = hasher->terms->count;
  IndexList *parts = ARENA_ARRAY(hasher->arena, IndexList, count);
  hasher->shapes = ARENA_ARRAY(hasher->arena, Digest, count);
  hasher->cones = ARENA_ARRAY(hasher->arena, Digest, count);
  for (Term term = TERM_FALSE; term < count; term++) {
    hasher->shapes[term] = shape_of(hasher, term_node(hasher->terms, term));
    parts[term] = parts_of(hasher, term_node(hasher->terms, term));
  }
  hasher->components = components_of(hasher->arena, parts, count);
  const uint32_t *component = hasher->components.component;
  FOR_EACH (term, hasher->components.order) {
    add_digest(hasher, hasher->shapes[*term]);
    FOR_EACH (part, parts[*term]) {
      bool inside = component[*part] == component[*term];
      add_digest(hasher, hasher->shapes[*part]);
      add_digest(hasher, inside ? (Digest){0} : hasher->cones[component[*part]]);
    }
    include(&hasher->cones[component[*term]], finish(hasher));
  }
}

static void add_term(Hasher *hasher, Term term) {
  add_digest(hasher, hasher->shapes[term]);
  add_digest(hasher, hasher->cones[hasher->components.component[term]]);
}

static void add_condition(Hasher *hasher, Condition condition) {
  add_term(hasher, condition.at_start);
  add_term(hasher, condition.on_step);
}

// Even an input that a check does not read matters, since a step that changes it changes no other.
static Digest hash_frame(Hasher *hasher) {
  const Machine *machine = hasher->system->machine;
  Digest frame = {0};
  FOR_EACH (variable, machine->variables) {
    if (variable->role == ROLE_DEFINED || variable->role == ROLE_CHOICE)
      continue;
    add_term(hasher, variable->new);
    include(&frame, finish(hasher));
  }
  FOR_EACH (constraint, machine->constraints) {
    add_number(hasher, constraint->kind);
    add_condition(hasher, (Condition){constraint->at_start, constraint->on_step});
    FOR_EACH (output, constraint->outputs)
      add_text(hasher, machine_variable(machine, *output)->name);
    include(&frame, finish(hasher));
  }
  const Clock *clock = &hasher->system->clock;
  add_digest(hasher, frame);
  add_number(hasher, machine->event_driven);
  add_number(hasher, clock->used);
  add_value(hasher, clock->used && clock->fixed, clock->sample_time);
  add_term(hasher, clock->elapsed);
  return finish(hasher);
}

static void add_temporal_claim(Hasher *hasher, const Property *property) {
  const Claim *claim = property->claim;
  bool has_limit = claim->kind == CLAIM_PATTERN && claim->pattern.within != WITHIN_NONE;
  add_text(hasher, claim->cell->text);
  add_value(hasher, has_limit, claim->pattern.limit);
  FOR_EACH (atom, property->atoms)
    add_condition(hasher, *atom);
  FOR_EACH (fairness, hasher->system->fairness)
    add_condition(hasher, fairness->holds);
}

GHashTable *fingerprint_checks(Arena *arena, const System *system) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  Hasher hasher = {scratch, system, system->machine->terms, .checksum = checksum};
  hash_sorts(&hasher);
  hash_terms(&hasher);
  Digest frame = hash_frame(&hasher);
  GHashTable *fingerprints = arena_table(arena, g_str_hash, g_str_equal);
  FOR_EACH (check, system->checks) {
    // Whether an assumption divides by zero is decided on another machine.
    if (check->assumption)
      continue;
    add_digest(&hasher, frame);
    add_text(&hasher, check->id);
    add_condition(&hasher, check->violation);
    if (check->property && check->property->temporal)
      add_temporal_claim(&hasher, check->property);
    g_hash_table_insert(fingerprints, (void *)check->id,
                        arena_strdup(arena, g_checksum_get_string(checksum)));
    g_checksum_reset(checksum);
  }
  return fingerprints;
}
