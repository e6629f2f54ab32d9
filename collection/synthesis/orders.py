"""What a researcher asks to have synthesized."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.games.travel.catalogue import Catalogue, built_in_catalogue
from agents.synthesis.flows import plan_flows
from agents.synthesis.mix import Mix
from agents.synthesis.plan import Flow
from agents.synthesis.record import TEMPLATES
from collection.store.staging import checked_name

LLM = "llm"
WRITERS = (TEMPLATES, LLM)
MAX_DIALOGUES, MAX_SEED = 100_000, 2**31 - 1


@dataclass(frozen=True)
class Order:
    """It copies the catalogue in, so that a job that resumes plans the same flows."""

    corpus: str
    dialogues: int
    seed: int = 0
    writer: str = TEMPLATES
    mix: Mix = field(default_factory=Mix)
    catalogue: Catalogue = field(default_factory=built_in_catalogue)

    def __post_init__(self) -> None:
        object.__setattr__(self, "corpus", checked_name(self.corpus))
        if not 1 <= self.dialogues <= MAX_DIALOGUES:
            raise InputError(f"The number of dialogues must be from 1 to {MAX_DIALOGUES:,}.")
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"The seed must be from 0 to {MAX_SEED:,}.")
        if self.writer not in WRITERS:
            raise InputError(unknown_name("writer", self.writer, WRITERS))

    @property
    def title(self) -> str:
        return f"Synthesize “{self.corpus}”"

    @cached_property
    def prefix(self) -> str:
        """Begins its dialogues' IDs. Orders that differ only in corpus or size share it."""
        recipe = self.to_json() | {"corpus": "", "dialogues": 0}
        digest = hashlib.sha256(json.dumps(recipe, sort_keys=True).encode()).hexdigest()
        return f"{self.writer}-{digest[:8]}-"

    def flows(self) -> Iterator[tuple[str, Flow]]:
        """Each flow, with the ID of its dialogue."""
        flows = plan_flows(self.dialogues, self.seed, self.mix, self.catalogue)
        return ((f"{self.prefix}{number}", flow) for number, flow in enumerate(flows, 1))

    def to_json(self) -> dict[str, Any]:
        return {
            "corpus": self.corpus,
            "dialogues": self.dialogues,
            "seed": self.seed,
            "writer": self.writer,
            "mix": asdict(self.mix),
            "catalogue": self.catalogue.to_json(),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Order":
        plain = (data[name] for name in ("corpus", "dialogues", "seed", "writer"))
        corpus, dialogues, seed, writer = plain
        catalogue = Catalogue.model_validate(data["catalogue"])
        return cls(corpus, dialogues, seed, writer, Mix(**data["mix"]), catalogue)
