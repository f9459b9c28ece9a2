"""Starting inputs for each target, made from the examples. targets.h describes their forms."""

import json
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests/cli"))
from packages import chart, model, requirements, symbol  # noqa: E402

EXAMPLES = sorted((ROOT / "examples").glob("*.md"))
# The targets, with the size up to which their inputs may grow.
LONGEST_INPUT = {
    "csv": 3000,
    "formula": 300,
    "markdown": 4000,
    "pattern": 300,
    "rt": 2000,
    "server": 1500,
    "slx": 4000,
    "trace": 1000,
    "xlsx": 16000,
}


def tables(text):
    """The rows of cells of each table in Markdown."""
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        header, _, *rows = table.splitlines()
        yield [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in (header, *rows)]


def cells(text):
    return [cell for table in tables(text) for row in table for cell in row]


def packed_and_unpacked(path):
    yield path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        parts = (name for name in archive.namelist() if not re.search("theme|docProps|Content_Types", name))
        yield b"".join(b"\f%s\n%s" % (name.encode(), archive.read(name)) for name in parts)


def post(route, **body):
    return f"POST\t/T/api/{route}\t{json.dumps({'version': 'V', **body})}"


class Seeds:
    def __init__(self, program, scratch):
        self.program, self.scratch = program, scratch

    def output(self, *arguments):
        return subprocess.run([self.program, *arguments], capture_output=True, check=False).stdout

    def markdown(self):
        yield from (path.read_text() for path in EXAMPLES)
        for page in [*ROOT.glob("docs/*.md"), *ROOT.glob("resources/help/*.md")]:
            yield from re.findall(r"```markdown\n(.*?)```", page.read_text(), re.DOTALL)
        yield (ROOT / "docs/language.md").read_text()

    def formula(self):
        for path in EXAMPLES:
            yield from (f"{path.stem} {i}\n{cell}" for i, cell in enumerate(cells(path.read_text())[:150]))

    def pattern(self):
        for path in EXAMPLES:
            yield from (cell for cell in cells(path.read_text()) if re.search(r"[{]|TL:", cell))
        yield from re.findall(r"`([^`\n]*(?:[{]|TL:)[^`\n]*)`", (ROOT / "docs/patterns.md").read_text())

    def rt(self):
        yield from (self.output("export", path, "--to", "rt") for path in EXAMPLES)
        yield from re.findall(r"```\w*\n(.*?)```", (ROOT / "docs/theano.md").read_text(), re.DOTALL)

    def csv(self):
        for i, path in enumerate(EXAMPLES):
            rows = (row for table in tables(path.read_text()) for row in (*table, []))
            yield "\n".join(",;\t"[i % 3].join(f'"{cell}"' for cell in row) for row in rows)

    def xlsx(self):
        workbook = self.scratch / "seed.xlsx"
        for path in EXAMPLES:
            self.output("export", path, "--to", "xlsx", "-o", workbook)
            yield from packed_and_unpacked(workbook)
        for path in ROOT.glob("tests/fixtures/*.xlsx"):
            yield from packed_and_unpacked(path)

    def slx(self):
        limits = '<range><P Name="minimum">0</P><P Name="maximum">9</P></range>'
        symbols = [symbol("u", props=limits), symbol("b", "boolean"), symbol("n", "int8"), symbol("y", output=True)]
        for condition in (
            "b && u > 1 | ~(n == 2)",
            "getPrevious(u) ~= u",
            "hasChanged(b)",
            "duration(b) > 2",
            "[1, 5)",
        ):
            rows = [{"preCondition-1": condition, "postCondition-1": "y == abs(u) / 2", "duration": "1"}]
            table = chart(symbols, requirements(rows, ["u" * condition.startswith("[")]))
            yield from packed_and_unpacked(model(self.scratch / "seed.slx", table, fixed_step="0.1"))

    def trace(self):
        for path in EXAMPLES:
            if path.stat().st_size > 5000:
                continue
            yield f"{path.stem}\n".encode() + self.output("sim", path, "--random", "6")
            self.output("check", path, "--timeout", "2", "--traces", self.scratch / path.stem)
            yield from (f"{path.stem}\n{run.read_text()}" for run in (self.scratch / path.stem).glob("*.csv"))

    def server(self):
        cells = [["Property", "Formula"], ["P", "{pump} responds to {level < 20}"]]
        edit = post("draft", next="V", focus=1, pieces=[{"origin": 0, "keep": 7}, {"cells": cells}, {"text": "# A"}])
        visits = [
            ["GET\t/K", "GET\t/T/", "GET\t/T/main.js", "POST\t/T/api/peek\t{}\t127.0.0.1:1\thttp://127.0.0.1:1\t2"],
            [post("document"), post("reports", count=0, disk="same"), post("panels")],
            [edit, post("copy"), post("save"), post("peek"), post("reload"), post("convert", markdown="# A")],
            [post("draft", next="V", pieces=[{"origin": 2, "cells": cells}, {"origin": 0, "text": "B"}]), post("save")],
            [
                post("ask", topic="blocks", text="a | b\n- | -\n1 | 2"),
                post("ask", topic="pattern", sentence="never {a}"),
            ],
            [
                post("ask", topic=topic, around="pump", affects=True)
                for topic in ("graph", "modes", "slice", "markdown")
            ],
            [edit, post("ask", topic="rename", name="pump", to="motor")],
        ]
        actions = [
            {"action": "step", "values": {"level": "53"}, "plotted": ["level"]},
            {"action": "wait", "seconds": "2"},
            {"action": "random", "steps": 3},
            {"action": "seek", "step": 1},
            {"action": "save"},
            {"action": "load", "csv": "level\n50\n50.1\n"},
            {"action": "restart", "values": {"level": "50"}},
        ]
        visits.append([post("ask", topic="simulate", **action) for action in actions])
        for example in ("tank", "heater", "cruise-original"):
            yield from ("\n".join([example, *visit]) for visit in visits)


def write_seeds(program, target, corpus):
    with tempfile.TemporaryDirectory() as scratch:
        for i, seed in enumerate(getattr(Seeds(program, Path(scratch)), target)()):
            (corpus / f"seed-{i}").write_bytes(seed if isinstance(seed, bytes) else seed.encode())
