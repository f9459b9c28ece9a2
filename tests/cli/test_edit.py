"""The server behind `scruple edit`: its guards, and what it does to files."""

import contextlib
import http.client
import json
import os
import resource
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from support import SCRUPLE, ScrupleTest, scruple

SPEC = """\
Prose.

|Input|Type|
|-|-|
|x|bool|

> | Output | Type |
> | - | - |
> | `y` | bool |
"""


class Server:
    def __init__(self, test, *arguments, **options):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([SCRUPLE, "edit", *arguments], stdout=pipe, stderr=pipe, text=True, **options)
        test.addCleanup(self.stop)
        self.address = urlsplit(self.process.stdout.readline().strip())
        test.assertEqual(self.address.hostname, "127.0.0.1", "the server did not start")
        self.version = self.post("document")[1]["version"]

    def stop(self):
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGINT)
            self.complaints = self.process.communicate(timeout=60)[1]
        return self.process.returncode

    def request(self, path, method="GET", body=None, **headers):
        connection = http.client.HTTPConnection(self.address.netloc, timeout=60)
        path = path if path.startswith("/") else self.address.path + path
        connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def post(self, name, /, **body):
        response = self.request(f"api/{name}", "POST", json.dumps(body), Origin=f"http://{self.address.netloc}")
        return response.status, json.loads(response.text)

    def edit(self, *pieces):
        status, answer = self.post("draft", version=self.version, next=self.version + "+", pieces=pieces)
        self.version = answer.get("version", self.version)
        return status

    def save(self):
        return self.post("save", version=self.version)[0]


class EditTest(ScrupleTest):
    def setUp(self):
        super().setUp()
        self.path = self.write("spec.md", SPEC)
        self.server = Server(self, "--no-browser", self.path)


class GuardTest(EditTest):
    def test_listens_on_loopback_alone(self):
        port = f":{self.server.address.port:04X}"
        sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [fields[1] for fields in sockets if fields[1].endswith(port) and fields[3] == "0A"]
        loopback = int.from_bytes(socket.inet_aton("127.0.0.1"), sys.byteorder)
        self.assertEqual(listening, [f"{loopback:08X}{port}"])

    def test_needs_the_token_of_this_start(self):
        other = Server(self, "--no-browser", self.path)
        token = self.server.address.path.rstrip("/")
        for path in ("/", "/main.js", other.address.path, token[:-1] + "/", token + "0/"):
            self.assertEqual(self.server.request(path).status, 403, path)
        self.assertEqual(self.server.request("").status, 200)
        self.assertEqual(self.server.request(token).getheader("Location"), token + "/")

    def test_checks_host_and_origin(self):
        port = self.server.address.port
        self.assertEqual(self.server.request("", Host=f"localhost:{port}").status, 200)
        for host in (f"example.com:{port}", "127.0.0.1", f"127.0.0.1:{port}.example.com"):
            self.assertEqual(self.server.request("", Host=host).status, 403, host)
        for headers in ({}, {"Origin": "null"}, {"Origin": "http://example.com"}, {"Origin": "http://127.0.0.1:1"}):
            self.assertEqual(self.server.request("api/document", "POST", "{}", **headers).status, 403, headers)
        self.assertEqual(self.server.request("main.js", Origin="http://example.com").status, 403)
        self.assertEqual(self.server.request("", "PUT").status, 405)

    def test_sends_a_content_security_policy(self):
        policy = self.server.request("").getheader("Content-Security-Policy")
        self.assertIn("default-src 'none'; script-src 'self';", policy)
        self.assertIn("frame-ancestors 'none'", policy)

    def test_refuses_a_large_request_before_reading_it(self):
        origin = f"http://{self.server.address.netloc}"
        for headers in ({"Content_Length": str(2**26 + 1)}, {"Transfer_Encoding": "chunked"}):
            self.assertEqual(self.server.request("api/draft", "POST", Origin=origin, **headers).status, 413)

    def test_serves_no_file_from_disk(self):
        self.write("secret.txt", "secret")
        for path in ("secret.txt", "spec.md", "../secret.txt", "%2e%2e/secret.txt", f".{self.folder}/secret.txt"):
            self.assertEqual(self.server.request(path).status, 404, path)

    def test_refuses_malformed_edits(self):
        for piece in (
            {"origin": 2, "keep": 2},
            {"origin": -1, "keep": 1},
            {"cells": []},
            {"cells": [["a"], ["b", "c"]]},
            {"cells": [[1]]},
            "text",
        ):
            self.assertEqual(self.server.edit(piece), 400, piece)
        self.assertEqual(self.server.post("draft", version="stale", next="x", pieces=[])[0], 409)
        self.assertFalse(self.server.post("document")[1]["dirty"])

    def test_the_browser_gets_a_ticket_that_works_once(self):
        told = self.folder / "told"
        self.write("xdg-open", f'#!/bin/sh\necho "$1" >{told}.part && mv {told}.part {told}\n').chmod(0o755)
        server = Server(self, self.path, env={**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}"})
        deadline = time.monotonic() + 60
        while not told.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        ticket = urlsplit(told.read_text().strip()).path
        self.assertNotIn(server.address.path.strip("/"), ticket)
        self.assertEqual(server.request(ticket).getheader("Location"), server.address.path)
        self.assertEqual(server.request(ticket).status, 403)


class ChildTest(EditTest):
    def test_a_killed_child_loses_no_edit(self):
        self.server.edit({"text": "Mine."})
        question = {"version": self.server.version, "topic": "blocks", "text": "Some"}
        self.assertEqual(self.server.post("ask", **question)[0], 200)
        pid = self.server.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children")
        for child in children.read_text().split():
            with contextlib.suppress(ProcessLookupError):
                os.kill(int(child), signal.SIGKILL)
        # The first may still reach the dying child, and is then refused.
        answers = [self.server.post("ask", **question)[0] for _ in range(2)]
        self.assertIn(answers, ([200, 200], [409, 200]))
        self.assertEqual(self.server.save(), 200)
        self.assertEqual(self.path.read_text(), "Mine.\n")


class FileTest(EditTest):
    def test_an_edited_table_keeps_its_margin_and_markup(self):
        self.server.edit({"origin": 0, "keep": 2}, {"origin": 2, "cells": [["Output", "Type"], ["y", "a|b"]]})
        self.assertEqual(self.server.save(), 200)
        table = "> | Output | Type |\n> | ------ | ---- |\n> | `y`    | a\\|b |\n"
        self.assertEqual(self.path.read_text(), SPEC[: SPEC.index(">")] + table)

    def test_moved_blocks_keep_their_bytes(self):
        self.server.edit({"origin": 1, "keep": 1}, {"origin": 0, "keep": 1})
        self.server.save()
        self.assertEqual(self.path.read_text(), "|Input|Type|\n|-|-|\n|x|bool|\n\nProse.\n")

    def test_a_change_that_keeps_size_and_time_is_noticed(self):
        self.server.edit({"text": "Mine."})
        before = self.path.stat()
        self.path.write_text(SPEC.replace("Prose", "Other"))
        os.utime(self.path, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertEqual(self.server.save(), 409)
        self.assertIn("Other", self.path.read_text())

    def test_stopping_keeps_unsaved_edits_in_a_new_file(self):
        taken = self.write("spec.unsaved.md", "Older.")
        self.server.edit({"text": "Mine."})
        self.assertEqual(self.server.stop(), 0)
        self.assertIn("spec-2.unsaved.md", self.server.complaints)
        self.assertEqual((self.folder / "spec-2.unsaved.md").read_text(), "Mine.\n")
        self.assertEqual((self.path.read_text(), taken.read_text()), (SPEC, "Older."))

    def test_a_full_disk_keeps_the_file_and_says_that_the_edits_are_lost(self):
        server = Server(self, "--no-browser", self.path)
        server.edit({"text": "Mine."})
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, 1))
        self.assertEqual(server.save(), 409)
        self.assertEqual(server.stop(), 2)
        self.assertIn("the unsaved edits are lost: cannot write", server.complaints)
        self.assertEqual({path: path.read_text() for path in self.folder.iterdir()}, {self.path: SPEC})

    def test_an_empty_file_can_be_filled(self):
        path = self.write("empty.md", "")
        server = Server(self, "--no-browser", path)
        server.edit({"text": "# Title"}, {"cells": [["Input", "Type"]]})
        server.save()
        self.assertEqual(path.read_text(), "# Title\n\n| Input | Type |\n| ----- | ---- |\n")

    def test_refuses_what_it_cannot_open(self):
        (self.folder / "latin.md").write_bytes(b"caf\xe9\n")
        for arguments, cause in (
            ([self.folder / "none.md"], "none.md"),
            ([self.folder / "latin.md"], "UTF-8"),
            ([self.path, "--panel", self.folder / "none.svg"], "none.svg"),
            ([self.path, "--port", self.server.address.port], "in use"),
        ):
            result = scruple("edit", "--no-browser", *arguments)
            self.assertEqual(result.returncode, 2, arguments)
            self.assertIn(cause, result.stderr)
