"""Times `diff --staged` and the push hook on a large repository of real prose."""

import random
import subprocess
from pathlib import Path

from timing import Command, commit_all, compare, git

PAGES, COMMITS = 10_000, 1_000


def path_of(index: int) -> str:
    return f"{index // 100}/page{index}.md"


def pages(folder: Path) -> list[str]:
    """Each has ten of the folder's plain paragraphs, and links to a heading of another."""
    text = "\n\n".join(page.read_text(encoding="utf-8", errors="ignore") for page in sorted(folder.rglob("*.md")))
    plain = [part for part in text.split("\n\n") if part[:1].isalpha() and not set(part) & set("[<`")]
    rng = random.Random(1)
    bodies = ("\n\n".join(rng.sample(plain, 10)) for _ in range(PAGES))
    return [f"# Setup\n\n{body}\n\nSee [more](../{path_of(rng.randrange(PAGES))}#setup).\n" for body in bodies]


def add_history(repository: Path, texts: list[str]) -> None:
    """The branch `pushed`, in which each commit edits one page."""
    stream = b""
    for index, text in enumerate(texts[:COMMITS]):
        data = f"{text}\nOne more line.\n".encode()
        stream += b"commit refs/heads/pushed\ncommitter bench <bench@example.com> 0 +0000\ndata 5\nEdit\n"
        stream += b"from HEAD^0\n" if index == 0 else b""
        stream += f"M 100644 inline {path_of(index)}\ndata {len(data)}\n".encode() + data + b"\n"
    subprocess.run(["git", "fast-import", "--quiet"], cwd=repository, input=stream, check=True)
    git(repository, "update-ref", "refs/remotes/origin/main", "HEAD")


def run(binary: str, folder: Path, repository: Path, rounds: int) -> None:
    texts = pages(folder)
    for index, text in enumerate(texts):
        (repository / path_of(index)).parent.mkdir(parents=True, exist_ok=True)
        (repository / path_of(index)).write_text(text, encoding="utf-8")
    commit_all(repository)
    add_history(repository, texts)

    def stage(text: str) -> None:
        (repository / path_of(7)).write_text(text, encoding="utf-8")
        git(repository, "add", path_of(7))

    def edit() -> None:
        stage(f"{texts[7]}\nOpen teh page.\n")

    guarded = ["env", "PROOFREAD_BANNED=Nightjar\n青い隼", binary]
    staged = [*guarded, "diff", "--staged"]
    needed = "git rev-parse --show-cdup && git diff --cached --raw -z -M && git ls-files --stage -z"
    needed += f" && echo :0:{path_of(7)} | git cat-file --batch"
    push = [
        "sh",
        "-c",
        'echo "pushed pushed refs/heads/main HEAD" | "$@"',
        "sh",
        *guarded,
        "hook",
        "pre-push",
        "origin",
    ]
    commands = [
        Command("`diff --staged`, one page edited", staged, repository, edit),
        Command("The git commands that it needs", ["sh", "-c", needed], repository, edit),
        Command(
            "`diff --staged`, a heading renamed", staged, repository, lambda: stage(texts[7].replace("Setup", "Use", 1))
        ),
        Command(f"The push hook, {COMMITS:,} commits", push, repository),
    ]
    compare(f"In {PAGES:,} pages", commands, rounds)
    (repository / "film.bin").write_bytes(random.Random(1).randbytes(16 << 20) * 16)
    git(repository, "add", "film.bin")
    compare("Large files", [Command("`diff --staged`, 256 MB of binary data", staged, repository, edit)], 1)
