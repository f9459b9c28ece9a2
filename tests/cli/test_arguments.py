"""What all commands share: options, the naming of specifications, and the files that they write."""

import stat

from support import EXAMPLES, ScrupleTest, scruple

DOOR = EXAMPLES / "door.md"
TABLE = "table {}\nvardef\n  u,Int,input;\n  y,Int,output;\nendvardef\nreqdef\n  u > 0, y == 0;\nendreqdef\nendtable\n"
TWO_TABLES = TABLE.format("A") + TABLE.format("B")


class ArgumentTest(ScrupleTest):
    def refused(self, cause, *arguments, **options):
        result = scruple(*arguments, **options)
        self.assertEqual(2, result.returncode, result.stderr)
        self.assertIn(cause, result.stderr)

    def test_a_wrong_value_is_named_with_the_right_ones(self):
        for cause, *command in [
            ("-j/--jobs takes a whole number from 1 to 1024, not `0`", "check", DOOR, "-j0"),
            ("--random takes a whole number from 0 up, not `-1`", "sim", DOOR, "--random=-1"),
            ("--format takes one of text, json, not `xml`", "prove", DOOR, "--format=xml"),
            ("--criteria takes some of cell, mode,", "tests", DOOR, "--criteria="),
            ("cannot be empty", "check", DOOR, "-o", ""),
            ("pictures are written as SVG", "graph", DOOR, "-o", self.folder / "door.PNG"),
        ]:
            with self.subTest(command):
                self.refused(cause, *command)

    def test_numbers_are_decimal(self):
        self.assertEqual(*(scruple("sim", DOOR, "--random", steps).stdout for steps in ("10", "010")))

    def test_a_list_has_commas_or_is_repeated(self):
        listed = scruple("tests", DOOR, "--criteria", "cell,mcdc").stdout
        self.assertEqual(listed, scruple("tests", DOOR, "--criteria=mcdc", "--criteria=cell").stdout)
        self.assertNotEqual(listed, scruple("tests", DOOR, "--criteria=cell").stdout)

    def test_the_letter_case_of_a_choice_changes_nothing(self):
        scripts = []
        for encoding in ("BeArVs", "bearvs"):
            script = self.folder / f"{len(scripts)}.py"
            scruple("theano", "-i", EXAMPLES / "heater.md", "-t", "consistency", "-e", encoding, "-b3", "-o", script)
            scripts.append(script.read_text())
        self.assertEqual(*scripts)

    def test_a_path_may_have_a_hash_of_its_own(self):
        (self.folder / "C#").mkdir()
        self.write("C", "")
        path = self.write("C#/issue#7.rt", TWO_TABLES)
        self.assertIn(f"{path}#B: ", scruple("check", f"{path}#B").stdout)
        self.refused("has no specification named `B#2`; it has A, B", "check", f"{path}#B#2")
        self.refused(f"open one of `{path}#A` `{path}#B`", "edit", "--no-browser", f"{path}#B#2")
        self.refused("none#7.md", "edit", "--no-browser", self.folder / "none#7.md")

    def test_no_file_that_is_read_is_written_over(self):
        tables, part = self.write("two.rt", TWO_TABLES), self.write("part.md", DOOR.read_text())
        whole = self.write("whole.md", "| Include |\n| - |\n| part.md |\n")
        for command in [
            ("check", f"{tables}#A", "-o", tables),
            ("theano", "-i", f"{tables}#A", "-t", "consistency", "-e", "UeUfFs", "-o", tables),
            ("check", whole, "--format=html", "-o", part),
            ("export", whole, "--to=markdown", "-o", part),
        ]:
            with self.subTest(command):
                self.refused("would overwrite the input", *command)
        self.refused("being read", "sim", whole, "--random=1", "--vcd", part)
        self.refused("the same file", "sim", whole, "--random=1", "--vcd", "run", "-o", "./run", cwd=self.folder)
        self.assertIn("that file is the specification", scruple("sim", whole, input=f"save {part}\n").stdout)
        self.assertEqual((TWO_TABLES, DOOR.read_text()), (tables.read_text(), part.read_text()))

    def test_a_replaced_file_keeps_its_permissions_and_its_links(self):
        report, link = self.write("report.txt", "old"), self.folder / "link"
        report.chmod(0o664)
        link.symlink_to(report)
        scruple("check", DOOR, "-o", link, umask=0o077)
        self.assertIn("proved", report.read_text())
        self.assertEqual(0o664, stat.S_IMODE(report.stat().st_mode))
