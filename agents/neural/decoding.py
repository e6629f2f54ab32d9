"""Writing, reading and choosing in many dialogues at once, with or without rollouts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import torch
from torch import Tensor

from agents.games.division import ITEMS, DivisionView, shares
from agents.neural.network import NO_DEAL, SLOTS, Network
from agents.neural.tokens import END, PAD, READ, SELECTION, UNKNOWN, WRITE, Tokens, goal_of

TEMPERATURE = 0.5
MOST_WORDS = 40
CANDIDATES, ROLLOUTS, ROLLOUT_TURNS = 10, 5, 10
_CHOICES_AT_ONCE = 128


@dataclass(frozen=True, slots=True)
class Choice:
    """What a side would enter (None for no deal), and how probable the model finds that."""

    take: dict[str, int] | None
    probability: float


@dataclass(frozen=True, slots=True)
class Talks:
    """One side's state in each of several dialogues. A message ends in END or is SELECTION."""

    network: Network
    views: Sequence[DivisionView]
    tokens: Sequence[Tokens]
    goals: Tensor
    states: Tensor

    @classmethod
    def of(
        cls, network: Network, views: Sequence[DivisionView], tokens: Sequence[Tokens]
    ) -> "Talks":
        goals = network.encode_goals([goal_of(view) for view in views])
        return cls(network, views, tokens, goals, network.read(goals, network.padded(tokens))[1])

    def rows(self, rows: Sequence[int]) -> "Talks":
        index = torch.tensor(rows, dtype=torch.long, device=self.network.device)
        views, tokens = [self.views[r] for r in rows], [self.tokens[r] for r in rows]
        return Talks(self.network, views, tokens, self.goals[index], self.states[index])

    def hear(self, marker: int, messages: Sequence[Tokens]) -> "Talks":
        added = self.network.padded([[marker, *message] for message in messages])
        return self._after(marker, messages, self.network.read(self.goals, added, self.states)[1])

    def sample(self, marker: int, rng: torch.Generator) -> tuple[list[Tokens], "Talks"]:
        """The next message of each dialogue: one's own after WRITE, the partner's after READ."""
        network, size = self.network, len(self.views)
        written = torch.full((size, MOST_WORDS + 1), PAD, device=network.device)
        going = torch.arange(size, device=network.device)
        states = network.step(self.goals, marker, torch.full_like(going, marker), self.states)
        for place in range(MOST_WORDS + 1):
            state = states[going]
            logits = speaking_logits(network, state, torch.full_like(going, place) == 0)
            token = _draw(logits, rng) if place < MOST_WORDS else torch.full_like(going, END)
            written[going, place] = token
            states[going] = network.step(self.goals[going], marker, token, state)
            going = going[(token != END) & (token != SELECTION)]
            if not len(going):
                break
        messages = [[t for t in row if t != PAD] for row in written[:, : place + 1].tolist()]
        return messages, self._after(marker, messages, states)

    def plan(self, rng: torch.Generator) -> tuple[list[Tokens], "Talks"]:
        """Of several sampled messages, the one whose imagined endings are worth most."""
        size = len(self.views)
        messages, after = self.rows(_each(range(size), CANDIDATES)).sample(WRITE, rng)
        # A message that was drawn twice is rolled out once.
        distinct = list({(n // CANDIDATES, *m): n for n, m in enumerate(messages)}.values())
        rows = _each(distinct, ROLLOUTS)
        worth = [0.0] * len(messages)
        for row, points in zip(rows, after.rows(rows)._rolled_out(rng), strict=True):
            worth[row] += points
        best = [
            max(range(n * CANDIDATES, (n + 1) * CANDIDATES), key=worth.__getitem__)
            for n in range(size)
        ]
        return [messages[row] for row in best], after.rows(best)

    def _rolled_out(self, rng: torch.Generator) -> list[float]:
        """Points times their probability, with the model playing both sides to the end."""
        endings: dict[int, Tokens] = {}
        talks, places = self, list(range(len(self.views)))
        for turn in range(ROLLOUT_TURNS + 1):
            if turn:
                talks = talks.sample(READ if turn % 2 else WRITE, rng)[1]
            endings |= {
                p: t for p, t in zip(places, talks.tokens, strict=True) if t[-1] == SELECTION
            }
            going = [row for row, place in enumerate(places) if place not in endings]
            if not going:
                break
            talks, places = talks.rows(going), [places[row] for row in going]
        views = [self.views[place] for place in endings]
        choices = choose(self.network, views, list(endings.values()))
        worth = [0.0] * len(self.views)
        for place, view, choice in zip(endings, views, choices, strict=True):
            worth[place] = view.worth(choice.take or {}) * choice.probability
        return worth

    def _after(self, marker: int, messages: Sequence[Tokens], states: Tensor) -> "Talks":
        tokens = [[*old, marker, *new] for old, new in zip(self.tokens, messages, strict=True)]
        return replace(self, tokens=tokens, states=states)


def speaking_logits(network: Network, states: Tensor, first: Tensor) -> Tensor:
    """The distribution that messages are drawn from. `first` marks a message's first token."""
    logits = network.word_logits(states) / TEMPERATURE
    logits[:, [PAD, UNKNOWN, WRITE, READ]] = -torch.inf
    logits[first, END] = -torch.inf
    logits[~first, SELECTION] = -torch.inf
    return logits


def choose(
    network: Network, views: Sequence[DivisionView], tokens: Sequence[Tokens]
) -> list[Choice]:
    """The most probable possible outcome of each finished dialogue."""
    return [
        Choice(takes[int(probabilities.argmax())], float(probabilities.max()))
        for takes, probabilities in outcome_probabilities(network, views, tokens)
    ]


def outcome_probabilities(
    network: Network, views: Sequence[DivisionView], tokens: Sequence[Tokens]
) -> list[tuple[list[dict[str, int] | None], Tensor]]:
    """For each finished dialogue, the possible outcomes and the probability of each."""
    keys = [(tuple(goal_of(view)), tuple(row)) for view, row in zip(views, tokens, strict=True)]
    waiting = sorted(dict.fromkeys(keys), key=lambda key: len(key[1]))
    found = {}
    for start in range(0, len(waiting), _CHOICES_AT_ONCE):
        batch = waiting[start : start + _CHOICES_AT_ONCE]
        padded = network.padded([list(row) for _, row in batch])
        logits = network.outcome_logits([list(goal) for goal, _ in batch], padded)
        for key, slots in zip(batch, logits.log_softmax(2).cpu(), strict=True):
            takes, possible = _outcomes(key[0][::2])
            found[key] = takes, slots.gather(1, possible).sum(0).softmax(0)
    return [found[key] for key in keys]


@cache
def _outcomes(counts: tuple[int, ...]) -> tuple[list[dict[str, int] | None], Tensor]:
    takes = list(shares(dict(zip(ITEMS, counts, strict=True))))
    slots = [[*take.values(), *map(int.__sub__, counts, take.values())] for take in takes]
    return [*takes, None], torch.tensor([*slots, [NO_DEAL] * SLOTS]).T


def _draw(logits: Tensor, rng: torch.Generator) -> Tensor:
    # One uniform number a row: torch.multinomial draws one for every word, and is far slower.
    totals = logits.softmax(1).cumsum(1)
    point = 1 - torch.rand(len(totals), 1, generator=rng, device=totals.device)
    return torch.searchsorted(totals, point * totals[:, -1:]).squeeze(1)


def _each(rows: Sequence[int], times: int) -> list[int]:
    return [row for row in rows for _ in range(times)]
