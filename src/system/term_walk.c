#include "system/term_walk.h"

#include "system/term/store.h"

typedef struct {
  Term term;
  uint32_t next_operand;
} Visit;

Term term_equated_with(const Terms *terms, Term formula, Term leaf) {
  TermNode node = term_node(terms, formula);
  if (node.op != OP_EQUAL || (node.operands[0] != leaf && node.operands[1] != leaf))
    return NO_TERM;
  Term value = node.operands[node.operands[0] == leaf];
  bool may_be_fraction = term_sort(terms, leaf) == SORT_INT && term_sort(terms, value) == SORT_REAL;
  return may_be_fraction ? NO_TERM : value;
}

void term_visit(const Terms *terms, Term root, bool (*done)(void *context, Term term),
                void (*visit)(void *context, Term term), void *context) {
  if (done(context, root))
    return;
  size_t depth = 0, room = 32;
  g_autofree Visit *path = g_new(Visit, room);
  path[depth++] = (Visit){root, 0};
  while (depth) {
    Visit *top = &path[depth - 1];
    if (top->next_operand == terms->nodes[top->term].count) {
      visit(context, top->term);
      depth--;
      continue;
    }
    Term operand = term_operand(terms, top->term, top->next_operand++);
    if (done(context, operand))
      continue;
    if (depth == room) {
      room *= 2;
      path = g_renew(Visit, path, room);
    }
    path[depth++] = (Visit){operand, 0};
  }
}

typedef struct {
  Arena *arena;
  Terms *terms;
  bool leaves_only;
  TermList found;
} Collector;

static bool is_collected(void *context, Term term) {
  const Collector *collector = context;
  return term == NO_TERM || term_is_marked(collector->terms, term);
}

static void collect(void *context, Term term) {
  Collector *collector = context;
  term_mark(collector->terms, term);
  if (!collector->leaves_only || op_is_leaf(term_op(collector->terms, term)))
    LIST_PUSH(collector->arena, collector->found, term);
}

static TermList collect_all(Collector collector, const Term *roots, size_t count) {
  terms_clear_marks(collector.terms);
  for (size_t i = 0; i < count; i++)
    term_visit(collector.terms, roots[i], is_collected, collect, &collector);
  return collector.found;
}

TermList terms_cone(Arena *arena, Terms *terms, const Term *roots, size_t count) {
  return collect_all((Collector){.arena = arena, .terms = terms}, roots, count);
}

TermList terms_leaves(Arena *arena, Terms *terms, const Term *roots, size_t count) {
  return collect_all((Collector){.arena = arena, .terms = terms, .leaves_only = true}, roots,
                     count);
}

static TermList junction_parts(Arena *arena, const Terms *terms, Term term, Op op) {
  TermList parts = {0}, pending = {0};
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  LIST_PUSH(arena, pending, term);
  while (pending.count) {
    Term part = pending.items[--pending.count];
    TermNode node = term_node(terms, part);
    if (part == term_bool(op == OP_AND) || !index_map_add(seen, part))
      continue;
    if (node.op != op)
      LIST_PUSH(arena, parts, part);
    else
      for (uint32_t i = node.count; i-- > 0;)
        LIST_PUSH(arena, pending, node.operands[i]);
  }
  return parts;
}

TermList term_conjuncts(Arena *arena, const Terms *terms, Term term) {
  return junction_parts(arena, terms, term, OP_AND);
}

TermList term_disjuncts(Arena *arena, const Terms *terms, Term term) {
  return junction_parts(arena, terms, term, OP_OR);
}

Substitution *substitution_new(Arena *arena, const Terms *from, Terms *to) {
  Substitution *substitution = ARENA_NEW(arena, Substitution);
  *substitution =
      (Substitution){.arena = arena, .from = from, .to = to, .images = index_map_new(arena)};
  return substitution;
}

void substitution_set(Substitution *substitution, Term term, Term image) {
  index_map_set(substitution->images, term, image);
}

static Term image_of(const Substitution *substitution, Term term) {
  return index_map_get(substitution->images, term);
}

static bool has_image(void *context, Term term) {
  return image_of(context, term) != NO_TERM;
}

static Term rebuilt(Substitution *substitution, Term term) {
  TermNode node = term_node(substitution->from, term);
  bool same_store = substitution->from == substitution->to;
  if (node.op == OP_CONSTANT) {
    if (node.sort >= SORT_FIRST_ENUMERATION && substitution->sort)
      node.sort = substitution->sort(substitution->context, node.sort);
    return term_constant(substitution->to, node.sort, *node.value);
  }
  if (op_is_leaf(node.op)) {
    g_assert(substitution->leaf || same_store);
    return substitution->leaf ? substitution->leaf(substitution->context, term) : term;
  }
  g_autofree Term *operands = g_new(Term, node.count);
  bool changed = !same_store;
  for (uint32_t i = 0; i < node.count; i++) {
    operands[i] = image_of(substitution, node.operands[i]);
    changed |= operands[i] != node.operands[i];
  }
  return changed ? term_apply(substitution->to, node.op, operands, node.count) : term;
}

static void rebuild(void *context, Term term) {
  substitution_set(context, term, rebuilt(context, term));
}

Term substitute(Substitution *substitution, Term term) {
  if (term == NO_TERM)
    return NO_TERM;
  term_visit(substitution->from, term, has_image, rebuild, substitution);
  return image_of(substitution, term);
}

Num term_evaluate(Arena *arena, Terms *terms, Term term, Num (*leaf)(void *context, Term leaf),
                  void *context) {
  g_autoptr(Arena) scratch = arena_new();
  TermList cone = terms_cone(scratch, terms, &term, 1);
  GHashTable *known = arena_table(scratch, NULL, NULL);
  Num *values = ARENA_ARRAY(scratch, Num, cone.count);
  for (size_t at = 0; at < cone.count; at++) {
    TermNode node = term_node(terms, cone.items[at]);
    Num *operands = ARENA_ARRAY(scratch, Num, node.count);
    for (uint32_t i = 0; i < node.count; i++)
      operands[i] = *(Num *)g_hash_table_lookup(known, GUINT_TO_POINTER(node.operands[i]));
    if (node.op == OP_CONSTANT)
      values[at] = *node.value;
    else
      values[at] = op_is_leaf(node.op) ? leaf(context, cone.items[at])
                                       : op_value(scratch, node.op, operands, node.count);
    g_hash_table_insert(known, GUINT_TO_POINTER(cone.items[at]), &values[at]);
  }
  return num_keep(arena, values[cone.count - 1]);
}

Term term_replace(Terms *terms, Term term, Term part, Term image) {
  g_autoptr(Arena) scratch = arena_new();
  Substitution *substitution = substitution_new(scratch, terms, terms);
  substitution_set(substitution, part, image);
  return substitute(substitution, term);
}
