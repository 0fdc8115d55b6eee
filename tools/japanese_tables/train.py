"""Fit the gate and the reader to the examples that the table generator wrote.

The sizes, and the order in which weights are saved, are those of src/language/japanese/networks.rs.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

CLUES = 6
RANKS, CLASSES = 6000, 1316
GATE_ROWS = RANKS + CLASSES + 128 + 64
CLUE_ROWS = GATE_ROWS + 512 + 64
# The columns of an example that the gate reads.
GLANCE = [0, 1, CLUES, CLUES + 1]
REPAIRS = 169
GATE_REACH, GATE_WIDTH = 2, 16
WORD_WIDTH, STATE_WIDTH, HIDDEN_WIDTH = 64, 96, 128
ONE, COARSE_ONE = 1024, 32
RUN, BATCH, STEPS, RATE = 40, 96, 60000, 0.005
# A miss costs less than a false alarm.
MISS = torch.tensor(0.3)


class Clues(nn.Module):  # type: ignore[misc, unused-ignore]
    """Sums the embeddings of a word's clues. A rare class learns from the classes like it."""

    def __init__(self, rows: int, width: int, kinships: Tensor) -> None:
        super().__init__()
        self.kinships = kinships
        self.own = nn.Parameter(torch.randn(rows, width) * 0.03)
        self.shared = nn.Parameter(torch.randn(int(kinships.max()) + 1, width) * 0.03)

    def table(self) -> Tensor:
        shared = F.embedding_bag(self.kinships, self.shared, mode="sum")
        return self.own.index_add(0, torch.arange(RANKS, RANKS + CLASSES), shared)

    def forward(self, clues: Tensor) -> Tensor:
        return F.embedding_bag(clues.flatten(0, 1), self.table(), mode="sum").view(RUN, BATCH, -1)


def read_kinships(ipadic: Path) -> Tensor:
    """Number each class's part of speech, and its inflected form."""
    numbers: dict[tuple[str, ...], int] = {}
    rows = []
    for line in (ipadic / "left-id.def").read_text("euc-jp").splitlines():
        fields = line.split()[1].split(",")
        rows.append([numbers.setdefault(kin, len(numbers)) for kin in (tuple(fields[:3]), (fields[0], fields[5]))])
    return torch.tensor(rows)


class Gate(nn.Module):  # type: ignore[misc, unused-ignore]
    """One layer over a word and its neighbours: cheap enough for every word."""

    def __init__(self, kinships: Tensor) -> None:
        super().__init__()
        self.clues = Clues(GATE_ROWS, (2 * GATE_REACH + 1) * GATE_WIDTH, kinships)
        self.output = nn.Linear(GATE_WIDTH, 1)

    def forward(self, clues: Tensor) -> Tensor:
        parts = self.clues(clues).view(RUN, BATCH, -1, GATE_WIDTH)
        hidden = sum(part.roll(at - GATE_REACH, 0) for at, part in enumerate(parts.unbind(2)))
        return self.output(torch.as_tensor(hidden).relu()).squeeze(2)


class Reader(nn.Module):  # type: ignore[misc, unused-ignore]
    """An LSTM from either side: says whether a word holds a slip, and how to mend it."""

    def __init__(self, kinships: Tensor) -> None:
        super().__init__()
        self.clues = Clues(CLUE_ROWS, WORD_WIDTH, kinships)
        self.lstm = nn.LSTM(WORD_WIDTH, STATE_WIDTH, bidirectional=True)
        self.hidden = nn.Linear(2 * STATE_WIDTH, HIDDEN_WIDTH)
        self.odds = nn.Linear(HIDDEN_WIDTH, 2)
        self.repair = nn.Linear(HIDDEN_WIDTH, REPAIRS)

    def forward(self, clues: Tensor) -> Tensor:
        words = self.clues(clues)
        with torch.autocast("cpu", torch.bfloat16):
            hidden: Tensor = self.hidden(self.lstm(words)[0]).relu()
        return hidden.float()


def fit(gate: Gate, reader: Reader, examples: Tensor) -> None:
    optimiser = torch.optim.AdamW([*gate.parameters(), *reader.parameters()], weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, STEPS, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    recent = torch.zeros(4)
    for step in range(STEPS):
        rows = examples[torch.arange(RUN)[:, None] + torch.randint(len(examples) - RUN, (BATCH,))].long()
        # Words are sometimes hidden, as they are in text on other subjects.
        rows[..., 0] *= torch.rand(RUN, BATCH) > 0.1
        hidden, labels = reader(rows[..., :CLUES]), rows[..., -1]
        spoilt = labels > 0
        # Either of two doubled kana may be the slip, so the odds for each alone stay even.
        nearby = spoilt | spoilt.roll(1, 0) | spoilt.roll(-1, 0)
        # Words at the ends of a run lack their context.
        inner = slice(GATE_REACH, -GATE_REACH)
        slip, near = reader.odds(hidden)[inner].unbind(2)
        # The gate learns where the reader is sure, which spares it the slips that nobody could tell.
        is_blamed = torch.sigmoid(2 * (slip + near.relu() / 2).detach() - 1)
        losses = torch.stack(
            [
                F.binary_cross_entropy_with_logits(gate(rows[..., GLANCE])[inner], is_blamed),
                F.binary_cross_entropy_with_logits(slip, spoilt[inner].float(), pos_weight=MISS),
                F.cross_entropy(reader.repair(hidden[spoilt]), labels[spoilt] - 1) * 0.01,
                F.binary_cross_entropy_with_logits(near, nearby[inner].float(), pos_weight=MISS) * 0.5,
            ]
        )
        optimiser.zero_grad()
        losses.sum().backward()
        optimiser.step()
        schedule.step()
        recent += losses.detach() / 500
        if step % 500 == 499:
            print(step + 1, "losses of gate, slip, repair and near:", recent.numpy(), flush=True)
            recent.zero_()


def embeddings(clues: Clues) -> bytes:
    return bytes((clues.table() * COARSE_ONE).round().clamp(-128, 127).to(torch.int8).numpy().tobytes())


def weights(*tensors: Tensor) -> bytes:
    numbers = torch.cat([tensor.flatten() for tensor in tensors])
    return bytes((numbers * ONE).round().numpy().astype("<i2").tobytes())


def save(gate: Gate, reader: Reader, path: Path) -> None:
    layers = [(layer.weight, layer.bias) for layer in (reader.hidden, reader.odds, reader.repair)]
    lstm = tuple(reader.lstm.parameters())
    for from_word, from_state, bias, state_bias in (lstm[:4], lstm[4:]):
        layers.append((torch.cat([from_word, from_state], 1), bias + state_bias))
    with torch.no_grad():
        middle = [weights(weight, F.pad(bias, (0, -len(bias) % 32))) for weight, bias in layers]
        parts = [embeddings(reader.clues), *middle, weights(*gate.output.parameters()), embeddings(gate.clues)]
    path.write_bytes(b"".join(parts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ipadic", type=Path)
    parser.add_argument("examples", type=Path)
    parser.add_argument("weights", type=Path)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    examples = torch.from_numpy(np.fromfile(args.examples, "<i2").reshape(-1, CLUES + 3))
    kinships = read_kinships(args.ipadic)
    gate, reader = Gate(kinships), Reader(kinships)
    fit(gate, reader, examples)
    save(gate, reader, args.weights)


if __name__ == "__main__":
    main()
