"""`scruple tests`: its files are checked with the simulator, which reads them afresh."""

import csv
import sys

from support import EXAMPLES, ROOT, ScrupleTest, scruple

sys.path.insert(0, str(ROOT))
from bench.generate import generate  # noqa: E402


class GeneratedTests(ScrupleTest):
    def generate(self, name, *options):
        return scruple("tests", EXAMPLES / f"{name}.md", "-o", self.folder, *options)

    def rows(self, name):
        return list(csv.DictReader((self.folder / name).read_text(encoding="utf-8").splitlines()))

    def test_every_goal_is_decided_and_every_test_is_a_run(self):
        for name in ("safety-injection", "blinker", "heater"):
            self.assertEqual(self.generate(name).returncode, 0)
            tests = sorted(self.folder.glob("test-*.csv"))
            self.assertEqual({row["test"] for row in self.rows("matrix.csv")} - {""}, {test.name for test in tests})
            for test in tests:
                played = scruple("sim", EXAMPLES / f"{name}.md", test)
                self.assertIn("agrees with the specification", played.stdout + played.stderr)
                self.assertLessEqual(int(self.rows(test.name)[-1]["step"]), 450)

    def test_parts_are_tested_together_and_their_tests_are_runs(self):
        for family, size, most_steps in (("sorter", 15, 1500), ("modes", 6, 1500), ("decision", 30, 600)):
            with self.subTest(family):
                spec = self.write("spec.md", generate(family, size, 5))
                self.assertEqual(scruple("tests", spec, "-o", self.folder, "--timeout", 100).returncode, 0)
                tests = sorted(self.folder.glob("test-*.csv"))
                self.assertLess(sum(len(self.rows(test.name)) for test in tests), most_steps)
                for test in tests:
                    played = scruple("sim", spec, test)
                    self.assertIn("agrees with the specification", played.stdout + played.stderr)

    def test_the_matrix_names_the_step_that_meets_a_goal(self):
        self.generate("safety-injection", "--criteria", "split")
        goal = next(row for row in self.rows("matrix.csv") if row["goal"] == "equal: mWaterPres = 4000")
        state = self.rows(goal["test"])[int(goal["step"])]
        self.assertEqual((state["mWaterPres"], state["mcPressure"]), ("4000", "High"))

    def test_free_outputs_get_their_range(self):
        self.generate("heater")
        self.assertIn(" in [2, 3]", "".join(test.read_text() for test in self.folder.glob("test-*.csv")))

    def test_a_survivor_comes_with_a_run_that_kills_it(self):
        self.generate("trapped", "--mutate", "--criteria", "timer")
        survivors = [row for row in self.rows("mutants.csv") if row["fate"] in ("noticed", "unnoticed")]
        self.assertTrue(survivors)
        self.assertTrue(all((self.folder / row["test"]).exists() for row in survivors))

    def test_constants_under_div_and_kinds_of_event_are_pinned_down(self):
        for name in ("overflow", "unreachable"):
            self.generate(name, "--mutate")
            self.assertLessEqual({row["fate"] for row in self.rows("mutants.csv")}, {"killed", "equivalent"})

    def test_a_file_of_the_user_is_not_replaced(self):
        own = self.write("test-001.csv", "mine\n")
        self.assertEqual(self.generate("door").returncode, 2)
        self.assertEqual(own.read_text(), "mine\n")
