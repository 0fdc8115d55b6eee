"""Shows how time and memory grow with awkward input, and that limits refuse at once."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from timing import Command, commit_all, write_pages

SENTENCE = "The quick reader opens the page. 設定を開いて保存します。"

# Each text at the full size, for a scale of 10.
TEXTS: dict[str, Callable[[int], str]] = {
    "5 MB on one line": lambda scale: SENTENCE * (7_250 * scale),
    "One 5 MB sentence": lambda scale: "設定を開いて the page " * (18_000 * scale),
    "50,000 paragraphs": lambda scale: f"{SENTENCE}\n\n" * (5_000 * scale),
    "50,000 findings": lambda scale: "Open teh page.\n\n" * (5_000 * scale),
    "5,000 findings on one line": lambda scale: "Open teh page. " * (500 * scale),
    "A table of 20,000 rows": lambda scale: "| a | b |\n|-|-|\n" + "| One cell | 設定 |\n" * (2_000 * scale),
    **{
        f"50,000 unclosed `{mark.strip()}`": lambda scale, mark=mark: f"{mark}word " * (5_000 * scale)
        for mark in ["[", "*", "{{", "<", "$", "[[", "<!--", "（"]
    },
    "20,000 headings and links": lambda scale: "".join(
        f"## Part {index}\n\nSee [this](#part-{index}) and [that](#prat-{index}).\n\n" for index in range(2_000 * scale)
    ),
    "Quotations 900 deep": lambda scale: ("> " * (90 * scale) + "Text.\n\n") * 100,
    "A list 2,000 deep": lambda scale: "".join(
        "  " * depth + "- Text\n" for depth in range(632 if scale == 1 else 2000)
    ),
}


def measure(command: Command) -> str:
    return f"{min(command.run() for _ in range(3)):.0f} ms, {command.peak_megabytes():.0f} MB"


def one_text(binary: str, text: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "post.md").write_text(text, encoding="utf-8")
        return measure(Command("check", [binary, "check"], Path(scratch)))


def many_files(binary: str, count: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        write_pages(Path(scratch), count, SENTENCE)
        return measure(Command("check", [binary, "check"], Path(scratch)))


def large_diff(binary: str, count: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        write_pages(Path(scratch), count, SENTENCE)
        commit_all(Path(scratch))
        write_pages(Path(scratch), count, f"{SENTENCE}\n\nOpen teh page.\n")
        return measure(Command("diff", [binary, "diff"], Path(scratch)))


def rewritten_file(binary: str, lines: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch, "post.md")
        page.write_text("".join(f"Line {index}.\n\n" for index in range(lines)))
        commit_all(Path(scratch))
        page.write_text("".join(f"Line {index * 7919 % lines}.\n\n" for index in range(lines)))
        return measure(Command("diff", [binary, "diff"], Path(scratch)))


def refusals(binary: str) -> None:
    print("\n| Past a limit, with 1 s and 500 MB allowed | Refused in |\n| --- | ---: |")
    capped = ["sh", "-c", 'ulimit -t 1; ulimit -d 500000; exec "$0" check', binary]
    with tempfile.TemporaryDirectory() as scratch:
        page, command = Path(scratch, "post.md"), Command("refusal", capped, Path(scratch), statuses=(2,))
        page.write_text(">" * 5_000_000)
        print(f"| Quotations 5 million deep | {measure(command)} |")
        with page.open("w") as file:
            file.truncate(4 << 30)
        print(f"| A file of 4 GB | {measure(command)} |")


def run(binary: str) -> None:
    print("\n| Input | A tenth of it | All of it |\n| --- | ---: | ---: |")
    for label, text in TEXTS.items():
        print(f"| {label} | {one_text(binary, text(1))} | {one_text(binary, text(10))} |", flush=True)
    print(f"| 100,000 files | {many_files(binary, 10_000)} | {many_files(binary, 100_000)} |")
    print(f"| A diff of 3,000 files | {large_diff(binary, 300)} | {large_diff(binary, 3_000)} |")
    print(
        f"| A diff of 50,000 shuffled paragraphs | {rewritten_file(binary, 5_000)} | {rewritten_file(binary, 50_000)} |"
    )
    refusals(binary)
