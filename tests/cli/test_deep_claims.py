"""Claims about realistic machines that need long runs, or lemmas that tie numbers to timers."""

from support import EXAMPLES, ROOT, ScrupleTest, check, entry, verdicts

PATIENT = ("--only", "property:*", "--no-warnings", "--timeout", 100)


class DeepClaims(ScrupleTest):
    def test_each_claim_gets_the_verdict_of_its_name(self):
        for path in sorted((ROOT / "tests/data/deep").glob("*.md")):
            with self.subTest(path.name):
                found = verdicts(check(path, *PATIENT))
                self.assertTrue(any("Holds" in name for name in found))
                self.assertEqual(found, {name: "violated" if "Fails" in name else "proved" for name in found})

    def pump_with(self, formula):
        tables = (EXAMPLES / "infusion-pump.md").read_text(encoding="utf-8").partition("## What must hold")[0]
        path = self.write("pump.md", f"{tables}| Property | Formula |\n| --- | --- |\n| P | {formula} |\n")
        return entry(check(path, *PATIENT), "property:P")

    def test_a_wait_that_needs_an_input_held_is_found(self):
        found = self.pump_with("keypad = Unlocked")
        self.assertEqual(found["verdict"], "violated")
        self.assertGreater(found["steps"], 600)

    def test_a_fault_behind_three_lockouts_is_found(self):
        found = self.pump_with("boluses < 4")
        self.assertEqual(found["verdict"], "violated")
        self.assertGreater(found["steps"], 3 * 3600)

    def test_counters_that_a_claim_does_not_need_do_not_hinder_its_proof(self):
        self.assertEqual(self.pump_with("not doorClosed => not motorOn")["verdict"], "proved")

    def test_a_time_limit_is_proved_to_the_step(self):
        claim = "{not motorOn} responds to {pressure > Blocked} unless {pressure <= Blocked} within "
        self.assertEqual(self.pump_with(claim + "2 s")["verdict"], "proved")
        self.assertEqual(self.pump_with(claim + "1.9 s")["verdict"], "violated")
