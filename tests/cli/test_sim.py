"""`scruple sim`: scenarios, logs, random runs and the interactive shell."""

import csv
import io
import os
import pty
import select
import subprocess

from support import EXAMPLES, SCRUPLE, SMALL_EXAMPLES, ScrupleTest, scruple

INJECTION = EXAMPLES / "safety-injection.md"
BLINKER = EXAMPLES / "blinker.md"
HEATER = EXAMPLES / "heater.md"
TANK = EXAMPLES / "tank.md"

LOG = """
    step,mWaterPres,mBlock,mReset,mcPressure
    0,14,Off,On,TooLow
    88,894,Off,On,TooLow
    89,904,Off,On,Permitted
"""

TIMEOUT = """
    | Monitored | Type | Initial |
    | - | - | - |
    | go | bool | false |

    | Mode class | Modes | Initial |
    | - | - | - |
    | stage | Idle, Warm, Hot | Idle |

    | Old mode | Event | New mode |
    | - | - | - |
    | Idle | @T(go) | Warm |
    | Warm | after(2.5 s) | Hot |
"""

THIRDS = """
    | Input | Type |
    | - | - |
    | x | real |

    | Output | Type |
    | - | - |
    | y | real |
    | z | real |

    | Condition | y |
    | - | - |
    | true | x / 3 |

    | ID | Precondition | Postcondition |
    | - | - | - |
    | Twice | | z = 2 * y |
"""

PULSES = """
    | Monitored | Type | Initial |
    | - | - | - |
    | pulse | bool | false |

    | Term | Type | Initial |
    | - | - | - |
    | n | int | 0 |

    | Event | n' |
    | - | - |
    | @T(pulse) | n + 1 |

    | Property | Formula |
    | - | - |
    | Few | n < 500000000 |
"""


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


class SimTest(ScrupleTest):
    def sim(self, spec, trace, *options, status=0):
        if isinstance(spec, str):
            spec = self.write("spec.md", spec)
        result = scruple("sim", spec, self.write("trace.csv", trace), *options)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result


class Scenarios(SimTest):
    def test_inputs_give_the_full_trace(self):
        trace = rows(self.sim(INJECTION, "step,mWaterPres\n0,14\n90,914\n").stdout)
        self.assertEqual([row["step"] for row in trace], [str(step) for step in range(91)])
        self.assertEqual([row["mcPressure"] for row in trace[88:]], ["TooLow", "Permitted", "Permitted"])

    def test_a_blank_input_keeps_its_value(self):
        trace = rows(self.sim(INJECTION, "mReset,mBlock\nOff,\n,On\n").stdout)
        self.assertEqual((trace[2]["mReset"], trace[2]["tOverridden"]), ("Off", "true"))

    def test_a_sampled_file_with_no_step_column_begins_at_step_1(self):
        trace = rows(self.sim(BLINKER, "arm,hazard\nNeutral,false\nLeft,false\n").stdout)
        self.assertEqual(
            [(row["step"], row["t"], row["lamp"]) for row in trace[1:]], [("1", "0", "Off"), ("2", "0.1", "LeftOnly")]
        )

    def test_a_broken_assumption_is_named(self):
        result = self.sim(INJECTION, "step,mWaterPres\n0,14\n1,25\n", status=1)
        self.assertRegex(result.stderr, r"trace.csv:3:1: error: step 1: assumption Smooth .* from 14 to 25")

    def test_two_monitored_variables_cannot_change_together(self):
        result = self.sim(INJECTION, "step,mBlock,mReset\n1,On,Off\n", status=1)
        self.assertIn("mBlock and mReset change together", result.stderr)

    def test_a_long_jump_stays_short_and_shows_where_things_change(self):
        trace = rows(self.sim(TANK, "step,level\n0,50\n4000000000,10\n").stdout)
        self.assertLess(len(trace), 10)
        self.assertEqual(next(row["step"] for row in trace if row["pump"] == "true"), "3000000001")

    def test_a_period_repeats_the_steps_before_it(self):
        scenario = "step,period,pulse\n0,,false\n1,,true\n2,,false\n2000000001,2,true\n"
        result = self.sim(PULSES, scenario)
        self.assertEqual(rows(result.stdout)[-1]["n"], "1000000001")
        self.assertIn("step 999999999: property Few is violated", result.stderr)
        self.sim(PULSES, result.stdout)
        self.sim(PULSES, scenario, "--strict", status=1)

    def test_every_step_spells_out_a_jump(self):
        self.assertEqual(len(rows(self.sim(TANK, "step,level\n0,50\n2000,10\n", "--every-step").stdout)), 2001)

    def test_a_free_output_is_chosen_and_said_to_be(self):
        result = self.sim(HEATER, "open,temp\nfalse,1\n")
        self.assertIn(rows(result.stdout)[1]["power"], ("2", "3"))
        self.assertIn("power is left free", result.stderr)
        self.assertNotIn("fan is left free", result.stderr)

    def test_a_conflict_names_its_rows(self):
        result = self.sim(EXAMPLES / "three-way.md", "armed\ntrue\n", status=1)
        self.assertRegex(result.stderr, r"no values of left and right satisfy rows A .*, B .* and C \(")

    def test_the_clock_stops_where_a_timeout_is_due(self):
        trace = rows(self.sim(TIMEOUT, "t,go\n0,false\n0,true\n2,true\n2.5,true\n").stdout)
        self.assertEqual([row["stage"] for row in trace], ["Idle", "Warm", "Warm", "Hot"])
        self.assertIn("the clock stops", self.sim(TIMEOUT, "t,go\n0,true\n3,true\n", status=1).stderr)

    def test_variables_may_have_the_names_of_columns(self):
        spec = TIMEOUT.replace("go", "step").replace("stage", "t")
        trace = self.sim(spec, "(step),(t),step\n0,0,false\n1,0,true\n2,2.5,true\n").stdout
        self.assertEqual(trace.splitlines()[::3], ["(step),(t),step,t", "2,2.5,true,Hot"])

    def test_vcd(self):
        dump = self.folder / "run.vcd"
        self.sim(TANK, "level\n50\n49.75\n", "--vcd", dump)
        text = dump.read_text()
        self.assertIn("$var real 64 a level $end\n$var wire 1 b pump $end\n$var integer 32 c zone $end", text)
        self.assertTrue(text.endswith("#0\n$dumpvars\nr50 a\n0b\nb1 c\n$end\n#1\nr49.75 a\n"), text)


class Logs(SimTest):
    def test_agreement(self):
        self.assertIn("agrees with the specification for 89 steps", self.sim(INJECTION, LOG).stdout)

    def test_a_disagreement_names_step_variable_and_row(self):
        result = self.sim(INJECTION, LOG.replace("Permitted", "TooLow"), status=1)
        self.assertRegex(result.stderr, r"step 89: mcPressure is recorded as TooLow, but row 1 .* gives Permitted")

    def test_the_steps_inside_a_jump_are_checked(self):
        result = self.sim(INJECTION, "step,mWaterPres,mcPressure\n0,14,TooLow\n100,1014,Permitted\n", status=1)
        self.assertIn("step 89:", result.stderr)

    def test_a_recorded_output_has_to_satisfy_the_rows(self):
        self.sim(HEATER, "open,temp,power\nfalse,1,3\n")
        result = self.sim(HEATER, "open,temp,power\nfalse,1,1\n", status=1)
        self.assertIn("power = 1 is not allowed by row 2.1", result.stderr)

    def test_cells_may_allow_several_values(self):
        self.sim(HEATER, 'open,temp,power,fan,alarm\nfalse,1,"3 in [2, 3]",Still or Slow,*\nfalse,4,"(0, 2]",,\n')
        self.sim(HEATER, 'open,temp,power\nfalse,1,"[0, 2)"\n', status=1)
        self.sim(INJECTION, "step,mcPressure\n0,Permitted or High\n", status=1)
        self.sim(HEATER, 'open,temp,power\nfalse,1,"1 in [2, 3]"\n', status=2)

    def test_tolerance(self):
        log = "x,y,z\n1,0.3333,0.6667\n"
        self.sim(THIRDS, log, status=1)
        self.sim(THIRDS, log, "--tolerance", "1e-4")
        self.sim(THIRDS, "x,y,z\n1,0.3333,0.6668\n", "--tolerance", "1e-4", status=1)
        self.sim(THIRDS, "x,y,z\n1,1/3,2/3\n")

    def test_the_time_has_to_fit_the_sample_time(self):
        log = "t,arm,lamp\n0,Neutral,Off\n0.10000001,Neutral,Off\n"
        self.assertIn("Sample time of 0.1 s", self.sim(BLINKER, log, status=1).stderr)
        self.sim(BLINKER, log, "--tolerance", "1e-6")

    def test_any_value_agrees_with_a_gap_and_is_warned_of(self):
        result = self.sim(TANK, "step,level,zone\n0,50,Middle\n193,98.25,Middle\n194,98.5,Low\n")
        self.assertIn("step 194: coverage:zone is violated", result.stderr)

    def test_files_as_spreadsheets_save_them(self):
        self.sim(TANK, "\ufeffTank test;;\r\n\r\nStep;Level;PUMP;Notes\r\n0;50;FALSE;\r\n1;49,75;0;a, b\r\n;;;\r\n")
        self.sim(TANK, "# a comment\nstep;level\n0;50\n# another\n1;49.75\n2;49.625\n")

    def test_malformed_files_are_refused_with_the_place_and_the_cause(self):
        for trace, complaint in [
            ("", "no header"),
            ("step,mBlock\n", "no rows"),
            ("step,mBlok\n0,Off\n", ":1:1: error: column `mBlok` is no variable"),
            ("step,mBlock,mBlock\n", "comes twice"),
            ("step,mBlock\n0,off\n", ":2:1: error: `off` in column `mBlock` is not one of Off, On"),
            ("step,mWaterPres\n0,14.5\n", "not a whole number"),
            ("step,mWaterPres\n0,14\n#N/A,15\n", "`#N/A` in column `step`"),
            ("step;mWaterPres\n0;1.000\n", "may group thousands"),
            ("step,mWaterPres,mBlock\n0,14\n", "ends after 2 of its 3 cells"),
            ("step,mWaterPres\n0,1,400\n", "cell 3 of this row has no column"),
            ("step,mWaterPres\n0,14\n0,15\n", "step 0 cannot follow step 0"),
            ("step,mWaterPres\n5,14\n", "begins with step 0 or 1"),
            ("step,mWaterPres\n0,14\n3,21\n", "in 3 equal whole amounts"),
            ("step,period,mWaterPres\n0,,14\n9,2,23\n", "longer than the run"),
            ("step,period,mWaterPres\n0,,14\n1,,15\n9,1,99\n", "does not bring mWaterPres"),
        ]:
            with self.subTest(trace):
                self.assertIn(complaint, self.sim(INJECTION, trace, status=2).stderr)

    def test_a_malformed_file_leaves_the_output_alone(self):
        output = self.write("out.csv", "kept")
        self.sim(INJECTION, "step,mBlock\n0,Off\n1,Maybe\n", "-o", output, status=2)
        self.assertEqual(output.read_text(), "kept")

    def test_every_trace_of_check_replays(self):
        for spec in [*SMALL_EXAMPLES, self.write("pulses.md", PULSES)]:
            traces = self.folder / spec.stem
            status = scruple("check", spec, "--traces", traces).returncode
            paths = sorted(traces.glob("*.csv"))
            self.assertEqual(bool(paths), status == 1, spec)
            for path in paths[:: 1 + len(paths) // 8]:
                result = scruple("sim", spec, path)
                self.assertEqual(result.returncode, 0, f"{path}: {result.stderr}")


class RandomRuns(SimTest):
    def test_a_seed_gives_one_run_that_the_tables_allow(self):
        for spec in (INJECTION, HEATER, EXAMPLES / "throttle.md"):
            first, again, other = (scruple("sim", spec, "--random", 300, "--seed", seed).stdout for seed in (7, 7, 8))
            self.assertEqual(first, again)
            self.assertNotEqual(first, other)
            self.assertIn("for 300 steps", self.sim(spec, first).stdout)

    def test_numbers_travel_far_under_a_limit_on_their_rate(self):
        trace = rows(scruple("sim", INJECTION, "--random", 50000).stdout)
        self.assertEqual({row["mcPressure"] for row in trace}, {"TooLow", "Permitted", "High"})


class Shell(ScrupleTest):
    def say(self, spec, *commands):
        return scruple("sim", spec, input="\n".join(commands), cwd=self.folder).stdout

    def test_why(self):
        said = self.say(INJECTION, "mWaterPres = 24", "repeat 100", "why mcPressure", "rows")
        self.assertIn("mcPressure is Permitted because row 1 fired at step 89.", said)
        self.assertIn("mWaterPres went from 894 to 904", said)
        self.assertIn("cSafetyInjection  row 1: in High, Permitted: True", said)

    def test_why_calls_the_clock_by_its_name(self):
        spec = "|Input|Type|\n|-|-|\n|a|bool|\n\n|Output|Type|\n|-|-|\n|late|bool|\n\n|Condition|late|\n|-|-|\n|true|t > 2|\n"
        self.assertIn("  t is 0 s", self.say(self.write("late.md", spec), "a = true", "why late"))

    def test_a_script_from_a_word_processor(self):
        self.assertEqual(self.say(INJECTION, "mReset = Off"), self.say(INJECTION, "\ufeffmReset\u00a0= Off\r"))

    def test_a_refused_input_changes_nothing(self):
        said = self.say(INJECTION, "mWaterPres = 900", "mcPressure = High", "show")
        self.assertIn("refused: assumption Smooth", said)
        self.assertIn("refused: mcPressure is no input", said)
        self.assertNotIn("step 1", said)

    def test_stepping_back_forgets_a_violation(self):
        said = self.say(EXAMPLES / "door.md", "door = true", "properties", "back", "properties")
        self.assertRegex(said, r"(?s)Safe +violated at step 1.*step 0.*Safe +holds so far")

    def test_patterns_are_watched(self):
        self.assertIn("property Q1 is violated: {start} is absent", self.say(EXAMPLES / "oven.md", "start = true"))

    def test_waiting(self):
        said = self.say(self.write("timeout.md", TIMEOUT), "go = true", "wait 1 min", "why stage")
        self.assertIn("step 3, at 60 s", said)
        self.assertIn("row 2 fired at step 2", said)
        said = self.say(BLINKER, "arm = Left", "wait 600000 min", "why phase", "wait 50 ms")
        self.assertIn("step 360000001, at 36000000 s", said)
        self.assertIn("phase is Lit because row 3 fired at step 360000001", said)
        self.assertIn("refused: the clock advances by the Sample time", said)

    def test_save_and_load(self):
        self.write("bad.csv", "step,arm\n0,Neutral\n1,Sideways\n")
        said = self.say(
            BLINKER,
            "hazard = true, arm = Left",
            "step 12",
            "save run.csv",
            "restart",
            "load run.csv",
            "load bad.csv",
            "show",
        )
        self.assertEqual(said.count("step 13, at 1.2 s"), 3)
        self.assertIn("refused: bad.csv:3:1: `Sideways`", said)

    def test_tab_completes_names_and_values_at_a_terminal(self):
        near, far = pty.openpty()
        self.addCleanup(os.close, near)
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "1"}
        with subprocess.Popen([SCRUPLE, "sim", INJECTION], stdin=far, stdout=far, env=environment) as process:
            os.close(far)
            self.addCleanup(process.kill)
            for awaited, keys in ((b"sim> ", b"mR\tOf\t\n"), (b"On -> Off\r\nsim> ", b"quit\n")):
                seen = b""
                while awaited not in seen:
                    self.assertTrue(select.select([near], [], [], 60)[0], seen)
                    seen += os.read(near, 4096)
                os.write(near, keys)
            self.assertEqual(process.wait(60), 0)
