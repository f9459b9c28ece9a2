"""Every command and output format on a small input, a large one, and one ten times larger."""

import re
import shlex
from pathlib import Path

from bench.harness import Bench, Run, measure
from bench.markdown import duration, table

SIZES = (2, 40, 400)
SEARCH_SECONDS = 60
PROVED, VIOLATED, UNKNOWN = 0, 1, 3


def each(command: str, formats: str, status: int) -> list[tuple[str, int]]:
    return [(f"{command} {name}", status) for name in formats.split()]


# With the exit status that is right. Later commands read what earlier ones wrote.
COMMANDS = [
    *each("check s.md --format", "text json junit sarif html", VIOLATED),
    ("check s.md --traces traces --certificates proofs", VIOLATED),
    ("init lone.md", PROVED),
    ("sim s.md --random 1000 -o run.csv", PROVED),
    ("sim s.md run.csv", PROVED),
    ("sim s.md run.csv --vcd run.vcd", PROVED),
    ("sim small.md --random STEPS -o long.csv", PROVED),
    ("sim small.md long.csv", PROVED),
    ("tests s.md -o tests", PROVED),
    ("code s.md -o code", PROVED),
    *each("diff s.md edited.md --format", "text json", VIOLATED),
    *each("graph s.md --format", "dot json", PROVED),
    ("graph s.md --affects eye0 --format svg", PROVED),
    ("graph s.md --depends motor0 --format markdown", PROVED),
    ("graph s.md --modes belt0 --format svg", PROVED),
    ("invariants s.md", PROVED),
    *each("prove s.md --only 'HoldsFed*' --format", "text json", PROVED),
    *each("pattern SENTENCE --format", "text json ltl ctl", PROVED),
    *each("export s.md --to", "markdown promela smv lustre smt2 why3", PROVED),
    ("export s.md --to xlsx -o s.xlsx", PROVED),
    ("export s.xlsx --to markdown", PROVED),
    ("export bands.md --to rt -o bands.rt", PROVED),
    ("theano -i bands.rt -t completeness", 1),
    ("theano -i bands.rt -t consistency -e BeUfFs -b 4 -o bands.py", PROVED),
]
SEARCHING = ("check", "tests", "code", "diff", "invariants", "prove")


def bands(rows: int) -> str:
    """A complete and consistent requirements table that THEANO's format can hold."""
    limits = ["u < 0", *(f"u >= {i} and u < {i + 1}" for i in range(rows)), f"u >= {rows}"]
    text = table(["Input", "Type"], [["u", "real"]]) + table(["Output", "Type"], [["y", "real"]])
    return text + table(["Precondition", "Postcondition"], [[pre, f"y >= {i} * u"] for i, pre in enumerate(limits)])


def write_inputs(bench: Bench, size: int) -> Path:
    folder = bench.folder / f"commands-{size}"
    folder.mkdir()
    text = bench.spec("sorter", size).read_text(encoding="utf-8")
    files = {
        "s.md": text,
        "small.md": bench.spec("sorter", SIZES[0]).read_text(encoding="utf-8"),
        "edited.md": text.replace("jams0 < 3", "jams0 < 1"),
        "lone.md": re.sub(r"\| (Input|Term|Output|Property) \|.*?\n\n", "", text, flags=re.DOTALL),
        "bands.md": bands(10 * size),
    }
    for name, content in files.items():
        (folder / name).write_text(content, encoding="utf-8")
    return folder


def time_command(bench: Bench, command: str, status: int, size: int, folder: Path) -> Run:
    chain = ", ".join(f"s{i}" for i in range(1 + size // 4))
    values = {"STEPS": str(1000 * size), "SENTENCE": f"{{{chain}}} responds to {{p}} after {{q}} until {{r}}"}
    words = [values.get(word, word) for word in shlex.split(command)]
    limit = ["--timeout", SEARCH_SECONDS] if words[0] in SEARCHING else []
    run = measure([bench.program, *words, *limit], 3 * SEARCH_SECONDS, folder)
    right = run.stopped or run.status in (status, UNKNOWN)
    bench.expect(right, f"{command} at size {size} exits with {run.status}: {run.output[-300:]}")
    return run


def cell(run: Run) -> str:
    ran_out = run.stopped or run.status == UNKNOWN or run.seconds > 0.9 * SEARCH_SECONDS
    return duration(run.cpu_seconds) + (" (**out of time**)" if ran_out else "")


def run(bench: Bench) -> str:
    folders = {size: write_inputs(bench, size) for size in SIZES}
    rows = []
    for command, status in COMMANDS:
        runs = [time_command(bench, command, status, size, folder) for size, folder in folders.items()]
        growth = runs[-1].cpu_seconds / runs[-2].cpu_seconds
        rows.append([f"`{command}`", *map(cell, runs), f"{growth:.1f}×", f"{runs[-1].megabytes:.0f} MB"])
    heading = (
        "## Every command\n\n"
        "CPU time of one run, on all cores together. `s.md` is `sorter n`, with 5n + 3 variables, 17n rows and "
        "1.4n properties. `edited.md` differs from it in one guard, and `lone.md` lacks its dictionaries. "
        f"`small.md` is `sorter {SIZES[0]}`, and `bands.md` a requirements table of 10n rows. STEPS is 1,000n, and "
        f"SENTENCE has a chain of n/4 links. A search gets {SEARCH_SECONDS} s. `edit` has a section of its own.\n\n"
    )
    sizes = [f"n = {size}" for size in SIZES]
    written = [sum(path.stat().st_size for path in (folders[size] / "tests").iterdir()) for size in SIZES[-2:]]
    note = (
        "A test has a column for every variable, so the job of `tests` grows with both steps and variables: its "
        f"files take {written[0] / 1e6:.1f} MB and {written[1] / 1e6:.0f} MB, {written[1] / written[0]:.0f}× as much.\n"
    )
    return heading + table(["`scruple`", *sizes, "Last tenfold", f"Memory at {SIZES[-1]}"], rows) + note
