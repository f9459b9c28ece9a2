"""The test generator: goals decided, the length of tests, mutants killed, and NuSMV on the same goals."""

import csv
import shutil
from pathlib import Path

from bench.branches import Implementation
from bench.harness import EXAMPLES, Bench, measure
from bench.markdown import met, ratio, table
from bench.peers import nusmv

EXAMPLE_SECONDS = 60
RANDOM_STEPS = 50_000


def records(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def against_nusmv(bench: Bench, spec: Path, goals: list[dict[str, str]], seconds: float) -> str:
    if not shutil.which("NuSMV"):
        return "NuSMV is not installed.\n\n"
    traps = {f"Trap{i}": formula for i, formula in enumerate(sorted({goal["formula"] for goal in goals}))}
    claims = table(["Property", "Formula"], [[name, f"not ({formula})"] for name, formula in traps.items()])
    trapped, model = bench.folder / "traps.md", bench.folder / "traps.smv"
    trapped.write_text(spec.read_text(encoding="utf-8") + "\n" + claims, encoding="utf-8")
    export = bench.scruple("export", trapped, "--to", "smv", "-o", model)
    bench.expect(export.status == 0, export.output[:400])
    peer, verdicts = nusmv(model, list(traps), bench.limit)
    row = [f"{len(verdicts)} of {len(traps)}", f"{peer.seconds:.2f} s", ratio(peer.seconds, seconds)]
    header = ["Trap properties that NuSMV decides", "Its time", "Scruple is faster by", "10×"]
    return table(header, [[*row, met(peer.seconds >= 10 * seconds)]])


def coverage(bench: Bench) -> str:
    rows, comparison, injection = [], "", EXAMPLES / "safety-injection.md"
    for spec in (injection, bench.spec("panel", 250)):
        folder = bench.folder / f"suite-{spec.stem}"
        seconds = bench.scruple("tests", spec, "-o", folder, "--timeout", 28).seconds
        goals = records(folder / "matrix.csv")
        unknown = sum(goal["status"] == "unknown" for goal in goals)
        lengths = [int(records(test)[-1]["step"]) for test in folder.glob("test-*.csv")]
        if spec == injection:
            target = f"none unknown, 450 steps: {met(not unknown and max(lengths) <= 450)}"
            comparison = against_nusmv(bench, spec, goals, seconds)
        else:
            target = f"99% in 30 s: {met(100 * unknown <= len(goals) and seconds <= 30)}"
        counts = map(str, (len(goals), unknown, len(lengths), max(lengths)))
        rows.append([f"`{spec.name}`", *counts, f"{seconds:.2f} s", target])
    return table(["Specification", "Goals", "Unknown", "Tests", "Longest", "Time", "Target"], rows) + comparison


def mutant_row(spec: Path, folder: Path) -> list[str]:
    fates = [mutant["fate"] for mutant in records(folder / "mutants.csv")]
    killed, changing = fates.count("killed"), len(fates) - fates.count("equivalent")
    return [f"`{spec.name}`", str(changing), str(fates.count("unknown")), str(killed), met(killed >= 0.95 * changing)]


def branch_row(bench: Bench, spec: Path, folder: Path) -> list[str] | None:
    """None unless `scruple code` makes an implementation, as opposed to a monitor."""
    code = measure([bench.program, "code", spec, "--prefix", "spec", "-o", folder, "--timeout", EXAMPLE_SECONDS], 120)
    if code.status != 0 or "Wrote an implementation" not in code.output:
        return None
    implementation = Implementation(bench, folder)
    taken = implementation.play(sorted(folder.glob("test-*.csv")))
    implementation.call(bench.program, "sim", spec, "--random", RANDOM_STEPS, "--seed", bench.seed, "-o", "random.csv")
    by_tests, by_any = sum(taken.values()), sum(implementation.play([folder / "random.csv"]).values())
    counts = map(str, (len(taken), by_tests, by_any - by_tests, len(taken) - by_any))
    return [f"`{spec.name}`", *counts, met(by_tests == by_any)]


def examples(bench: Bench) -> str:
    mutants, branches = [], []
    for spec in sorted(EXAMPLES.glob("*.md")):
        folder = bench.folder / f"mutants-{spec.stem}"
        measure([bench.program, "tests", spec, "-o", folder, "--mutate", "--timeout", EXAMPLE_SECONDS], 120)
        mutants.append(mutant_row(spec, folder))
        if row := branch_row(bench, spec, folder):
            branches.append(row)
    return (
        f"Each example gets {EXAMPLE_SECONDS} s for its tests and mutants.\n\n"
        + table(["Specification", "Mutants not proved equivalent", "Unknown", "Killed by a test", "95%"], mutants)
        + "Branches of the generated C, by gcov, leaving out those that only an illegal step takes: refusals of "
        "bad input, an event that repeats a value, and the clamp in `limited()`. A branch counts as reachable if "
        f"a test or a random run of {RANDOM_STEPS:,} steps takes it; the rest are not proved unreachable here.\n\n"
        + table(
            ["Specification", "Branches", "Taken by tests", "Only at random", "By neither", "None missed"], branches
        )
    )


def run(bench: Bench) -> str:
    return "## Generated tests\n\n" + coverage(bench) + examples(bench)
