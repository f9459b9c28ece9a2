#include "engine/eliminate/test_points.h"

#include "system/term_walk.h"

enum { MOST_PIECES = 64, FEW_VALUES = 4, FEW_ROUNDS = 32 };

// `slope * leaf + offset`, where neither reads the leaf.
typedef struct {
  Term slope, offset;
} Line;

// A number equals one of its lines; which one may depend on the leaf.
typedef LIST(Line) Lines;

typedef struct {
  Arena *arena;
  Terms *terms;
  Term formula, leaf;
  TermList dependent; // the parts of the formula that read the leaf, operands first
  GHashTable *lines;  // for each of those
  TermList points;
  GHashTable *seen_points;
  int64_t period; // if not 0, a `div` or `mod` is a line only where the leaf moves by this much
} Search;

static bool reads_leaf(const Search *search, Term term) {
  return g_hash_table_contains(search->lines, GUINT_TO_POINTER(term));
}

static void find_dependent(Search *search) {
  TermList cone = terms_cone(search->arena, search->terms, &search->formula, 1);
  FOR_EACH (term, cone) {
    TermNode node = term_node(search->terms, *term);
    bool reads = *term == search->leaf;
    for (size_t i = 0; i < node.count && !reads; i++)
      reads = reads_leaf(search, node.operands[i]);
    if (reads) {
      LIST_PUSH(search->arena, search->dependent, *term);
      g_hash_table_insert(search->lines, GUINT_TO_POINTER(*term), ARENA_NEW(search->arena, Lines));
    }
  }
}

static Lines lines_of(const Search *search, Term term) {
  const Lines *known = g_hash_table_lookup(search->lines, GUINT_TO_POINTER(term));
  if (known)
    return *known;
  Line flat = {term_int(search->terms, 0), term};
  return (Lines){arena_copy(search->arena, &flat, sizeof flat), 1, 1};
}

static void add_line(Search *search, Lines *lines, Line line) {
  FOR_EACH (other, *lines)
    if (other->slope == line.slope && other->offset == line.offset)
      return;
  LIST_PUSH(search->arena, *lines, line);
}

// The slope of a sum, a difference, a product or a quotient; NO_TERM if it is no line.
static Term combined_slope(Terms *terms, Op op, Line a, Line b) {
  Term zero = term_int(terms, 0);
  if (op == OP_ADD || op == OP_SUBTRACT)
    return term_apply(terms, op, (Term[]){a.slope, b.slope}, 2);
  if (op == OP_MULTIPLY && a.slope == zero)
    return term_multiply(terms, a.offset, b.slope);
  if ((op == OP_MULTIPLY || op == OP_DIVIDE) && b.slope == zero)
    return term_apply(terms, op, (Term[]){a.slope, b.offset}, 2);
  if (op < OP_DIV || b.slope != zero)
    return NO_TERM;
  return op == OP_DIV ? term_div(terms, a.slope, b.offset) : zero;
}

// `a div b` and `a mod b` are lines if b divides the slope of a.
static bool divides_evenly(Search *search, Line a, Line b) {
  Term ratio = term_divide(search->terms, a.slope, b.offset);
  if (term_op(search->terms, ratio) != OP_CONSTANT)
    return false;
  int64_t period = term_node(search->terms, ratio).value->denominator;
  search->period = period == 1 ? 0 : period;
  return period == 1;
}

static bool find_lines(Search *search, Term term) {
  Terms *terms = search->terms;
  TermNode node = term_node(terms, term);
  Lines *lines = g_hash_table_lookup(search->lines, GUINT_TO_POINTER(term));
  if (term == search->leaf) {
    add_line(search, lines, (Line){term_int(terms, 1), term_int(terms, 0)});
    return true;
  }
  Lines first = lines_of(search, node.operands[node.count - 2]);
  Lines second = lines_of(search, node.operands[node.count - 1]);
  FOR_EACH (a, first)
    FOR_EACH (b, second) {
      if (node.op == OP_IF) {
        add_line(search, lines, *a);
        add_line(search, lines, *b);
      } else {
        Term slope = combined_slope(terms, node.op, *a, *b);
        if (!slope || (node.op >= OP_DIV && !divides_evenly(search, *a, *b)))
          return false;
        Term offset = term_apply(terms, node.op, (Term[]){a->offset, b->offset}, 2);
        add_line(search, lines, (Line){slope, offset});
      }
      if (lines->count > MOST_PIECES)
        return false;
    }
  return true;
}

static void add_point(Search *search, Term point) {
  if (g_hash_table_add(search->seen_points, GUINT_TO_POINTER(point)))
    LIST_PUSH(search->arena, search->points, point);
}

// Where a slope that is no constant happens to be 0, the root is 0: needless, but harmless.
static bool add_root(Search *search, Line a, Line b) {
  Terms *terms = search->terms;
  if (a.slope == b.slope)
    return true;
  if (a.slope == term_int(terms, 0))
    return add_root(search, b, a);
  Term run = term_subtract(terms, a.slope, b.slope);
  Term rise = term_subtract(terms, b.offset, a.offset);
  if (term_sort(terms, search->leaf) == SORT_REAL) {
    add_point(search, term_divide(terms, rise, run));
    return true;
  }
  if (term_op(terms, run) == OP_CONSTANT) {
    Term scale = term_number(terms, num_denominator(search->arena, *term_node(terms, run).value));
    run = term_multiply(terms, scale, run);
    rise = term_multiply(terms, scale, rise);
  }
  Term root = term_divide(terms, rise, run);
  if (term_op(terms, root) == OP_CONSTANT)
    root = term_number(terms, num_floor(search->arena, *term_node(terms, root).value));
  else if (term_sort(terms, rise) == SORT_INT && term_sort(terms, run) == SORT_INT)
    root = term_div(terms, rise, run);
  else
    return false;
  add_point(search, root);
  add_point(search, term_add(terms, root, term_int(terms, 1)));
  return true;
}

static bool compares_numbers(const Terms *terms, TermNode node) {
  return node.op >= OP_EQUAL && node.op <= OP_AT_MOST &&
         sort_is_number(term_sort(terms, node.operands[0]));
}

static bool find_points(Search *search) {
  const Domain *domain = term_node(search->terms, search->leaf).domain;
  if (domain->has_low)
    add_point(search, term_number(search->terms, domain->low));
  FOR_EACH (term, search->dependent) {
    TermNode node = term_node(search->terms, *term);
    if (sort_is_number(node.sort) && !find_lines(search, *term))
      return false;
    if (!compares_numbers(search->terms, node))
      continue;
    Lines left = lines_of(search, node.operands[0]), right = lines_of(search, node.operands[1]);
    FOR_EACH (a, left)
      FOR_EACH (b, right)
        if (!add_root(search, *a, *b))
          return false;
  }
  return true;
}

typedef enum { JUST_ABOVE, FAR_BELOW } Limit;

static Term compare_in_limit(Terms *terms, Op op, Line a, Line b, Limit limit) {
  Term parallel = term_equal(terms, a.slope, b.slope);
  Term plain = term_apply(terms, op, (Term[]){a.offset, b.offset}, 2);
  Term apart = TERM_FALSE;
  if (op != OP_EQUAL && limit == FAR_BELOW)
    apart = term_less(terms, b.slope, a.slope);
  else if (op != OP_EQUAL)
    apart = term_if(terms, term_less(terms, a.slope, b.slope),
                    term_at_most(terms, a.offset, b.offset), term_less(terms, a.offset, b.offset));
  return term_if(terms, parallel, plain, apart);
}

// The formula's truth infinitely close above a point, or infinitely far below it. Each number is
// carried as its value at the point and its slope in the limit.
static Term holds_in_limit(const Search *search, Term point, Limit limit) {
  g_autoptr(Arena) arena = arena_new();
  Terms *terms = search->terms;
  GHashTable *images = arena_table(arena, NULL, NULL);
  Line image = {term_int(terms, 1), point};
  FOR_EACH (term, search->dependent) {
    TermNode node = term_node(terms, *term);
    Line *parts = ARENA_ARRAY(arena, Line, node.count);
    Term *values = ARENA_ARRAY(arena, Term, node.count);
    for (size_t i = 0; i < node.count; i++) {
      const Line *known = g_hash_table_lookup(images, GUINT_TO_POINTER(node.operands[i]));
      parts[i] = known ? *known : (Line){term_int(terms, 0), node.operands[i]};
      values[i] = parts[i].offset;
    }
    if (compares_numbers(terms, node))
      image.offset = compare_in_limit(terms, node.op, parts[0], parts[1], limit);
    else if (node.count)
      image.offset = term_apply(terms, node.op, values, node.count);
    if (node.count && sort_is_number(node.sort))
      image.slope = node.op == OP_IF ? term_if(terms, values[0], parts[1].slope, parts[2].slope)
                                     : combined_slope(terms, node.op, parts[0], parts[1]);
    if (!image.slope)
      return NO_TERM;
    g_hash_table_insert(images, GUINT_TO_POINTER(*term), arena_copy(arena, &image, sizeof image));
  }
  return image.offset;
}

static Term holds_just_above(const Search *search, Term point) {
  Terms *terms = search->terms;
  const Domain *domain = term_node(terms, search->leaf).domain;
  Term room = term_within(terms, point, domain);
  if (domain->has_high)
    room = term_and(terms, room, term_less(terms, point, term_number(terms, domain->high)));
  Term holds = holds_in_limit(search, point, JUST_ABOVE);
  return holds ? term_and(terms, room, holds) : NO_TERM;
}

// That `value` is in the leaf's domain, and the formula holds for it. An integer leaf needs a value
// of SORT_INT.
static Term holds_at(Terms *terms, Term formula, Term leaf, Term value) {
  TermNode node = term_node(terms, leaf);
  Term allowed = sort_is_number(node.sort) ? term_within(terms, value, node.domain) : TERM_TRUE;
  if (allowed == TERM_FALSE)
    return allowed;
  return term_and(terms, allowed, term_replace(terms, formula, leaf, value));
}

static Term try_points(const Search *search) {
  Terms *terms = search->terms;
  TermNode leaf = term_node(terms, search->leaf);
  TermList cases = {0};
  if (!leaf.domain->has_low)
    LIST_PUSH(search->arena, cases, holds_in_limit(search, term_int(terms, 0), FAR_BELOW));
  FOR_EACH (point, search->points) {
    LIST_PUSH(search->arena, cases, holds_at(terms, search->formula, search->leaf, *point));
    if (leaf.sort == SORT_REAL)
      LIST_PUSH(search->arena, cases, holds_just_above(search, *point));
  }
  FOR_EACH (each, cases)
    if (!*each)
      return NO_TERM;
  return term_any(terms, cases.items, cases.count);
}

static Term try_all_values(const Search *search) {
  Terms *terms = search->terms;
  TermNode leaf = term_node(terms, search->leaf);
  TermList cases = {0};
  for (int64_t value = leaf.bounds.low; value <= leaf.bounds.high; value++)
    LIST_PUSH(search->arena, cases,
              holds_at(terms, search->formula, search->leaf,
                       term_constant(terms, leaf.sort, num_int(value))));
  return term_any(terms, cases.items, cases.count);
}

// Writes the leaf as `period * quotient + remainder`, for each remainder in turn.
static Term try_remainders(const Search *search, size_t budget) {
  Terms *terms = search->terms;
  Term quotient = term_fresh(terms, terms_domain(terms, SORT_INT));
  Term multiple = term_multiply(terms, term_int(terms, search->period), quotient);
  TermList cases = {0};
  for (int64_t remainder = 0; remainder < search->period; remainder++) {
    Term value = term_add(terms, multiple, term_int(terms, remainder));
    Term formula = holds_at(terms, search->formula, search->leaf, value);
    LIST_PUSH(search->arena, cases,
              eliminate_by_points(terms, formula, quotient, budget / search->period));
    if (!LIST_LAST(cases))
      return NO_TERM;
  }
  return term_any(terms, cases.items, cases.count);
}

Term eliminate_by_points(Terms *terms, Term formula, Term leaf, size_t budget) {
  g_autoptr(Arena) arena = arena_new();
  Search search = {.arena = arena,
                   .terms = terms,
                   .formula = formula,
                   .leaf = leaf,
                   .lines = arena_table(arena, NULL, NULL),
                   .seen_points = arena_table(arena, NULL, NULL)};
  find_dependent(&search);
  if (!search.dependent.count)
    return formula;
  TermNode node = term_node(terms, leaf);
  size_t values =
      node.traits & INFINITE ? SIZE_MAX : (size_t)(node.bounds.high - node.bounds.low) + 1;
  size_t most = budget / search.dependent.count;
  if (sort_is_number(node.sort) && values > FEW_VALUES && find_points(&search) &&
      search.points.count < values)
    return search.points.count <= most ? try_points(&search) : NO_TERM;
  if (search.period && (size_t)search.period <= MIN(most, values / FEW_ROUNDS))
    return try_remainders(&search, budget);
  return values <= most ? try_all_values(&search) : NO_TERM;
}
