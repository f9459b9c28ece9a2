"""Fuzzes each target in turn. Inputs that meet a fault are left in BUILD/fuzz/TARGET/."""

import argparse
import math
import os
import re
import subprocess
import sys
from pathlib import Path

from seeds import LONGEST_INPUT, ROOT, write_seeds


def write_dictionary(path):
    """The quoted words of the parsers' sources are the words that they react to."""
    sources = [*ROOT.glob("src/read/**/*.c"), *ROOT.glob("src/spec/**/*.c"), *ROOT.glob("src/run/trace_csv.[ch]")]
    words = {word for source in sources for word in re.findall(r'"[!#-\[\]-~]{1,24}"', source.read_text())}
    words |= {f'"{number}"' for number in (2**31, 2**32, 2**63 - 1, -(2**63), 2**64, "1e308", "1/3")}
    path.write_text("\n".join(sorted(word for word in words if not word.endswith('.h"'))))


def run_fuzzer(target, folder, seconds, options):
    """Returns the exit status and the CPU seconds that it used."""
    command = [
        options.build / "tests/fuzz/fuzzer",
        f"--target={target}",
        f"-max_len={LONGEST_INPUT[target]}",
        f"-max_total_time={seconds}",
        f"-timeout={options.timeout}",
        "-dict=words",
        "-print_final_stats=1",
        "corpus",
    ]
    # GLib's own allocator would hide its objects from ASan.
    environment = os.environ | {"G_SLICE": "always-malloc", "UBSAN_OPTIONS": "print_stacktrace=1"}
    with open(folder / "log", "a") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    return status, usage.ru_utime + usage.ru_stime


def fuzz(target, options):
    folder = options.build / "fuzz" / target
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    (folder / "log").write_text("")
    write_seeds(options.scruple, target, folder / "corpus")
    write_dictionary(folder / "words")
    status, spent = 0, 0
    # libFuzzer goes by the clock, and so does less work on a busy machine.
    while not status and spent < options.seconds:
        status, used = run_fuzzer(target, folder, math.ceil(options.seconds - spent), options)
        spent += used
    runs = re.findall(r"number_of_executed_units: *(\d+)", (folder / "log").read_text(errors="replace"))
    outcome = f"FAULT, see {folder / 'log'}" if status else "no fault"
    print(f"{target}: {sum(map(int, runs))} runs in {spent:.0f} CPU seconds, {outcome}")
    return not status


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scruple", required=True, type=Path, help="the program, which makes some of the seeds")
    parser.add_argument("--build", required=True, type=lambda path: Path(path).resolve())
    parser.add_argument("--seconds", default=600, type=int, help="of CPU time, for each target")
    parser.add_argument("--timeout", default=20, type=int, help="an input that takes longer is a fault")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(LONGEST_INPUT))
    options = parser.parse_args()
    if unknown := set(options.targets) - set(LONGEST_INPUT):
        parser.error(f"there is no target {', '.join(unknown)}")
    passed = [fuzz(target, options) for target in options.targets or LONGEST_INPUT]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
