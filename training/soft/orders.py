"""A request for soft labels, checked before any work is queued."""

from dataclasses import asdict, dataclass
from typing import Any

from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.understanding.soft.prompts import (
    LabelSet,
    Variant,
    Wording,
    default_variant,
    own_wording,
    read_wording,
)
from agents.understanding.soft.tags import TAGS
from annotation.schemes.catalogue import on_offer, presets
from collection.models import Corpus, Scheme
from collection.store.schemes import SchemeSpec
from negolab.models import Project
from training.origins import Origin
from training.soft.embedders import missing_for

LABEL, COMPARE, RULES = "label", "compare", "rules"
TASKS = {LABEL: "Soft labels", COMPARE: "Variants of soft labels", RULES: "Rule labels"}
KIND, GPU_KIND = "soft-labels", "soft-labels-gpu"
TAGS_PRESET = "zestem-tags"
SAMPLE = 200
_NAMED = (Scheme.Type.ACTS, Scheme.Type.SET, Scheme.Type.SINGLE, Scheme.Type.ORDINAL)


@dataclass(frozen=True, slots=True)
class Order:
    """A part of the variant that is None takes the model's default. `prompts` is a file's text."""

    task: str = LABEL
    corpus: str | None = None
    snapshot: str | None = None
    scheme: str = TAGS_PRESET
    embedder: str = ""
    labels: str | None = None
    instruction: str | None = None
    preceding: bool | None = None
    prompts: str | None = None
    suggest: bool = False
    sample: int = SAMPLE
    seed: int = 0
    gpu: bool = False

    @property
    def origin(self) -> Origin:
        return Origin(self.corpus, self.snapshot)

    @property
    def title(self) -> str:
        return f"{TASKS[self.task]} for {self.origin}"

    @property
    def kind(self) -> str:
        return GPU_KIND if self.gpu else KIND

    def wording(self) -> Wording:
        return read_wording(self.prompts or own_wording(), "The prompts")

    def variant(self, model: str) -> Variant:
        usual = default_variant(model)
        preceding = usual.preceding if self.preceding is None else self.preceding
        return Variant(
            self.labels or usual.labels, self.instruction or usual.instruction, preceding
        )

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def check_order(project: Project, order: Order) -> None:
    spec = spec_of(order.origin.corpus_in(project), order.scheme)
    if order.task == RULES and not is_tags(spec):
        raise InputError(f"The rules give the seven ZeSTEM tags, and not “{spec.title}”.")
    if order.suggest and (order.task != LABEL or order.snapshot is not None):
        raise InputError("Suggestions come only from giving soft labels to a corpus.")
    if order.sample < 1 or not 0 <= order.seed < 2**32:
        raise InputError("The sample is 1 or more, and the seed is from 0 to 4,294,967,295.")
    if order.task != RULES and (missing := missing_for(order.embedder)):
        raise InputError(missing)
    order.variant(order.embedder), order.wording()


def schemes_for(corpus: Corpus) -> dict[str, SchemeSpec]:
    """The schemes that give a turn one or more of several names."""
    return {choice: spec for choice, spec in on_offer(corpus, new=True).items() if _fits(spec)}


def spec_of(corpus: Corpus, name: str) -> SchemeSpec:
    """`name` is a choice of `schemes_for`, with or without its prefix.

    One that the corpus has taken over since is still found, so that a job can be run again.
    """
    templates = corpus.project.schemes.filter(corpus=None)
    specs = {f"project:{scheme.key}": SchemeSpec.of(scheme) for scheme in templates}
    specs |= {f"preset:{key}": spec for key, spec in presets().items()}
    specs |= on_offer(corpus, new=False)
    for choice in (name, *(f"{kind}:{name}" for kind in ("corpus", "project", "preset"))):
        if spec := specs.get(choice):
            if not _fits(spec):
                raise InputError(
                    f"Soft labels need a scheme of turns with two or more labels, and no spans. "
                    f"“{spec.title}” is not one."
                )
            return spec
    known = [choice.partition(":")[2] for choice in schemes_for(corpus)]
    raise InputError(unknown_name("scheme", name, known))


def is_tags(spec: SchemeSpec) -> bool:
    return spec.type == Scheme.Type.SET and set(label_set(spec).names) == set(TAGS)


def label_set(spec: SchemeSpec) -> LabelSet:
    definitions = {str(option["name"]): option.get("definition", "") for option in spec.options}
    return LabelSet(spec.key, spec.title, tuple(definitions), definitions)


def _fits(spec: SchemeSpec) -> bool:
    return spec.unit == Scheme.Unit.TURN and spec.type in _NAMED and len(spec.options) > 1
