#include "analysis/check/region.h"

#include "analysis/check/gap_rows.h"
#include "analysis/explain/phrase.h"

enum { MOST_REGIONS_OF_A_CHECK = 20, NO_GOAL = -1 };
static const double LEAST_SECONDS = 2;

// A fault is first covered without regard to history. One call of the engine then tells which
// parts runs reach, and whether they reach anything that the cover missed.
typedef struct {
  const Check *check;
  Finding *finding;
  Cover cover;
  int *goals; // for each tile and then for the rest; NO_GOAL where the answer is known
} Survey;

static int ask(CheckRun *run, const Survey *survey, GoalList *goals, Term at_start, Term on_step) {
  Terms *terms = run->system->machine->terms;
  Condition fault = survey->finding->condition;
  Condition part = {term_and(terms, fault.at_start, at_start),
                    term_and(terms, fault.on_step, on_step)};
  LIST_PUSH(run->arena, *goals, check_goal(run, survey->check, part, WANT_TRACE));
  return (int)goals->count - 1;
}

static Survey begin_survey(CheckRun *run, const Check *check, Finding *finding, GoalList *goals) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = run->system->machine->terms;
  Condition fault = finding->condition;
  TraceStep *witness = last_step(scratch, run->system->machine, finding->trace);
  Cover cover = cover_formula(run->arena, run->solvers, fault.on_step, witness);
  Survey survey = {check, finding, cover, ARENA_ARRAY(run->arena, int, cover.tiles.count + 1)};
  Condition rest = {TERM_TRUE, TERM_TRUE};
  for (size_t i = 0; i < cover.tiles.count; i++) {
    Term on_step = term_all_of(terms, cover.tiles.items[i]);
    Term at_start = term_has(terms, on_step, READS_OLD) ? TERM_FALSE : on_step;
    bool shown = step_holds(witness, (Condition){at_start, on_step});
    survey.goals[i] = shown ? NO_GOAL : ask(run, &survey, goals, at_start, on_step);
    rest = (Condition){term_and(terms, rest.at_start, term_not(terms, at_start)),
                       term_and(terms, rest.on_step, term_not(terms, on_step))};
  }
  bool whole = cover.whole && (fault.at_start == TERM_FALSE || fault.at_start == fault.on_step);
  survey.goals[cover.tiles.count] =
      whole ? NO_GOAL : ask(run, &survey, goals, rest.at_start, rest.on_step);
  return survey;
}

static void end_survey(CheckRun *run, const Survey *survey, GoalList goals) {
  Arena *arena = run->arena;
  const Table *table = survey->check->table;
  TermStyle style = table && table->kind == TABLE_EVENT ? STYLE_PRIME : STYLE_PREV;
  Region *region = &survey->finding->region;
  TileList tiles = survey->cover.tiles, reached = {0};
  for (size_t i = 0; i < tiles.count; i++) {
    int goal = survey->goals[i];
    Outcome outcome = goal == NO_GOAL ? OUTCOME_REACHED : goals.items[goal].outcome;
    region->partial |= outcome == OUTCOME_UNKNOWN;
    if (outcome == OUTCOME_REACHED)
      LIST_PUSH(arena, reached, tiles.items[i]);
  }
  int rest = survey->goals[tiles.count];
  region->partial |= rest != NO_GOAL && goals.items[rest].outcome != OUTCOME_UNREACHABLE;
  FOR_EACH (tile, reached)
    LIST_PUSH(arena, region->conditions,
              phrases_text(arena, phrases_of(arena, run->system, *tile, style)));
  if (check_is_about_gaps(survey->check))
    propose_rows(arena, run->system, survey->check,
                 tiles_apart(arena, run->solvers, run->system->machine->terms, reached), region);
}

// Narrows the finding from where any rows conflict to where its own do.
static void restrict_conflict(CheckRun *run, Finding *finding) {
  Demands blamed = {.leaves = run->rows.leaves};
  const Culprit *next = finding->rows.items, *end = next + finding->rows.count;
  for (size_t i = 0; i < run->rows.formulas.count && next < end; i++)
    if (run->system->requirements.items[i].cell == next->cell) {
      LIST_PUSH(run->arena, blamed.formulas, run->rows.formulas.items[i]);
      next++;
    }
  finding->condition.on_step = rows_conflict(run->solvers, run->system->machine->terms, &blamed);
}

void find_regions(CheckRun *run) {
  LIST(Survey) surveys = {0};
  GoalList goals = {0};
  Deadline deadline = extras_deadline(run, LEAST_SECONDS);
  solvers_set_deadline(run->solvers, deadline);
  FOR_EACH (result, run->report->results) {
    const Check *check = result->check;
    if (!check_is_about_gaps(check) && check->kind != CHECK_DISJOINT &&
        check->kind != CHECK_CONSISTENT)
      continue;
    if (check->kind == CHECK_CONSISTENT && result->findings.count)
      restrict_conflict(run, result->findings.items);
    for (size_t i = 0; i < MIN(result->findings.count, MOST_REGIONS_OF_A_CHECK); i++)
      if (result->findings.items[i].condition.on_step && !deadline_passed(deadline))
        LIST_PUSH(run->arena, surveys,
                  begin_survey(run, check, &result->findings.items[i], &goals));
  }
  decide_extras(run, goals, LEAST_SECONDS);
  FOR_EACH (survey, surveys)
    end_survey(run, survey, goals);
}
