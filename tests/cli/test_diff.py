"""`scruple diff`, on edits that people make. tests/unit/diff_test.c tries random ones."""

import json
import os
import shlex
import subprocess
import sys
import textwrap

from support import EXAMPLES, SCRUPLE, ScrupleTest, scruple

INJECTION = (EXAMPLES / "safety-injection.md").read_text(encoding="utf-8")
HEATER = (EXAMPLES / "heater.md").read_text(encoding="utf-8")
TANK = (EXAMPLES / "tank.md").read_text(encoding="utf-8")


def rows(*requirements, outputs="| Output | Type | Initial |\n| - | - | - |\n| y | int | 0 |"):
    lines = "".join(f"| {pre} | {post} |\n" for pre, post in requirements)
    inputs = "| Input | Type |\n| - | - |\n| u | 0..9 |"
    return f"{inputs}\n\n{outputs}\n\n| Precondition | Postcondition |\n| - | - |\n{lines}"


def output(report, name):
    return next(entry for entry in report["outputs"] if entry["name"] == name)


def ids(side):
    return [row["id"] for row in side["rows"]]


class DiffTest(ScrupleTest):
    def diff(self, old, new, status, *options):
        self.assertNotEqual(old, new)
        run = scruple("diff", "--format", "json", *options, self.write("old.md", old), self.write("new.md", new))
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return json.loads(run.stdout)

    def test_another_format_is_alike_without_search(self):
        for example in ("safety-injection.md", "heater.md", "blinker.md"):
            workbook = self.folder / "copy.xlsx"
            scruple("export", EXAMPLES / example, "--to", "xlsx", "-o", workbook)
            report = json.loads(scruple("diff", "--format", "json", EXAMPLES / example, workbook).stdout)
            self.assertEqual((report["verdict"], report["changes"]), ("alike", []))
            self.assertFalse(any(entry["searched"] for entry in report["outputs"]))

    def test_reordered_rows_and_renamed_terms(self):
        lines = INJECTION.replace("tOverridden", "tBlocked").split("\n")
        first = next(i for i, line in enumerate(lines) if "@T(mWaterPres ≥ Low)" in line)
        lines[first : first + 4] = reversed(lines[first : first + 4])
        report = self.diff(INJECTION, "\n".join(lines), 0)
        self.assertFalse(report["outputs"][0]["searched"])
        self.assertIn(("renamed", "tOverridden"), [(c["change"], c["old"]) for c in report["changes"]])

    def test_tables_that_differ_only_where_no_run_goes(self):
        report = self.diff(
            INJECTION, INJECTION.replace("| High              | Never ", "| High | @T(mWaterPres < 5) "), 0
        )
        self.assertTrue(report["outputs"][0]["searched"])

    def test_the_shortest_run_and_the_rows_on_both_sides(self):
        run = scruple("diff", "--format", "json", EXAMPLES / "cruise-original.md", EXAMPLES / "cruise-corrected.md")
        entry = output(json.loads(run.stdout), "cc")
        self.assertEqual((run.returncode, entry["steps"], entry["shortest"], entry["allows"]), (1, 2, True, "other"))
        self.assertEqual((ids(entry["causes"][-1]["old"]), ids(entry["causes"][-1]["new"])), (["3"], []))

    def test_the_cause_behind_unchanged_rows(self):
        entry = self.diff(INJECTION, INJECTION.replace("| 900 ", "| 50 "), 1)["outputs"][0]
        self.assertEqual(entry["steps"], 4)
        self.assertEqual([cause["variable"] for cause in entry["causes"]], ["mcPressure", "cSafetyInjection"])

    def test_an_edit_that_shows_only_if_many_other_inputs_are_set_too(self):
        command = [sys.executable, "-m", "bench.generate", "channels", "8", "7"]
        old = subprocess.run(command, cwd=EXAMPLES.parent, capture_output=True, text=True, check=True).stdout
        new = old.replace("@T(mPres3 >= 1033)", "@T(mPres3 > 1033)")
        entry = self.diff(old, new, 1, "--timeout", 250)["outputs"][0]
        self.assertEqual([cause["variable"] for cause in entry["causes"]], ["mc3", "cInject"])
        # 102 steps raise the pressure, and seven more override six other channels.
        self.assertIn(entry["steps"], range(109, 2 * 109))

    def test_a_run_that_two_outputs_share_is_shown_once(self):
        outputs = "| Output | Type | Initial |\n| - | - | - |\n| y | int | 0 |\n| z | bool | false |"
        old = rows(("", "y = min(prev(y) + 1, 3)"), ("", "z = (y = 3)"), outputs=outputs)
        new = old.replace("+ 1, 3", "+ 1, 2")
        report = scruple("diff", self.write("old.md", old), self.write("new.md", new)).stdout
        self.assertEqual(report.count("Shortest run, 3 steps"), 1)
        self.assertIn("The inputs are those of the run for y.", report)

    def test_more_less_and_other(self):
        for demand, allows in (("power >= 1", "more"), ("power = 3", "less"), ("power <= 2", "other")):
            report = self.diff(HEATER, HEATER.replace("power >= 2", demand), 1)
            self.assertEqual(output(report, "power")["allows"], allows)
            self.assertEqual(ids(output(report, "power")["causes"][-1]["new"]), ["2.1"])
            self.assertEqual(output(report, "fan")["verdict"], "alike")

    def test_closing_a_gap_allows_less(self):
        report = self.diff(TANK, TANK.replace("level > 98.5", "level >= 98.5"), 1)
        self.assertEqual(output(report, "zone")["allows"], "less")

    def test_a_new_gap_behind_an_output_that_is_only_reworded(self):
        old = textwrap.dedent("""
            | Input | Type |
            | - | - |
            | u | 0..9 |

            | Term | Type |
            | - | - |
            | high | bool |
            | low | bool |

            | Output | Type |
            | - | - |
            | y | bool |

            | Condition | high | low |
            | - | - | - |
            | u > 4 | true | false |
            | u <= 4 | false | true |

            | Condition | y |
            | - | - |
            | true | high |
            """)
        new = old.replace("u <= 4", "u < 4").replace("| true | high |", "| true | not low |")
        self.assertEqual(self.diff(old, new, 1)["outputs"][0]["allows"], "more")

    def test_outputs_that_differ_only_together(self):
        outputs = "| Output | Type |\n| - | - |\n| y | bool |\n| z | bool |"
        report = self.diff(rows(("", "y = z"), outputs=outputs), rows(("", "y != z"), outputs=outputs), 1)
        self.assertTrue(any(entry.get("together_with") for entry in report["outputs"]))

    def test_hidden_freedom_is_never_taken_for_a_difference(self):
        outputs = "| Output | Type |\n| - | - |\n| y | bool |\n\n| Term | Type | Initial |\n| - | - | - |\n| coin | bool | false |"
        first = ("isStartup", "y")
        old = rows(first, ("not isStartup", "y = prev(coin)"), outputs=outputs)
        self.assertEqual(self.diff(old, old.replace("y = prev", "y != prev"), 3)["edited"], ["y"])
        self.assertIn("unknown    y\n  Not decided: ", scruple("diff", "old.md", "new.md", cwd=self.folder).stdout)

    def test_rows_that_conflict_after_a_million_steps(self):
        counting = ("", "y = prev(y) + 1")
        report = self.diff(rows(counting), rows(counting, ("", "y < 1000000")), 1)
        entry = report["consistent"]
        self.assertEqual(
            (entry["allows"], entry["steps"], ids(entry["causes"][-1]["new"])), ("less", 10**6, ["1", "2"])
        )

    def test_assumptions(self):
        report = self.diff(TANK, TANK.replace("<= 0.25", "<= 0.5"), 1)
        self.assertEqual(report["assumptions"]["allows"], "more")
        self.assertEqual(ids(report["assumptions"]["causes"][-1]["old"]), ["Slow"])
        self.assertEqual({entry["verdict"] for entry in report["outputs"]}, {"alike"})
        self.diff(TANK, TANK.replace("abs(level' - level) <= 0.25", "4 * abs(level - level') <= 1"), 0)

    def test_declarations(self):
        old = rows(("", "y = (if u > 4 then 9 else 0)"))
        for before, after, change, status in (
            ("| u | 0..9 |", "| u | 0..9 |\n| v | bool |", "added", 1),
            ("| u | 0..9 |", "| u | 0..99 |", "type", 1),
            ("| u | 0..9 |", "| u | 0.0..9.0 |", "type", 1),
            ("| y | int | 0 |", "| y | 0..9 | 0 |", "type", 0),
            ("| y | int | 0 |", "| y | int | 5 |", "initial", 0),
            ("| y | int | 0 |", "| y | int | 0 |\n| z | bool | |", "added", 1),
            ("| Input |", "| Monitored |", "step", 1),
        ):
            with self.subTest(after):
                report = self.diff(old, old.replace(before, after), status)
                self.assertEqual(report["changes"][0]["change"], change)

    def test_an_initial_counts_where_it_is_read(self):
        old = rows(("", "y = prev(u)")).replace(
            "| Type |\n| - | - |\n| u | 0..9 |", "| Type | Initial |\n|-|-|-|\n| u | 0..9 | 0 |"
        )
        self.assertEqual(self.diff(old, old.replace("0..9 | 0", "0..9 | 1"), 1)["outputs"][0]["steps"], 1)
        self.assertEqual(self.diff(old, old.replace("0..9 | 0", "0..9 | "), 1)["outputs"][0]["allows"], "more")

    def test_a_changed_delay_with_no_sample_time(self):
        old = textwrap.dedent("""
            | Monitored | Type | Initial |
            | - | - | - |
            | go | bool | false |

            | Mode class | Modes | Initial |
            | - | - | - |
            | lamp | Dark, Lit | Dark |

            | Old mode | Event | New mode |
            | - | - | - |
            | Dark | @T(go) | Lit |
            | Lit | after(3 s) | Dark |
            """)
        self.assertEqual(output(self.diff(old, old.replace("3 s", "5 s"), 1), "lamp")["steps"], 2)
        self.diff(old, old.replace("3 s", "3000 ms"), 0)

    def test_a_plain_difference_is_not_lost_behind_one_that_is_hard_to_judge(self):
        outputs = "| Output | Type | Initial |\n| - | - | - |\n| dry | bool | false |\n| y | 0..9000 | 0 |"
        old = rows(("", "prev(y) <= y <= prev(y) + 4"), ("", "dry = (duration(y > 2000) >= 3)"), outputs=outputs)
        old += "\n| Setting | Value |\n| - | - |\n| Sample time | 10 ms |\n"
        report = self.diff(old, old.replace("+ 4", "+ 5"), 1, "--timeout", "2")
        self.assertEqual(output(report, "y")["steps"], 1)

    def test_only_compares_terms(self):
        new = INJECTION.replace("| 4000 ", "| 4010 ")
        report = self.diff(INJECTION, new, 1, "--only", "mc*")
        self.assertEqual([entry["name"] for entry in report["outputs"]], ["mcPressure"])
        self.assertIn("names no", self.diff(INJECTION, new, 2, "--only", "x")["diagnostics"][0]["message"])

    def test_errors(self):
        report = self.diff(TANK, TANK.replace("@T(level < 20)", "@T(levl < 20)"), 2)
        self.assertEqual([d["code"] for d in report["diagnostics"]], ["unknown-name"])

    def test_as_a_git_difftool(self):
        alone = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull}

        def git(*arguments):
            return subprocess.run(
                ["git", *arguments], cwd=self.folder, env=alone, capture_output=True, text=True, check=True
            ).stdout

        git("init")
        git("config", "difftool.scruple.cmd", f'{shlex.quote(SCRUPLE)} diff "$LOCAL" "$REMOTE"')
        workbook = self.folder / "heater.xlsx"
        scruple("export", EXAMPLES / "heater.md", "--to", "xlsx", "-o", workbook)
        git("add", "heater.xlsx")
        scruple(
            "export", self.write("new.md", HEATER.replace("power >= 2", "power >= 1")), "--to", "xlsx", "-o", workbook
        )
        self.assertIn("power: the new revision allows more", git("difftool", "-y", "-t", "scruple"))
