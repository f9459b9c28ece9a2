// The summary on the screen.
#include "emit/tests/report.h"

#include "base/words.h"
#include "emit/tests/goal_words.h"

enum { MOST_LISTED = 20, OUTCOME_COUNT = OUTCOME_UNREACHABLE + 1 };

// Infeasible goals are usual, but for a row that never fires.
static void print_missed_goals(Page *page, const System *system, const TestGoals *goals) {
  size_t count = 0;
  FOR_EACH (goal, goals->goals) {
    Outcome outcome = test_goal_aim(goals, goal)->outcome;
    bool is_dead = outcome == OUTCOME_UNREACHABLE && goal->criterion == CRITERION_CELL &&
                   goal->row && goals->aims.items[goal->plain].condition.on_step != TERM_FALSE;
    if ((outcome != OUTCOME_UNKNOWN && !is_dead) || count++ >= MOST_LISTED)
      continue;
    page_print(page, INK_YELLOW, "%s%-10s", count == 1 ? "\n" : "", goal_status(outcome));
    page_print(page, INK_PLAIN, " %s: %s%s%s: %s\n", place_text(page->arena, goal->cell->place),
               goal_table(system, goal), goal->row ? " row " : "", goal->row ? goal->row : "",
               goal_text(page->arena, system, goal));
  }
  if (count > MOST_LISTED)
    page_print(page, INK_FAINT, "and %zu more, which the matrix lists\n", count - MOST_LISTED);
}

void print_coverage(Page *page, const System *system, const TestGoals *goals, Suite suite) {
  size_t counts[CRITERION_COUNT + 1][OUTCOME_COUNT] = {{0}};
  FOR_EACH (goal, goals->goals) {
    Outcome outcome = test_goal_aim(goals, goal)->outcome;
    counts[goal->criterion][outcome]++;
    counts[CRITERION_COUNT][outcome]++;
  }
  page_print(page, INK_BOLD, "criterion   goals  covered  infeasible  unknown\n");
  for (size_t i = 0; i <= CRITERION_COUNT; i++) {
    size_t covered = counts[i][OUTCOME_REACHED], infeasible = counts[i][OUTCOME_UNREACHABLE];
    size_t unknown = counts[i][OUTCOME_UNKNOWN], all = covered + infeasible + unknown;
    if (all || i == CRITERION_COUNT)
      page_print(page, INK_PLAIN, "%-9s %7zu %8zu %11zu %8zu\n",
                 i < CRITERION_COUNT ? criterion_names[i] : "all", all, covered, infeasible,
                 unknown);
  }
  print_missed_goals(page, system, goals);
  int64_t longest = 0;
  FOR_EACH (test, suite)
    longest = MAX(longest, trace_steps(*test));
  page_print(page, INK_PLAIN, "\n%s, of up to %s\n",
             counted(page->arena, (int64_t)suite.count, "test"),
             counted(page->arena, longest, "step"));
}

void print_mutation(Page *page, Judgements judgements) {
  size_t counts[FATE_COUNT] = {0};
  FOR_EACH (judgement, judgements) {
    counts[judgement->fate]++;
    if (judgement->fate != FATE_UNNOTICED)
      continue;
    const Mutant *mutant = &judgement->mutant;
    page_print(page, INK_RED, "\nunnoticed");
    page_print(page, INK_PLAIN, " %s\n  from  %s\n  to    %s\n  shown by %s\n",
               place_text(page->arena, mutant->cell->place), mutant->cell->text, mutant->text,
               witness_file_name(page->arena, (size_t)(judgement - judgements.items)));
  }
  page_print(page, INK_PLAIN,
             "\n%s: %zu killed by a test, %zu noticed by a property alone, %zu unnoticed, "
             "%zu equivalent, %zu unknown\n",
             counted(page->arena, (int64_t)judgements.count, "mutant"), counts[FATE_KILLED],
             counts[FATE_NOTICED], counts[FATE_UNNOTICED], counts[FATE_EQUIVALENT],
             counts[FATE_UNKNOWN]);
}
