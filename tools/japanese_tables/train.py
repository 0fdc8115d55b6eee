"""Fit the gate and the reader to the examples that the table generator wrote.

The sizes, and the order in which weights are saved, are those of src/language/japanese/networks.rs.
"""

import argparse
import copy
import math
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

CLUES = 6
RANKS, CLASSES = 6000, 1316
CLUE_ROWS = RANKS + CLASSES + 128 + 64 + 512 + 64
REPAIRS = 169
GATE_REACH, GATE_WIDTH = 2, 16
WORD_WIDTH, STATE_WIDTH, HIDDEN_WIDTH = 64, 96, 128
ONE = 1024
RUN, BATCH, STEPS = 40, 96, 28000
# The peak learning rate of each round, and how much the odds of a slip nearby count in it.
ROUNDS = {1: (0.006, 0.0), 2: (0.004, 0.5)}
# A miss costs less than a false alarm.
MISS = torch.tensor(0.4)


class Clues(nn.Module):  # type: ignore[misc, unused-ignore]
    """Sums the embeddings of a word's clues. A rare class learns from the classes like it."""

    def __init__(self, width: int, kinships: Tensor) -> None:
        super().__init__()
        self.kinships = kinships
        self.own = nn.Parameter(torch.randn(CLUE_ROWS, width) * 0.03)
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
        self.clues = Clues((2 * GATE_REACH + 1) * GATE_WIDTH, kinships)
        self.output = nn.Linear(GATE_WIDTH, 1)

    def forward(self, clues: Tensor) -> Tensor:
        parts = self.clues(clues).view(RUN, BATCH, -1, GATE_WIDTH)
        hidden = sum(part.roll(at - GATE_REACH, 0) for at, part in enumerate(parts.unbind(2)))
        return self.output(torch.as_tensor(hidden).relu()).squeeze(2)


class Reader(nn.Module):  # type: ignore[misc, unused-ignore]
    """An LSTM from either side: says whether a word holds a slip, and how to mend it."""

    def __init__(self, kinships: Tensor) -> None:
        super().__init__()
        self.clues = Clues(WORD_WIDTH, kinships)
        self.lstm = nn.LSTM(WORD_WIDTH, STATE_WIDTH, bidirectional=True)
        self.hidden = nn.Linear(2 * STATE_WIDTH, HIDDEN_WIDTH)
        self.slip = nn.Linear(HIDDEN_WIDTH, 1)
        self.repair = nn.Linear(HIDDEN_WIDTH, REPAIRS)
        self.near = copy.deepcopy(self.slip)

    def forward(self, clues: Tensor) -> Tensor:
        words = self.clues(clues)
        with torch.autocast("cpu", torch.bfloat16):
            hidden: Tensor = self.hidden(self.lstm(words)[0]).relu()
        return hidden.float()


def fit(gate: Gate, reader: Reader, examples: Tensor, rate: float, near_weight: float) -> None:
    optimiser = torch.optim.AdamW([*gate.parameters(), *reader.parameters()], weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, STEPS, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    recent = torch.zeros(4)
    for step in range(STEPS):
        rows = examples[torch.arange(RUN)[:, None] + torch.randint(len(examples) - RUN, (BATCH,))].long()
        clues, labels = rows[..., :CLUES], rows[..., CLUES]
        # Words are sometimes hidden, as they are in text on other subjects.
        clues[..., 0] *= torch.rand(RUN, BATCH) > 0.1
        hidden, spoilt = reader(clues), labels > 0
        # Words at the ends of a run lack their context.
        inner = slice(GATE_REACH, -GATE_REACH)
        here = spoilt.float()
        # Either of two doubled kana may be the slip, so the odds for each alone stay even.
        nearby = (spoilt | spoilt.roll(1, 0) | spoilt.roll(-1, 0)).float()
        losses = torch.stack(
            [
                F.binary_cross_entropy_with_logits(gate(clues)[inner], here[inner]),
                F.binary_cross_entropy_with_logits(reader.slip(hidden)[inner, :, 0], here[inner], pos_weight=MISS),
                F.cross_entropy(reader.repair(hidden[spoilt]), labels[spoilt] - 1) * 0.01,
                F.binary_cross_entropy_with_logits(reader.near(hidden)[inner, :, 0], nearby[inner], pos_weight=MISS)
                * near_weight,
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


def layers(gate: Gate, reader: Reader) -> list[Tensor]:
    linear = (gate.output, reader.hidden, reader.slip, reader.near, reader.repair)
    return [tensor for layer in linear for tensor in layer.parameters()]


def directions(reader: Reader) -> list[tuple[Tensor, ...]]:
    """The LSTM's weights for the word and for the state, and its two biases, in either direction."""
    tensors = tuple(reader.lstm.parameters())
    return [tensors[:4], tensors[4:]]


def save(gate: Gate, reader: Reader, path: Path) -> None:
    # Embeddings are most of the file, and coarse ones compress to half the size.
    arrays = [(model.clues.table() * 32).round() / 32 for model in (gate, reader)] + layers(gate, reader)
    for from_word, from_state, bias, state_bias in directions(reader):
        arrays += [torch.cat([from_word, from_state], 1), bias + state_bias]
    numbers = torch.cat([array.detach().flatten() for array in arrays])
    path.write_bytes((numbers * ONE).round().numpy().astype("<i2").tobytes())


def load(gate: Gate, reader: Reader, path: Path) -> None:
    with path.open("rb") as file, torch.no_grad():

        def take(*shape: int) -> Tensor:
            return torch.from_numpy(np.fromfile(file, "<i2", math.prod(shape))).view(shape) / ONE

        for clues in (gate.clues, reader.clues):
            clues.own.copy_(take(*clues.own.shape))
            clues.shared.zero_()
        for tensor in layers(gate, reader):
            tensor.copy_(take(*tensor.shape))
        reader.near.load_state_dict(reader.slip.state_dict())
        for from_word, from_state, bias, state_bias in directions(reader):
            weights = take(4 * STATE_WIDTH, WORD_WIDTH + STATE_WIDTH)
            from_word.copy_(weights[:, :WORD_WIDTH])
            from_state.copy_(weights[:, WORD_WIDTH:])
            bias.copy_(take(*bias.shape))
            state_bias.zero_()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ipadic", type=Path)
    parser.add_argument("examples", type=Path)
    parser.add_argument("weights", type=Path)
    parser.add_argument("round", type=int, choices=ROUNDS, help="the second goes on from the saved weights")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.round)
    examples = torch.from_numpy(np.fromfile(args.examples, "<i2").reshape(-1, CLUES + 1))
    kinships = read_kinships(args.ipadic)
    gate, reader = Gate(kinships), Reader(kinships)
    if args.round > 1:
        load(gate, reader, args.weights)
    fit(gate, reader, examples, *ROUNDS[args.round])
    save(gate, reader, args.weights)


if __name__ == "__main__":
    main()
