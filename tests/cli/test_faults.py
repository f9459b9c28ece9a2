"""What each command does when the machine or the user gets in its way."""

import contextlib
import json
import os
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path

from small_specs import tables
from support import EXAMPLES, SCRUPLE, ScrupleTest, scruple, verdicts

SPEC = EXAMPLES / "safety-injection.md"
ROWS = EXAMPLES / "heater.md"
FERMAT = "x > 0 and y > 0 and z > 0 and x*x*x + y*y*y = z*z*z"

# Each of these takes -o too.
WRITERS = [
    *(("check", SPEC, "--format", name) for name in ("text", "json", "junit", "sarif", "html")),
    *(("export", SPEC, "--to", name) for name in ("markdown", "xlsx", "smv")),
    *(("graph", SPEC, "--format", name) for name in ("dot", "svg")),
    ("diff", SPEC, EXAMPLES / "safety-injection-faulty.md"),
    ("init",),
    ("invariants", SPEC),
    ("prove", SPEC),
    ("sim", SPEC, "--random", "5000"),
]
PRINTERS = [*WRITERS, ("--help",), ("check", "--help"), ("help",), ("pattern",)]
PRINTERS += [("sim", SPEC, "--random", 10**15), ("tests", EXAMPLES / "door.md")]
PRINTERS += [("sim", SPEC), ("edit", SPEC, "--no-browser"), ("theano", "-i", ROWS, "-t", "completeness")]

# LeakSanitizer's own process would be taken for a worker, and waited for without end.
NO_LEAK_CHECK = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}

is_sanitized = b"__asan_init" in Path(SCRUPLE).read_bytes()
limits_memory = unittest.skipIf(is_sanitized, "ASan cannot run with a limit on memory")


def undecidable(result):
    """A counter that no search can settle, with room for each method to try."""
    return tables(
        ("Monitored | Type | Initial", "x | int | 1", "y | int | 1", "z | int | 1"),
        ("Controlled | Type | Initial", "n | 0..1 | 0"),
        ("Event | n'", f"@T({FERMAT}) | {result}"),
        ("Property | Formula", "Hard | n = 0"),
    )


def limit(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


def status_of(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return dict(line.split(":\t", 1) for line in lines if ":\t" in line)


def living(session):
    """The processes of a session that have not ended."""
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, its_session, *_ = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        if int(its_session) == session and state != "Z":
            found.append(int(path.parent.name))
    return found


class FaultTest(ScrupleTest):
    def start(self, *arguments, **options):
        """In a session of its own, which holds all that it starts."""
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [SCRUPLE, *map(str, arguments)]
        process = subprocess.Popen(command, text=True, errors="replace", start_new_session=True, **streams | options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.005)
        return result

    def finish(self, process, status, message):
        printed, complaints = process.communicate(timeout=120)
        self.assertEqual(status, process.returncode, complaints)
        self.assertRegex(f"{printed}{complaints}", message)
        self.assertEqual([], living(process.pid))
        return printed

    def workers(self, process):
        return [pid for pid in living(process.pid) if pid != process.pid]

    def searches(self):
        """Commands that cannot finish, with their exit status when they are cut short."""
        hard, easy = self.write("hard.md", undecidable(2)), self.write("easy.md", undecidable(0))
        rows = tables(
            ("Input | Type", "x | int", "y | int", "z | int"),
            ("Output | Type", "n | int"),
            ("Precondition | Postcondition", f"not ({FERMAT}) | n = 0"),
        )
        return [
            (("check", hard), 3),
            (("prove", hard), 3),
            (("diff", easy, hard), 3),
            (("tests", self.write("goal.md", undecidable(1))), 3),
            (("code", hard, "-o", self.folder / "out"), 3),
            (("theano", "-i", self.write("rows.md", rows), "-t", "completeness"), 0),
        ]


class OutputTest(FaultTest):
    def test_a_full_standard_output(self):
        for command in [*PRINTERS, ("code", SPEC, "-o", self.folder)]:
            with self.subTest(command), open("/dev/full", "w") as full:
                self.finish(self.start(*command, stdout=full), 2, "cannot write the output: No space left")

    def test_a_closed_pipe(self):
        for command in PRINTERS:
            with self.subTest(command):
                reader, writer = os.pipe()
                os.close(reader)
                process = self.start(*command, stdout=writer)
                os.close(writer)
                self.finish(process, 2, "cannot write the output: Broken pipe")

    def test_a_closed_pipe_ends_an_endless_script(self):
        with subprocess.Popen(["yes", "show"], stdout=subprocess.PIPE) as script:
            process = self.start("sim", SPEC, stdin=script.stdout)
            process.stdout.readline()
            process.stdout.close()
            self.finish(process, 2, "cannot write the output: Broken pipe")

    def cannot_write(self, *command):
        """To the program, a limit on the size of files is a disk that fills in the middle of a write."""
        environment = os.environ | {"TMPDIR": str(self.folder)}
        process = self.start(*command, env=environment, preexec_fn=limit(resource.RLIMIT_FSIZE, 40))
        self.finish(process, 2, "error: cannot (write|make)")
        return {path.name: path.read_text() for path in self.folder.rglob("*") if path.is_file()}

    def test_a_full_disk_keeps_the_old_file(self):
        old = self.write("out", "old")
        for command in WRITERS:
            if command != ("init",):
                with self.subTest(command):
                    self.assertEqual({"out": "old"}, self.cannot_write(*command, "-o", old))

    def test_a_full_disk_leaves_no_new_file(self):
        for command in [
            *((*command, "-o") for command in WRITERS),
            ("check", SPEC, "--certificates"),
            ("check", EXAMPLES / "tank.md", "--traces"),
            ("code", SPEC, "-o"),
            ("sim", SPEC, "--random", "50", "--vcd"),
            ("tests", EXAMPLES / "door.md", "-o"),
            ("theano", "-i", ROWS, "-t", "completeness", "-e", "UeUfFs", "-o"),
        ]:
            with self.subTest(command):
                self.assertEqual({}, self.cannot_write(*command, self.folder / f"out-{command[0]}-{len(command)}"))

    def test_a_full_disk_keeps_all_of_an_old_folder(self):
        for *command, options in [
            ("check", EXAMPLES / "tank.md", ("--traces", ".", "--certificates", ".")),
            ("code", SPEC, ("-o", ".")),
            ("sim", SPEC, ("--random", "5", "-o", "run.csv", "--vcd", "run.vcd")),
            ("tests", SPEC, ("--criteria", "cell", "-o", ".")),
        ]:
            folder = self.folder / command[0]
            folder.mkdir()
            scruple(*command, *options, cwd=folder)
            old = {path: path.read_text() + "old" for path in folder.iterdir()}
            self.assertGreater(len(old), 1)
            # Without its matrix, a suite would be taken for someone else's files.
            for full in old.keys() - {folder / "matrix.csv"}:
                with self.subTest(full):
                    for path, text in old.items():
                        path.write_text(text)
                    full.unlink()
                    full.symlink_to("/dev/full")
                    self.finish(self.start(*command, *options, cwd=folder), 2, f"{full.name}`: No space left")
                    full.unlink()
                    left = {path: path.read_text() for path in folder.iterdir()}
                    self.assertEqual(old, left | {full: old[full]})


class SearchTest(FaultTest):
    def test_the_time_limit(self):
        started = [(self.start(*command, "--timeout", "0.3"), status) for command, status in self.searches()]
        for process, status in started:
            with self.subTest(process.args[1]):
                self.finish(process, status, r"out of time|\ncell +2 +1 +0 +1\n")
        self.assertFalse((self.folder / "out").exists())

    def test_the_time_limit_where_a_part_of_the_result_is_of_use(self):
        hard = self.write("hard.md", undecidable(2))
        self.finish(self.start("invariants", hard, "--timeout=0.00001"), 3, "time ran out|nor refuted in time")
        self.finish(self.start("export", hard, "--to=why3", "--timeout=0.3"), 0, "module Property_Hard")

    def tangle(self):
        """A graph that takes long to lay out."""
        names = [f"v{i}" for i in range(900)]
        reads = ((name, {names[i * k // 7 - 1] for k in range(1, 6)}) for i, name in enumerate(names) if i > 9)
        return self.write(
            "tangle.md",
            tables(
                ("Input | Type", *(f"{name} | bool" for name in names[:10])),
                ("Output | Type", *(f"{name} | bool" for name in names[10:])),
                *((f"Condition | {name}", f"true | {' or '.join(sorted(read))}") for name, read in reads),
            ),
        )

    def test_the_time_limit_of_a_layout(self):
        self.finish(self.start("graph", self.tangle(), "--format=svg", "--timeout=0.1"), 3, "takes too long")

    def test_nonlinear_arithmetic_does_not_wait_for_the_time_limit(self):
        claims = ("Irrational | r*r != 2", "Square | r*r + 1 >= 2*r", "Prime | i*j != 391 or i < 2 or j < 2")
        path = self.write("spec.md", tables(("Input | Type", "r | real", "i | int", "j | int"), ("Property | Formula", *claims)))
        report = json.loads(self.finish(self.start("check", path, "--format=json"), 1, "multiplies or divides"))
        self.assertEqual(["unknown", "proved", "violated"], list(verdicts(report).values()))

    def test_a_number_that_squares_itself_holds_nothing_up(self):
        rows = ("Condition | n", "go | prev(n) * prev(n)", "else | prev(n) + 1")
        path = self.write("spec.md", tables(("Input | Type", "go | bool"), ("Output | Type | Initial", "n | int | 2"), rows))
        self.finish(self.start("tests", path, "--timeout=20"), 0, "covered")
        self.finish(self.start("sim", path, "--random=200", "-o", self.folder / "run.csv"), 3, "over 1000000 digits")

    def interrupt(self, process):
        """As a terminal does, once the search has begun."""
        self.wait_until(lambda: int(status_of(process.pid)["SigCgt"], 16) >> (signal.SIGINT - 1) & 1)
        os.killpg(process.pid, signal.SIGINT)

    def test_ctrl_c(self):
        for command, status in self.searches():
            with self.subTest(command[0]):
                process = self.start(*command, "--timeout", "1000")
                self.interrupt(process)
                self.finish(process, status, "interrupted")
        self.assertFalse((self.folder / "out").exists())

    def test_ctrl_c_keeps_the_old_file_where_a_part_of_the_result_would_mislead(self):
        old, hard = self.write("out", "old"), self.write("hard.md", undecidable(2))
        for command in [
            ("invariants", hard),
            ("export", hard, "--to", "why3"),
            ("graph", self.tangle(), "--format", "svg"),
            ("sim", SPEC, "--random", 10**15),
        ]:
            with self.subTest(command[0]):
                process = self.start(*command, "-o", old)
                self.interrupt(process)
                self.finish(process, 3, "interrupted")
                self.assertEqual("old", old.read_text())

    def test_ctrl_c_writes_no_part_of_a_test_suite(self):
        process = self.start("tests", self.write("hard.md", undecidable(1)), "-o", self.folder / "out")
        self.interrupt(process)
        self.finish(process, 3, "interrupted")
        self.assertEqual([], list(self.folder.glob("out/*")))

    def racing(self):
        """The property is false, too many steps from the start for this method."""
        far = tables(
            ("Input | Type", "up | bool"),
            ("Output | Type | Initial", "n | int | 0"),
            ("Condition | n", "up | prev(n) + 6", "not up | prev(n) - 4"),
            ("Property | Formula", "Hard | n != 7 and n < 1000000000"),
        )
        path = self.write("far.md", far)
        return self.start("check", path, "--format=json", "--timeout=100", "--jobs=2", "--engine=pdr", env=NO_LEAK_CHECK)

    def plague_workers(self, process, harm):
        def has_ended():
            for pid in self.workers(process):
                with contextlib.suppress(ProcessLookupError):
                    harm(pid)
            return process.poll() is not None

        self.wait_until(has_ended)

    def test_killed_workers_decide_nothing(self):
        process = self.racing()
        self.plague_workers(process, lambda pid: os.kill(pid, signal.SIGKILL))
        report = json.loads(self.finish(process, 3, "worker was killed or ran out of memory"))
        self.assertEqual("unknown", verdicts(report)["property:Hard"])

    def test_killed_workers_decide_nothing_for_any_command(self):
        for command, status in self.searches():
            with self.subTest(command[0]):
                process = self.start(*command, "--timeout=2", "--jobs=2", env=NO_LEAK_CHECK)
                self.plague_workers(process, lambda pid: os.kill(pid, signal.SIGKILL))
                self.finish(process, status, "unknown|not decided")
        self.assertFalse((self.folder / "out").exists())

    def test_workers_end_with_a_killed_program(self):
        process = self.racing()
        self.wait_until(lambda: self.workers(process))
        process.kill()
        self.wait_until(lambda: not living(process.pid))

    @limits_memory
    def test_workers_that_run_out_of_memory_decide_nothing(self):
        process = self.racing()
        self.plague_workers(process, lambda pid: resource.prlimit(pid, resource.RLIMIT_AS, (1, 1)))
        report = json.loads(self.finish(process, 3, "ran out of memory"))
        self.assertEqual("unknown", verdicts(report)["property:Hard"])

    @limits_memory
    def test_the_program_runs_out_of_memory(self):
        rows = (f"x = {i} and y > {i} | {i}" for i in range(100000))
        large = tables(("Input | Type", "x | int", "y | int"), ("Output | Type", "n | int"), ("Condition | n", *rows))
        path = self.write("large.md", large)
        for command in [
            *((name,) for name in ("check", "graph", "init", "invariants", "prove", "sim", "tests")),
            ("code", "-o", self.folder / "out"),
            ("diff", path),
            ("edit", "--no-browser"),
            ("export", "--to=smv"),
            ("theano", "-t", "completeness", "-i"),
        ]:
            with self.subTest(command[0]):
                process = self.start(*command, path, preexec_fn=limit(resource.RLIMIT_DATA, 30 << 20))
                self.assertEqual("", self.finish(process, 3, "scruple: error: out of memory\n$"))

    @limits_memory
    def test_no_amount_of_memory_changes_a_verdict(self):
        tank = EXAMPLES / "tank.md"
        right = verdicts(json.loads(scruple("check", "--format=json", tank).stdout))
        for mebibytes in (3, 4, 6, 9, 12, 16, 20, 24, 28, 36, 48):
            with self.subTest(mebibytes):
                few = limit(resource.RLIMIT_DATA, mebibytes << 20)
                result = scruple("check", "--format=json", "--timeout=1", tank, preexec_fn=few)
                self.assertIn(result.returncode, (1, 3), result.stderr)
                if not result.stdout:
                    self.assertIn("out of memory", result.stderr)
                    continue
                for name, verdict in verdicts(json.loads(result.stdout)).items():
                    self.assertIn(verdict, (right[name], "unknown"))
