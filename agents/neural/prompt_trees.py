"""Many prompts in one pass of a transformer, with what they share read and stored once.

Few-shot prompts are long and begin alike, and on a CPU a pass is only efficient with many tokens in
it. So prompts that begin alike form a tree of tokens, and all trees go through the network as one
row. Only attention tells them apart: it runs tree by tree, under a mask that shows each token its
own prompt. Nothing is padded, and a finished reply costs nothing more.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from transformers import AttentionInterface

ATTENTION = "negolab_prompt_trees"
# Attention costs the square of a tree's size, so a prompt joins one only for a real saving.
_MOST_ROWS, _LEAST_SHARED = 32, 0.5
_READ_AT_ONCE = 512


class Tree:
    """`owned[p, t]` says that token t, in the order of reading, belongs to prompt p."""

    def __init__(self, prompts: Sequence[list[int]]) -> None:
        places: dict[tuple[int, int], int] = {}
        # For each token but the prompts' last: its id, its position, and a prompt that has it.
        self.nodes: list[tuple[int, int, int]] = []
        paths = []
        for row, prompt in enumerate(prompts):
            path = [-1]
            for position, token in enumerate(prompt[:-1]):
                if (path[-1], token) not in places:
                    places[path[-1], token] = len(self.nodes)
                    self.nodes.append((token, position, row))
                path.append(places[path[-1], token])
            paths.append(path[1:])
        self.lengths = [len(path) for path in paths]
        self.owned = torch.zeros(len(prompts), len(self.nodes), dtype=torch.bool)
        for row, path in enumerate(paths):
            self.owned[row, path] = True
        self._first = tuple(prompts[0][:-1])
        self._memory: dict[object, torch.Tensor] = {}

    def trunk(self) -> "Trunk":
        """Its first prompt, once that has been read."""
        size = len(self._first)
        return Trunk(self._first, {n: s[:, :, :size].clone() for n, s in self._memory.items()})

    def shared(self, trunks: Iterable["Trunk"] = ()) -> Iterator["Piece"]:
        """What is still to be read, after what the likest of these trunks has of its beginning."""
        known, trunk = 0, max(trunks, key=lambda trunk: trunk.shares(self._first), default=None)
        if trunk is not None and (known := trunk.shares(self._first)):
            for name, states in trunk.memory.items():
                self.remembered(name, states[:, :, :known], known)
        for start in range(known, len(self.nodes), _READ_AT_ONCE):
            tokens, positions, rows = zip(*self.nodes[start : start + _READ_AT_ONCE], strict=True)
            seen = self.owned[list(rows), : start + len(tokens)].tril(start)
            yield Piece(self, tokens, positions, seen)

    def extended(self, rows: list[int], tokens: list[int]) -> "Piece":
        """Add a token to each of these prompts."""
        added = torch.eye(len(self.lengths), dtype=torch.bool)[:, rows]
        self.owned = torch.cat([self.owned, added], dim=1)
        positions = [self.lengths[row] for row in rows]
        for row in rows:
            self.lengths[row] += 1
        return Piece(self, tokens, positions, self.owned[rows])

    def remembered(self, name: object, states: torch.Tensor, size: int) -> torch.Tensor:
        """A layer's keys or values for the first `size` tokens, of which `states` are the last."""
        kept, start = self._memory.get(name), size - states.shape[2]
        if kept is None or kept.shape[2] < size:
            room = max(size, len(self.nodes)) + 16 * len(self.lengths)
            grown = states.new_empty(*states.shape[:2], room, states.shape[3])
            if kept is not None:
                grown[:, :, :start] = kept[:, :, :start]
            kept = self._memory[name] = grown
        kept[:, :, start:size] = states
        return kept[:, :, :size]


@dataclass(frozen=True, slots=True)
class Trunk:
    """The keys and values of a prompt that has been read, kept for later ones that begin alike."""

    tokens: tuple[int, ...]
    memory: Mapping[object, torch.Tensor]

    def shares(self, tokens: Sequence[int]) -> int:
        same = (ours == theirs for ours, theirs in zip(self.tokens, tokens, strict=False))
        return [*same, False].index(False)


@dataclass(frozen=True, slots=True)
class Piece:
    """A tree's tokens in one pass. `seen` has a line for each, and a column for all so far."""

    tree: Tree
    tokens: Sequence[int]
    positions: Sequence[int]
    seen: torch.Tensor


def alike(prompts: Sequence[list[int]]) -> Iterator[list[int]]:
    """The numbers of the prompts for each tree. Sorting puts those that begin alike together."""
    rows: list[int] = []
    for row in sorted(range(len(prompts)), key=prompts.__getitem__):
        start = prompts[row][: int(len(prompts[row]) * _LEAST_SHARED)]
        if rows and (len(rows) == _MOST_ROWS or prompts[rows[-1]][: len(start)] != start):
            yield rows
            rows = []
        rows.append(row)
    if rows:
        yield rows


def run(network: Any, pieces: Sequence[Piece], *, every: bool = True) -> torch.Tensor:
    """The logits after `every` token of the pieces, or after the last alone."""
    device = network.device
    logits: torch.Tensor = network(
        input_ids=torch.tensor([[t for piece in pieces for t in piece.tokens]], device=device),
        position_ids=torch.tensor([[p for each in pieces for p in each.positions]], device=device),
        use_cache=False,
        logits_to_keep=0 if every else 1,
        trees=[(piece.tree, piece.seen.to(device)) for piece in pieces],
    ).logits[0]
    return logits


def _attention(
    module: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: torch.Tensor | None,
    *,
    trees: list[tuple[Tree, torch.Tensor]],
    scaling: float | None = None,
    **_: Any,
) -> tuple[torch.Tensor, None]:
    outputs, start = [], 0
    for tree, seen in trees:
        own = slice(start, start + seen.shape[0])
        keys = tree.remembered((module, "keys"), key[:, :, own], seen.shape[1])
        values = tree.remembered((module, "values"), value[:, :, own], seen.shape[1])
        outputs.append(
            torch.nn.functional.scaled_dot_product_attention(
                query[:, :, own], keys, values, seen, scale=scaling, enable_gqa=True
            )
        )
        start = own.stop
    return torch.cat(outputs, dim=2).transpose(1, 2).contiguous(), None


AttentionInterface.register(ATTENTION, _attention)
