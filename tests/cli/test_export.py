"""Exported models, checked by the tools that they are for."""

import re

from peer_support import DIVISION, FAULTY_TABLE, STRAINS, VARIABLE_DIVISOR, PeerTest, needs, property_verdicts
from support import EXAMPLES, scruple

INJECTION = EXAMPLES / "safety-injection.md"

LIVENESS = """
    | Monitored | Type | Initial |
    | --------- | ---- | ------- |
    | call      | bool | false   |
    | serve     | bool | false   |
    | noise     | 0..2 | 0       |

    | Term    | Type | Initial |
    | ------- | ---- | ------- |
    | waiting | bool | false   |

    | Event     | waiting' |
    | --------- | -------- |
    | @T(call)  | true     |
    | @C(serve) | false    |

    | Fairness | Formula   |
    | -------- | --------- |
    | Served   | @C(serve) |
    | Quiet    | noise = 0 |

    | Property    | Formula                              |
    | ----------- | ------------------------------------ |
    | HoldsServed | {not waiting} responds to {@T(call)} |
    | FailsCalled | {call} exists                        |
    | HoldsFirst  | LTL: not call and G F not waiting    |
    | FailsStill  | LTL: F G not waiting                 |
    | FailsNoisy  | LTL: waiting U noise = 1             |
    | HoldsNext   | LTL: G (waiting -> X F not waiting)  |
    | HoldsSafe   | @T(call) => waiting                  |
    """

# The third step is the last, for a reason that has nothing to do with the counter.
ENDED_ELSEWHERE = """
    | Input | Type |
    | ----- | ---- |
    | up    | bool |

    | Output | Type | Initial |
    | ------ | ---- | ------- |
    | count  | 0..9 | 0       |
    | fuel   | 0..3 | 3       |

    | Event  | count'            |
    | ------ | ----------------- |
    | @C(up) | min(count + 1, 9) |

    | Precondition | Postcondition         |
    | ------------ | --------------------- |
    | true         | fuel = prev(fuel) - 1 |

    | Property   | Formula    |
    | ---------- | ---------- |
    | HoldsShort | count <= 3 |
    | FailsShort | count <= 1 |
    """


class Verdicts(PeerTest):
    def agree_by_name(self, peer, text):
        names = re.findall(r"\| ((?:Holds|Fails)\w+)", text)
        expected = {name: "proved" if name.startswith("Holds") else "violated" for name in names}
        self.assertEqual(self.peer_verdicts(peer, self.write("spec.md", text), expected), expected)

    def agree(self, peer, examples, **more):
        for name, text in {**STRAINS, **more}.items():
            with self.subTest(name):
                self.agree_by_name(peer, text)
        for name in examples:
            with self.subTest(name):
                expected = property_verdicts(EXAMPLES / f"{name}.md")
                self.assertEqual(self.peer_verdicts(peer, EXAMPLES / f"{name}.md", expected), expected)

    @needs("spin")
    def test_spin(self):
        examples = ["safety-injection", "blinker", "door", "heater", "cruise-corrected"]
        self.agree("Spin", examples, divisor=VARIABLE_DIVISOR, liveness=LIVENESS)

    @needs("z3")
    def test_spacer(self):
        self.agree("Spacer", ["blinker", "door", "heater"])

    @needs("NuSMV")
    def test_nusmv(self):
        examples = ["safety-injection", "blinker", "door", "heater", "oven"]
        self.agree("NuSMV", examples, divisor=VARIABLE_DIVISOR, liveness=LIVENESS)

    @needs("NuSMV")
    def test_nusmv_divides_words_alike(self):
        self.agree_by_name("NuSMV", DIVISION.replace("-7..7", "-300..7"))

    @needs("NuSMV")
    def test_nusmvs_own_slice_keeps_what_ends_a_run(self):
        self.agree_by_name("NuSMV", ENDED_ELSEWHERE)

    @needs("jkind")
    def test_jkind(self):
        self.agree("JKind", ["blinker", "door", "heater"])


class Slices(PeerTest):
    def test_a_slice_leaves_out_what_the_property_does_not_need(self):
        model = self.export(INJECTION, "smv", "--property", "G2").read_text()
        self.assertIn("mcPressure", model)
        for name in ("tOverridden", "mBlock", "S1"):
            self.assertNotIn(name, model)

    @needs("z3")
    def test_an_abstraction_makes_a_deep_counterexample_shallow(self):
        for name, verdict in (("S2", "proved"), ("S4", "violated")):
            found = self.peer_verdicts("Spacer", INJECTION, [name], "--property", name, "--abstract")
            self.assertEqual(found, {name: verdict})

    @needs("spin")
    def test_an_abstraction_brings_real_inputs_within_spins_reach(self):
        for name, verdict in (("Refills", "proved"), ("Lazy", "violated")):
            found = self.peer_verdicts("Spin", EXAMPLES / "tank.md", [name], "--property", name, "--abstract")
            self.assertEqual(found, {name: verdict})

    def test_nusmv_may_slice_only_where_no_run_ends(self):
        self.assertNotIn("INVAR TRUE", self.export(INJECTION, "smv").read_text())
        self.assertIn("INVAR TRUE", self.export(self.write("spec.md", ENDED_ELSEWHERE), "smv").read_text())

    def test_lustre_brackets_a_negated_dividend(self):
        self.assertIn("((-a) div 2)", self.export(self.write("spec.md", DIVISION), "lustre").read_text())

    def test_only_a_faulty_table_keeps_its_choice(self):
        self.assertNotIn("choice", self.export(INJECTION, "lustre").read_text())
        model = self.export(self.write("spec.md", FAULTY_TABLE), "lustre").read_text()
        self.assertIn("choice_y: int", model)
        self.assertIn("The table of y is not shown to be free of faults", model)


class Refusals(PeerTest):
    def refusal(self, *arguments):
        result = scruple("export", *arguments)
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        return result.stderr

    def test_numbers_that_a_finite_language_lacks(self):
        self.assertRegex(self.refusal(EXAMPLES / "tank.md", "--to", "promela"), r"tank.md:7:3: .*`level`.*real")
        unbounded = self.write("a.md", FAULTY_TABLE.replace("0..3", "int "))
        self.assertRegex(self.refusal(unbounded, "--to", "smv"), r"`x`.*unbounded")
        overflowing = self.write("b.md", FAULTY_TABLE.replace("0..3", "0..99999").replace("y != 9 ", "y != x*x"))
        self.assertRegex(self.refusal(overflowing, "--to", "promela"), r"`FailsGap`.*integers of that size")

    def test_liveness_is_refused_or_left_out_by_name(self):
        spec = self.write("spec.md", LIVENESS)
        self.assertIn("Lustre cannot express the property `HoldsServed`", self.refusal(spec, "--to", "lustre"))
        result = scruple("export", spec, "--to", "lustre", "--partial")
        self.assertEqual(result.returncode, 0)
        for text in (result.stdout, result.stderr):
            self.assertIn("`HoldsServed`", text)

    def test_a_clock_with_no_sample_time_is_refused_with_the_remedy(self):
        spec = self.write(
            "spec.md", "|Input|Type|\n|-|-|\n|a|bool|\n\n|Property|Formula|\n|-|-|\n|P|duration(a) < 2|\n"
        )
        for language in ("promela", "smv"):
            self.assertIn("give a Sample time", self.refusal(spec, "--to", language))
            self.assertEqual(scruple("export", spec, "--to", language, "--set", "Sample time=100 ms").returncode, 0)

    def test_wrong_commands(self):
        self.assertIn("promela", self.refusal(INJECTION))
        self.assertIn("promela", self.refusal(INJECTION, "--to", "spin"))
        self.assertIn("`S9`", self.refusal(INJECTION, "--to", "smv", "--property", "S9"))
        self.assertIn("--property", self.refusal(INJECTION, "--to", "smv", "--abstract"))
        self.assertIn("for models", self.refusal(INJECTION, "--to", "markdown", "--property", "S1"))
