"""Replays a repository's newest commits as the commit hooks see them, and prints what would stop each.

Usage: replay.py BINARY REPOSITORY... [--commits N] [--skip N]

A finding is marked `NOT BROUGHT` if `check` finds its rule on its text as often before the commit as after it.
The repositories are only read: the replay runs in a temporary clone.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

Finding = dict[str, Any]


def git(folder: Path, *arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True).stdout.decode(
        errors="replace"
    )


def report(binary: Path, folder: Path, *arguments: str) -> dict[str, Any]:
    command = [str(binary), *arguments, "--format", "json"]
    output = subprocess.run(command, cwd=folder, check=False, capture_output=True).stdout
    return dict(json.loads(output))


def stops(finding: Finding) -> bool:
    return bool(finding["severity"] != "info")


def counts(binary: Path, clone: Path, commit: str) -> Counter[tuple[str, str]]:
    git(clone, "checkout", "--quiet", "--force", "--detach", commit)
    findings = report(binary, clone, "check")["findings"]
    return Counter((finding["rule"], finding["original"]) for finding in findings if stops(finding))


def replay(binary: Path, clone: Path, commit: str, parents: list[str]) -> bool:
    """Whether the hooks would stop the commit."""
    git(clone, "checkout", "--quiet", "--force", "--detach", commit)
    git(clone, "reset", "--quiet", "--soft", parents[0])
    merge_head, message = clone / ".git/MERGE_HEAD", clone / ".git/COMMIT_EDITMSG"
    merge_head.write_text("".join(f"{parent}\n" for parent in parents[1:]))
    message.write_text(git(clone, "log", "-1", "--format=%B", commit))
    reports = [report(binary, clone, "diff", "--staged"), report(binary, clone, "hook", "commit-msg", str(message))]
    merge_head.unlink()
    findings = [finding for one in reports for finding in one["findings"] if stops(finding)]
    errors = [error for one in reports for error in one["errors"]]
    if not findings and not errors:
        return False
    print(f"## {commit[:10]}{' (merge)' if parents[1:] else ''} {message.read_text().splitlines()[0]}")
    before, after = counts(binary, clone, parents[0]), counts(binary, clone, commit)
    for error in errors:
        print(f"- ERROR {error['path']}: {error['message']}")
    for finding in findings:
        key = (finding["rule"], finding["original"])
        mark = "NOT BROUGHT " if 0 < after[key] <= before[key] else ""
        print(f"- {mark}{finding['path']}:{finding['line']} [{finding['rule']}] {finding['message']}")
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("repositories", type=Path, nargs="+")
    parser.add_argument("--commits", type=int, default=100)
    parser.add_argument("--skip", type=int, default=0)
    args = parser.parse_args()
    for repository in args.repositories:
        with tempfile.TemporaryDirectory() as folder:
            clone = Path(folder)
            git(clone, "clone", "--quiet", "--shared", "--no-checkout", str(repository.resolve()), ".")
            log = git(
                clone, "rev-list", "--parents", "--min-parents=1", f"-{args.commits}", f"--skip={args.skip}", "HEAD"
            )
            commits = [line.split() for line in log.splitlines()]
            print(f"# {repository}")
            stopped = sum(replay(args.binary.resolve(), clone, ids[0], ids[1:]) for ids in commits)
            print(f"{stopped} of {len(commits)} commits stopped\n", flush=True)


if __name__ == "__main__":
    main()
