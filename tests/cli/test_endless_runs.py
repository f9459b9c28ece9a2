"""Liveness and CTL where numbers are unbounded or runs are long."""

from support import ScrupleTest, check, entry

PUMP = """
    | Monitored | Type | Initial |
    | --------- | ---- | ------- |
    | level     | real | 0       |
    | request   | bool | false   |
    | wind      | real | 0       |

    | Assumption | Formula                |
    | ---------- | ---------------------- |
    | Gusts      | abs(wind' - wind) <= 1 |

    | Mode class | Modes           | Initial |
    | ---------- | --------------- | ------- |
    | pump       | Idle, Wait, Run | Idle    |

    | pump | Event           | pump' |
    | ---- | --------------- | ----- |
    | Idle | @T(request)     | Wait  |
    | Wait | @T(level > 2.5) | Run   |
    | Run  | @F(request)     | Idle  |

    | Term | Type | Initial |
    | ---- | ---- | ------- |
    | uses | int  | 0       |

    | Event          | uses'    |
    | -------------- | -------- |
    | @T(pump = Run) | uses + 1 |
"""

PRESSURE = """
    | Monitored | Type    | Initial |
    | --------- | ------- | ------- |
    | pressure  | 0..5000 | 0       |
    | lamp      | bool    | false   |

    | Assumption | Formula                         |
    | ---------- | ------------------------------- |
    | Slow       | abs(pressure' - pressure) <= 10 |
"""


class EndlessRunsTest(ScrupleTest):
    def decide(self, tables, formula):
        text = f"{tables}\n    | Property | Formula |\n    | - | - |\n    | P | {formula} |\n"
        report = check(self.write("spec.md", text))
        return entry(report, "property:P")

    def test_verdicts_with_unbounded_numbers(self):
        for formula, verdict in [
            ("{pump = Run} responds to {pump = Wait}", "violated"),
            ("LTL: G F (level > 3) and G F (level < 1) -> G (pump = Wait -> F pump = Run)", "proved"),
            ("LTL: G F (pump = Run) -> F (uses > 0)", "proved"),
            ("LTL: F G (uses < 3)", "violated"),
            ("CTL: AG EF (pump = Idle)", "proved"),
            ("CTL: EG (pump != Run)", "proved"),
            ("CTL: AG (pump = Wait -> EX (pump = Run))", "violated"),
        ]:
            with self.subTest(formula):
                self.assertEqual(self.decide(PUMP, formula)["verdict"], verdict)

    def test_a_loop_need_not_restore_a_counter_that_nothing_reads(self):
        result = self.decide(PUMP, "LTL: G F (pump = Run) -> F G (pump = Run)")
        self.assertEqual(result["verdict"], "violated")

    def test_ctl_on_an_unbounded_counter_says_why_it_is_unknown(self):
        result = self.decide(PUMP, "CTL: EF (uses = 3)")
        self.assertEqual(result["verdict"], "unknown")
        self.assertIn("finitely many states", result["reason"])

    def test_a_claim_that_holds_whatever_the_unbounded_numbers_do(self):
        worn = PUMP.replace("@F(request)     | Idle ", "@F(request) WHEN uses * level < wind | Idle")
        result = self.decide(worn, "CTL: AG (pump = Wait -> AX (pump != Idle)) or AF (uses < 0)")
        self.assertEqual((result["verdict"], result["method"]), ("proved", "BDD"))
        # It fails on a real run, but the free comparison could not show that.
        self.assertNotEqual(self.decide(worn, "CTL: AG (pump = Run -> AF (pump = Idle))")["verdict"], "proved")
        # The free comparison would allow this, though no real run does.
        self.assertNotEqual(self.decide(worn, "CTL: EF (uses < 0)")["verdict"], "proved")

    def test_a_long_loop_keeps_to_the_assumption(self):
        result = self.decide(PRESSURE, "LTL: G F (pressure > 4000) -> F G (pressure > 1000)")
        self.assertEqual(result["verdict"], "violated")
        self.assertGreater(result["steps"], 700)

    def test_intervals_do_not_make_a_step_possible(self):
        result = self.decide(PRESSURE, "CTL: EX (pressure > 10)")
        self.assertEqual(result["verdict"], "violated")
