"""The GRU negotiator as the model process runs it: one turn of one live game at a time."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch

from agents.dialogue import Turn
from agents.games.division import DivisionView
from agents.neural.decoding import Talks, outcome_probabilities
from agents.neural.network import Network, load_network
from agents.neural.tokens import READ, SELECTION, WRITE

# Attention reads the whole dialogue in every rollout, so a very long one is cut to its end.
MOST_TOKENS = 400
# A split that the model proposed or accepted is entered if its output head finds it this probable.
PLAUSIBLE = 0.05


class GruNegotiator:
    def __init__(self, network: Network) -> None:
        self.network = network

    @torch.no_grad()
    def answer(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """To `agents.neural.moves.request_for`: its `words`, or its `entry` (None for no deal)."""
        view = DivisionView("me", "partner", request["counts"], request["values"])
        turns = [Turn("me" if mine else "partner", text) for mine, text in request["messages"]]
        tokens = self.network.vocabulary.encode("me", turns)[-MOST_TOKENS:]
        if request["partner_entered"]:
            return {"entry": self._entry(view, [*tokens, READ, SELECTION], request["table"])}
        talks = Talks.of(self.network, [view], [tokens])
        rng = torch.Generator(self.network.device).manual_seed(request["seed"])
        [message], talks = talks.plan(rng) if request["rollouts"] else talks.sample(WRITE, rng)
        if message == [SELECTION]:
            return {"entry": self._entry(view, talks.tokens[0], request["table"])}
        return {"words": self.network.vocabulary.decode(message)}

    def _entry(
        self, view: DivisionView, tokens: list[int], table: Mapping[str, int]
    ) -> dict[str, int] | None:
        [(takes, probabilities)] = outcome_probabilities(self.network, [view], [tokens])
        ranked = [takes[n] for n in probabilities.argsort(descending=True).tolist()]
        plausible = ranked[: max(1, int((probabilities >= PLAUSIBLE).sum()))]
        shown = (take for take in plausible if take and table and table.items() <= take.items())
        take = next(shown, ranked[0])
        return take and {item: take[item] for item in view.counts}


def load(folder: Path) -> GruNegotiator:
    # One game's matrices are too small to gain from a GPU or from threads.
    torch.set_num_threads(1)
    return GruNegotiator(load_network(folder))
