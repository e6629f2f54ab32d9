"""Which dialogues and turns of a corpus are meant. Pages, queues and snapshots share this."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.lookups import Contains, IContains

from collection.models import Corpus, Dialogue, Label, Revision, Scheme, Turn
from collection.store.labels import pack

_NEARBY = 1000


@dataclass(frozen=True)
class Filter:
    """An empty field lets everything through.

    `text`, `speaker`, `source` and a turn's label must all hold of one turn. `text` is found in
    the original or in any edit, in any letter case. `label` is a name under `scheme`, and
    `label_source` its source; both look at the label that stands. `scheme` alone means any label.
    """

    text: str = ""
    scheme: str = ""
    label: str = ""
    label_source: str = ""
    source: str = ""
    speaker: str = ""
    condition: str = ""
    outcome: str = ""
    simulated: bool = False

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Filter":
        return cls(**{field.name: data[field.name] for field in fields(cls) if field.name in data})

    def describe(self) -> str:
        """In words, such as “text: car; speaker: employer”. Empty for no filter."""
        return "; ".join(
            "simulated dialogues included"
            if value is True
            else f"{name.replace('_', ' ')}: {value}"
            for name, value in self.to_json().items()
        )

    def dialogues(self, corpus: Corpus) -> QuerySet[Dialogue]:
        """The usable dialogues that pass, which have at least one turn that does."""
        dialogues, on_turn = self._parts(corpus)
        if not on_turn:
            return dialogues
        return dialogues.filter(Exists(Turn.objects.filter(on_turn, dialogue=OuterRef("pk"))))

    def nearest(self, corpus: Corpus, start: int, count: int, *, back: bool = False) -> list[int]:
        """The IDs of the first `count` dialogues that pass after `start`, or `back` before it."""
        onward, order = (Q(pk__lt=start), "-pk") if back else (Q(pk__gt=start), "pk")
        ids = self.dialogues(corpus).filter(onward).order_by(order).values_list("pk", flat=True)
        everyone = corpus.dialogues.filter(onward).order_by(order).values_list("pk", flat=True)
        edge = everyone[_NEARBY:].first() if self.text or self.label or self.label_source else None
        if edge is None:
            return list(ids[:count])
        found = list(ids.filter(Q(pk__gte=edge) if back else Q(pk__lte=edge))[:count])
        if len(found) == count:
            return found
        # Matches are rare. Reading a whole table straight through is about three times as quick
        # a row as going dialogue by dialogue, so it pays if the corpus is a large part of it.
        if everyone.count() * 3 > Dialogue.objects.count():
            rows = Turn.objects.filter(self._in_text()) if self.text else self._labels(corpus)
            ids = ids.filter(Q(pk__in=rows.values("dialogue")))
        return list(ids[:count])

    def turns(self, corpus: Corpus) -> QuerySet[Turn]:
        """The turns that pass, button presses among them."""
        dialogues, on_turn = self._parts(corpus)
        return Turn.objects.filter(on_turn, dialogue__in=dialogues)

    def turn_test(self, corpus: Corpus) -> Q:
        """What a turn must meet, whatever its dialogue. False if any turn will do."""
        return self._parts(corpus)[1]

    def _parts(self, corpus: Corpus) -> tuple[QuerySet[Dialogue], Q]:
        dialogues = corpus.dialogues.usable(simulated=self.simulated or self.source == "simulation")
        dialogues = dialogues.filter(_given(condition=self.condition, status=self.outcome))
        on_turn = _given(speaker=self.speaker, source=self.source)
        if self.text:
            on_turn &= self._in_text()
        if self.scheme or self.label or self.label_source:
            labels = self._labels(corpus)
            # For a turn's label this is implied below, but rules a dialogue out much sooner.
            dialogues = dialogues.filter(Exists(labels.filter(dialogue=OuterRef("pk"))))
            if corpus.schemes.filter(_given(key=self.scheme), unit=Scheme.Unit.TURN).exists():
                on_turn &= Q(Exists(labels.filter(turn=OuterRef("pk"))))
        return dialogues, on_turn

    def _in_text(self) -> Q:
        holds = _Holds(F("text"), self.text)
        return Q(holds) | Q(pk__in=Revision.objects.filter(holds).values("turn"))

    def _labels(self, corpus: Corpus) -> QuerySet[Label]:
        schemes = list(corpus.schemes.filter(_given(key=self.scheme)))
        labels = Label.objects.filter(_given(source=self.label_source), standing=True)
        if self.label:
            labels = labels.filter(_HoldsExactly(F("names"), pack([self.label])))
        return labels.filter(scheme__in=schemes)


def _given(**values: str) -> Q:
    return Q(**{name: value for name, value in values.items() if value})


class _Holds(IContains):
    """SQLite's LIKE ignores the case of ASCII letters only, so other words go through GLOB."""

    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        if all(letter.isascii() or letter.lower() == letter.upper() for letter in self.rhs):
            return self.as_sql(compiler, connection)
        column, params = compiler.compile(self.lhs)
        pattern = "".join(map(_either_case, self.rhs))
        # LIKE is twice as quick, so it first rules out what it can.
        rough = re.sub(r"[^\x00-\x7f]|%", "_", self.rhs)
        sql = f"({column} LIKE %s AND {column} GLOB %s)"
        return sql, [*params, f"%{rough}%", *params, f"*{pattern}*"]


def _either_case(character: str) -> str:
    cases = {case for case in (character, character.lower(), character.upper()) if len(case) == 1}
    return f"[{''.join(cases)}]" if len(cases) > 1 or character in "*?[" else character


class _HoldsExactly(Contains):
    """SQLite's LIKE would take the label "offer" for "Offer"."""

    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        column, params = compiler.compile(self.lhs)
        return f"instr({column}, %s) > 0", [*params, self.rhs]
