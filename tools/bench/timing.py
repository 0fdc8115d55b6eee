"""Times whole commands."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Command:
    label: str
    arguments: list[str]
    folder: Path
    # Runs before each timing, outside it.
    prepare: Callable[[], object] = lambda: None
    statuses: tuple[int, ...] = (0, 1)

    def run(self, prefix: tuple[str, ...] = ()) -> float:
        """Milliseconds for one run. A command that fails has measured nothing."""
        self.prepare()
        with tempfile.TemporaryFile() as output:
            start = time.perf_counter()
            status = subprocess.call([*prefix, *self.arguments], cwd=self.folder, stdout=output, stderr=output)
            elapsed = time.perf_counter() - start
            if status not in self.statuses:
                output.seek(0)
                raise SystemExit(f"{self.label} exited with {status}: {output.read()[-500:].decode(errors='replace')}")
        return elapsed * 1000

    def peak_megabytes(self) -> float:
        """By GNU time: a child of this process would start with this process's peak."""
        with tempfile.NamedTemporaryFile("r") as report:
            self.run(("time", "--quiet", "--format=%M", f"--output={report.name}"))
            return int(report.read()) / 1024


def compare(title: str, commands: list[Command], rounds: int) -> None:
    """Prints each command's median. They take turns, so that a busy moment costs all the same."""
    peaks = [command.peak_megabytes() for command in commands]
    times = zip(*([command.run() for command in commands] for _ in range(rounds)), strict=True)
    print(f"\n| {title} | Median | Peak memory |\n| --- | ---: | ---: |")
    for command, samples, peak in zip(commands, times, peaks, strict=True):
        print(f"| {command.label} | {statistics.median(samples):.1f} ms | {peak:.0f} MB |", flush=True)


def git(folder: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def commit_all(folder: Path) -> None:
    git(folder, "init", "--quiet")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--message=Add")


def write_pages(folder: Path, count: int, text: str) -> None:
    for index in range(count):
        page = folder / str(index // 100) / f"{index}.md"
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(f"# Page {index}\n\n{text}", encoding="utf-8")
