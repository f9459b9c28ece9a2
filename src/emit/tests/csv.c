// The traceability matrix and the list of mutants, as CSV.
#include "emit/tests/report.h"

#include <csv.h>

#include "emit/tests/goal_words.h"

static const char *const fates[] = {"killed", "noticed", "unnoticed", "equivalent", "unknown"};

const char *test_file_name(Arena *arena, size_t test) {
  return arena_printf(arena, "test-%03zu.csv", test + 1);
}

const char *witness_file_name(Arena *arena, size_t judgement) {
  return arena_printf(arena, "mutant-%03zu.csv", judgement + 1);
}

static void append_record(GString *out, const char *const *fields, size_t count) {
  for (size_t i = 0; i < count; i++) {
    // A spreadsheet would take `@T(x)` for a formula.
    g_autofree char *text =
        g_strconcat(*fields[i] && strchr("=+-@", *fields[i]) ? "'" : "", fields[i], NULL);
    size_t size = strlen(text), start = out->len;
    if (strpbrk(text, ",;\"\r\n")) {
      g_string_set_size(out, start + csv_write(NULL, 0, text, size));
      csv_write(out->str + start, out->len - start, text, size);
    } else {
      g_string_append(out, text);
    }
    g_string_append_c(out, i + 1 < count ? ',' : '\n');
  }
}

const char *matrix_csv(Arena *arena, const System *system, const TestGoals *goals) {
  GString *out = g_string_new(MATRIX_HEADER);
  g_autoptr(Arena) scratch = arena_new();
  FOR_EACH (goal, goals->goals) {
    arena_reset(scratch);
    const Aim *aim = test_goal_aim(goals, goal);
    bool covered = aim->outcome == OUTCOME_REACHED;
    const char *fields[] = {
        goal_table(system, goal),
        goal->row ? goal->row : "",
        place_text(scratch, goal->cell->place),
        criterion_names[goal->criterion],
        goal_text(scratch, system, goal),
        goal_status(aim->outcome),
        covered ? test_file_name(scratch, aim->test) : "",
        covered ? num_text(scratch, num_int(aim->step)) : "",
        goal_formula(scratch, system, goals->aims.items[goal->plain].condition.on_step)};
    append_record(out, fields, G_N_ELEMENTS(fields));
  }
  return arena_own(arena, g_string_free(out, FALSE), g_free);
}

const char *mutants_csv(Arena *arena, Judgements judgements) {
  GString *out = g_string_new(MUTANTS_HEADER);
  FOR_EACH (judgement, judgements) {
    const char *file = "", *step = "";
    if (judgement->fate == FATE_KILLED) {
      file = test_file_name(arena, judgement->test);
      step = num_text(arena, num_int(judgement->step));
    } else if (judgement->witness) {
      file = witness_file_name(arena, (size_t)(judgement - judgements.items));
      step = num_text(arena, num_int(trace_steps(judgement->witness)));
    }
    const Mutant *mutant = &judgement->mutant;
    const char *fields[] = {place_text(arena, mutant->cell->place),
                            mutant->cell->text,
                            mutant->text,
                            fates[judgement->fate],
                            file,
                            step,
                            judgement->property ? judgement->property : ""};
    append_record(out, fields, G_N_ELEMENTS(fields));
  }
  return arena_own(arena, g_string_free(out, FALSE), g_free);
}
