// Each static error, warning and note: its code, what it underlines, and that it comes alone.
#include "support/specs.h"

#define INPUTS "Input | Type\nspeed | 0..200\nbrake | bool\ngear | Low, High\n\n"
#define MONITORED "Monitored | Type\nspeed | 0..200\nbrake | bool\n\n"
#define LAMP "Output | Type | Initial\nlamp | bool | false\n\n"
#define LIT "Condition | lamp\ntrue | brake\n\n"
#define MODES "Mode class | Modes | Initial\nphase | Idle, Busy | Idle\n\n"
#define PHASES MODES "Old mode | Event | New mode\nIdle | @T(brake) | Busy\n\n"
#define CLAIM(formula) INPUTS "Property | Formula\nP | " formula "\n\n"
#define GUARD(formula) INPUTS LAMP "Condition | lamp\n" formula " | true\n\n"
#define EVENT(formula) INPUTS LAMP "Event | lamp'\n" formula " | true\n\n"
#define WAIT(value) "Constant | Value | Unit\nWait | " value " | ms\n\n"
#define TYPED(type, initial) "Input | Type | Initial\nx | " type " | " initial "\n\n"

typedef struct {
  const char *tables, *code, *underlined, *said;
} Mistake;

static void assert_only(const Mistake *mistake, Severity severity) {
  g_autoptr(Arena) arena = arena_new();
  const Spec *spec = test_spec(arena, mistake->tables);
  g_autoptr(GString) found = g_string_new(NULL);
  const char *message = "";
  FOR_EACH (diagnostic, spec->diagnostics.list) {
    Place place = diagnostic->place;
    bool incidental =
        !strcmp(diagnostic->code, "unused-name") && strcmp(mistake->code, "unused-name") != 0;
    if (diagnostic->severity > severity || incidental)
      continue;
    g_string_append_printf(found, "[%s %.*s]", diagnostic->code, (int)place.length,
                           place.excerpt ? place.excerpt + place.offset : "");
    message = diagnostic->message;
  }
  const char *expected =
      *mistake->code ? arena_printf(arena, "[%s %s]", mistake->code, mistake->underlined) : "";
  if (strcmp(found->str, expected) != 0 || !strstr(message, mistake->said))
    fail_msg("%s\nexpected %s %s\nbut got %s %s", mistake->tables, expected, mistake->said,
             found->str, message);
}

static void assert_each(const Mistake *mistakes, size_t count, Severity severity) {
  for (size_t i = 0; i < count; i++)
    assert_only(&mistakes[i], severity);
}

static void headers(void **state) {
  (void)state;
  static const Mistake mistakes[] = {
      {INPUTS "Proprety | Formula\nP | brake", "unknown-header", "Proprety", "'Property'"},
      {INPUTS "Property | Fromula\nP | brake", "unknown-header", "Fromula", "'Formula'"},
      {INPUTS "Invariant | Formula\nP | brake", "unknown-header", "Invariant", "Property"},
      {INPUTS "ID | Property\nP | speed < 9", "unknown-header", "ID", "holds formulas"},
      {INPUTS "Assertion | Text\nP | speed < 9", "unknown-header", "Assertion", "holds formulas"},
      {INPUTS LAMP LIT "Guard | lamp\nbrake | true", "unknown-header", "Guard", "'Condition'"},
      {INPUTS LAMP LIT "Condition (speed) | lamp\n5 | true", "unknown-header", "Condition (speed)",
       "'Condition'"},
      {INPUTS "ID | Text\nP | {brake} is absent", "unknown-header", "ID", "holds formulas"},
      {INPUTS "Term | Kind | Initial\nx | bool | true", "missing-column", "Term", "'Type'"},
      {INPUTS "Property | Text\nP | brake", "missing-column", "Property", "'Formula'"},
      {INPUTS "Variable | Type | Initial\nx | bool | true", "unknown-header", "Variable", "Input"},
      {"Input | Type | Inital\nx | bool | true", "unknown-header", "Inital", "'Initial'"},
      {"Input | Type | Default\nx | bool | true", "unknown-header", "Default", "'Initial'"},
      {"Input | Type | Types\nx | bool | int", "duplicate-column", "Types", "only one"},
      {"Input | Type | \nx | bool | true", "unknown-header", "true", "no heading"},
      {INPUTS LAMP "Conditon | lamp\nbrake | true", "unknown-header", "Conditon", "'Condition'"},
      {INPUTS LAMP "Priorty | Condition | lamp\n1 | brake | true", "unknown-header", "Priorty",
       "'Priority'"},
      {INPUTS LAMP "Condition | lamp | Descripton\nbrake | true | x", "unknown-header",
       "Descripton", "'Description'"},
      {INPUTS LAMP "Trigger | lamp'\n@T(brake) | true", "unknown-header", "Trigger", "'Event'"},
      {INPUTS LAMP "ID | Condition\n1 | brake", "missing-column", "ID", "defines no variable"},
      {INPUTS LAMP "Event | Condition | lamp\n@T(brake) | true | true", "unknown-header",
       "Condition", "WHEN"},
      {INPUTS LAMP "Event: brake | lamp\n@T(brake) | true", "unknown-header", "brake",
       "no subject"},
      {INPUTS LAMP "Condition | lamp | lamp\ntrue | true | false", "duplicate-column", "lamp",
       "already"},
      {INPUTS LAMP "Precondition | Postcondtion\nbrake | lamp", "unknown-header", "Postcondtion",
       "did you"},
      {INPUTS LAMP "Precondition | lamp\nbrake | true", "unknown-header", "lamp", "Postcondition"},
      {INPUTS LAMP "ID | Precondition\n1 | brake", "missing-column", "ID", "Postcondition"},
      {INPUTS MODES "Old mode | New mode\nIdle | Busy", "unknown-header", "Old mode", "'Event'"},
      {INPUTS LAMP " | Conditions\nLow | true\nlamp | true", "missing-column", "Low",
       "no mode class"},
      {INPUTS LAMP "gear | Conditions\nLow, High | true", "missing-column", "Low, High",
       "last row"},
      {"Version | Date\n1 | May", "no-table", "", "none of the tables"},
      {"", "no-table", "", "no table"},
  };
  assert_each(mistakes, G_N_ELEMENTS(mistakes), SEVERITY_ERROR);
}

static void declarations(void **state) {
  (void)state;
  static const Mistake mistakes[] = {
      {INPUTS "Constant | Value\nspeed | 1", "duplicate-name", "speed", "test.md:3:3"},
      {INPUTS "Constant | Value\nLow | 1", "duplicate-name", "Low", "as a constant"},
      {INPUTS "Monitored | Type\nx | bool", "monitored-and-input", "x", "'speed'"},
      {"Input | Type\nwater level | bool", "bad-name", "water level", "letters, digits"},
      {"Input | Type\nWhen | bool", "bad-name", "When", "word of the language"},
      {"Input | Type\n | bool", "blank-cell", "", "nothing under 'Input'"},
      {TYPED("", ""), "blank-cell", "x", "needs a type"},
      {TYPED("boool", ""), "unknown-name", "boool", "did you mean 'bool'"},
      {TYPED("0-5", ""), "syntax", "0-5", "0..100"},
      {TYPED("[0..5]", ""), "syntax", "[0..5]", "0..100"},
      {TYPED("double", ""), "unknown-name", "double", "'real'"},
      {TYPED("5..2", ""), "out-of-range", "5..2", "empty"},
      {TYPED("0..x", ""), "not-constant", "x", "changes during a run"},
      {TYPED("On, Off, On", ""), "duplicate-name", "On", "twice"},
      {TYPED("Always, Never", ""), "bad-name", "Never", "word of the language"},
      {TYPED("Low, Very high", ""), "syntax", "high", "no spaces"},
      {TYPED("0..5", "6"), "out-of-range", "6", "0..5"},
      {TYPED("0..5", "1.5"), "wrong-type", "1.5", "integer"},
      {TYPED("bool", "1"), "wrong-type", "1", "true or false"},
      {TYPED("real", "t"), "not-constant", "t", "changes"},
      {TYPED("real", "2,5"), "syntax", ",", "decimal point"},
      {"Constant | Value\nA | B + 1\nB | A", "circle", "A", "itself"},
      {"Constant | Value\nA | 1 / 0", "not-constant", "1 / 0", "divides by zero"},
      {"Constant | Value\nA | ", "blank-cell", "A", "--set A=VALUE"},
      {"Type | Values\nA | B\nB | A", "circle", "A", "itself"},
      {"Definition | Formula\nf(x) | g(x)\ng(x) | f(x)", "circle", "f(x)", "itself"},
      {"Definition | Formula\nf(x, x) | x", "duplicate-name", "x", "twice"},
      {"Definition | Formula\nmax(a, b) | a", "bad-name", "max", "function of the language"},
      {"Definition | Formula\nf(x) | x and y", "unknown-name", "y", "not declared"},
      {"Setting | Value\nSample rate | 10", "unknown-setting", "Sample rate", "'Sample time'"},
      {"Setting | Value\nSample time | 0 ms", "out-of-range", "0 ms", "more than 0"},
      {"Setting | Value\nSample time | 1\nsample time | 2", "duplicate-name", "2", "already"},
      {"Setting | Value\nSample time | 2 * dt", "circle", "2 * dt", "itself"},
      {"Old mode | Event | New mode\nA | @T(x) | B", "no-dictionaries", "A", "A, x, B"},
      {INPUTS LAMP, "no-definition", "lamp", "no table defines"},
      {INPUTS "Output | Type\ny | bool\n\nEvent | y'\n@T(brake) | true", "needs-initial", "y",
       "keeps"},
      {INPUTS "Mode class | Modes\nm | A, B\n\nCondition | m\ntrue | A", "needs-initial", "m",
       "mode"},
      {"Condition | lamp\nspeed > limit | true", "no-dictionaries", "lamp",
       "lamp, speed, limit; 'scruple init test.md'"},
  };
  assert_each(mistakes, G_N_ELEMENTS(mistakes), SEVERITY_ERROR);
}

static void formulas(void **state) {
  (void)state;
  static const Mistake mistakes[] = {
      {CLAIM("0 < sped < 9"), "unknown-name", "sped", "did you mean 'speed'?"},
      {CLAIM("gear = high"), "unknown-name", "high", "did you mean 'High'?"},
      {CLAIM("pref(brake)"), "unknown-name", "pref", "did you mean 'prev'?"},
      {CLAIM("speed => 5"), "wrong-type", "speed => 5", "'>='"},
      {CLAIM("gear is Low"), "syntax", "is", "'='"},
      {CLAIM("tau > 1") "Constant | Value\nTau | 2", "unknown-name", "tau", "'Tau'"},
      {CLAIM("CTL: EF G brake"), "syntax", "G brake", "its own A or E"},
      {CLAIM("CTL: AFG brake"), "syntax", "AFG brake", "its own A or E"},
      {CLAIM("speed"), "wrong-type", "speed", "a condition is needed"},
      {CLAIM("brake + 1 > 0"), "wrong-type", "brake", "a number is needed"},
      {CLAIM("brake = 1"), "wrong-type", "brake = 1", "cannot be compared"},
      {CLAIM("gear < 1"), "wrong-type", "gear", "one of Low, High"},
      {CLAIM("speed / 2 mod 3 = 0"), "wrong-type", "speed / 2", "an integer is needed"},
      {CLAIM("(if brake then 1 else Low) = 1"), "wrong-type", "if brake then 1 else Low", "differ"},
      {PHASES CLAIM("gear = Idle"), "wrong-type", "Idle", "not a value of 'gear'"},
      {PHASES CLAIM("gear = phase"), "wrong-type", "gear = phase", "cannot be compared"},
      {CLAIM("abs(1, 2) > 0"), "wrong-arguments", "abs(1, 2)", "takes 1 argument, not 2"},
      {CLAIM("speed(1) > 0"), "wrong-arguments", "speed", "no arguments"},
      {CLAIM("f") "Definition | Formula\nf(x) | x", "wrong-arguments", "f", "takes 1"},
      {CLAIM("speed' >= prev(speed)"), "primes-and-prev", "prev(speed)", "both"},
      {CLAIM("up => prev(brake)") "Definition | Formula\nup | speed' > speed", "primes-and-prev",
       "prev(brake)", "both"},
      {CLAIM("@T(brake')"), "misplaced-prime", "brake'", "inside an event"},
      {CLAIM("brake''"), "misplaced-prime", "brake'", "another prime"},
      {CLAIM("after(2 s)"), "needs-mode", "after(2 s)", "mode column"},
      {CLAIM("{brake} responds to {sped > 1}"), "unknown-name", "sped", "speed"},
      {CLAIM(""), "blank-cell", "", "no formula"},
      {CLAIM("brake\nP | true"), "duplicate-id", "P", "already used"},
      {INPUTS LAMP LIT "Assumption | Formula\nA | lamp => speed = 0", "assumption-reads-system",
       "lamp", "prev(lamp)"},
      {INPUTS LAMP LIT "Term | Type\necho | bool\n\nCondition | echo\ntrue | lamp\n\n"
                       "Assumption | Formula\nA | echo",
       "assumption-reads-system", "echo", "alone"},
  };
  assert_each(mistakes, G_N_ELEMENTS(mistakes), SEVERITY_ERROR);
}

static void tables(void **state) {
  (void)state;
  static const Mistake mistakes[] = {
      {GUARD("brake'"), "misplaced-prime", "brake'", "no primes"},
      {GUARD("lamp"), "circle", "lamp", "lamp needs lamp"},
      {EVENT("@T(lamp)"), "circle", "lamp", "no prime"},
      {INPUTS MODES "Old mode | Event | New mode\nIdle | @T(DUR(phase = Idle) > 2) | Busy",
       "circle", "phase", "after(d)"},
      {INPUTS MODES
       "Old mode | Event | New mode\nIdle | @T(DUR(brake) > 2 and phase = Idle) | Busy",
       "circle", "phase", "no prime"},
      {CLAIM("t mod 2 < 1"), "wrong-type", "t mod 2", "Sample time"},
      {EVENT("brake"), "needs-event", "brake", "@T(...)"},
      {EVENT("@T(brake) WHEN speed > 1 or lamp"), "needs-event", "lamp", "parentheses"},
      {EVENT("@T(Inmode)"), "needs-mode", "Inmode", "mode column"},
      {EVENT(""), "blank-cell", "", "'never'"},
      {MONITORED LAMP "Condition | lamp\nprev(brake) | true", "looks-back", "prev(brake)",
       "event table"},
      {MONITORED LAMP "Condition | lamp\n@T(brake) | true", "looks-back", "@T(brake)",
       "event table"},
      {INPUTS LAMP "Condition | lamp'\nbrake | true", "misplaced-prime", "lamp'", "Event column"},
      {INPUTS LAMP "Condition | lamp\nbrake | ", "blank-cell", "", "no result"},
      {INPUTS "Output | Type\ny | Low, Off\n\nCondition | y\ntrue | gear", "wrong-type", "gear",
       "can be 'High'"},
      {INPUTS LAMP "Condition | lamb\nbrake | true", "unknown-name", "lamb", "'lamp'"},
      {INPUTS LAMP LIT "Condition | brake\ntrue | true", "not-definable", "brake", "an input"},
      {INPUTS LAMP LIT "Event | lamp'\n@T(brake) | true", "two-kinds", "lamp",
       "a condition table at"},
      {INPUTS "Output | Type\ny | int\n\nCondition | y\ntrue | speed / 2", "wrong-type",
       "speed / 2", "'div'"},
      {INPUTS LAMP "ID | Condition | lamp\nA | brake | true\nA | else | false", "duplicate-id", "A",
       "already"},
      {INPUTS LAMP "Priority | Condition | lamp\n | brake | true", "blank-cell", "", "no priority"},
      {INPUTS LAMP "Condition | Condition | lamp\nelse | brake | true", "misplaced-else", "else",
       "whole"},
      {INPUTS LAMP "Condition: sped | lamp\n- | true", "unknown-name", "sped", "'speed'"},
      {INPUTS LAMP "Condition: speed | lamp\n< 2,5 | true", "ambiguous-comma", "2,5", "list"},
      {INPUTS LAMP "Condition: speed | lamp\n1,000 | true", "ambiguous-comma", "1,000", "list"},
      {TYPED("int", "") LAMP "Condition: x | lamp\n5, 12,500..20000 | true", "ambiguous-comma",
       "12,500", "list"},
      {TYPED("real", "") LAMP "Condition: x | lamp\n0,5..9 | true", "ambiguous-comma", "0,5",
       "list"},
      {INPUTS LAMP "Duration: ms | Postcondition\n5 | lamp", "unknown-header", "ms", "250 ms"},
      {INPUTS LAMP "speed | Condition | lamp\n- | true | true", "wrong-type", "speed",
       "'Condition: speed'"},
      {INPUTS LAMP PHASES "phase | Condition | lamp\nIdle, Bussy | true | true", "unknown-name",
       "Bussy", "'Busy'"},
      {INPUTS LAMP PHASES "phase | Condition | lamp\n | true | true", "blank-cell", "", "'-'"},
      {INPUTS LAMP PHASES "phase | Event | lamp\nIdle | Inmode and brake' | true", "needs-event",
       "Inmode", "@T(Inmode)"},
      {INPUTS LAMP PHASES "phase | Conditions | \nIdle | true | \nlamp | true | false",
       "blank-cell", "", "'false'"},
      {INPUTS PHASES "Mode class | Modes | Initial\ntwin | Idle, Busy | Idle", "ambiguous-modes",
       "Old mode", "'Old mode: phase'"},
      {INPUTS LAMP "Precondition | Postcondition\nbrake | lamp'", "misplaced-prime", "lamp'",
       "requirements"},
      {INPUTS LAMP "Precondition | Duration | Postcondition\nbrake | -1 | lamp", "out-of-range",
       "-1", "negative"},
      {INPUTS LAMP "ID | Action\n1 | lamp\n\nID | Action\n1 | lamp", "duplicate-id", "1",
       "already"},
      {INPUTS LAMP "Term | Type\necho | bool\n\nCondition | echo\ntrue | lamp\n\n"
                   "Precondition | Postcondition\necho | lamp",
       "circle", "lamp", "echo needs lamp, which needs echo"},
  };
  assert_each(mistakes, G_N_ELEMENTS(mistakes), SEVERITY_ERROR);
}

static void warnings_and_notes(void **state) {
  (void)state;
  static const Mistake mistakes[] = {
      {"Input | Type\nbrake | bool\nspare | bool\n\n" LAMP LIT, "unused-name", "spare",
       "never used"},
      {GUARD("duration(brake) < 2 s"), "duration-bound", "duration(brake) < 2 s",
       "add 'and brake'"},
      {EVENT("@T(brake) WHEN prev(speed) > 0"), "prev-of-old", "prev(speed)", "two steps back"},
      {EVENT("@T(brake) and prev(lamp)"), "prev-of-old", "prev(lamp)", "the same as x"},
      {"Setting | Value | Unit\nSample time | 10 | ms", "unit-note", "10", "10 seconds"},
      {WAIT("500") GUARD("duration(brake) > Wait"), "unit-note", "500", "'ms'"},
      {WAIT("500") CLAIM("{brake} exists within Wait"), "unit-note", "500", "'ms'"},
      {WAIT("500") INPUTS LAMP "Duration | Postcondition\nWait | lamp", "unit-note", "500", "'ms'"},
      {WAIT("500") INPUTS MODES "Old mode | Event | New mode\nIdle | after(Wait) | Busy",
       "unit-note", "500", "'ms'"},
      {INPUTS "Version | Date\n1 | May", "other-table", "Version", "passed over"},
      {INPUTS "Term | Meaning\nNAT | nature", "other-table", "Term", "passed over"},
      {INPUTS "Date | Event | Author\nMay | First draft | Kim", "other-table", "Date",
       "passed over"},
      {INPUTS "Date | Action | Owner\nMay | Raise the speed limit | Kim", "other-table", "Date",
       "passed over"},
      {INPUTS "Hazard | Property\nH1 | brake", "other-table", "Hazard", "passed over"},
      {INPUTS "Hazard | Property | Holds\nH1 | brake | true", "other-table", "Hazard",
       "passed over"},
      {INPUTS "Section | Name\n2 | speed", "other-table", "Section", "passed over"},
      {INPUTS "Property | Value\nAuthor | Kim", "other-table", "Property", "passed over"},
      {INPUTS LAMP LIT "Precondition | Postcondition\nbrake | lamp", "no-output", "brake",
       "Property"},
      {INPUTS "Team | Role\nA | review", "other-table", "Team", "passed over"},
  };
  assert_each(mistakes, G_N_ELEMENTS(mistakes), SEVERITY_NOTE);
}

static void lookalikes_are_accepted(void **state) {
  (void)state;
  static const char *const fine[] = {
      GUARD("brake and duration(brake) < 2 s"),
      GUARD("1 <= duration(brake) < 2"),
      GUARD("@T(brake) or prev(lamp)"),
      CLAIM("duration(brake) < 2 s"),
      WAIT("500 ms") GUARD("duration(brake) > Wait"),
      WAIT("500") GUARD("speed > Wait or t > Wait / 1000"),
      INPUTS LAMP "Condition: speed | lamp\n100,200 | true\n1,2,3 | true\n[5,9) | false",
      EVENT("never"),
      EVENT("speed' > speed or @C(gear)"),
      "INPUTS | types | Initial value | Unit\nt | real | 1 | s\ndt | Boolean | | ",
      "Input | Type\ncount | int\n\nProperty | Formula\nP | count(count > 0) <= 1",
      INPUTS LAMP "Output | Type\ny | bool\necho | bool\n\nCondition | echo\ntrue | lamp\n\n"
                  "Postcondition\nlamp = brake and y = echo",
      INPUTS "Output | Type\nevent | int\n\nCondition | event\ntrue | 1",
      INPUTS "Output | Type\npriority | int\naction | bool\n\n"
             "Priority | Condition | priority | action | Notes\n1 | true | 2 | true | x",
      INPUTS LAMP "Output | Type\ny | bool\n\nPrecondition | Action\nlamp | y\ny | lamp",
      INPUTS LAMP LIT "Assumption | Formula\nA | prev(lamp) => brake\nB | lamp => brake'",
      INPUTS "Term | Type\nfast | bool\n\nCondition | fast\ntrue | speed > 9\n\nAssumption | "
             "Formula\nA | fast => brake",
      "Constant | Value\nTop | 2 * Half\nHalf | 1 s / dt\nSafe | if Top = 0 then 1 / 0 else 1\n\n"
      "Setting | Value\nSample time | 100 ms\n\n" TYPED("0..Top", "Half div 3"),
  };
  for (size_t i = 0; i < G_N_ELEMENTS(fine); i++)
    assert_only(&(Mistake){fine[i], "", "", ""}, SEVERITY_NOTE);
}

static void all_errors_come_in_the_order_of_the_file(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  const Spec *spec = test_spec(arena, "Property | Formula\nP | a or b\nQ | (\n\n" GUARD("speed")
                                          TYPED("3..1", ""));
  static const char *const codes[] = {"unknown-name", "unknown-name", "syntax", "wrong-type",
                                      "out-of-range"};
  assert_int_equal(spec->diagnostics.list.count, G_N_ELEMENTS(codes));
  for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
    assert_string_equal(spec->diagnostics.list.items[i].code, codes[i]);
}

// `step` makes definition n + 1 from definition n.
static const Spec *chain(Arena *arena, const char *table, int length, const char *step,
                         const char *use) {
  g_autoptr(GString) tables = g_string_new(table);
  for (int i = length; i > 0; i--) {
    g_autoptr(GString) row = g_string_new(step);
    g_string_replace(row, "NEXT", arena_printf(arena, "d%d", i), 0);
    g_string_replace(row, "LAST", arena_printf(arena, "d%d", i - 1), 0);
    g_string_append_printf(tables, "\n%s", row->str);
  }
  g_string_append_printf(tables, "\n\n" INPUTS "Property | Formula\nP | %s", use);
  return test_spec(arena, tables->str);
}

static void expansion_is_limited(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  const Spec *refused[] = {
      chain(arena, "Definition | Formula\nd0(x) | x", 60, "NEXT(x) | LAST(x) + LAST(x)",
            "d60(1) > 0"),
      chain(arena, "Definition | Formula\nd0 | brake", 3000, "NEXT | not LAST", "d3000"),
      chain(arena, "Constant | Value\nd0 | 10", 60, "NEXT | LAST * LAST", "d60 > 0"),
  };
  for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
    assert_in_range(refused[i]->diagnostics.error_count, 1, 20);
    assert_true(g_str_has_prefix(refused[i]->diagnostics.list.items->code, "too-"));
  }
  const Spec *shared = chain(arena, "Definition | Formula\nd0 | speed", 60,
                             "NEXT | if brake then LAST else LAST + 1", "d60 >= speed");
  assert_false(spec_has_errors(shared));
  assert_in_range(system_build(arena, shared)->machine->terms->count, 60, 1000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(headers),
      cmocka_unit_test(declarations),
      cmocka_unit_test(formulas),
      cmocka_unit_test(tables),
      cmocka_unit_test(warnings_and_notes),
      cmocka_unit_test(lookalikes_are_accepted),
      cmocka_unit_test(all_errors_come_in_the_order_of_the_file),
      cmocka_unit_test(expansion_is_limited),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
