"""Gives a corpus its label schemes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from agents.errors import InputError
from collection.models import Corpus, Scheme


def acts_scheme(corpus: Corpus, intents: Iterable[str]) -> Scheme:
    """The corpus's scheme of acts, made or widened to hold these intents."""
    scheme, _ = Scheme.objects.get_or_create(
        corpus=corpus,
        key=Scheme.ACTS,
        defaults={"project_id": corpus.project_id, "title": "Acts", "type": Scheme.Type.ACTS},
    )
    if missing := [intent for intent in dict.fromkeys(intents) if intent not in scheme.names]:
        scheme.options += [{"name": intent} for intent in missing]
        scheme.save(update_fields=["options"])
    return scheme


@dataclass
class SchemeSpec:
    """A scheme apart from any corpus: what a file format declares, or what its labels show.

    `type` is empty while only empty lists have been seen.
    """

    key: str
    title: str = ""
    type: str = ""
    unit: str = Scheme.Unit.TURN
    description: str = ""
    options: list[dict[str, Any]] = field(default_factory=list)

    @classmethod
    def of(cls, scheme: Scheme) -> "SchemeSpec":
        parts = (scheme.title, scheme.type, scheme.unit, scheme.description, list(scheme.options))
        return cls(scheme.key, *parts)

    def admit(self, unit: str, value_type: str) -> None:
        """Widen the type to hold one more label, or raise InputError if it is of another kind."""
        if unit != self.unit:
            raise InputError(
                f"the scheme “{self.key}” labels each {self.unit}, but here it labels a {unit}. "
                "Give one of the two another name."
            )
        pair = {self.type, value_type}
        if pair in ({Scheme.Type.SINGLE, Scheme.Type.SET}, {Scheme.Type.SINGLE, ""}):
            # An empty list fits a set, but not a scheme of exactly one name.
            self.type = Scheme.Type.SET
        elif not value_type and self.type not in (Scheme.Type.ORDINAL, Scheme.Type.VECTOR):
            return
        elif not self.type and value_type not in (Scheme.Type.ORDINAL, Scheme.Type.VECTOR):
            self.type = value_type
        elif len(pair) > 1:
            raise InputError(
                f"the scheme “{self.key}” holds {_WORDS[self.type]}, "
                f"but this label is {_WORDS[value_type]}."
            )


_WORDS: dict[str, str] = {
    "": "a list",
    Scheme.Type.ACTS: "a list of acts",
    Scheme.Type.SET: "a list of names",
    Scheme.Type.SINGLE: "a list of names",
    Scheme.Type.ORDINAL: "a number",
    Scheme.Type.VECTOR: "a number for each name",
    Scheme.Type.SPANS: "a list of spans",
}


def type_of(value: Any) -> str:
    """The narrowest type of scheme that can hold this value. Empty for an empty list."""
    if isinstance(value, int | float):
        return Scheme.Type.ORDINAL
    if isinstance(value, Mapping):
        return Scheme.Type.VECTOR
    if not value:
        return ""
    if isinstance(value[0], Mapping):
        return Scheme.Type.ACTS if "intent" in value[0] else Scheme.Type.SPANS
    return Scheme.Type.SINGLE if len(value) == 1 else Scheme.Type.SET


def widen_scheme(corpus: Corpus, spec: SchemeSpec) -> Scheme:
    """The corpus's scheme of this key, made or widened to hold all that `spec` does."""
    scheme, made = Scheme.objects.get_or_create(
        corpus=corpus,
        key=spec.key,
        defaults={
            "project_id": corpus.project_id,
            "title": spec.title or spec.key.replace("_", " ").capitalize(),
            "description": spec.description,
            "unit": spec.unit,
            "type": spec.type or Scheme.Type.SET,
            "options": spec.options,
        },
    )
    known = set(scheme.names)
    missing = [option for option in spec.options if option["name"] not in known]
    if not made and (missing or spec.type not in ("", scheme.type)):
        scheme.type = spec.type or scheme.type
        scheme.options += missing
        if scheme.type == Scheme.Type.ORDINAL:
            scheme.options.sort(key=lambda option: float(option["name"]))
        scheme.save(update_fields=["type", "options"])
    return scheme
