#include "system/guards/box.h"

#include "base/index_map.h"

// Past these, a part of a guard counts as something that may hold anywhere.
enum { DEEPEST = 4, WIDEST = 64, MOST_BOXES = 64 };

// `subject` lies above `low`, if there is one, and below `high`.
typedef struct {
  Term subject;
  bool has_low, has_high;
  Cut low, high;
} Interval;

typedef struct {
  Arena *arena, *scratch;
  Boxes *boxes;
  IndexMap *axis_of;   // subjects to positions
  IndexMap *collected; // the atoms whose cuts are on the axes
} Builder;

// Any formula that is no comparison with a constant is itself a subject, which has to be true.
static Interval interval_of(Terms *terms, Term atom) {
  TermNode node = term_node(terms, atom);
  bool compares = node.op == OP_EQUAL || node.op == OP_LESS || node.op == OP_AT_MOST;
  for (size_t side = 0; compares && side < 2; side++) {
    if (term_op(terms, node.operands[side]) != OP_CONSTANT)
      continue;
    Num limit = *term_node(terms, node.operands[side]).value;
    Term subject = node.operands[!side];
    Sort sort = term_sort(terms, subject);
    bool strict = node.op == OP_LESS, equal = node.op == OP_EQUAL;
    return (Interval){subject, equal || side == 0, equal || side == 1,
                      cut_at(terms->arena, sort, limit, strict),
                      cut_at(terms->arena, sort, limit, !strict)};
  }
  // The negation of `a < b` is written `b <= a`, and both should share one axis.
  if (node.op == OP_AT_MOST)
    return (Interval){term_not(terms, atom), .has_high = true, .high = {num_int(1), false}};
  return (Interval){atom, .has_low = true, .low = {num_int(1), false}};
}

static int beyond_domain(const Terms *terms, Term subject, Cut cut) {
  TermNode node = term_node(terms, subject);
  Domain domain = op_is_leaf(node.op) ? *node.domain : terms_domain(terms, node.sort);
  return cut_beyond(cut, &domain);
}

static uint32_t axis_for(Builder *builder, Term subject) {
  Boxes *boxes = builder->boxes;
  if (!index_map_has(builder->axis_of, subject)) {
    index_map_set(builder->axis_of, subject, (uint32_t)boxes->axes.count);
    LIST_PUSH(builder->arena, boxes->axes, {.subject = subject});
  }
  g_assert(boxes->axes.items);
  return index_map_get(builder->axis_of, subject);
}

static void add_cut(Builder *builder, Term subject, Cut cut) {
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
  if (!index_map_add(builder->collected, term))
    return;
  Interval interval = interval_of(builder->boxes->terms, term);
  if (interval.has_low)
    add_cut(builder, interval.subject, interval.low);
  if (interval.has_high)
    add_cut(builder, interval.subject, interval.high);
}

static uint32_t cell_above(const Terms *terms, const Axis *axis, Cut cut) {
  return beyond_domain(terms, axis->subject, cut) > 0 ? (uint32_t)axis->cuts.count + 1
                                                      : cuts_up_to(axis->cuts, cut);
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
  Boxes boxes = {.terms = terms};
  Builder builder = {arena, scratch, &boxes, index_map_new(arena), index_map_new(arena)};
  FOR_EACH (guard, guards)
    collect_cuts(&builder, *guard, 0);
  FOR_EACH (axis, boxes.axes)
    cuts_sort(&axis->cuts);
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
  const Cut *low = side.low > 0 ? &axis->cuts.items[side.low - 1] : NULL;
  const Cut *high = side.high <= axis->cuts.count ? &axis->cuts.items[side.high - 1] : NULL;
  if (sort_is_number(term_sort(terms, subject))) {
    Term above = low ? cut_passed(terms, *low, subject) : TERM_TRUE;
    Term beyond = high ? cut_passed(terms, *high, subject) : TERM_FALSE;
    return term_and(terms, above, term_not(terms, beyond));
  }
  int64_t end = terms_domain(terms, term_sort(terms, subject)).high.numerator + 1;
  return among_values(terms, subject, low ? low->value.numerator : 0,
                      high ? high->value.numerator : end);
}
