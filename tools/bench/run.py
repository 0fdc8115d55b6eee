"""Times the release binary beside typos and rumdl, on any folders of Markdown."""

import argparse
import random
import shutil
import string
import subprocess
import tempfile
from pathlib import Path

import changes
import growth
import server
from timing import Command, commit_all, compare, git

REPOSITORY = Path(__file__).resolve().parents[2]
FORMATS = ["short", "json", "github", "sarif", "rdjson", "gitlab", "diff"]
PARTS = ["peers", "interfaces", "staged", "server", "pull", "growth"]


def beside_peers(binary: str, folder: Path, path: str) -> list[Command]:
    return [
        Command("`proofread check`", [binary, "check", path], folder),
        Command("`typos`", ["typos", "--isolated", path], folder, statuses=(0, 2)),
        Command("`rumdl check`", ["rumdl", "check", "--no-cache", "--no-config", path], folder),
    ]


def team_settings(entries: int) -> str:
    rng = random.Random(1)

    def word() -> str:
        return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 7)))

    def kana() -> str:
        return "".join(chr(rng.randint(ord("ア"), ord("ン"))) for _ in range(rng.randint(4, 8)))

    names = [f'[[name]]\ncorrect = "{word().title()}{word().title()}"\n' for _ in range(entries // 2)]
    wordings = [(word() + word(), word() + word()) if index % 2 else (kana(), kana()) for index in range(entries // 2)]
    return "".join(names + [f'[[term]]\nuse = "{right}"\ninstead_of = ["{wrong}"]\n' for right, wrong in wordings])


def interfaces(binary: str, folder: Path, scratch: Path) -> list[Command]:
    copy, terms, banned = scratch / "copy", scratch / "terms.toml", scratch / "banned.toml"
    shutil.copytree(folder, copy, ignore=shutil.ignore_patterns(".git"), copy_function=shutil.copyfile)
    for inner in [copy, *copy.rglob("*/")]:
        inner.chmod(0o755)
    commit_all(copy)
    terms.write_text(team_settings(10_000), encoding="utf-8")
    banned.write_text('[[banned]]\nterm = "Blue Falcon"\naliases = ["青い隼"]\n', encoding="utf-8")

    def restore() -> None:
        git(copy, "checkout", "--quiet", ".")

    def edit() -> None:
        restore()
        for page in sorted(copy.rglob("*.md"))[:10]:
            page.write_bytes(page.read_bytes() + b"\nOpen teh page.\n")

    return [
        Command("`check`", [binary, "check"], folder),
        *(Command(f"`check --format {name}`", [binary, "check", "--format", name], folder) for name in FORMATS),
        Command("`check`, 10,000 names and terms", [binary, "check", "--config", str(terms)], folder),
        Command("`check`, with banned terms", [binary, "check", "--config", str(banned)], folder),
        Command("`check --fix`", [binary, "check", "--fix"], copy, restore),
        Command("`diff`, 10 files changed", [binary, "diff"], copy, edit),
    ]


def editing(binary: str, folder: Path) -> None:
    """On the folder's own pages, joined up to each size."""
    text = b"\n\n".join(page.read_bytes() for page in sorted(folder.rglob("*.md")))
    print(f"\n| An edit in {folder.name} | Whole text sent | Range sent | Peak memory |\n| --- | ---: | ---: | ---: |")
    for size, edits in [(50_000, 200), (1_000_000, 20)]:
        document = text[:size].decode(errors="ignore")
        for label, command in [("`proofread lsp`", [binary, "lsp"]), ("`rumdl server`", ["rumdl", "server"])]:
            is_long_run = command[0] == binary and size == 50_000
            result = server.measure(command, document, edits, 10_000 if is_long_run else 0)
            ranges = f"{result.ranges.median_ms:.1f} ms" if result.ranges else "not taken"
            memory = f"{result.peak_mb:.0f} MB"
            if is_long_run:
                memory += f" ({result.resident_mb[-1] - result.resident_mb[0]:+.1f} from edit 1,000 to 10,000)"
            print(f"| {label}, {size // 1000:,} KB | {result.whole_text.median_ms:.1f} ms | {ranges} | {memory} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--binary", type=Path, help="default: build the release binary")
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--rounds", type=int, default=15)
    args = parser.parse_args()
    if args.binary is None:
        subprocess.run(["cargo", "build", "--release"], cwd=REPOSITORY, check=True)
    binary = str((args.binary or REPOSITORY / "target/release/proofread").resolve())
    parts = args.only or PARTS
    for folder in args.folders:
        if "peers" in parts:
            compare(folder.name, beside_peers(binary, folder, "."), args.rounds)
        if "interfaces" in parts:
            with tempfile.TemporaryDirectory() as scratch:
                compare(folder.name, interfaces(binary, folder, Path(scratch)), args.rounds)
        if "server" in parts:
            editing(binary, folder)
    with tempfile.TemporaryDirectory() as scratch:
        if "peers" in parts:
            shutil.copy(REPOSITORY / "examples/post.md", scratch)
            compare("One short bilingual post", beside_peers(binary, Path(scratch), "post.md"), args.rounds * 5)
        if "staged" in parts:
            changes.run(binary, args.folders[0], Path(scratch, "site"), args.rounds)
    if "pull" in parts:
        subprocess.run(["cargo", "bench", "--quiet", "--bench", "pull_request"], cwd=REPOSITORY, check=True)
    if "growth" in parts:
        growth.run(binary)


if __name__ == "__main__":
    main()
