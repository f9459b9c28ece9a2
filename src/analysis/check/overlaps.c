#include "analysis/check/overlaps.h"

#include "analysis/check/findings.h"
#include "analysis/check/narrow.h"
#include "base/order.h"
#include "run/step.h"

enum { MOST_PAIRS = 5000, LEAST_SECONDS = 10 };

typedef struct {
  Result *result;
  const Case *first, *second;
} Pair;

typedef LIST(Pair) PairList;

static void add_finding(CheckRun *run, Pair pair, const Trace *trace, bool shortest) {
  Finding finding = {.trace = trace, .shortest = shortest};
  explain_overlap(run, pair.result->check->table, pair.first, pair.second, &finding);
  LIST_PUSH(run->arena, pair.result->findings, finding);
}

// A pair that the first trace already shows needs no goal.
static void ask_about_pairs(CheckRun *run, Result *result, PairList *pairs, GoalList *goals) {
  g_autoptr(Arena) scratch = arena_new();
  const Machine *machine = run->system->machine;
  const Table *table = result->check->table;
  const Culprit *known = result->findings.items[0].rows.items;
  TraceStep *step = last_step(scratch, machine, result->trace);
  GuardPairs candidates;
  bool all = overlap_candidates(run, table, &candidates);
  result->more_findings = !all || candidates.count > MOST_PAIRS;
  candidates.count = MIN(candidates.count, MOST_PAIRS);
  FOR_EACH (candidate, candidates) {
    Pair pair = {result, &table->cases.items[candidate->first],
                 &table->cases.items[candidate->second]};
    Condition overlap = overlap_condition(machine->terms, pair.first, pair.second);
    if (pair.first->cell == known[0].cell && pair.second->cell == known[1].cell)
      continue;
    if (step_holds(step, overlap)) {
      add_finding(run, pair, result->trace, result->shortest);
    } else if (!condition_is_never(overlap)) {
      LIST_PUSH(run->arena, *pairs, pair);
      LIST_PUSH(run->arena, *goals, check_goal(run, result->check, overlap, WANT_SHORTEST));
    }
  }
}

static gint compare_lengths(gconstpointer a, gconstpointer b, gpointer unused) {
  (void)unused;
  int64_t first = trace_steps(((const Finding *)a)->trace);
  int64_t second = trace_steps(((const Finding *)b)->trace);
  return ORDER(first, second);
}

void list_overlaps(CheckRun *run) {
  PairList pairs = {0};
  GoalList goals = {0};
  LIST(Result *) results = {0};
  FOR_EACH (result, run->report->results)
    if (result->check->kind == CHECK_DISJOINT && result->verdict == VERDICT_VIOLATED)
      LIST_PUSH(run->arena, results, result);
  FOR_EACH (result, results)
    ask_about_pairs(run, *result, &pairs, &goals);
  decide_extras(run, goals, LEAST_SECONDS);
  for (size_t i = 0; i < pairs.count; i++) {
    const Goal *goal = &goals.items[i];
    if (goal->outcome == OUTCOME_REACHED)
      add_finding(run, pairs.items[i], goal->trace, goal->shortest);
    pairs.items[i].result->more_findings |= goal->outcome == OUTCOME_UNKNOWN;
  }
  FOR_EACH (each, results) {
    Result *result = *each;
    g_qsort_with_data(result->findings.items, (gint)result->findings.count, sizeof(Finding),
                      compare_lengths, NULL);
    result->trace = result->findings.items[0].trace;
  }
}
