"""`scruple code`: what it refuses, and that what it writes compiles cleanly and runs as the tables say."""

import subprocess
import textwrap

from support import EXAMPLES, ScrupleTest, scruple

FLAGS = ["-std=c99", "-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"]
SANITIZE = ["-fsanitize=undefined,float-cast-overflow", "-fno-sanitize-recover=all"]

ARITHMETIC = """
    | Input | Type |
    | - | - |
    | a | -100..100 |
    | b | -5..5 |
    | big | 0..4000000000 |
    | n | int |
    | x | -8.0..8.0 |

    | Output | Type |
    | - | - |
    | quotient | -100..100 |
    | rest | -4..4 |
    | wide | int |
    | square | int |
    | ratio | real |

    | Condition | quotient | rest | wide | square | ratio |
    | - | - | - | - | - | - |
    | b != 0 | a div b | a mod b | big * a - big | n * n - abs(n) | x / b + a / 4 |
    | b = 0 | 0 | 0 | big mod 7 | n div 3 | max(x, -x) |
"""

FILLING = """
    | Input | Type | Initial |
    | - | - | - |
    | up | bool | true |
    | third | bool | false |

    | Output | Type | Initial |
    | - | - | - |
    | level | real | 0 |
    | full | bool | false |
    | empty | bool | true |

    | Condition | level |
    | - | - |
    | up and third | prev(level) + 1 / 30 |
    | up and not third | prev(level) + 0.1 |
    | not up | prev(level) - 0.1 |

    | Condition | full | empty |
    | - | - | - |
    | level >= 1 | true | false |
    | 0 < level < 1 | false | false |
    | level <= 0 | false | true |
"""

EXTREMES = """
    | Input | Type |
    | - | - |
    | least | -2147483648..0 |
    | huge | 0..4000000000000000000 |
    | n | int |

    | Output | Type |
    | - | - |
    | negated | int |
    | halved | int |
    | cubed | int |

    | Condition | negated | halved | cubed |
    | - | - | - | - |
    | n > 0 or n < -1000 | -least | least div -2 | 0 |
    | else | 0 | 0 | max(n * n * n - n * n + n, -8) |

    | Output | Type |
    | - | - |
    | raised | int |

    | Condition | raised |
    | - | - |
    | huge = 1 | max(n * n * n - n * n + n, -8) |
    | else | 0 |
"""

AWKWARD_NAMES = """
    | Monitored | Type | Initial | Description |
    | - | - | - | - |
    | while | bool | false | ends a comment */ and a line \\ |
    | while_ | NULL, EOF, static | NULL | ??/ |
    | INT8_MAX | 0..3 | | |
    | давление | 0..3 | 0 | |
    | now | bool | false | |

    | Controlled | Type |
    | - | - |
    | violated | bool |
    | step | 0..6 |

    | Condition | violated | step |
    | - | - | - |
    | while and while_ = static | now | INT8_MAX + давление |
    | else | false | 0 |
"""

TIMERS = """
    | Monitored | Type | Initial |
    | - | - | - |
    | go | bool | false |
    | level | 0..9 | 0 |

    | Mode class | Modes | Initial |
    | - | - | - |
    | stage | Idle, Warm, Hot | Idle |

    | Controlled | Type |
    | - | - |
    | late | bool |
    | slow | bool |

    | Old mode | Event | New mode |
    | - | - | - |
    | Idle | @T(go) | Warm |
    | Warm | after(2.5 s) | Hot |
    | Hot | @F(go) | Idle |

    | Condition | late | slow |
    | - | - | - |
    | true | duration(level > 4) >= 2 s | dt > 0.5 |
"""

SQUARE = """
    | Monitored | Type | Initial |
    | - | - | - |
    | n | int | 0 |

    | Controlled | Type |
    | - | - |
    | square | int |

    | Condition | square |
    | - | - |
    | true | n * n |
"""

ROWS = """
    | Input | Type |
    | - | - |
    | up | bool |

    | Output | Type | Initial |
    | - | - | - |
    | y | int | 0 |
    | odd | bool | false |

    | ID | Precondition | Postcondition |
    | - | - | - |
    | Parity | | odd = (y mod 2 = 1) |
    | Rise | up | y = prev(y) + 1 |
    | Rest | not up | y = prev(y) |
"""


class Code(ScrupleTest):
    def generate(self, spec, *options):
        if isinstance(spec, str):
            spec = self.write("spec.md", spec)
        self.spec, self.out = spec, self.folder / f"out{len(list(self.folder.iterdir()))}"
        result = scruple("code", spec, "-o", self.out, *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def build(self, *sources):
        command = ["cc", *FLAGS, *SANITIZE, "-o", "program", *(sources or sorted(self.out.glob("*.c")))]
        result = subprocess.run(command, cwd=self.out, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)

    def play(self, trace, status=0):
        result = subprocess.run([self.out / "program", "-"], input=trace, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout

    def agree(self, spec, *options):
        result = self.generate(spec, *options)
        self.build()
        self.assertIn("passed, 5000 steps", self.play(scruple("sim", self.spec, "--random", 5000).stdout))
        return result

    def test_examples_agree_with_the_simulator(self):
        for name in ("safety-injection", "blinker", "cruise-corrected", "oven"):
            with self.subTest(name):
                self.agree(EXAMPLES / f"{name}.md")

    def test_arithmetic(self):
        self.agree(ARITHMETIC)
        self.play("step,a,b,quotient,rest\n0,0,0,0,0\n1,-7,2,-4,1\n2,7,-2,-4,-1\n")
        self.assertIn("does not fit 64 bits", self.play("step,b,n\n0,0,0\n1,1,4000000000\n", status=1))
        header = (self.out / "spec.h").read_text()
        for text in ("int8_t a;", "uint32_t big;", "int64_t n;", "double x;", "Reals are doubles", "have 64 bits"):
            self.assertIn(text, header)

    def test_a_sum_of_reals_meets_its_threshold_on_the_right_step(self):
        self.agree(FILLING)
        self.play("step,up,third,full,empty\n0,true,false,false,true\n1,true,false,false,false\n9,true,false,false,false\n10,true,false,true,false\n")
        scruple("tests", self.spec, "-o", self.folder / "suite", "--criteria=cell,split,mcdc", "--timeout=20")
        tests = sorted((self.folder / "suite").glob("test-*.csv"))
        self.assertTrue(tests)
        for test in tests:
            self.play(test.read_text())

    def test_the_ends_of_the_integer_types(self):
        self.generate(EXTREMES)
        self.build()
        self.play("step,n,least,negated,halved\n0,0,0,0,0\n1,1,-2147483648,2147483648,1073741824\n")
        self.assertIn("outside the type", self.play("step,huge\n0,0\n1,4000000000000000001\n", 1))

    def test_only_a_row_that_fires_can_overflow(self):
        self.generate(EXTREMES)
        self.build()
        self.play("step,n,cubed\n0,0,0\n1,4000000000,0\n2,-1,-3\n")
        self.assertIn("does not fit 64 bits", self.play("step,n,huge\n0,0,0\n1,4000000000,1\n", 1))

    def test_an_overflow_is_reported_even_by_a_setter_that_changes_nothing(self):
        self.generate(SQUARE)
        main = """#include "spec.h"
            int main(void) {
                spec_state state;
                spec_init(&state);
                spec_set_n(&state, 4000000000);
                return spec_set_n(&state, 4000000000) != spec_overflow;
            }
        """
        self.build(self.write(self.out / "main.c", main), "spec.c")
        self.play("")

    def test_any_name_is_safe(self):
        self.agree(AWKWARD_NAMES, "--prefix", "stdio")
        self.assertIn("bool while_;", (self.out / "stdio_spec.h").read_text())

    def test_a_variable_may_be_named_like_the_clock(self):
        self.agree(TIMERS.replace("level", "t").replace("dt > 0.5", "tau > 3"))

    def test_a_clock_with_any_advance(self):
        self.agree(TIMERS, "--checks")
        self.play("step,t,go,stage\n0,0,false,Idle\n1,9000.3,false,Idle\n2,9000.3,true,Warm\n252,9002.8,true,Hot\n")

    def test_a_sampled_clock_with_a_limit_on_its_advance(self):
        spec = ROWS.replace("y | int", "y | real").replace("prev(y) + 1", "prev(y) + dt").replace("mod 2 = 1", "> 1")
        self.agree(spec + "\n    | Assumption | Formula |\n    | - | - |\n    | Fast | dt <= 0.25 |\n")

    def test_rows_that_are_equations_give_an_implementation(self):
        self.assertIn("an implementation", self.agree(ROWS).stdout)
        self.play("step,period,up,y\n0,,false,0\n1,,true,1\n2,,false,1\n1001,2,true,501\n")
        self.assertIn(
            "step 2: y is 1, but the test expects 2", self.play("step,up,y\n0,false,0\n1,true,1\n2,false,2\n", 1)
        )

    def test_rows_that_leave_freedom_give_a_monitor(self):
        self.assertIn("a monitor", self.agree(ROWS.replace("y = prev(y) + 1", "y > prev(y)")).stdout)
        self.play('step,up,y,odd\n0,false,0,false\n1,true,"5 in (0, inf)",true\n')
        self.assertIn("step 1: row Rise is violated", self.play("step,up,y,odd\n0,false,0,false\n1,true,0,false\n", 1))

    def test_run_time_checks(self):
        self.generate(EXAMPLES / "safety-injection.md", "--checks")
        self.build()
        self.play("step,mWaterPres,mcPressure\n0,14,TooLow\n88,894,TooLow\n89,904,Permitted\n")
        self.assertIn("assumption Smooth is violated", self.play("step,mWaterPres\n0,14\n1,25\n", 1))
        scenario = "step,mBlock,mReset\n0,Off,On\n1,Off,Off\n2,On,Off\n3,Off,Off\n"
        self.assertIn("step 3: property S3 is violated", self.play(scenario, 1))

    def test_patterns_are_checked_at_run_time(self):
        spec = (EXAMPLES / "door.md").read_text().partition("| Property")[0]
        self.generate(
            spec + "| Property | Formula |\n| - | - |\n| Once | {heat} exists at most 1 times |\n", "--checks"
        )
        self.build()
        self.assertIn("step 3: property Once", self.play("step,door\n0,false\n1,true\n2,false\n3,true\n", 1))

    def test_the_interface_as_a_program_uses_it(self):
        self.generate(EXAMPLES / "safety-injection.md", "--prefix", "sis")
        program = """
            #include "sis.h"
            int main(void) {
                sis_state state;
                sis_init(&state);
                sis_set_mReset(&state, sis_Switch_Off);
                sis_step(&state, &(sis_event){sis_input_mBlock, {.mBlock = sis_Switch_On}});
                return !(state.cSafetyInjection == sis_Switch_Off &&
                         sis_set_mWaterPres(&state, 5001) == sis_bad_input && state.mWaterPres == 14);
            }
        """
        (self.out / "main.c").write_text(textwrap.dedent(program))
        self.build("main.c", "sis.c")
        self.play("")

    def test_an_input_runs_only_the_tables_that_it_can_affect(self):
        for options, runs_mode_table in (((), False), (("--every-table",), True)):
            self.generate(EXAMPLES / "safety-injection.md", "--prefix", "sis", *options)
            setter = (self.out / "sis.c").read_text().split("sis_set_mBlock(")[1].split("\n}\n")[0]
            self.assertEqual("update_mcPressure" in setter or "update_all" in setter, runs_mode_table)

    def test_faulty_tables_are_refused(self):
        faults = {
            "tank": "coverage:zone",
            "cruise-original": "disjoint:cc",
            "overflow": "range:count",
            "throttle": "consistent",
        }
        for name, check in faults.items():
            result = scruple("code", EXAMPLES / f"{name}.md", "-o", self.folder / "out")
            self.assertEqual(result.returncode, 1)
            self.assertIn(f"error: {check} is violated", result.stderr)
            self.assertFalse((self.folder / "out").exists())

    def test_only_generated_files_are_replaced(self):
        self.generate(EXAMPLES / "door.md")
        self.assertEqual(scruple("code", self.spec, "-o", self.out).returncode, 0)
        (self.out / "door.c").write_text("int mine;")
        self.assertEqual(scruple("code", self.spec, "-o", self.out).returncode, 2)
        self.assertEqual((self.out / "door.c").read_text(), "int mine;")

    def test_a_false_property_is_a_warning(self):
        self.assertIn("warning: property:Safe is violated", self.generate(EXAMPLES / "door.md").stderr)

    def test_a_number_that_c_cannot_hold_is_refused(self):
        spec = self.write("spec.md", ROWS.replace("prev(y) + 1", "prev(y) + 100000000000000000000"))
        result = scruple("code", spec, "-o", self.folder / "out")
        self.assertEqual(result.returncode, 2)
        self.assertIn("100000000000000000000 does not fit 64 bits", result.stderr)
