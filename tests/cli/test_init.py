"""`scruple init`."""

import re

from support import EXAMPLES, SMALL_EXAMPLES, ScrupleTest, check, scruple, verdicts

DICTIONARY = re.compile(r"\| (Constant|Type|Monitored|Input|Output|Controlled|Term|Mode class) +\| (Value|Type|Modes)")


class InitTest(ScrupleTest):
    def declared(self, name, text):
        """The rows of the dictionaries that `init` writes, each after its dictionary's first word."""
        output = self.folder / "whole.md"
        output.unlink(missing_ok=True)
        result = scruple("init", "--include", self.write(name, text), "-o", output)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertTrue(check(output)["checks"])
        found = []
        for table in output.read_text(encoding="utf-8").split("\n\n")[3:]:
            header, _, *rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]
            found += [" / ".join(filter(None, [header[0], *row])) for row in rows]
        return found

    def test_the_starter_is_proved(self):
        self.assertEqual(scruple("check", self.write("start.md", scruple("init").stdout)).returncode, 0)

    def test_a_requirements_table(self):
        table = """
            ID;Precondition;Duration;Postcondition
            1;gear = Park and not brake;;torque = 0
            2;gear in (Drive, Reverse) and speed > limit;2;torque <= prev(torque) - ramp
            3;ticks mod 2 = 0;;brake => lamp
        """
        inputs = ["gear / Park, Drive, Reverse", "brake / bool", "speed / real", "limit / real", "ramp / real"]
        expected = [f"Input / {row}" for row in [*inputs, "ticks / int"]] + [
            "Output / torque / real",
            "Output / lamp / bool",
        ]
        self.assertEqual(self.declared("a.csv", table), expected)

    def test_mode_and_event_tables(self):
        tables = """
            | Old mode | Event | New mode |
            | --- | --- | --- |
            | Idle | @T(key = On) | Running |
            | Running | @F(key = On) | Idle |

            | Mode | Event | starts' |
            | --- | --- | --- |
            | Idle | @T(key = On) | starts + 1 |
        """
        expected = [
            "Monitored / key / On, Off",
            "Mode class / mode / Idle, Running / Idle",
            "Controlled / starts / int / 0",
        ]
        self.assertEqual(self.declared("a.md", tables), expected)

    def test_only_what_is_missing_is_declared(self):
        tables = "Input;Type\nwanted;Low, High\n\nCondition: sensed;Condition: level;alarm\nwanted;> 2;true\n"
        expected = ["Input / sensed / Low, High", "Input / level / real", "Output / alarm / bool"]
        self.assertEqual(self.declared("a.csv", tables), expected)

    def test_temporal_properties_name_variables_too(self):
        tables = "Property;Formula\nP;{gear = Low} responds to {slow}\nQ;LTL: G F level > 2\n\nCondition;y\na;1\n"
        inputs = ["a / bool", "gear / Low, gearOther", "slow / bool", "level / real"]
        self.assertEqual(self.declared("a.csv", tables), [*(f"Input / {row}" for row in inputs), "Output / y / int"])

    def test_a_lone_table_leads_to_its_gap(self):
        lone = self.write("lone.csv", "Condition: speed,gear\n< 20,Low\n>= 21,High\n")
        self.assertIn("scruple init", scruple("check", lone).stderr)
        whole = self.write("whole.md", scruple("init", lone).stdout)
        self.assertEqual(verdicts(check(whole))["coverage:gear"], "violated")

    def test_every_example_can_do_without_its_dictionaries(self):
        for path in SMALL_EXAMPLES:
            with self.subTest(path.name):
                blocks = [
                    block for block in path.read_text(encoding="utf-8").split("\n\n") if not DICTIONARY.match(block)
                ]
                whole = self.write("whole.md", scruple("init", self.write("lone.md", "\n\n".join(blocks))).stdout)
                self.assertEqual(scruple("export", whole, "--to", "markdown").returncode, 0)

    def test_unnamed_mode_classes_get_the_names_that_other_tables_use(self):
        blocks = (EXAMPLES / "infusion-pump.md").read_text(encoding="utf-8").split("\n\n")
        kept = [block for block in blocks if block.startswith("| Constant") or not DICTIONARY.match(block)]
        whole = scruple("init", self.write("lone.md", "\n\n".join(kept))).stdout
        classes = re.findall(r"^\| (\w+)", whole.partition("| Mode class")[2].partition("\n\n")[0], re.MULTILINE)
        self.assertEqual(sorted(classes), ["bolus", "keypad", "pump", "sound", "supply"])
        self.assertNotIn("| Monitored", whole)
        self.assertEqual(scruple("export", self.write("whole.md", whole), "--to", "markdown").returncode, 0)

    def test_refusals(self):
        lone = self.write("lone.md", "| Condition | y |\n| - | - |\n| a | 1 |\n")
        for arguments, words in (
            ([EXAMPLES / "door.md"], "already"),
            ([lone, "-o", self.write("mine.md", "corrected")], "overwrites nothing"),
            ([lone, "-o", self.folder / "a.xlsx"], "writes Markdown"),
            ([self.write("bar.md", "| Condition | y |\n| - | - |\n| a | 1 |\n| a || b | 1 |\n")], "4 cells"),
            ([self.folder / "absent.md"], "cannot read"),
        ):
            result = scruple("init", *arguments)
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn(words, result.stderr)
