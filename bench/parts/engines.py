"""What each method of the engine earns: a specification checked with all of them, and with all but that one."""

import json
from pathlib import Path

from bench.harness import EXAMPLES, ROOT, Bench
from bench.markdown import duration, table

LIMIT_SECONDS = 6
CASES = ROOT / "bench" / "cases"


def outcome(bench: Bench, path: Path, methods: list[str], only: str) -> str:
    engines = [word for method in methods for word in ("--engine", method)]
    result = bench.check(path, "--timeout", LIMIT_SECONDS, "--only", only, *engines)
    checks = json.loads(result.output.partition("\n")[0])["checks"]
    unknown = sum(check["verdict"] == "unknown" for check in checks)
    runs = [f"{'shortest' if c.get('shortest') else 'a'} run of {c['steps']}" for c in checks if "steps" in c]
    return f"{unknown} unknown" if unknown else ", ".join([duration(result.seconds), *runs])


def run(bench: Bench) -> str:
    cases = {
        "induction": (bench.spec("channels", 64), "property:Holds*"),
        "scout": (bench.spec("timers", 32), "property:Fails*"),
        "unroll": (CASES / "sway.md", "property:*"),
        "leaps": (CASES / "mixture.md", "property:*"),
        "pdr": (EXAMPLES / "infusion-pump.md", "property:TestEnds"),
        "bdd": (CASES / "residues.md", "property:*"),
        "spacer": (CASES / "vigilance.md", "property:*"),
    }
    rows = [
        [
            f"`{method}`",
            f"`{path.name}`",
            outcome(bench, path, list(cases), only),
            outcome(bench, path, [other for other in cases if other != method], only),
        ]
        for method, (path, only) in cases.items()
    ]
    heading = (
        "## What each method earns\n\n"
        f"Properties of a specification that was chosen to suit the method, with a limit of {LIMIT_SECONDS} s.\n\n"
    )
    return heading + table(["Method", "Specification", "With all methods", "Without this one"], rows)
