"""Workbooks, the limits of all readers, and conversion between formats."""

import re
import struct
import zipfile

from packages import sheet_xml, workbook, write_zip
from support import EXAMPLES, ROOT, SHARED, ScrupleTest, check, needs_shared, scruple, verdicts

FIXTURES = ROOT / "tests" / "fixtures"
DICTIONARIES = [["Input", "Type"], ["u", "real"], [], ["Output", "Type"], ["y", "real"], []]


def tables(markdown):
    """Each table's rows, without their padding."""
    blocks = [block for block in markdown.split("\n\n") if block.startswith("|")]
    return [[re.sub(r" *\| *", "|", line) for line in block.splitlines() if line.strip("|- ")] for block in blocks]


class FormatTest(ScrupleTest):
    def export(self, path, to, *options):
        output = self.folder / f"{path.stem}-to.{'md' if to == 'markdown' else to}"
        result = scruple("export", path, "--to", to, "-o", output, *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return output

    def markdown(self, path, *options):
        return self.export(path, "markdown", *options).read_text(encoding="utf-8")

    def assert_refused(self, path, words, command=("check",)):
        result = scruple(*command, path)
        self.assertEqual(result.returncode, 2)
        self.assertIn(words, result.stderr)


class WorkbookTest(FormatTest):
    def book(self, rows, strings=""):
        return workbook(self.folder / "a.xlsx", sheet_xml(DICTIONARIES + rows), strings)

    def test_a_workbook_that_libreoffice_saved(self):
        path = FIXTURES / "libreoffice-safety-injection.xlsx"
        self.assertEqual(verdicts(check(path)), verdicts(check(EXAMPLES / "safety-injection.md")))
        self.assertIn("Claims!B4", scruple("check", "--only", "property:S3", path).stdout)
        self.assertIn(
            ["|Version|Date|Description|", "|A|2024-01-02|first issue|"], [t[:2] for t in tables(self.markdown(path))]
        )

    def test_a_constant_that_is_shown_with_decimals_is_real(self):
        styles = """<numFmts><numFmt numFmtId="164" formatCode="0.0"/><numFmt numFmtId="165" formatCode="0\\."/>
            </numFmts><cellXfs><xf/><xf numFmtId="2"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>"""
        for style, verdict in enumerate(["proved", "violated", "violated", "proved"]):
            one = f'<c s="{style}"><v>1</v></c>'
            rows = [["Constant", "Value"], ["Top", one], [], ["Input", "Type"], ["u", "0..Top"], []]
            rows += [["Property", "Formula"], [one, "u = 0 or u = 1"]]
            path = workbook(self.folder / "a.xlsx", sheet_xml(rows), styles=styles)
            self.assertEqual(verdicts(check(path))["property:1"], verdict)
            self.assertEqual(verdicts(check(self.export(path, "markdown")))["property:1"], verdict)

    def test_mangled_cells_are_named(self):
        errors = re.findall(r"Gears!(\w+): error: (.*)", scruple("check", FIXTURES / "libreoffice-mangled.xlsx").stderr)
        self.assertEqual([place for place, _ in errors], ["B9", "B10", "B11"])
        for (_, message), words in zip(errors, ["a date", "#NAME?", "struck out"], strict=True):
            self.assertIn(words, message)
        self.assert_refused(
            self.book([["Condition", "y"], ["true", "<c><f>A1</f><v/></c>"]]), "B8: error: this cell is a"
        )

    def test_every_kind_of_cell(self):
        rich = "<si><r><t>u &gt;</t></r><r><rPr><b/></rPr><t> 1_x000D_</t></r><rPh><t>aside</t></rPh></si>"
        rows = [
            ["Condition", "y"],
            ['<c t="s"><v>0</v></c>', "<c><v>2.2999999999999998</v></c>"],
            ['<c t="b"><v>0</v></c>', "<c><f>1/4</f><v>0.25</v></c>"],
            ['<c t="str"><f>"else"</f><v>else</v></c>', "<c><v>1E-3</v></c>"],
        ]
        expected = ["|Condition|y|", "|u > 1|2.3|", "|false|0.25|", "|else|0.001|"]
        self.assertEqual(tables(self.markdown(self.book(rows, rich)))[-1], expected)

    def test_a_cut_or_wrong_file_is_refused(self):
        whole = (FIXTURES / "libreoffice-mangled.xlsx").read_bytes()
        for name, data, words in (
            ("a.xlsx", whole[: len(whole) // 2], "cut short"),
            ("a.xlsx", b"", "not a workbook"),
            ("a.xlsx", b"Input,Type\n", "not a workbook"),
            ("a.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1", "password"),
            ("a.slx", whole, "no Requirements Table"),
            ("a.ods", whole, "zip archive"),
            ("a.csv", "Input,Type\n".encode("utf-16"), "CSV UTF-8"),
        ):
            with self.subTest(words):
                (self.folder / name).write_bytes(data)
                self.assert_refused(self.folder / name, words)
        self.assert_refused(write_zip(self.folder / "a.xlsx", {"a.txt": ""}), "not a workbook")
        self.assert_refused(workbook(self.folder / "a.xlsx", "<worksheet><sheetData>"), "damaged")
        self.assert_refused(workbook(self.folder / "a.xlsx", "<!DOCTYPE a><a/>"), "DOCTYPE")
        self.assert_refused(self.book([['<c t="s"><v>7</v></c>']]), "lost its text")


class LimitTest(FormatTest):
    def test_file_size(self):
        with open(self.folder / "a.md", "wb") as file:
            file.truncate(65 << 20)
        self.assert_refused(self.folder / "a.md", "larger than 64 MiB")

    def test_unpacked_size(self):
        path = workbook(self.folder / "a.xlsx", sheet_xml([]))
        data = bytearray(path.read_bytes())
        # The last entry of the directory is the sheet's, and has its unpacked size at offset 24.
        struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 300 << 20)
        path.write_bytes(data)
        self.assert_refused(path, "more than 256 MiB")

    def test_cells(self):
        wide = self.write("a.md", "|a" * 3000 + "\n" + "|-" * 3000 + "\n" + "|b|\n" * 3000)
        self.assert_refused(wide, "more than 5000000 cells")
        self.assert_refused(self.write("a.csv", "," * 20000 + "a\n"), "more than 16384 columns")

    def test_nesting(self):
        self.assert_refused(self.write("a.md", "> " * 1000 + "a\n"), "nested more than 200")
        self.assert_refused(workbook(self.folder / "a.xlsx", "<a>" * 1000), "nested deeper than 200")


class ConversionTest(FormatTest):
    def test_a_workbook_keeps_every_table_of_the_examples(self):
        for path in sorted(EXAMPLES.glob("*.md")):
            with self.subTest(path.name):
                source = path.read_text(encoding="utf-8")
                if "| Include" not in source:
                    self.assertEqual(self.markdown(path), source)
                back = self.markdown(self.export(path, "xlsx")).replace("\\", "")
                self.assertEqual(tables(back), tables(self.markdown(path).replace("\\", "").replace("`", "")))

    def test_text_stays_text(self):
        notes = ["=1+1", "@SUM(A1)", "a \\| b<br>c", "\\<b> \\&amp; \\`x\\` \\*", "_x0041_", "\\__x__", "1/2", "007"]
        rows = "".join(f"| u{i} | bool | {note} |\n" for i, note in enumerate(notes))
        source = f"# Include\n\nSome prose.\n\n## Inputs\n\n| Input | Type | Notes |\n| --- | --- | --- |\n{rows}"
        source += "\n| 2023 | 2024 |\n| --- | --- |\n| 1 | 2 |\n"
        book = self.export(self.write("a.md", source), "xlsx")
        with zipfile.ZipFile(book) as archive:
            self.assertNotIn(b"<f>", archive.read("xl/worksheets/sheet1.xml"))
        back = self.markdown(book)
        self.assertEqual(tables(back), tables(source))
        self.assertIn("Some prose.\n\n## Inputs\n", back)

    def test_a_place_in_a_csv_file_has_its_line_and_its_cell(self):
        path = self.write("a.csv", 'Input,Type,Note\nu,bool,"two\nlines"\nv,boool,\n')
        self.assertIn("a.csv:4:3: cell B3: error:", scruple("check", path).stderr)
        (error,) = [item for item in check(path)["diagnostics"] if item["severity"] == "error"]
        self.assertEqual((error["line"], error["column"], error["cell"]), (4, 3, "B3"))

    def test_an_export_stands_alone(self):
        self.write("limits.csv", "Constant;Value\nTop;2,5\nLow;1\n")
        source = "|Include|\n|-|\n|limits.csv|\n\n|Input|Type|\n|-|-|\n|u|Low..Top|\n"
        expected = [["|Input|Type|", "|u|Low..Top|"], ["|Constant|Value|", "|Top|2.5|", "|Low|0|"]]
        self.assertIn("| 3.0 ", self.markdown(self.write("a.md", source), "--set", "Top=3"))
        exported = self.markdown(self.write("a.md", source), "--set", "Low=0", "--set", "Sample time=2")
        self.assertEqual(tables(exported), [*expected, ["|Setting|Value|", "|Sample time|2|"]])

    def test_an_export_has_decimal_points(self):
        source = "Input;Type\nu;real\n\nOutput;Type\ny;real\n\nCondition: u;y\n< 0,5;1,5 s\n"
        self.assertEqual(tables(self.markdown(self.write("a.csv", source)))[-1][-1], "|< 0.5|1.5 s|")

    def test_a_range_may_have_decimal_commas(self):
        path = self.write("a.csv", "Input;Type\nu;-0,5..2,5\nn;0..max(1,5)\n\nProperty;Formula\nP;u < 2.5\n")
        self.assertEqual(verdicts(check(path))["property:P"], "violated")
        self.assertEqual(tables(self.markdown(path))[0][1:], ["|u|-0.5..2.5|", "|n|0..max(1,5)|"])
        self.assert_refused(self.write("a.csv", "Input;Type\nu;0..1,000\n"), "with no commas")

    def test_rt_spells_out_what_theano_lacks(self):
        source = """
            Setting;Value
            Sample time;500 ms

            Constant;Value
            Top;3

            Input;Type
            u;real

            Output;Type
            y;real

            ID;Precondition: u;Duration;Postcondition
            1;(0, Top];;
            1.1;> 1;2;y = prev(y + u) / 2
            1.2;else;;t < 1 => y != -1
        """
        path = self.write("a.csv", source)
        exported = self.export(path, "rt")
        self.assertEqual(verdicts(check(exported)), verdicts(check(path)))
        text = exported.read_text(encoding="utf-8")
        self.assertIn("Ts=0.5;\nvardef\n  u,Real,input;\n  y,Real,output;\nendvardef\n", text)
        self.assertIn("((u > 0) & (u <= 3)) & ((u > 1) & (dur(u > 1) >= 2)), y == (prev(y) + prev(u)) / 2;", text)
        self.assertIn("(!(tau < 1)) | (y != -1);", text)

    def test_rt_is_bare_where_it_can_be(self):
        table = "Input,Type\nu,int\n\nOutput,Type\ny,int\n\nPrecondition,Postcondition\n%s,y > prev(y) - 1\n"
        for precondition, written in (
            ("u != 1 and not u < 0 or isStartup", "u ~= 1 & u >= 0 | isStartup"),
            ("u != 1 and (u < 0 or isStartup)", "(u != 1) & ((u < 0) | (isStartup))"),
        ):
            text = self.export(self.write("a.csv", table % precondition), "rt").read_text(encoding="utf-8")
            self.assertIn(f"  {written}, y > prev(y) - 1;\n", text)

    def test_rt_refuses_what_it_cannot_hold(self):
        command = ("export", "--to", "rt")
        self.assert_refused(EXAMPLES / "safety-injection.md", "only for Inputs, Outputs and requirements", command)
        self.assert_refused(EXAMPLES / "heater.md", "cannot hold properties", command)
        table = "Input,Type\nu,int\n\nOutput,Type\ny,int\n\nPrecondition,Postcondition\nu > 0,y = abs(u)\n"
        self.assert_refused(self.write("a.csv", table), "cannot hold `abs(u)`", command)

    @needs_shared
    def test_theanos_tables_survive_every_format(self):
        for name in ("ATv7", "Table3_5", "TableCar_v2"):
            path = SHARED / "acceptance" / "theano" / f"{name}.rt"
            back = self.export(self.export(self.export(path, "xlsx"), "markdown"), "rt")
            self.assertEqual(verdicts(check(back)), verdicts(check(path)))
