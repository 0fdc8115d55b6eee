"""Measures a language server: the time from an edit to its diagnostics, and its memory.

Run it as `python tools/bench/server.py DOCUMENT COMMAND...`, or import `measure`.
Memory is read from `/proc`, so it needs Linux.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WARM_UP_EDITS = 20


@dataclass(frozen=True)
class Latency:
    median_ms: float
    p95_ms: float


@dataclass(frozen=True)
class Measurement:
    whole_text: Latency
    # None if the server does not take ranges.
    ranges: Latency | None
    diagnostics: int
    # Resident memory after each tenth of the long run of edits.
    resident_mb: list[float]
    peak_mb: float


class Editor:
    """Types and deletes one letter at the end of a line in the middle of a document."""

    def __init__(self, server: subprocess.Popen[bytes], file: Path) -> None:
        assert server.stdin and server.stdout
        self.to_server, self.from_server = server.stdin, server.stdout
        self.uri, self.version = file.as_uri(), 1
        self.lines = file.read_text(encoding="utf-8").split("\n")
        self.line = next(i for i in range(len(self.lines) // 2, -1, -1) if self.lines[i].strip())
        root = file.parent.as_uri()
        start: dict[str, Any] = {"processId": None, "rootUri": root, "capabilities": {}}
        self.write(frame({"id": 0, "method": "initialize", "params": start}))
        sync = self.wait_for("id", 0)[0]["result"]["capabilities"]["textDocumentSync"]
        self.takes_ranges = (sync["change"] if isinstance(sync, dict) else sync) == 2
        self.write(frame({"method": "initialized", "params": {}}))
        item = {"uri": self.uri, "languageId": "markdown", "version": 1, "text": self.text("")}
        self.write(frame({"method": "textDocument/didOpen", "params": {"textDocument": item}}))
        self.diagnostics = len(self.wait_for_diagnostics()[0]["diagnostics"])

    def text(self, typed: str) -> str:
        return "\n".join(line + typed * (i == self.line) for i, line in enumerate(self.lines))

    def edit(self, as_range: bool) -> float:
        """Returns the seconds until the diagnostics were read. Our own JSON work is not timed."""
        self.version += 1
        typed = "s" if self.version % 2 == 0 else ""
        if as_range:
            column = len(self.lines[self.line].encode("utf-16-le")) // 2
            start = {"line": self.line, "character": column}
            end = {"line": self.line, "character": column + 1 - len(typed)}
            change: dict[str, Any] = {"range": {"start": start, "end": end}, "text": typed}
        else:
            change = {"text": self.text(typed)}
        document = {"uri": self.uri, "version": self.version}
        params = {"textDocument": document, "contentChanges": [change]}
        message = frame({"method": "textDocument/didChange", "params": params})
        sent = time.perf_counter()
        self.write(message)
        return self.wait_for_diagnostics()[1] - sent

    def latency(self, as_range: bool, edits: int) -> Latency:
        times = [1000 * self.edit(as_range) for _ in range(WARM_UP_EDITS + edits)][WARM_UP_EDITS:]
        return Latency(statistics.median(times), statistics.quantiles(times, n=20)[-1])

    def write(self, message: bytes) -> None:
        self.to_server.write(message)
        self.to_server.flush()

    def wait_for_diagnostics(self) -> tuple[dict[str, Any], float]:
        while True:
            message, arrived = self.wait_for("method", "textDocument/publishDiagnostics")
            params = message["params"]
            if params["uri"] == self.uri and params.get("version") in (None, self.version):
                return params, arrived

    def wait_for(self, key: str, value: object) -> tuple[dict[str, Any], float]:
        """The next message with this field, and when it arrived."""
        while True:
            length = 0
            while header := self.from_server.readline().strip():
                name, _, content = header.partition(b":")
                length = int(content) if name.lower() == b"content-length" else length
            if length == 0:
                raise EOFError("the server has ended")
            body = self.from_server.read(length)
            arrived, message = time.perf_counter(), json.loads(body)
            if "id" in message and "method" in message:
                self.write(frame({"id": message["id"], "result": None}))
            elif message.get(key) == value:
                return message, arrived


def frame(message: dict[str, Any]) -> bytes:
    body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def megabytes(process: int, field: str) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def measure(command: Sequence[str], document: str, edits: int = 200, memory_edits: int = 10_000) -> Measurement:
    """Opens the text `document` in an empty project. `memory_edits=0` skips the long run."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder).resolve() / "document.md"
        file.write_text(document, encoding="utf-8")
        pipe, silence = subprocess.PIPE, subprocess.DEVNULL
        with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, stderr=silence) as run:
            try:
                editor = Editor(run, file)
                whole_text = editor.latency(False, edits)
                ranges = editor.latency(True, edits) if editor.takes_ranges else None
                resident = []
                for done in range(1, memory_edits + 1):
                    editor.edit(editor.takes_ranges)
                    if done % max(memory_edits // 10, 1) == 0:
                        resident.append(megabytes(run.pid, "VmRSS"))
                peak = megabytes(run.pid, "VmHWM")
                return Measurement(whole_text, ranges, editor.diagnostics, resident, peak)
            finally:
                run.kill()


if __name__ == "__main__":
    print(measure(sys.argv[2:], Path(sys.argv[1]).read_text(encoding="utf-8")))
