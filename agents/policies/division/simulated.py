"""A simulated crowd worker for the division game.

It decides from what a person would see: the panel, and its own earlier turns. It does not try to
work out the partner's values.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agents.dialogue import ACCEPT, REJECT, WALK_AWAY, Act, Turn
from agents.games.division import (
    ELICIT,
    GREETING,
    SELECT,
    DivisionView,
    Share,
    panel_of,
    proposed_share,
    shares,
    split_acts,
)
from agents.policies.agent import Move

PATIENCE = 12


@dataclass(frozen=True, slots=True)
class DivisionWorker:
    """It wants the part `opening` of its points, and `step` less with each message, to `limit`.

    From its message `gives_in` on, any point will do, since no deal is worth none.
    """

    opening: float = 0.9
    step: float = 0.1
    limit: float = 0.4
    gives_in: int = 8

    def move(self, view: DivisionView, turns: Sequence[Turn], rng: random.Random) -> Move:
        return self.answer(panel_of(view, turns), turns, rng)

    def answer(self, panel: Mapping[str, Any], turns: Sequence[Turn], rng: random.Random) -> Move:
        """The next move, from `Game.panel` and the chat. A move without acts is a button press."""
        counts, values, standing = (
            {item["name"]: item[key] for item in panel["items"] if item[key] is not None}
            for key in ("count", "points", "proposed")
        )
        view = DivisionView(panel["role"], panel["partner"], counts, values)
        own = [turn for turn in turns if turn.speaker == view.speaker and turn.acts]
        wanted = view.worth(counts) * max(self.opening - self.step * len(own), self.limit) - 1e-9
        wanted = min(wanted, 1) if len(own) >= self.gives_in else wanted
        if len(own) >= PATIENCE:
            return Move(event=WALK_AWAY)
        if standing and view.worth(standing) >= wanted:
            settled = panel["partner_entered"] or (own and ACCEPT in own[-1].intents)
            if settled and panel["entry"] != standing:
                return Move(event=SELECT, entry=standing)
            return Move((Act(ACCEPT),))
        opener = [Act(GREETING)] if not own and rng.random() < 0.3 else []
        if not own and rng.random() < 0.15:
            return Move((*opener, Act(ELICIT)))
        if standing and rng.random() < 0.5:
            opener.append(Act(REJECT))
        return Move((*opener, *_acts(counts, standing, _demand(view, wanted, rng), rng)))


def _demand(view: DivisionView, wanted: float, rng: random.Random) -> Share:
    useful = {item: count if view.values.get(item) else 0 for item, count in view.counts.items()}
    enough = [share for share in shares(useful) if view.worth(share) >= wanted]
    return min(enough, key=lambda share: view.worth(share) + 2 * rng.random())


def _acts(counts: Share, standing: Share, share: Share, rng: random.Random) -> tuple[Act, ...]:
    """As people do, it often names only what it takes."""
    whole = split_acts(counts, share)
    taken = whole[: sum(map(bool, share.values()))]
    clear = proposed_share(counts, standing, taken) == share
    return taken if taken and clear and rng.random() < 0.4 else whole
