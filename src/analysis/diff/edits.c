#include "analysis/diff/edits.h"

#include "system/guards/exclusive.h"
#include "system/term_walk.h"

// A shorter table is no burden to a solver, and with more edits little of a table is idle.
enum { LONG_TABLE = 32, MOST_EDITED = 256 };

typedef struct {
  Term fires, value, undefined;
} CaseTerms;

static int compare_cases(const void *a, const void *b) {
  return memcmp(a, b, sizeof(CaseTerms));
}

static const CaseTerms *sorted_cases(Arena *arena, TableImage image) {
  const Table *table = image.table;
  CaseTerms *cases = ARENA_ARRAY(arena, CaseTerms, table->cases.count + 1);
  FOR_EACH (row, table->cases)
    cases[row - table->cases.items] = (CaseTerms){import_term(image.import, row->fires.on_step),
                                                  import_term(image.import, row->value),
                                                  import_term(image.import, row->undefined)};
  qsort(cases, table->cases.count, sizeof *cases, compare_cases);
  return cases;
}

static TermList idle_guards(Arena *arena, Terms *terms, TermList common, TermList edited) {
  TermList guards = {0}, kinds = {0}, idle = {0};
  for (size_t i = 0; i < common.count + edited.count; i++) {
    LIST_PUSH(arena, guards, i < common.count ? common.items[i] : edited.items[i - common.count]);
    LIST_PUSH(arena, kinds, term_bool(i < common.count));
  }
  Partition partition = overlaps_among(arena, terms, guards, kinds.items);
  if (!partition.done)
    return idle;
  bool *touched = ARENA_ARRAY(arena, bool, guards.count);
  FOR_EACH (pair, partition.pairs)
    touched[pair->first] = true;
  for (size_t i = 0; i < common.count; i++)
    if (!touched[i] && common.items[i] != TERM_TRUE)
      LIST_PUSH(arena, idle, common.items[i]);
  return idle;
}

Edits find_edits(Arena *arena, TableImage first, TableImage second) {
  const Edits anywhere = {.where = TERM_TRUE};
  if (!first.table || !second.table || first.table->kind != second.table->kind)
    return anywhere;
  const CaseTerms *a = sorted_cases(arena, first), *a_end = a + first.table->cases.count;
  const CaseTerms *b = sorted_cases(arena, second), *b_end = b + second.table->cases.count;
  TermList common = {0}, edited = {0};
  while (a < a_end || b < b_end) {
    int order = a == a_end ? 1 : b == b_end ? -1 : compare_cases(a, b);
    LIST_PUSH(arena, *(order ? &edited : &common), (order > 0 ? b : a)->fires);
    a += order <= 0;
    b += order >= 0;
  }
  if (!edited.count)
    return (Edits){.where = TERM_FALSE};
  if (common.count < LONG_TABLE || edited.count > MOST_EDITED || first.table->divides ||
      second.table->divides)
    return anywhere;
  Terms *terms = first.import->values->terms;
  return (Edits){term_any_of(terms, edited), idle_guards(arena, terms, common, edited)};
}

Term within_edits(Arena *arena, Terms *terms, Edits edits, Term formula) {
  Substitution *dropping = substitution_new(arena, terms, terms);
  FOR_EACH (guard, edits.idle)
    substitution_set(dropping, *guard, TERM_FALSE);
  return term_and(terms, edits.where, edits.idle.count ? substitute(dropping, formula) : formula);
}
