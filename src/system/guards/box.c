#include "system/guards/box.h"

// Past these, a part of a guard counts as something that may hold anywhere.
enum { DEEPEST = 4, WIDEST = 64, MOST_BOXES = 64 };

// `subject` lies above `low`, if there is one, and below `high`.
typedef struct {
  Term subject;
  bool has_low, has_high;
  AxisCut low, high;
} Interval;

typedef struct {
  Arena *arena, *scratch;
  Boxes *boxes;
  GHashTable *axis_of;   // subjects to positions, plus 1
  GHashTable *collected; // the atoms whose cuts are on the axes
} Builder;

static AxisCut cut_at(Terms *terms, Term subject, Num value, bool closed) {
  if (closed && term_sort(terms, subject) != SORT_REAL)
    return (AxisCut){num_add(terms->arena, value, num_int(1)), false};
  return (AxisCut){value, closed};
}

// Any formula that is no comparison with a constant is itself a subject, which has to be true.
static Interval interval_of(Terms *terms, Term atom) {
  TermNode node = term_node(terms, atom);
  bool compares = node.op == OP_EQUAL || node.op == OP_LESS || node.op == OP_AT_MOST;
  for (size_t side = 0; compares && side < 2; side++) {
    if (term_op(terms, node.operands[side]) != OP_CONSTANT)
      continue;
    Num limit = *term_node(terms, node.operands[side]).value;
    Term subject = node.operands[!side];
    bool strict = node.op == OP_LESS, equal = node.op == OP_EQUAL;
    return (Interval){subject, equal || side == 0, equal || side == 1,
                      cut_at(terms, subject, limit, strict),
                      cut_at(terms, subject, limit, !strict)};
  }
  // The negation of `a < b` is written `b <= a`, and both should share one axis.
  if (node.op == OP_AT_MOST)
    return (Interval){term_not(terms, atom), .has_high = true, .high = {num_int(1), false}};
  return (Interval){atom, .has_low = true, .low = {num_int(1), false}};
}

static int compare_cuts(const void *a, const void *b) {
  const AxisCut *first = a, *second = b;
  int order = num_compare(first->value, second->value);
  return order ? order : first->closed - second->closed;
}

// -1 if all the subject's values lie above the cut, 1 if all lie below it, else 0.
static int beyond_domain(const Terms *terms, Term subject, AxisCut cut) {
  TermNode node = term_node(terms, subject);
  Domain domain = op_is_leaf(node.op) ? *node.domain : terms_domain(terms, node.sort);
  if (domain.has_low && compare_cuts(&cut, &(AxisCut){domain.low, false}) <= 0)
    return -1;
  return domain.has_high && compare_cuts(&cut, &(AxisCut){domain.high, true}) >= 0;
}

static uint32_t axis_for(Builder *builder, Term subject) {
  Boxes *boxes = builder->boxes;
  gpointer known = g_hash_table_lookup(builder->axis_of, GUINT_TO_POINTER(subject));
  if (known)
    return GPOINTER_TO_UINT(known) - 1;
  LIST_PUSH(builder->arena, boxes->axes, {.subject = subject});
  g_hash_table_insert(builder->axis_of, GUINT_TO_POINTER(subject),
                      GUINT_TO_POINTER(boxes->axes.count));
  return (uint32_t)boxes->axes.count - 1;
}

static void add_cut(Builder *builder, Term subject, AxisCut cut) {
  uint32_t axis = axis_for(builder, subject);
  if (!beyond_domain(builder->boxes->terms, subject, cut))
    LIST_PUSH(builder->arena, builder->boxes->axes.items[axis].cuts, cut);
}

static bool is_connective(Op op) {
  return op == OP_NOT || op == OP_AND || op == OP_OR;
}

static bool is_opaque(TermNode node, unsigned depth) {
  return (node.op == OP_AND || node.op == OP_OR) && (depth >= DEEPEST || node.count > WIDEST);
}

static void collect_cuts(Builder *builder, Term term, unsigned depth) {
  TermNode node = term_node(builder->boxes->terms, term);
  if (node.op == OP_CONSTANT || is_opaque(node, depth))
    return;
  if (is_connective(node.op)) {
    for (uint32_t i = 0; i < node.count; i++)
      collect_cuts(builder, node.operands[i], depth + (node.op != OP_NOT));
    return;
  }
  if (!g_hash_table_add(builder->collected, GUINT_TO_POINTER(term)))
    return;
  Interval interval = interval_of(builder->boxes->terms, term);
  if (interval.has_low)
    add_cut(builder, interval.subject, interval.low);
  if (interval.has_high)
    add_cut(builder, interval.subject, interval.high);
}

static void sort_cuts(Axis *axis) {
  if (!axis->cuts.count)
    return;
  qsort(axis->cuts.items, axis->cuts.count, sizeof(AxisCut), compare_cuts);
  size_t kept = 1;
  FOR_EACH (cut, axis->cuts)
    if (compare_cuts(cut, &axis->cuts.items[kept - 1]))
      axis->cuts.items[kept++] = *cut;
  axis->cuts.count = kept;
}

static uint32_t cell_above(const Terms *terms, const Axis *axis, AxisCut cut) {
  int beyond = beyond_domain(terms, axis->subject, cut);
  if (beyond)
    return beyond < 0 ? 0 : (uint32_t)axis->cuts.count + 1;
  const AxisCut *found =
      bsearch(&cut, axis->cuts.items, axis->cuts.count, sizeof(AxisCut), compare_cuts);
  return (uint32_t)(found - axis->cuts.items) + 1;
}

static void add_slab(Builder *builder, BoxList *list, Side side) {
  Box box = {.exact = true};
  LIST_PUSH(builder->scratch, box.sides, side);
  if (side.low < side.high)
    LIST_PUSH(builder->scratch, *list, box);
}

static BoxList atom_boxes(Builder *builder, Term atom, bool holds) {
  Terms *terms = builder->boxes->terms;
  Interval interval = interval_of(terms, atom);
  uint32_t position = axis_for(builder, interval.subject);
  g_assert(builder->boxes->axes.items);
  const Axis *axis = &builder->boxes->axes.items[position];
  uint32_t end = (uint32_t)axis->cuts.count + 1;
  uint32_t low = interval.has_low ? cell_above(terms, axis, interval.low) : 0;
  uint32_t high = interval.has_high ? cell_above(terms, axis, interval.high) : end;
  BoxList list = {0};
  add_slab(builder, &list, holds ? (Side){position, low, high} : (Side){position, 0, low});
  if (!holds)
    add_slab(builder, &list, (Side){position, high, end});
  return list;
}

static BoxList everywhere(Builder *builder, bool exact) {
  BoxList list = {0};
  LIST_PUSH(builder->scratch, list, {.exact = exact});
  return list;
}

// False if that leaves nothing.
static bool narrow(Arena *arena, Box *box, const Box *by) {
  box->exact &= by->exact;
  FOR_EACH (side, by->sides) {
    Side *same = NULL;
    FOR_EACH (own, box->sides)
      same = own->axis == side->axis ? own : same;
    if (!same) {
      LIST_PUSH(arena, box->sides, *side);
      continue;
    }
    same->low = MAX(same->low, side->low);
    same->high = MIN(same->high, side->high);
    if (same->low >= same->high)
      return false;
  }
  return true;
}

static Box copy_box(Arena *arena, Box box) {
  box.sides.items = arena_copy(arena, box.sides.items, box.sides.count * sizeof(Side));
  box.sides.capacity = box.sides.count;
  return box;
}

static BoxList intersect(Builder *builder, BoxList first, BoxList second) {
  if (first.count * second.count > MOST_BOXES)
    second = everywhere(builder, false);
  BoxList list = {0};
  FOR_EACH (one, first)
    FOR_EACH (other, second) {
      Box box = second.count > 1 ? copy_box(builder->scratch, *one) : *one;
      if (narrow(builder->scratch, &box, other))
        LIST_PUSH(builder->scratch, list, box);
    }
  return list;
}

static BoxList boxes_where(Builder *builder, Term term, bool holds, unsigned depth) {
  TermNode node = term_node(builder->boxes->terms, term);
  if (node.op == OP_CONSTANT)
    return term == term_bool(holds) ? everywhere(builder, true) : (BoxList){0};
  if (is_opaque(node, depth))
    return everywhere(builder, false);
  if (node.op == OP_NOT)
    return boxes_where(builder, node.operands[0], !holds, depth);
  if (!is_connective(node.op))
    return atom_boxes(builder, term, holds);
  bool all = (node.op == OP_AND) == holds;
  BoxList list = boxes_where(builder, node.operands[0], holds, depth + 1);
  for (uint32_t i = 1; i < node.count; i++) {
    BoxList part = boxes_where(builder, node.operands[i], holds, depth + 1);
    if (all)
      list = intersect(builder, list, part);
    else if (list.count + part.count > MOST_BOXES)
      return everywhere(builder, false);
    else
      FOR_EACH (box, part)
        LIST_PUSH(builder->scratch, list, *box);
  }
  return list;
}

Boxes boxes_of(Arena *arena, Terms *terms, TermList guards) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GHashTable) collected = g_hash_table_new(NULL, NULL);
  Boxes boxes = {.terms = terms};
  Builder builder = {arena, scratch, &boxes, arena_table(arena, NULL, NULL), collected};
  FOR_EACH (guard, guards)
    collect_cuts(&builder, *guard, 0);
  FOR_EACH (axis, boxes.axes)
    sort_cuts(axis);
  for (uint32_t i = 0; i < guards.count; i++) {
    BoxList list = boxes_where(&builder, guards.items[i], true, 0);
    FOR_EACH (box, list) {
      box->guard = i;
      LIST_PUSH(arena, boxes.boxes, copy_box(arena, *box));
    }
    arena_reset(scratch);
  }
  return boxes;
}

static Term below_cut(Terms *terms, Term subject, AxisCut cut) {
  return (cut.closed ? term_at_most : term_less)(terms, subject, term_number(terms, cut.value));
}

// That a Boolean or an enumeration has one of the values from `low` up to, but without, `high`.
static Term among_values(Terms *terms, Term subject, int64_t low, int64_t high) {
  g_autofree Term *tests = g_new(Term, high - low);
  for (int64_t i = low; i < high; i++)
    tests[i - low] =
        term_equal(terms, subject, term_constant(terms, term_sort(terms, subject), num_int(i)));
  return term_any(terms, tests, (size_t)(high - low));
}

Term side_term(const Boxes *boxes, Side side) {
  Terms *terms = boxes->terms;
  const Axis *axis = &boxes->axes.items[side.axis];
  Term subject = axis->subject;
  const AxisCut *low = side.low > 0 ? &axis->cuts.items[side.low - 1] : NULL;
  const AxisCut *high = side.high <= axis->cuts.count ? &axis->cuts.items[side.high - 1] : NULL;
  if (sort_is_number(term_sort(terms, subject))) {
    Term above = low ? term_not(terms, below_cut(terms, subject, *low)) : TERM_TRUE;
    return term_and(terms, above, high ? below_cut(terms, subject, *high) : TERM_TRUE);
  }
  int64_t end = terms_domain(terms, term_sort(terms, subject)).high.numerator + 1;
  return among_values(terms, subject, low ? low->value.numerator : 0,
                      high ? high->value.numerator : end);
}
