"""The preset schemes, and how a preset or a project's own scheme gets into a corpus."""

from copy import deepcopy
from dataclasses import replace
from itertools import count
from pathlib import Path

import yaml

from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.models import Corpus, Scheme
from collection.store.schemes import SchemeSpec, widen_scheme

FLAGS = "flags"
_PRESETS = Path(__file__).with_name("presets.yaml")


def presets() -> dict[str, SchemeSpec]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    data = yaml.load(_PRESETS.read_text(encoding="utf-8"), loader)
    return {name: SchemeSpec(**fields) for name, fields in data.items()}


def preset(name: str) -> SchemeSpec:
    known = presets()
    if name not in known:
        raise InputError(unknown_name("preset scheme", name, known))
    return known[name]


def is_same(scheme: Scheme, spec: SchemeSpec) -> bool:
    """Whether the two ask the same question with the same answers."""
    names = {option["name"] for option in spec.options}
    # A corpus's acts list only the intents that have come up so far.
    partial = scheme.type == Scheme.Type.ACTS and set(scheme.names) <= names
    alike = (scheme.type, scheme.unit) == (spec.type, spec.unit)
    return alike and (partial or set(scheme.names) == names)


def on_offer(corpus: Corpus, *, new: bool) -> dict[str, SchemeSpec]:
    """What people can label here, as "corpus:KEY", and if `new` "project:KEY" and "preset:NAME".

    A scheme of the corpus that a preset repeats is offered once, with the preset's definitions.
    """
    held = {scheme.key: scheme for scheme in corpus.schemes.order_by("pk")}
    specs = {f"corpus:{key}": SchemeSpec.of(scheme) for key, scheme in held.items()}
    templates = corpus.project.schemes.filter(corpus=None).order_by("title")
    others = {f"project:{scheme.key}": SchemeSpec.of(scheme) for scheme in templates}
    others |= {f"preset:{name}": spec for name, spec in presets().items() if name != FLAGS}
    for choice, spec in others.items():
        twin = held.get(spec.key)
        if twin and is_same(twin, spec) and len(twin.options) == len(spec.options):
            specs[f"corpus:{spec.key}"] = replace(spec, title=twin.title)
        elif new:
            specs[choice] = spec
    return {
        c: spec for c, spec in specs.items() if spec.options and spec.type != Scheme.Type.VECTOR
    }


def adopt(corpus: Corpus, spec: SchemeSpec) -> Scheme:
    """The corpus's copy of this scheme, made if need be.

    Where a different scheme has the key, the copy gets a numbered one, such as "strategy_2".
    """
    held = {scheme.key: scheme for scheme in corpus.schemes.all()}
    keys = (spec.key if number == 1 else f"{spec.key}_{number}" for number in count(1))
    copy = deepcopy(spec)
    copy.key = next(key for key in keys if key not in held or is_same(held[key], spec))
    scheme = widen_scheme(corpus, copy)
    defined = {option["name"]: option for option in spec.options}
    scheme.options = [
        defined[option["name"]] | {part: text for part, text in option.items() if text}
        for option in scheme.options
    ]
    scheme.description = scheme.description or spec.description
    scheme.save(update_fields=["options", "description"])
    return scheme
