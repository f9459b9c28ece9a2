#include "engine/prove/candidates.h"

#include <math.h>

#include "base/order.h"
#include "engine/prove/equations.h"

enum {
  MOST_NEIGHBOURS = 16,
  MOST_DIFFERENCES = 4,
  MOST_WRAPPED = 8,
  MOST_VALUES = 64,
  MOST_CANDIDATES = 20000
};
// A bound with a larger denominator is an accident of the samples, and slows a solver down.
enum { FINEST_BOUND = 1000000 };
// Implications whose premise no sample shows are weak guesses, and get less room.
enum { MOST_UNSEEN = 3000 };

typedef struct {
  Arena *arena;
  const Machine *machine;
  Terms *terms;
  Samples *samples;
  const SampleSet *counted; // a sampled machine's start state is no real one
  const bool *remembered;
  TermList *literals; // by variable
  IndexList *reads;
  TermList found, unseen;
  size_t most_unseen;
} Guesser;

static bool is_seen(Guesser *guesser, Term a, Term b) {
  const SampleSet *sets[] = {guesser->counted, samples_where(guesser->samples, a),
                             samples_where(guesser->samples, b)};
  return sample_sets_meet(sets, G_N_ELEMENTS(sets));
}

// Guesses that the two never hold together.
static void guess_apart(Guesser *guesser, Term a, Term b) {
  if (guesser->found.count >= MOST_CANDIDATES || is_seen(guesser, a, b))
    return;
  bool weak = b != TERM_TRUE && !(is_seen(guesser, a, a) && is_seen(guesser, b, b));
  if (weak && guesser->unseen.count >= guesser->most_unseen)
    return;
  Terms *terms = guesser->terms;
  Term apart = term_or(terms, term_not(terms, MIN(a, b)), term_not(terms, MAX(a, b)));
  LIST_PUSH(guesser->arena, *(weak ? &guesser->unseen : &guesser->found), apart);
}

static void add_literal(Guesser *guesser, VariableId id, Term atom) {
  if (atom <= TERM_TRUE)
    return;
  LIST_PUSH(guesser->arena, guesser->literals[id], atom);
  LIST_PUSH(guesser->arena, guesser->literals[id], term_not(guesser->terms, atom));
}

static void collect_literals(Guesser *guesser, const Problem *problem) {
  Terms *terms = guesser->terms;
  for (VariableId id = VARIABLE_STARTED + 1; id < guesser->machine->variables.count; id++) {
    const Variable *variable = machine_variable(guesser->machine, id);
    const Domain *domain = &variable->domain;
    if (variable->role == ROLE_CHOICE || (sort_is_number(domain->sort) && !guesser->remembered[id]))
      continue;
    if (domain->sort == SORT_BOOL)
      add_literal(guesser, id, variable->new);
    else if (sort_is_number(domain->sort))
      add_literal(guesser, id,
                  term_at_most(terms, variable->new, term_number(terms, domain_default(domain))));
    else
      for (int64_t value = 0; value <= MIN(domain->high.numerator, MOST_VALUES); value++)
        add_literal(
            guesser, id,
            term_equal(terms, variable->new, term_constant(terms, domain->sort, num_int(value))));
  }
  TermList predicates = problem_predicates(guesser->arena, problem);
  FOR_EACH (predicate, predicates) {
    TermList leaves = terms_leaves(guesser->arena, terms, predicate, 1);
    FOR_EACH (leaf, leaves)
      add_literal(guesser, term_node(terms, *leaf).index, *predicate);
  }
}

static void link_all(Guesser *guesser, VariableId from, const Term *roots, size_t count) {
  TermList leaves = terms_leaves(guesser->arena, guesser->terms, roots, count);
  FOR_EACH (leaf, leaves)
    LIST_PUSH(guesser->arena, guesser->reads[from], term_node(guesser->terms, *leaf).index);
}

static void collect_reads(Guesser *guesser) {
  for (VariableId id = 0; id < guesser->machine->variables.count; id++)
    link_all(guesser, id, &machine_variable(guesser->machine, id)->next, 1);
  FOR_EACH (constraint, guesser->machine->constraints)
    FOR_EACH (output, constraint->outputs)
      link_all(guesser, *output, &constraint->on_step, 1);
}

static void add_neighbour(Guesser *guesser, IndexList *near, VariableId id) {
  FOR_EACH (known, *near)
    if (*known == id)
      return;
  if (near->count <= MOST_NEIGHBOURS && id != VARIABLE_STARTED &&
      machine_variable(guesser->machine, id)->role != ROLE_CHOICE)
    LIST_PUSH(guesser->arena, *near, id);
}

// The variable, then what it reads, nearest first. In a small machine all are neighbours.
static IndexList neighbours(Guesser *guesser, VariableId id) {
  IndexList near = {0};
  LIST_PUSH(guesser->arena, near, id);
  for (size_t i = 0; i < near.count; i++)
    FOR_EACH (read, guesser->reads[near.items[i]])
      add_neighbour(guesser, &near, *read);
  size_t count = guesser->machine->variables.count;
  for (VariableId other = 0; count <= 3 * (size_t)MOST_NEIGHBOURS && other < count; other++)
    if (guesser->remembered[other])
      add_neighbour(guesser, &near, other);
  return near;
}

// That the number moves in multiples of something.
static void guess_remainder(Guesser *guesser, Term guard, Term number, Num some) {
  Terms *terms = guesser->terms;
  const Num *values = samples_values(guesser->samples, number);
  const SampleSet *where = samples_where(guesser->samples, guard);
  Num divisor = num_int(0);
  for (size_t i = 0; i < guesser->samples->count && !num_equal(divisor, num_int(1)); i++) {
    Num rest = sample_set_has(where, i)
                   ? num_abs(guesser->arena, num_subtract(guesser->arena, values[i], some))
                   : num_int(0);
    while (!num_is_zero(rest)) {
      Num next = num_mod(guesser->arena, divisor, rest);
      divisor = rest;
      rest = next;
    }
  }
  if (num_compare(divisor, num_int(1)) <= 0)
    return;
  Term remainder = term_mod(terms, number, term_number(terms, divisor));
  Term fixed =
      term_equal(terms, remainder, term_number(terms, num_mod(guesser->arena, some, divisor)));
  LIST_PUSH(guesser->arena, guesser->found, term_implies(terms, guard, fixed));
}

// A real that closes in on a limit never shows it, so round numbers further out are guessed too.
static void guess_round_bounds(Guesser *guesser, Term guard, Term number, Num extreme) {
  enum { TENTHS = 10 };
  static const double MARGINS[] = {1, 1.25, 1.6, 2.5};
  Terms *terms = guesser->terms;
  double size = fabs(num_to_double(extreme)), unit = pow(TENTHS, floor(log10(size)) - 1);
  if (size < 1e-6 || size > 1e9)
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(MARGINS); i++) {
    Num outer = num_divide(guesser->arena,
                           num_int(llround(ceil(size * MARGINS[i] / unit) * (unit * 1e6) * TENTHS)),
                           num_int(num_sign(extreme) * (int64_t)1e7));
    Term limit = term_number(terms, outer);
    LIST_PUSH(guesser->arena, guesser->found,
              term_implies(terms, guard,
                           num_sign(extreme) > 0 ? term_at_most(terms, number, limit)
                                                 : term_at_most(terms, limit, number)));
  }
}

static void guess_bounds(Guesser *guesser, Term guard, Term number) {
  Terms *terms = guesser->terms;
  const Num *values = samples_values(guesser->samples, number), *low = NULL, *high = NULL;
  const SampleSet *where = samples_where(guesser->samples, guard);
  for (size_t i = 0; i < guesser->samples->count; i++) {
    if (!sample_set_has(where, i) || !sample_set_has(guesser->counted, i))
      continue;
    low = !low || num_compare(values[i], *low) < 0 ? &values[i] : low;
    high = !high || num_compare(values[i], *high) > 0 ? &values[i] : high;
  }
  if (low && term_sort(terms, number) == SORT_INT && term_op(terms, number) == OP_NEW)
    guess_remainder(guesser, guard, number, *low);
  if (low && guard == TERM_TRUE && term_sort(terms, number) == SORT_REAL) {
    if (num_sign(*low) < 0)
      guess_round_bounds(guesser, guard, number, *low);
    if (num_sign(*high) > 0)
      guess_round_bounds(guesser, guard, number, *high);
  }
  const Num zero = num_int(0), *limits[] = {&zero, low, high};
  for (size_t i = 0; i < G_N_ELEMENTS(limits) && limits[i]; i++) {
    if (!limits[i]->denominator || limits[i]->denominator > FINEST_BOUND)
      continue;
    Term limit = term_number(terms, *limits[i]);
    if (!low || num_compare(*limits[i], *low) <= 0)
      LIST_PUSH(guesser->arena, guesser->found,
                term_implies(terms, guard, term_at_most(terms, limit, number)));
    if (!high || num_compare(*limits[i], *high) >= 0)
      LIST_PUSH(guesser->arena, guesser->found,
                term_implies(terms, guard, term_at_most(terms, number, limit)));
  }
}

static bool is_kept_number(const Guesser *guesser, VariableId id) {
  return guesser->remembered[id] &&
         sort_is_number(machine_variable(guesser->machine, id)->domain.sort);
}

static void guess_bounds_in_modes(Guesser *guesser, IndexList near, Term number) {
  guess_bounds(guesser, TERM_TRUE, number);
  FOR_EACH (id, near) {
    Sort sort = machine_variable(guesser->machine, *id)->domain.sort;
    TermList literals = guesser->literals[*id];
    for (size_t i = 0; guesser->remembered[*id] && !sort_is_number(sort) && i < literals.count;
         i += sort == SORT_BOOL ? 1 : 2)
      if (guesser->found.count < MOST_CANDIDATES)
        guess_bounds(guesser, literals.items[i], number);
  }
}

static void guess_apart_from(Guesser *guesser, VariableId id, IndexList others) {
  FOR_EACH (other, others)
    FOR_EACH (a, guesser->literals[id])
      FOR_EACH (b, guesser->literals[*other])
        if (*other != id &&
            (guesser->remembered[*other] || machine_variable(guesser->machine, *other)->next))
          guess_apart(guesser, *a, *b);
}

static void guess_about(Guesser *guesser, VariableId id) {
  IndexList near = neighbours(guesser, id);
  guess_apart_from(guesser, id, near);
  if (!is_kept_number(guesser, id))
    return;
  Term own = machine_variable(guesser->machine, id)->new;
  IndexList modes = guesser->machine->variables.count > MOST_NEIGHBOURS ? guesser->reads[id] : near;
  guess_bounds_in_modes(guesser, modes, own);
  size_t differences = 0;
  FOR_EACH (other, near) {
    Term number = machine_variable(guesser->machine, *other)->new;
    if (*other != id && is_kept_number(guesser, *other) && differences++ < MOST_DIFFERENCES)
      guess_bounds_in_modes(guesser, modes,
                            term_subtract(guesser->terms, MIN(own, number), MAX(own, number)));
  }
}

static Guesser guesser_for(Arena *arena, const Problem *problem) {
  const Machine *machine = problem->machine;
  size_t count = machine->variables.count;
  Guesser guesser = {.arena = arena,
                     .machine = machine,
                     .terms = machine->terms,
                     .samples = samples_new(arena, problem),
                     .remembered = problem_remembered(arena, problem),
                     .literals = ARENA_ARRAY(arena, TermList, count),
                     .reads = ARENA_ARRAY(arena, IndexList, count)};
  guesser.counted =
      samples_where(guesser.samples, machine_variable(machine, VARIABLE_STARTED)->new);
  collect_literals(&guesser, problem);
  return guesser;
}

static TermList all_guesses(Guesser *guesser) {
  FOR_EACH (candidate, guesser->unseen)
    LIST_PUSH(guesser->arena, guesser->found, *candidate);
  return guesser->found;
}

// For a number that wraps round, such as an index into a ring: that it is the sum of two others.
static void guess_wrapped_sums(Guesser *guesser, TermList numbers) {
  Terms *terms = guesser->terms;
  for (size_t i = 0;
       numbers.count <= MOST_WRAPPED && i < numbers.count * numbers.count * numbers.count; i++) {
    Term own = numbers.items[i % numbers.count],
         a = numbers.items[i / numbers.count % numbers.count];
    Term b = numbers.items[i / numbers.count / numbers.count];
    Bounds bounds = term_node(terms, own).bounds;
    if (own == a || own == b || a >= b || bounds.low != 0 || term_has(terms, own, INFINITE) ||
        term_sort(terms, a) != SORT_INT || term_sort(terms, b) != SORT_INT)
      continue;
    Term sum = term_mod(terms, term_add(terms, a, b), term_int(terms, bounds.high + 1));
    guess_apart(guesser, term_differ(terms, own, sum), TERM_TRUE);
  }
}

TermList candidate_invariants(Arena *arena, const Problem *problem) {
  const Machine *machine = problem->machine;
  size_t count = machine->variables.count;
  Guesser guesser = guesser_for(arena, problem);
  guesser.most_unseen = MOST_UNSEEN;
  collect_reads(&guesser);
  TermList numbers = {0};
  for (VariableId id = VARIABLE_STARTED + 1; id < count; id++) {
    const Variable *variable = machine_variable(machine, id);
    FOR_EACH (literal, guesser.literals[id])
      guess_apart(&guesser, *literal, TERM_TRUE);
    if (is_kept_number(&guesser, id))
      LIST_PUSH(arena, numbers, variable->new);
    if (guesser.remembered[id] && variable->role != ROLE_INPUT)
      guess_about(&guesser, id);
    else if (is_kept_number(&guesser, id))
      guess_bounds(&guesser, TERM_TRUE, variable->new);
  }
  guess_wrapped_sums(&guesser, numbers);
  TermList equations = linear_equations(arena, guesser.samples, guesser.counted, numbers);
  FOR_EACH (equation, equations)
    LIST_PUSH(arena, guesser.found, *equation);
  return all_guesses(&guesser);
}

// Boolean variables and comparisons that speak of one state, over OP_NEW.
static TermList target_atoms(Guesser *guesser, const Problem *problem) {
  Terms *terms = guesser->terms;
  TermList roots = {0}, atoms = {0};
  FOR_EACH (target, problem->targets)
    if (target_is_undecided(target))
      LIST_PUSH(guesser->arena, roots, target->condition.on_step);
  TermList cone = terms_cone(guesser->arena, terms, roots.items, roots.count);
  FOR_EACH (term, cone) {
    TermNode node = term_node(terms, *term);
    bool old = node.traits & READS_OLD;
    if (node.sort == SORT_BOOL && (op_is_leaf(node.op) || node.op >= OP_EQUAL) &&
        !(old && (node.traits & READS_NEW)) && atoms.count < MOST_VALUES)
      LIST_PUSH(guesser->arena, atoms, old ? machine_after(guesser->machine, *term) : *term);
  }
  return atoms;
}

TermList focused_candidates(Arena *arena, const Problem *problem) {
  Guesser guesser = guesser_for(arena, problem);
  guesser.most_unseen = MOST_CANDIDATES;
  TermList atoms = target_atoms(&guesser, problem);
  for (VariableId id = VARIABLE_STARTED + 1; id < problem->machine->variables.count; id++) {
    const Variable *variable = machine_variable(problem->machine, id);
    if (!guesser.remembered[id] ||
        (variable->role == ROLE_INPUT && !sort_is_number(variable->domain.sort)))
      continue;
    FOR_EACH (literal, guesser.literals[id])
      FOR_EACH (atom, atoms) {
        guess_apart(&guesser, *literal, *atom);
        guess_apart(&guesser, *literal, term_not(guesser.terms, *atom));
      }
  }
  return all_guesses(&guesser);
}

// The claim's variables, its timers, what those read, and what reads them.
static IndexList around_timers(Guesser *guesser, Counters counters) {
  IndexList near = {0};
  FOR_EACH (id, counters.read)
    add_neighbour(guesser, &near, *id);
  FOR_EACH (timer, counters.watching) {
    add_neighbour(guesser, &near, *timer);
    for (VariableId id = 0; id < guesser->machine->variables.count; id++)
      if (has_index(guesser->reads[id], *timer) || has_index(guesser->reads[*timer], id))
        add_neighbour(guesser, &near, id);
  }
  return near;
}

TermList timer_candidates(Arena *arena, const Problem *problem, Counters counters) {
  Guesser guesser = guesser_for(arena, problem);
  guesser.most_unseen = MOST_UNSEEN;
  collect_reads(&guesser);
  IndexList near = around_timers(&guesser, counters);
  FOR_EACH (id, near)
    guess_apart_from(&guesser, *id, near);
  return all_guesses(&guesser);
}
