#include "system/guards/partition.h"
#include "base/order.h"

// Work is counted in sides looked at and pairs made.
enum { WORK_FOR_EACH_SIDE = 200, LEAST_WORK = 100000, DEEPEST = 1000 };

// How many of the boxes at hand begin and end at one cut.
typedef struct {
  uint32_t begin, end;
} Tally;

typedef struct {
  Arena *arena;
  Boxes boxes;
  TermList guards;
  const Term *results;
  bool with_gap;
  Side *region;    // by axis
  Tally **tallies; // by axis and cell; zero between uses
  LIST(uint64_t) touched;
  IndexList stack; // the boxes that meet each region on the way down
  IndexList path;  // the axes that were cut on the way
  int64_t work_left;
  GHashTable *paired;
  GuardPairs pairs;
  TermList gaps;
} Splitter;

// The plane just under `cell` of `axis`; none if `cell` is 0.
typedef struct {
  uint32_t axis, cell;
} Plane;

static uint64_t pack(uint32_t high, uint32_t low) {
  return (uint64_t)high << 32 | low;
}

static int compare_packed(const void *a, const void *b) {
  uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
  return ORDER(first, second);
}

static int compare_pairs(const void *a, const void *b) {
  const GuardPair *one = a, *other = b;
  uint64_t first = pack(one->first, one->second), second = pack(other->first, other->second);
  return compare_packed(&first, &second);
}

static const Box *box_at(const Splitter *splitter, size_t position) {
  return &splitter->boxes.boxes.items[splitter->stack.items[position]];
}

static Tally *touch(Splitter *splitter, uint32_t axis, uint32_t cell) {
  Tally *tally = &splitter->tallies[axis][cell];
  if (!tally->begin && !tally->end)
    LIST_PUSH(splitter->arena, splitter->touched, pack(axis, cell));
  return tally;
}

static void tally_sides(Splitter *splitter, size_t from) {
  splitter->touched.count = 0;
  for (size_t i = from; i < splitter->stack.count; i++) {
    const Box *box = box_at(splitter, i);
    splitter->work_left -= (int64_t)box->sides.count + 1;
    FOR_EACH (side, box->sides) {
      if (side->low > splitter->region[side->axis].low)
        touch(splitter, side->axis, side->low)->begin++;
      if (side->high < splitter->region[side->axis].high)
        touch(splitter, side->axis, side->high)->end++;
    }
  }
  LIST_SORT(splitter->touched, compare_packed);
}

// One that halves the boxes and cuts through few of them.
static Plane best_plane(Splitter *splitter, size_t from) {
  tally_sides(splitter, from);
  const uint64_t *touched = splitter->touched.items;
  uint64_t count = splitter->stack.count - from, least = UINT64_MAX;
  Plane best = {0};
  for (size_t i = 0, end = 0; i < splitter->touched.count;) {
    uint32_t axis = (uint32_t)(touched[i] >> 32);
    uint64_t below = count, above = count;
    for (; end < splitter->touched.count && touched[end] >> 32 == axis; end++)
      below -= splitter->tallies[axis][(uint32_t)touched[end]].begin;
    for (; i < end; i++) {
      Tally *tally = &splitter->tallies[axis][(uint32_t)touched[i]];
      above -= tally->end;
      uint64_t cost = below * below + above * above + count * (below + above - count);
      if (cost < least)
        best = (Plane){axis, (uint32_t)touched[i]};
      least = MIN(least, cost);
      below += tally->begin;
      *tally = (Tally){0};
    }
  }
  return best;
}

static void note_pairs(Splitter *splitter, size_t from) {
  for (size_t i = from; i < splitter->stack.count && splitter->work_left > 0; i++)
    for (size_t j = i + 1; j < splitter->stack.count; j++, splitter->work_left--) {
      GuardPair pair = {box_at(splitter, i)->guard, box_at(splitter, j)->guard};
      gint64 key = (gint64)pair.first * (gint64)splitter->guards.count + pair.second;
      if (splitter->results[pair.first] == splitter->results[pair.second] ||
          g_hash_table_contains(splitter->paired, &key))
        continue;
      g_hash_table_add(splitter->paired, arena_copy(splitter->arena, &key, sizeof key));
      LIST_PUSH(splitter->arena, splitter->pairs, pair);
      splitter->work_left -= WORK_FOR_EACH_SIDE;
    }
}

static void note_gap(Splitter *splitter, size_t from) {
  for (size_t i = from; i < splitter->stack.count; i++)
    if (box_at(splitter, i)->exact)
      return;
  Terms *terms = splitter->boxes.terms;
  TermList parts = {0};
  FOR_EACH (axis, splitter->path) {
    Term side = side_term(&splitter->boxes, splitter->region[*axis]);
    LIST_PUSH(splitter->arena, parts, side);
    splitter->work_left -= term_node(terms, side).count;
  }
  for (size_t i = from; i < splitter->stack.count; i++)
    LIST_PUSH(splitter->arena, parts,
              term_not(terms, splitter->guards.items[box_at(splitter, i)->guard]));
  LIST_PUSH(splitter->arena, splitter->gaps, term_all_of(terms, parts));
  splitter->work_left -= (int64_t)parts.count;
}

static bool box_meets(const Box *box, Side half) {
  FOR_EACH (side, box->sides)
    if (side->axis == half.axis)
      return side->low < half.high && half.low < side->high;
  return true;
}

// The boxes that meet the region are on the stack, from `from` on.
static bool split(Splitter *splitter, size_t from) {
  if (splitter->work_left <= 0 || splitter->path.count > DEEPEST)
    return false;
  Plane plane = best_plane(splitter, from);
  if (!plane.cell) {
    if (splitter->results)
      note_pairs(splitter, from);
    if (splitter->with_gap)
      note_gap(splitter, from);
    return splitter->work_left > 0;
  }
  size_t end = splitter->stack.count;
  Side whole = splitter->region[plane.axis];
  Side halves[] = {{plane.axis, whole.low, plane.cell}, {plane.axis, plane.cell, whole.high}};
  LIST_PUSH(splitter->arena, splitter->path, plane.axis);
  for (size_t half = 0; half < 2; half++) {
    splitter->region[plane.axis] = halves[half];
    for (size_t i = from; i < end; i++)
      if (box_meets(box_at(splitter, i), halves[half]))
        LIST_PUSH(splitter->arena, splitter->stack, splitter->stack.items[i]);
    if (!split(splitter, end))
      return false;
    splitter->stack.count = end;
  }
  splitter->path.count--;
  splitter->region[plane.axis] = whole;
  return true;
}

Partition partition_guards(Arena *arena, Terms *terms, TermList guards, const Term *results,
                           bool with_gap) {
  g_autoptr(Arena) scratch = arena_new();
  Boxes boxes = boxes_of(scratch, terms, guards);
  Splitter splitter = {.arena = scratch,
                       .boxes = boxes,
                       .guards = guards,
                       .results = results,
                       .with_gap = with_gap,
                       .region = ARENA_ARRAY(scratch, Side, boxes.axes.count),
                       .tallies = ARENA_ARRAY(scratch, Tally *, boxes.axes.count),
                       .work_left = LEAST_WORK,
                       .paired = arena_table(scratch, g_int64_hash, g_int64_equal)};
  for (uint32_t axis = 0; axis < boxes.axes.count; axis++) {
    uint32_t cells = (uint32_t)boxes.axes.items[axis].cuts.count + 1;
    splitter.region[axis] = (Side){axis, 0, cells};
    splitter.tallies[axis] = ARENA_ARRAY(scratch, Tally, cells);
  }
  for (uint32_t i = 0; i < boxes.boxes.count; i++) {
    LIST_PUSH(scratch, splitter.stack, i);
    splitter.work_left += WORK_FOR_EACH_SIDE * ((int64_t)boxes.boxes.items[i].sides.count + 1);
  }
  if (!split(&splitter, 0))
    return (Partition){0};
  Partition partition = {true, .gap = term_any_of(terms, splitter.gaps)};
  FOR_EACH (pair, splitter.pairs)
    LIST_PUSH(arena, partition.pairs, *pair);
  LIST_SORT(partition.pairs, compare_pairs);
  return partition;
}
