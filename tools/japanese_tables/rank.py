"""Fit the ranker's weights to real corrections, and report on repositories left out of the fit.

A candidate that makes a real correction counts for its measures; any other one near it, and every
one in published text, counts against them.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Blocks = list[dict[str, Any]]

# Holds the weights of the kinds of edit near zero: each has few examples.
PENALTY = 2.0


@dataclass(frozen=True)
class Example:
    repository: str
    place: str
    measures: list[float]
    is_published: bool
    is_right: bool


def measure(generator: str, texts: list[str]) -> list[Blocks]:
    lines = "".join(json.dumps(text) + "\n" for text in texts).encode()
    done = subprocess.run([generator, "measure"], input=lines, stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def published(generator: str, corpus: Path) -> Iterator[Example]:
    paths = sorted(corpus.rglob("*.md"))
    for path, blocks in zip(paths, measure(generator, [path.read_text("utf-8") for path in paths]), strict=True):
        whole = "\n".join(block["text"] for block in blocks)
        for number, block in enumerate(blocks):
            for found in block["candidates"]:
                if whole.count(found["habit"]) < 2:
                    place = f"{path}:{number}:{found['start'] // 8}"
                    yield Example(path.relative_to(corpus).parts[0], place, found["measures"], True, False)


def corrected(generator: str, fixes: Path) -> Iterator[Example]:
    records = [json.loads(line) for line in fixes.read_bytes().splitlines()]
    befores = measure(generator, [r["text"] for r in records])
    afters = measure(generator, [r["text"][: r["start"]] + r["right"] + r["text"][r["end"] :] for r in records])
    for record, before, after in zip(records, befores, afters, strict=True):
        for wrong, right in zip(before, after, strict=False):
            untouched = {found["habit"] for found in right["candidates"]}
            for found in wrong["candidates"]:
                if found["habit"] not in untouched:
                    mended = wrong["text"][: found["start"]] + found["with"] + wrong["text"][found["end"] :]
                    repository = record["repo"].replace("/", "+")
                    yield Example(repository, record["id"], found["measures"], False, mended == right["text"])


def fit(examples: list[Example]) -> Numbers:
    """Logistic regression, by Newton's method. The first measure is the constant."""
    measures = np.array([example.measures for example in examples])
    labels = np.array([example.is_right for example in examples])
    weights = np.zeros(measures.shape[1])
    penalty = np.diag([0.0] + [PENALTY] * (len(weights) - 1))
    for _ in range(30):
        chances = 1 / (1 + np.exp(-measures @ weights))
        slope = measures.T @ (chances - labels) + penalty @ weights
        weights -= np.linalg.solve((measures.T * (chances * (1 - chances))) @ measures + penalty, slope)
    return weights.round(3)


def report(title: str, examples: list[Example], weights: dict[str, Numbers]) -> None:
    print(title)
    for threshold in (0.0, -1.0, -2.0, -3.0):
        kept = [e for e in examples if weights[e.repository] @ e.measures > threshold]
        right, noise = {e.place for e in kept if e.is_right}, {e.place for e in kept if e.is_published}
        print(f"  above {threshold:4}: {len(right)} corrections made, {len(noise)} places in published text")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("generator", help="the japanese-tables program, built with the new networks")
    parser.add_argument("data", type=Path, help="a folder with corpus/ja/REPOSITORY/ and fixes/ja.jsonl")
    parser.add_argument("weights", type=Path)
    args = parser.parse_args()
    examples = [
        *published(args.generator, args.data / "corpus" / "ja"),
        *corrected(args.generator, args.data / "fixes" / "ja.jsonl"),
    ]
    repositories = {example.repository for example in examples}
    weights = fit(examples)
    report("Fitted on all", examples, dict.fromkeys(repositories, weights))
    left_out = {name: fit([e for e in examples if e.repository != name]) for name in repositories}
    report("Each repository left out of its own fit", examples, left_out)
    print("Weights:", *weights)
    args.weights.write_bytes(weights.astype("<f4").tobytes())


if __name__ == "__main__":
    main()
