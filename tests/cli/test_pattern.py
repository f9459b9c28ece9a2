"""`scruple pattern`."""

import csv
import json
import shutil
import subprocess
import unittest

from support import ROOT, scruple

BODIES = {
    "absence": "{p} is absent",
    "existence": "{p} exists",
    "bounded_existence_2": "{p} exists at most 2 times",
    "universality": "{p} is universal",
    "precedence": "{s} precedes {p}",
    "response": "{s} responds to {p}",
    "precedence_chain_2_1": "{s, t} precedes {p}",
    "precedence_chain_1_2": "{p} precedes {s, t}",
    "response_chain_2_1": "{p} responds to {s, t}",
    "response_chain_1_2": "{s, t} responds to {p}",
    "constrained_response_chain_1_2": "{s, t} responds to {p} without {z}",
}
SCOPES = {
    "globally": "globally",
    "before": "before {r}",
    "after": "after {q}",
    "between": "between {q} and {r}",
    "after_until": "after {q} until {r}",
}

needs_spot = unittest.skipUnless(shutil.which("ltlfilt"), "Spot's ltlfilt is not on PATH")


def classic_patterns():
    with (ROOT / "tests" / "data" / "patterns.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    return [(f"{BODIES[row['pattern']]} {SCOPES[row['scope']]}", row) for row in rows]


def explain(sentence):
    done = scruple("pattern", "--format", "json", sentence)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def ltlfilt(formulas, *options):
    done = subprocess.run(["ltlfilt", *options], input="\n".join(formulas), capture_output=True, text=True, check=False)
    assert not done.stderr, done.stderr
    return done.stdout.splitlines()


class ClassicPatterns(unittest.TestCase):
    def test_classes_and_remarks(self):
        cases = classic_patterns()
        self.assertEqual(len(cases), 55)
        for sentence, row in cases:
            with self.subTest(sentence):
                meaning = explain(sentence)
                self.assertEqual(meaning["manna_pnueli"], row["manna_pnueli"])
                self.assertEqual(meaning["safety_liveness"], row["safety_liveness"])
                self.assertEqual("catalogue" in " ".join(meaning["remarks"]), row["same_as_catalogue"] == "no")

    def test_their_formulas_are_classified_alike_as_raw_ltl(self):
        for _, row in classic_patterns():
            with self.subTest(row["ltl"]):
                meaning = explain(row["ltl"])
                self.assertEqual(meaning["safety_liveness"], row["safety_liveness"])
                self.assertEqual(meaning["manna_pnueli"], row["manna_pnueli"])

    @needs_spot
    def test_every_syntax_is_equivalent_to_the_table(self):
        claims = []
        for sentence, row in classic_patterns():
            meaning = explain(sentence)
            claims += [f"({meaning[syntax]}) <-> ({row['ltl']})" for syntax in ("spot", "spin", "nusmv")]
        self.assertEqual(ltlfilt(claims, "--invert-match", "--equivalent-to=1"), [])

    @needs_spot
    def test_other_patterns_have_the_classes_that_spot_finds(self):
        bodies = [
            "{p} exists at least 2 times",
            "{p} exists exactly 1 time",
            "{p} exists exactly 2 times",
            "{p} exists",
            "{s} responds to {p} unless {z}",
            "{s} responds to {p} within 2 steps",
        ]
        sentences = [f"{body} {scope}" for body in bodies for scope in [*SCOPES.values(), "after each {q}"]]
        meanings = [explain(sentence) for sentence in sentences]
        found = ltlfilt([meaning["spot"] for meaning in meanings], "--format=%[v]h")
        found = [name.replace("recurrence", "response") for name in found]
        self.assertEqual(
            list(zip(sentences, found, strict=True)),
            [(sentence, meaning["manna_pnueli"]) for sentence, meaning in zip(sentences, meanings, strict=True)],
        )


class RawFormulas(unittest.TestCase):
    def test_classes(self):
        for formula, kind, level in [
            ("[] (p -> o q)", "safety", "safety"),
            ("F r -> (!p U r)", "safety", "safety"),
            ("p U q", "neither", "guarantee"),
            ("G p | F q", "liveness", "obligation"),
            ("LTL: GFp", "liveness", "response"),
            ("<> [] (speed < 3)", "liveness", "persistence"),
            ("G F p -> G F q", "liveness", "reactivity"),
        ]:
            with self.subTest(formula):
                meaning = explain(formula)
                self.assertEqual((meaning["safety_liveness"], meaning["manna_pnueli"]), (kind, level))

    def test_a_contradiction_has_no_passing_run(self):
        self.assertIsNone(explain("G p & F !p")["passing"])

    def test_a_huge_formula_is_not_guessed_at(self):
        formula = " & ".join(f"G (a{i} -> F b{i})" for i in range(40))
        self.assertEqual(explain(formula)["safety_liveness"], "unknown")


class Explanations(unittest.TestCase):
    def test_the_catalogue_is_listed_and_its_examples_run(self):
        listing = scruple("pattern").stdout
        self.assertIn("between {Q} and {R}", listing)
        examples = [line.split("'")[1] for line in listing.splitlines() if "scruple pattern '" in line]
        self.assertEqual([scruple("pattern", example).returncode for example in examples], [0, 0])

    def test_the_usual_doubts_are_settled(self):
        text = " ".join(scruple("pattern", "{s} responds to {p} between {q} and {r}").stdout.split())
        for words in ["may share a state", "ends just before", "`r` need not come", "Passes", "Fails"]:
            self.assertIn(words, text)

    def test_formulas_in_holes_are_kept_whole(self):
        sentence = "{mode = Off} responds to {x > 3}"
        self.assertEqual(scruple("pattern", "--format", "spot", sentence).stdout, 'G ("x > 3" -> F "mode = Off")\n')
        self.assertEqual(scruple("pattern", "--format", "ctl", sentence).stdout, "AG ((x > 3) => AF (mode = Off))\n")

    def test_a_missing_form_is_refused_with_its_reason(self):
        for form, sentence, reason in [
            ("ctl", "{s, t} responds to {p} without {z}", "may begin again"),
            ("spot", "{s} responds to {p} within 2 s", "seconds"),
            ("spot", "{s} responds to {p} within 60000 steps", "nest"),
            ("spot", "{s} responds to {p} within Limit steps", "constant"),
            ("spot", "{a, b, c, d, e, f} responds to {p} within 100 steps", "too long"),
        ]:
            with self.subTest(sentence):
                done = scruple("pattern", "--format", form, sentence)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(reason, done.stderr)

    def test_a_long_wait_is_drawn_short(self):
        meaning = explain("{s} responds to {p} within 60000 steps")
        headings = [[moment["heading"] for moment in meaning[run]["moments"]] for run in ("passing", "failing")]
        self.assertEqual(headings, [["0", "1", "…", "60001", "60002"], ["0", "1", "…", "60002", "60003"]])


class Mistakes(unittest.TestCase):
    def test_each_gets_its_cause_or_the_nearest_form(self):
        for sentence, words in [
            ("{a} respond {b} betwen {c} and {d}", "`{S} responds to {P} between {Q} and {R}`"),
            ("a responds to b", "`{S} responds to {P}`"),
            ("{a} is absnet before {b}", "`{P} is absent before {R}`"),
            ("{a} exists at most two times", "`{P} exists at most 2 times`"),
            ("{a} precedes {b} after {c} till {d}", "`{S} precedes {P} after {Q} until {R}`"),
            ("{a} precedes", "`{S} precedes {P}`"),
            ("After {b}, {a} is absent", "the scope comes last"),
            ("{a is absent", "not closed"),
            ("{} exists", "missing"),
            ("{a, b} exists", "a chain may stand only"),
            ("{a} responds to {b} without {c}", "needs a chain"),
            ("{a} responds to {b} within 3", "one unit"),
            ("{a} responds to {b} within 1.5 steps", "whole number"),
            ("{a} responds to {b} unless {c} unless {d}", "twice"),
            ("{a} is absent within 2 s", "may take a limit"),
            ("{a +} exists", "expected"),
            ("(G a) = b", "temporal operator"),
            ("CTL: AG EF a", "scruple check"),
        ]:
            with self.subTest(sentence):
                done = scruple("pattern", sentence)
                self.assertEqual(done.returncode, 2)
                self.assertIn(words, done.stderr)
