#include "system/cuts.h"

#include "base/order.h"

static int compare_cuts(const void *left, const void *right) {
  const Cut *a = left, *b = right;
  int order = num_compare(a->value, b->value);
  return order ? order : a->above - b->above;
}

Cut cut_at(Arena *arena, Sort sort, Num value, bool above) {
  if (sort == SORT_REAL)
    return (Cut){value, above};
  Num first =
      above ? num_add(arena, num_floor(arena, value), num_int(1)) : num_ceiling(arena, value);
  return (Cut){first, false};
}

int cut_beyond(Cut cut, const Domain *domain) {
  if (domain->has_low && compare_cuts(&cut, &(Cut){domain->low, false}) <= 0)
    return -1;
  return domain->has_high && compare_cuts(&cut, &(Cut){domain->high, true}) >= 0;
}

Term cut_passed(Terms *terms, Cut cut, Term number) {
  return (cut.above ? term_less : term_at_most)(terms, term_number(terms, cut.value), number);
}

void cuts_sort(CutList *cuts) {
  LIST_SORT(*cuts, compare_cuts);
  size_t kept = 0;
  FOR_EACH (cut, *cuts)
    if (!kept || compare_cuts(cut, &cuts->items[kept - 1]))
      cuts->items[kept++] = *cut;
  cuts->count = kept;
}

uint32_t cuts_up_to(CutList cuts, Cut cut) {
  size_t low = 0, high = cuts.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (compare_cuts(&cuts.items[middle], &cut) <= 0)
      low = middle + 1;
    else
      high = middle;
  }
  return (uint32_t)low;
}
