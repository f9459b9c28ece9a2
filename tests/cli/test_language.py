"""Corners of the table language, from the file to the verdict."""

import re
import textwrap

import small_specs
from support import ROOT, ScrupleTest, check, scruple, verdicts

SAMPLED = "Input | Type\na | bool\nn | 0..9\n\n"
MONITORED = "Monitored | Type | Initial\na | bool | false\nn | 0..9 | 1\n\n"
MODES = "Mode class | Modes | Initial\nm | A, B, C | A\n\n"


def markdown(tables):
    """Adds the outer bars and the line of dashes to each table."""
    blocks = re.split(r"\n\s*\n", tables.strip())
    return small_specs.tables(*([line.strip() for line in block.splitlines()] for block in blocks))


class LanguageTest(ScrupleTest):
    def assert_faults(self, dictionaries, tables, expected, *options):
        """`expected` gives each violated check its shortest run. All others must be proved."""
        path = self.write("spec.md", markdown(dictionaries + textwrap.dedent(tables)))
        report = check(path, *options)
        self.assertTrue(report["checks"], report["diagnostics"])
        faults = {c["id"]: c.get("steps") for c in report["checks"] if c["verdict"] != "proved"}
        self.assertEqual(faults, expected)

    def test_ctl_is_decided_where_integers_are_compared_as_fractions(self):
        tables = """
            Setting | Value
            Sample time | 100 ms

            Old mode | Event | New mode
            A | @T(n > 1.5 * 5) | B
            B | after(n / 4) | C
            C | n' > 1.1 * n | A

            Property | Formula
            Leaves | CTL: AG EF m = C
            Stays | CTL: EF AG m = B
        """
        report = check(self.write("spec.md", markdown(MONITORED + MODES + textwrap.dedent(tables))))
        self.assertEqual([verdicts(report)[f"property:{name}"] for name in ("Leaves", "Stays")], ["proved", "violated"])

    def test_ctl_is_decided_where_real_terms_are_formulas_of_integers(self):
        tables = """
            Term | Type | Initial
            half | real | {}
            third | 0.0..3.0 | 0.5
            fell | bool | false

            Condition | half | third
            true | n / 2 | half * 2 / 3

            Event | fell'
            @T(half > 4) | false
            @F(half > 4) | true

            {} | Type
            level | 0..99

            Assumption | Formula
            Slow | abs(level - prev(level)) <= 1

            Property | Formula
            Reaches | CTL: AG EF (third = 8 / 3 and level > 50)
            Skips | CTL: EF half = 1.25
            Falls | CTL: AG EF fell
            Starts | CTL: fell or half > 4
        """
        for inputs, first, starts in (
            (MONITORED, 0.5, "violated"),
            (SAMPLED, 4, "violated"),
            (SAMPLED, 4.25, "proved"),
        ):
            found = verdicts(
                check(
                    self.write("spec.md", markdown(inputs + textwrap.dedent(tables.format(first, inputs.split()[0]))))
                )
            )
            claims = [found[f"property:{name}"] for name in ("Reaches", "Skips", "Falls", "Starts")]
            self.assertEqual(claims, ["proved", "violated", "proved", starts])

    def test_div_and_mod_take_a_time_that_is_counted_in_samples(self):
        tables = """
            Setting | Value
            Sample time | 300 ms

            Property | Formula
            Rest | t mod 1 != 0.2
            Whole | t div 0.5 < 3
            Held | prev(duration(a)) mod 0.7 != 0.1
            Splits | t = 0.45 * (t div 0.45) + t mod 0.45
            Down | t mod -1 <= 0
            Zero | not a or t mod 0 = 0
        """
        faults = {"property:Rest": 5, "property:Whole": 6, "property:Held": 7, "property:Zero": 1, "defined:Zero": 1}
        self.assert_faults(SAMPLED, tables, faults)
        gap = "Output | Type\nlit | bool\n\nCondition | lit\nt mod 1 s < 500 ms | true\n\n"
        path = self.write("gap.md", markdown(SAMPLED + gap + textwrap.dedent(tables)))
        self.assertIn("t mod 1 >= 0.5", scruple("check", path).stdout)

    def test_a_timer_counts_past_the_largest_value_of_a_computed_limit(self):
        limits = {"3 * n + 1": (9, 28), "20 - n": (0, 20), "-2 * (n - 12)": (0, 24), "30 / (n + 2)": (0, 15)}
        limits |= {"abs(n - 11)": (0, 11), "max(n, 12) div 2": (0, 6), "(n - 9) * (n - 2)": (0, 18), "n mod 5": (4, 4)}
        for limit, (n, seconds) in limits.items():
            with self.subTest(limit):
                tables = (
                    f"Setting | Value\nSample time | 1 s\n\nProperty | Formula\nP | n = {n} => duration(a) <= {limit}"
                )
                self.assert_faults(SAMPLED, tables, {"property:P": seconds + 2})

    def test_the_manual_s_examples_are_free_of_faults(self):
        page = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
        blocks = "\n".join(re.findall(r"```markdown\n(.*?)```", page, re.DOTALL))
        specifications = re.split(r"^# ", blocks, flags=re.MULTILINE)[1:]
        self.assertEqual(len(specifications), 2)
        for text in specifications:
            report = check(self.write("example.md", text))
            self.assertEqual(report["diagnostics"], [])
            self.assertEqual(set(verdicts(report).values()), {"proved"})

    def test_an_assumption_that_divides_by_zero_is_reported_and_false(self):
        tables = """
            Assumption | Formula
            Small | 9 / n >= 1

            Property | Formula
            P | n > 0
        """
        self.assert_faults(MONITORED, tables, {"defined:Small": 1})
        self.assert_faults(SAMPLED, tables, {"defined:Small": 0})

    def test_static_checks_meet_a_state_that_no_step_enters(self):
        tables = """
            Monitored | Type | Initial
            set | bool | false

            Term | Type | Initial
            latch | bool | false
            lamp | bool |

            Event | latch'
            @T(set) | true

            Condition | lamp
            latch | true
            not set | latch
        """
        self.assert_faults("", tables, {})
        self.assert_faults("", tables, {"coverage:lamp": 0}, "--static")

    def test_a_boolean_subject_may_stand_in_its_own_cells(self):
        tables = """
            Output | Type
            y | bool

            Condition: a | y
            a | true
            not a | false

            Property | Formula
            P | y = a
        """
        self.assert_faults(SAMPLED, tables, {})

    def test_a_cell_that_repeats_its_subject_stands_for_itself(self):
        tables = """
            Output | Type
            y | bool
            z | bool

            Condition: a | Condition: n | y
            a = false | n < 2 or 5 | true
            else | | false

            Postcondition: z
            a or y

            Property | Formula
            P | y = (not a and n in (0, 1, 5))
            Q | z = (a or y)
        """
        self.assert_faults(SAMPLED, tables, {})

    def test_rows_may_be_numbered_with_a_closing_dot(self):
        tables = """
            Output | Type
            y | bool

            ID | Precondition | Postcondition
            1. | a |
            1.1. | n > 0 | y
            1.2. | else | y
            2. | else | not y

            Property | Formula
            P | y = a
        """
        self.assert_faults(SAMPLED, tables, {})

    def test_a_definition_means_in_a_temporal_formula_what_it_would_written_out(self):
        tables = """
            Definition | Formula
            rose | n' > n
            share | 9 / n

            Property | Formula
            Below | LTL: G (rose => n < 9)
            Above | LTL: G (rose => n > 0)
            Shielded | LTL: G (n != 0 => share >= 1)
        """
        self.assert_faults(SAMPLED, tables, {"property:Above": 1})

    def test_a_type_may_share_its_name_with_a_mode(self):
        tables = """
            Type | Values
            B | Quiet, Loud

            Output | Type | Initial
            horn | B | Quiet

            m | Condition | m
            A | a | B

            m | Events |
            B | @T(Inmode) | @F(a)
            horn' = | Loud | Quiet

            Property | Formula
            P | m = B => horn = Loud
        """
        self.assert_faults(MONITORED + MODES, tables, {"property:P": 2})

    def test_many_rounds_of_timeouts_on_a_free_clock(self):
        tables = """
            Term | Type | Initial
            rounds | 0..30 | 0

            Old mode | Event | New mode
            A | after(30 s) WHEN n > 5 | B
            B | after(2.5 s) | C
            C | @T(n = 0) | A

            Event | rounds'
            @T(m = C) | rounds + 1
        """
        path = self.write("spec.md", markdown(MONITORED + MODES + textwrap.dedent(tables)))
        (found,) = check(path, "--only", "range:rounds", "--engine", "scout")["checks"]
        shortest = 31 * 4 - 1
        self.assertIn(found.get("steps"), range(shortest, 2 * shortest + 1))

    def test_one_assumption_can_keep_another_defined(self):
        tables = "Assumption | Formula\nSmall | 9 / n >= 1\nPositive | n > 0"
        self.assert_faults(MONITORED, tables, {})

    def test_an_initial_value_can_break_an_assumption(self):
        path = self.write("spec.md", markdown(MONITORED + "Assumption | Formula\nOn | a"))
        self.assertEqual(verdicts(check(path)), {"assumptions": "violated"})

    def test_no_property_rests_on_a_fault(self):
        tables = """
            Output | Type
            gap | 0..3
            both | 0..3

            Condition | gap
            n < 9 | 0

            Condition | both
            true | 1
            a | 2

            Property | Formula
            Gap | gap = 0
            First | both = 1
            Either | both in (1, 2)
        """
        faults = {"coverage:gap": 1, "disjoint:both": 1, "property:Gap": 1, "property:First": 1}
        self.assert_faults(SAMPLED, tables, faults)

    def test_a_table_s_fault_counts_on_the_step_that_is_inconsistent(self):
        tables = """
            Output | Type
            x | bool
            y | bool

            Condition | x
            not a | true

            Precondition | Postcondition
            | y
            a | not y

            Property | Formula
            P | not a
        """
        self.assert_faults(SAMPLED, tables, {"coverage:x": 1, "consistent": 1})

    def test_an_event_at_step_one_sees_any_start_value(self):
        tables = """
            Output | Type | Initial
            fell | bool | false

            Event | fell'
            @F(a) | true

            Property | Formula
            P | not fell
        """
        self.assert_faults(SAMPLED, tables, {"property:P": 1})
        self.assert_faults(MONITORED, tables, {"property:P": 2})

    def test_the_clock_stops_for_a_timeout_only_when_event_driven(self):
        tables = """
            Old mode | Event | New mode
            A | @T(a) | B
            B | after(2.5 s) | C
            C | @C(n) | A

            Property | Formula
            Exact | @T(m = C) => prev(duration(m = B)) + dt = 2.5
            Brief | duration(m = B) < 2.5
            Never | m != C
        """
        self.assert_faults(MONITORED + MODES, tables, {"property:Never": 2})
        self.assert_faults(SAMPLED + MODES, tables, {"property:Never": 2, "property:Exact": 2})

    def test_set_changes_a_constant_and_the_sample_time(self):
        tables = """
            Constant | Value
            Wait | 1 s

            Setting | Value
            Sample time | 500 ms

            Property | Formula
            P | duration(a) < Wait
        """
        self.assert_faults(SAMPLED, tables, {"property:P": 3})
        self.assert_faults(SAMPLED, tables, {"property:P": 5}, "--set", "Wait=2")
        self.assert_faults(SAMPLED, tables, {"property:P": 11}, "--set", "Sample time=100 ms")

    def test_an_error_in_an_included_file_is_placed_there(self):
        self.write("inputs.md", markdown("Input | Type\nx | boll"))
        done = scruple("check", self.write("spec.md", markdown("Include\ninputs.md")))
        self.assertEqual(done.returncode, 2)
        self.assertIn("inputs.md:3:7", done.stdout + done.stderr)
