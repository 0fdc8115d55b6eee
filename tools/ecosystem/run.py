"""Runs two builds over the pinned repositories, and shows how their findings and fixes differ.

With one build, it lists that build's findings. Exit status: 0 if nothing differs, 1 if something does,
2 if a checkout is missing or at another commit, or a build could not run.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

LIST = Path(__file__).with_name("repositories.tsv")
EXCERPT = 70


class Failure(Exception):
    """The comparison could not be made."""


@dataclass(frozen=True)
class Repository:
    group: str
    name: str
    commit: str

    def folder(self, checkouts: Path) -> Path:
        return checkouts / self.name.replace("/", "+")


@dataclass(frozen=True, order=True)
class Finding:
    repository: str
    path: str
    line: int
    column: int
    rule: str
    original: str
    severity: str
    suggestion: str
    safe: bool
    message: str
    before: str
    after: str

    def place(self) -> tuple[str, str, int, int, str]:
        return self.repository, self.path, self.line, self.column, self.rule

    def verdict(self) -> str:
        return f"{self.severity}{' and fix' if self.safe else ''} {self.suggestion}".rstrip()


def repositories(path: Path) -> Iterator[Repository]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            group, _, name, commit, _ = line.split("\t")
            yield Repository(group, name, commit)


def git(folder: Path, *arguments: str) -> str:
    done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise Failure(f"{folder}: {done.stderr.strip()}")
    return done.stdout.strip()


def prepare(repository: Repository, checkouts: Path, may_clone: bool) -> Path:
    folder = repository.folder(checkouts)
    if may_clone:
        folder.mkdir(parents=True, exist_ok=True)
        git(folder, "init", "--quiet")
        git(folder, "fetch", "--quiet", "--depth=1", f"https://github.com/{repository.name}", repository.commit)
        git(folder, "checkout", "--quiet", "--detach", repository.commit)
    if not (folder / ".git").exists() or git(folder, "rev-parse", "HEAD") != repository.commit:
        raise Failure(f"{folder} is not a checkout of {repository.commit}. Pass --clone to get it")
    return folder


def check(binary: Path, folder: Path, output_format: str) -> str:
    """The user's own private terms and language would change the findings, so they are left out."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("PROOFREAD_")}
    command = [str(binary), "check", "--no-llm", "--language", "en", "--format", output_format]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    if done.returncode not in (0, 1) and not done.stdout:
        raise Failure(f"{binary} in {folder}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode()


def findings(binary: Path, name: str, folder: Path) -> set[Finding]:
    @cache
    def lines(path: str) -> list[str]:
        return (folder / path).read_text(encoding="utf-8-sig", errors="replace").split("\n")

    report = json.loads(check(binary, folder, "json"))
    found = {
        Finding(name, error["path"], 0, 0, "(not checked)", "", "error", "", False, error["message"], "", "")
        for error in report["errors"]
    }
    for one in report["findings"]:
        text = lines(one["path"])
        found.add(
            Finding(
                repository=name,
                **{key: one[key] for key in ("path", "line", "column", "rule", "original", "severity")},
                suggestion="" if one["suggestion"] is None else f"→ {one['suggestion']}",
                safe=one["safe"],
                message=one["message"],
                before=text[one["line"] - 1][: one["column"] - 1][-EXCERPT:],
                after=text[one["end_line"] - 1][one["end_column"] - 1 :][:EXCERPT],
            )
        )
    return found


def fixed_lines(binary: Path, name: str, folder: Path) -> Counter[str]:
    """The lines that `--fix` would write, after all its rounds."""
    written: Counter[str] = Counter()
    path = ""
    for line in check(binary, folder, "diff").split("\n"):
        if line.startswith("+++ b/"):
            path = line.removeprefix("+++ b/")
        elif line.startswith("+"):
            written[f"{name}/{path}: {line[1:].strip()}"] += 1
    return written


def describe(finding: Finding, verdict: str) -> str:
    excerpt = f"{finding.before}⟦{finding.original}⟧{finding.after}".replace("\n", " ").strip()
    return f"{finding.repository}/{finding.path}:{finding.line} {finding.rule}: {verdict}\n    {excerpt}"


def differences(old: set[Finding], new: set[Finding]) -> Iterator[str]:
    gone, come = ({finding.place(): finding for finding in side} for side in (old - new, new - old))
    for place in sorted(gone.keys() | come.keys()):
        if place not in come:
            yield "- " + describe(gone[place], gone[place].verdict())
        elif place not in gone:
            yield "+ " + describe(come[place], come[place].verdict())
        else:
            yield "~ " + describe(come[place], f"{gone[place].verdict()}, now {come[place].verdict()}")


def totals(builds: list[set[Finding]]) -> Iterator[str]:
    yield "| Rule | Errors and warnings | Infos | Safe fixes |\n| --- | ---: | ---: | ---: |"
    counts = [
        Counter((one.rule, "info" if one.severity == "info" else "loud") for one in build)
        + Counter((one.rule, "safe") for one in build if one.safe)
        for build in builds
    ]
    for rule in sorted({rule for count in counts for rule, _ in count}):
        cells = (" → ".join(str(count[rule, kind]) for count in counts) for kind in ("loud", "info", "safe"))
        yield f"| {rule} | {' | '.join(cells)} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path, help="a folder with a checkout OWNER+NAME of each repository")
    parser.add_argument("old", type=Path, help="a proofread binary")
    parser.add_argument("new", type=Path, nargs="?", help="the binary to compare it with")
    parser.add_argument("--set", choices=["tune", "test", "all"], default="tune")
    parser.add_argument("--list", type=Path, default=LIST, help="another list of repositories")
    parser.add_argument("--clone", action="store_true", help="first fetch the pinned commits from GitHub")
    parser.add_argument("--json", action="store_true", help="with one build: a JSON object a finding")
    args = parser.parse_args()
    binaries = [binary.resolve() for binary in (args.old, args.new) if binary]
    chosen = [repository for repository in repositories(args.list) if args.set in (repository.group, "all")]
    folders = {repository.name: prepare(repository, args.checkouts, args.clone) for repository in chosen}
    builds = [{one for item in folders.items() for one in findings(binary, *item)} for binary in binaries]
    if args.new is None:
        for one in sorted(builds[0]):
            print(json.dumps(asdict(one), ensure_ascii=False) if args.json else describe(one, one.verdict()))
        print(*totals(builds), sep="\n", file=sys.stderr)
        return 0
    old, new = (sum((fixed_lines(binary, *item) for item in folders.items()), Counter[str]()) for binary in binaries)
    changes = list(differences(*builds))
    changes += [f"- fix {line}" for line in sorted(old - new)] + [f"+ fix {line}" for line in sorted(new - old)]
    print(*changes, *totals(builds), f"{len(changes)} differences in {len(chosen)} repositories", sep="\n")
    return int(bool(changes))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, OSError) as failure:
        print(failure, file=sys.stderr)
        sys.exit(2)
