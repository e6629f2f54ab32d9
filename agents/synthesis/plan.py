"""What a dialogue and its turns are to say, before they have words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from agents.dialogue import Act, Outcome, Terms, intents_of
from agents.games.game import Game


@dataclass(frozen=True, slots=True)
class Plan:
    """One turn. `step` names its situation, such as `bid` or `propose_swap`.

    The text must name `price` and all that is `required`. It may name any of `prices` and `items`,
    and whatever the deal holds (`table`). `facts` are descriptions from the catalogue that it may
    draw on, by the name of what they describe. `likes` and `dislikes` are the tastes that it gives
    away.
    """

    speaker: str
    step: str
    acts: tuple[Act, ...]
    price: int | None = None
    prices: tuple[int, ...] = ()
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    about: tuple[str, ...] = ()
    likes: tuple[str, ...] = ()
    dislikes: tuple[str, ...] = ()
    facts: Mapping[str, str] = field(default_factory=dict)
    strategy: str | None = None
    phase: str | None = None
    table: Terms = field(default_factory=dict)

    @property
    def intents(self) -> tuple[str, ...]:
        return intents_of(self.acts)

    @property
    def items(self) -> tuple[str, ...]:
        named = (*self.remove, *self.add, *self.about, *self.likes, *self.dislikes)
        return tuple(dict.fromkeys(named))

    @property
    def required(self) -> tuple[str, ...]:
        """A plain “yes, please”, and its confirmation, need not repeat what was proposed."""
        return () if self.step in ("consent_yes", "confirm_yes") else self.items

    def to_json(self) -> dict[str, Any]:
        data = {part.name: getattr(self, part.name) for part in fields(self)}
        data["acts"] = [act.to_json() for act in self.acts]
        return {k: list(v) if isinstance(v, tuple) else v for k, v in data.items() if v}


@dataclass(frozen=True, slots=True)
class Flow:
    """A whole dialogue as planned. Its writer draws all that is random from `seed`."""

    game: Game
    plans: tuple[Plan, ...]
    outcome: Outcome
    seed: int
