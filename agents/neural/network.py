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
from agents.neural.tokens import LARGEST, PAD, Tokens, Vocabulary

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
    def __init__(self, vocabulary: Vocabulary, sizes: Sizes) -> None:
        super().__init__()
        self.vocabulary, self.sizes = vocabulary, sizes
        self.numbers = nn.Embedding(LARGEST + 1, sizes.goal)
        self.words = nn.Embedding(len(vocabulary.words), sizes.word)
        nn.init.uniform_(self.words.weight, -0.1, 0.1)
        self.goal_encoder = nn.GRU(sizes.goal, sizes.goal, batch_first=True)
        self.generator = nn.GRU(sizes.word + sizes.goal, sizes.talk, batch_first=True)
        self.to_word = nn.Linear(sizes.talk, sizes.word)
        self.forward_encoder = nn.GRU(sizes.word + sizes.talk, sizes.output, batch_first=True)
        self.backward_encoder = nn.GRU(sizes.word + sizes.talk, sizes.output, batch_first=True)
        self.attention = nn.Sequential(
            nn.Linear(2 * sizes.output, sizes.output), nn.Tanh(), nn.Linear(sizes.output, 1)
        )
        self.to_outcome = nn.Sequential(
            nn.Linear(2 * sizes.output + sizes.goal, 2 * sizes.output),
            nn.Tanh(),
            nn.Linear(2 * sizes.output, SLOTS * (NO_DEAL + 1)),
        )
        self.dropout = nn.Dropout(sizes.dropout)

    @property
    def device(self) -> torch.device:
        return self.words.weight.device

    def padded(self, rows: Sequence[Tokens]) -> Tensor:
        width = max(map(len, rows))
        return torch.tensor([row + [PAD] * (width - len(row)) for row in rows], device=self.device)

    def encode_goals(self, goals: Sequence[Tokens]) -> Tensor:
        last: Tensor = self.goal_encoder(self.numbers(self.padded(goals)))[1]
        return last[0]

    def read(
        self, goals: Tensor, tokens: Tensor, start: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The generator's state after each token, and after each row's last."""
        goals = goals.unsqueeze(1).expand(-1, tokens.size(1), -1)
        inputs = torch.cat([self.dropout(self.words(tokens)), goals], 2)
        states, _ = self.generator(inputs, None if start is None else start.unsqueeze(0))
        return states, states[range(len(states)), (tokens != PAD).sum(1) - 1]

    def step(self, goals: Tensor, token: Tensor, state: Tensor) -> Tensor:
        """The state after one more token in each row."""
        inputs = torch.cat([self.words(token), goals], 1).unsqueeze(1)
        last: Tensor = self.generator(inputs, state.unsqueeze(0))[1]
        return last[0]

    def word_logits(self, states: Tensor) -> Tensor:
        return nn.functional.linear(self.to_word(self.dropout(states)), self.words.weight)

    def outcome_logits(self, goals: Tensor, tokens: Tensor, states: Tensor) -> Tensor:
        """By row, slot and count."""
        inputs = self.dropout(torch.cat([self.words(tokens), states], 2))
        backward = _reversed(self.backward_encoder(_reversed(inputs, tokens))[0], tokens)
        encoded = torch.cat([self.forward_encoder(inputs)[0], backward], 2)
        weights = self.attention(encoded).squeeze(2).masked_fill(tokens == PAD, -torch.inf)
        summary = torch.bmm(weights.softmax(1).unsqueeze(1), encoded).squeeze(1)
        logits: Tensor = self.to_outcome(torch.cat([summary, goals], 1))
        return logits.view(-1, SLOTS, NO_DEAL + 1)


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
