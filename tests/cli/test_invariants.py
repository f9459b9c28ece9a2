import json

from support import EXAMPLES, SMALL_EXAMPLES, ScrupleTest, check, scruple, verdicts

INJECTION = EXAMPLES / "safety-injection.md"

COUNTERS = """
    | Monitored | Type | Initial |
    | --- | --- | --- |
    | tick | bool | false |

    | Term | Type | Initial |
    | --- | --- | --- |
    | turns | int | 0 |
    | teeth | int | 0 |

    | Event | turns' | teeth' |
    | --- | --- | --- |
    | @T(tick) | turns + 1 | teeth + 12 |

    | Property | Formula |
    | --- | --- |
    | turns_1 | teeth != 7 |
    | Whole | teeth = 12 * turns |
    | Early | turns < 1 |
    """


def formulas(*arguments):
    rows = scruple("invariants", *arguments).stdout.splitlines()[2:]
    return [row.split("|")[2].strip() for row in rows]


def prove(*arguments):
    done = scruple("prove", "--format", "json", *arguments)
    return done.returncode, verdicts(json.loads(done.stdout))


class Invariants(ScrupleTest):
    def test_finds_the_pressure_bands_and_what_an_override_implies(self):
        self.assertEqual(
            formulas(INJECTION, "--table", "mcPressure", "--table", "tOverridden"),
            [
                "mcPressure = TooLow => mWaterPres < 900",
                "mcPressure = Permitted => 900 <= mWaterPres < 4000",
                "mcPressure = High => mWaterPres >= 4000",
                "tOverridden => mcPressure != High and mReset = Off",
            ],
        )

    def test_methods_are_chosen_by_name(self):
        path = self.write("gears.md", COUNTERS)
        self.assertEqual(formulas(path, "--method", "bounds", "--table", "turns")[0].split(" and ")[0], "turns >= 0")
        [equation] = formulas(path, "--method", "equations")
        self.assertIn(equation, ("12 * turns = teeth", "teeth = 12 * turns"))
        self.assertEqual(formulas(path, "--method", "cases"), [])

    def test_pasted_back_they_are_all_proved(self):
        for source in [*SMALL_EXAMPLES, self.write("gears.md", COUNTERS)]:
            with self.subTest(source.name):
                table = scruple("invariants", source).stdout
                ids = [f"property:{row.split('|')[1].strip()}" for row in table.splitlines()[2:]]
                only = [word for name in ids for word in ("--only", name)]
                if ids:
                    found = verdicts(check(self.write("pasted.md", f"{source.read_text()}\n{table}"), *only))
                    self.assertEqual({found[name] for name in ids}, {"proved"})

    def test_refuses_a_name_with_no_table(self):
        done = scruple("invariants", INJECTION, "--table", "mReset")
        self.assertEqual(done.returncode, 2)
        self.assertIn("`mReset` is none", done.stderr)


class Prove(ScrupleTest):
    def test_shows_the_step_and_the_lemma_that_closes_it(self):
        done = scruple("prove", INJECTION, "--only", "S2")
        self.assertEqual(done.returncode, 3)
        for words in ("This step breaks it: m", "may or may not reach", "Rows that act", "Lemma: tOverridden =>"):
            self.assertIn(words, done.stdout)

    def test_lemmas_close_the_proof(self):
        self.assertEqual(prove(INJECTION, "--only", "S2", "--invariants"), (0, {"property:S2": "proved"}))
        both = {"property:S2": "proved", "property:G4": "proved"}
        self.assertEqual(prove(INJECTION, "--only", "S2", "--lemma", "G4"), (0, both))

    def test_a_false_lemma_proves_nothing(self):
        path = self.write("gears.md", COUNTERS + "| Small | teeth < 100 |\n")
        status, found = prove(path, "--only", "Small", "--lemma", "Early", "--lemma", "Whole")
        self.assertEqual(status, 1)
        self.assertEqual(found, {"property:Whole": "proved", "property:Early": "violated", "property:Small": "unknown"})

    def test_never_contradicts_check(self):
        for source in SMALL_EXAMPLES:
            if "| Property" in source.read_text():
                with self.subTest(source.name):
                    truth = verdicts(check(source, "--only", "property:*"))
                    for name, verdict in prove(source, "--invariants", "--lemma", "*")[1].items():
                        self.assertIn(verdict, ("unknown", truth[name]))

    def test_refuses_a_glob_that_matches_nothing(self):
        done = scruple("prove", INJECTION, "--lemma", "S9")
        self.assertEqual((done.returncode, done.stderr), (2, "scruple: error: no property matches `S9`\n"))

    def test_a_refusal_comes_as_json_too(self):
        for text, code in (
            (COUNTERS + "| Odd | cogs > 0 |\n", "unknown-name"),
            (COUNTERS.split("| Property")[0], "no-property"),
        ):
            done = scruple("prove", "--format", "json", self.write("gears.md", text))
            report = json.loads(done.stdout)
            self.assertEqual((done.returncode, report["verdict"]), (2, "refused"))
            self.assertIn(code, [each["code"] for each in report["diagnostics"]])
