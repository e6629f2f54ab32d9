"""A request for learning curves, checked before any work is queued."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.understanding.features import GROUPS, PAPER_GROUPS
from agents.understanding.manifest import ACTS
from negolab.models import Project
from training.origins import Origin

KIND = "learning-curves"
FEATURES = {"paper": PAPER_GROUPS, "all": GROUPS}
MOST_FOLDS, MOST_REPEATS, MOST_SIZES = 20, 20, 30


@dataclass(frozen=True, slots=True)
class Order:
    """With no `sizes`, up to ten reach as far as the shortest fold."""

    natural: Origin
    biased: Origin | None = None
    scheme: str = ACTS
    speaker: str | None = None
    folds: int = 10
    repeats: int = 1
    sizes: tuple[int, ...] = ()
    features: str = "paper"
    # An utterance's words are scaled to length 1 here. The paper's binary unigrams under libsvm's
    # default C = 1 come to about this for an utterance of ten words.
    cost: float = 10.0
    seed: int = 0

    @property
    def title(self) -> str:
        return f"Learning curves of {self.natural}" + (f" and {self.biased}" if self.biased else "")

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"sizes": list(self.sizes)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        origins = {key: data[key] and Origin(**data[key]) for key in ("natural", "biased")}
        return cls(**{**data, **origins, "sizes": tuple(data["sizes"])})


def check_order(project: Project, order: Order) -> None:
    for origin in filter(None, (order.natural, order.biased)):
        corpus = origin.corpus_in(project)
        known = list(corpus.schemes.values_list("key", flat=True))
        if not known and not corpus.dialogues.exists():
            raise InputError(f"“{origin}” has no dialogues yet. Run or pilot its study first.")
        if not known:
            raise InputError(f"“{origin}” has no labels. Label its turns in a queue first.")
        if order.scheme not in known:
            raise InputError(unknown_name(f"scheme of “{origin}”", order.scheme, known))
    if order.natural == order.biased:
        raise InputError("The natural and the biased dialogues must differ.")
    if order.features not in FEATURES:
        raise InputError(unknown_name("set of features", order.features, FEATURES))
    for name, value, least, most in (
        ("number of folds", order.folds, 2, MOST_FOLDS),
        ("number of repeats", order.repeats, 1, MOST_REPEATS),
        ("cost", order.cost, 0.001, 1000),
        ("seed", order.seed, 0, 2**32 - 1),
    ):
        if not least <= value <= most:
            raise InputError(f"The {name} must be from {least:,} to {most:,}.")
    advice = "Collect more, or ask for fewer folds under More settings."
    order.natural.check_size(project, order.folds, advice)


def read_sizes(text: str) -> tuple[int, ...]:
    parts = text.replace(",", " ").split()
    if not all(part.isdecimal() and len(part) < 8 and part[0] != "0" for part in parts):
        raise InputError("Sizes are whole numbers from 1 up, as in: 20, 50, 100, 1000.")
    if len(parts) > MOST_SIZES:
        raise InputError(f"A curve has at most {MOST_SIZES} sizes.")
    return tuple(sorted(set(map(int, parts))))
