"""The four GRUs of "Deal or No Deal? End-to-End Learning of Negotiation Dialogues".

Rows are padded on the right and not packed, because packing slows the gradient on a CPU.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from agents.errors import InputError
from agents.games.division import ITEMS
from agents.neural.tokens import LARGEST, PAD, READ, WRITE, Tokens, Vocabulary

WEIGHTS, SHAPE = "weights.safetensors", "network.json"
# An outcome has a slot for what each side takes of each item. A slot holds a count, or NO_DEAL.
SLOTS = 2 * len(ITEMS)
NO_DEAL = LARGEST + 1


@dataclass(frozen=True, slots=True)
class Sizes:
    """The defaults are the paper's."""

    word: int = 256
    goal: int = 64
    talk: int = 128
    output: int = 256
    dropout: float = 0.5


class Network(nn.Module):
    """Every GRU is told whose message a token is in. Left to work that out, the output encoders
    guess the outcome from the side's values, and two sides enter different splits.
    """

    def __init__(self, vocabulary: Vocabulary, sizes: Sizes) -> None:
        super().__init__()
        self.vocabulary, self.sizes = vocabulary, sizes
        self.numbers = nn.Embedding(SLOTS * (LARGEST + 1), sizes.goal)
        self.goal_encoder = nn.GRU(sizes.goal, sizes.goal, batch_first=True)
        self.goal_gates = nn.Embedding(2, sizes.goal)

        self.words = nn.Embedding(len(vocabulary.words), sizes.word)
        self.generator = nn.GRU(sizes.word + sizes.goal, sizes.talk, batch_first=True)
        self.to_word = nn.Linear(sizes.talk, sizes.word)

        self.spoken_words = nn.Embedding(2 * len(vocabulary.words), sizes.output)
        self.speakers = nn.Embedding(2, sizes.output)
        self.output_words = nn.Embedding(len(vocabulary.words), sizes.output)
        self.counts = nn.Embedding(len(ITEMS) * (LARGEST + 1), sizes.output)
        self.forward_encoder = nn.GRU(sizes.output, sizes.output, batch_first=True)
        self.backward_encoder = nn.GRU(sizes.output, sizes.output, batch_first=True)
        self.attention = nn.Sequential(
            nn.Linear(2 * sizes.output, sizes.output),
            nn.Tanh(),
            nn.Linear(sizes.output, len(ITEMS)),
        )
        self.to_outcome = nn.Sequential(
            nn.Linear(len(ITEMS) * 3 * sizes.output, 4 * sizes.output),
            nn.ReLU(),
            nn.Linear(4 * sizes.output, SLOTS * (NO_DEAL + 1)),
        )
        self.goal_to_outcome = nn.Linear(sizes.goal, SLOTS * (NO_DEAL + 1))
        self.dropout = nn.Dropout(sizes.dropout)
        for table in (self.words, self.numbers, self.spoken_words, self.counts):
            nn.init.normal_(table.weight, std=0.1 if table is self.words else 0.3)

    @property
    def device(self) -> torch.device:
        return self.words.weight.device

    def padded(self, rows: Sequence[Tokens]) -> Tensor:
        width = max(map(len, rows))
        return torch.tensor([row + [PAD] * (width - len(row)) for row in rows], device=self.device)

    def encode_goals(self, goals: Sequence[Tokens]) -> Tensor:
        """One step for each item, on its count and its value."""
        numbers = _by_place(self.numbers, self.padded(goals))
        last: Tensor = self.goal_encoder(numbers[:, ::2] + numbers[:, 1::2])[1]
        return last[0]

    def read(
        self, goals: Tensor, tokens: Tensor, start: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The generator's state after each token, and after each row's last."""
        goals = goals.unsqueeze(1) * self.goal_gates(_own(tokens).long())
        inputs = torch.cat([self.words(tokens), goals], 2)
        states, _ = self.generator(inputs, None if start is None else start.unsqueeze(0))
        return states, states[range(len(states)), (tokens != PAD).sum(1) - 1]

    def step(self, goals: Tensor, marker: int, token: Tensor, state: Tensor) -> Tensor:
        """The state after one more token in each row, of a message that began with `marker`."""
        goals = goals * self.goal_gates.weight[int(marker == WRITE)]
        inputs = torch.cat([self.words(token), goals], 1).unsqueeze(1)
        last: Tensor = self.generator(inputs, state.unsqueeze(0))[1]
        return last[0]

    def word_logits(self, states: Tensor) -> Tensor:
        return nn.functional.linear(self.to_word(self.dropout(states)), self.words.weight)

    def outcome_logits(self, goals: Sequence[Tokens], tokens: Tensor) -> Tensor:
        """By row, slot and count.

        The encoders see the sides as the one that spoke last and the other, so that what they
        learn from one side's view holds for the other's.
        """
        own = _own(tokens)
        speaker = (own == own[:, -1:]).long()
        words = tokens.masked_fill(tokens == READ, WRITE)
        counts = _by_place(self.counts, self.padded(goals)[:, ::2])
        inputs = self.output_words(words) + self.spoken_words(2 * words + speaker)
        inputs = self.dropout(inputs) + self.speakers(speaker) + counts.sum(1, keepdim=True)
        backward = _reversed(self.backward_encoder(_reversed(inputs, tokens))[0], tokens)
        encoded = torch.cat([self.forward_encoder(inputs)[0], backward], 2)
        weights = self.attention(encoded).masked_fill((tokens == PAD).unsqueeze(2), -torch.inf)
        summaries = torch.bmm(weights.softmax(1).transpose(1, 2), encoded)
        shape = (-1, SLOTS, NO_DEAL + 1)
        logits = self.to_outcome(torch.cat([summaries, counts], 2).flatten(1)).view(shape)
        logits = torch.where(own[:, -1:, None], logits, logits.roll(len(ITEMS), 1))
        prior: Tensor = self.goal_to_outcome(self.encode_goals(goals)).view(shape)
        return logits + prior


def _by_place(table: nn.Embedding, numbers: Tensor) -> Tensor:
    """Each column has vectors of its own."""
    places = torch.arange(numbers.size(1), device=numbers.device)
    vectors: Tensor = table(numbers + places * (LARGEST + 1))
    return vectors


def _own(tokens: Tensor) -> Tensor:
    """Whether the latest marker at or before each token is WRITE."""
    places = torch.arange(tokens.size(1), device=tokens.device)
    latest = (((tokens == WRITE) | (tokens == READ)) * places).cummax(1).values
    return tokens.gather(1, latest) == WRITE


def _reversed(rows: Tensor, tokens: Tensor) -> Tensor:
    """Each row back to front, with its padding still at the end."""
    width = tokens.size(1)
    places = (tokens != PAD).sum(1, keepdim=True) - 1 - torch.arange(width, device=rows.device)
    return rows.gather(1, (places % width).unsqueeze(2).expand_as(rows))


def save_network(network: Network, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shape = {"sizes": asdict(network.sizes), "words": network.vocabulary.words}
    (folder / SHAPE).write_text(json.dumps(shape), encoding="utf-8")
    save_file({name: w.cpu() for name, w in network.state_dict().items()}, folder / WEIGHTS)


def load_network(folder: Path, device: str = "cpu") -> Network:
    try:
        shape = json.loads((folder / SHAPE).read_text(encoding="utf-8"))
        network = Network(Vocabulary(shape["words"]), Sizes(**shape["sizes"]))
        network.load_state_dict(load_file(folder / WEIGHTS))
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise InputError(f"{folder} does not hold a whole GRU negotiator: {error}") from error
    return network.to(device).eval()
