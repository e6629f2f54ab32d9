"""Masks what could identify a worker, in every dialogue that leaves the installation."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from agents.dialogue import Act, Dialogue, Outcome, Turn
from collection.models import PlatformId
from collection.store.contacts import EMAIL, PHONE, WORKER_ID, Find, contacts_in, is_mturk_id
from collection.store.pseudonyms import PSEUDONYM, pseudonym, public_name, without_addresses
from negolab.models import Project

MASKS = (EMAIL, PHONE, WORKER_ID)

_WORD = re.compile(r"[^\W_]+")
_MASK = re.compile("|".join(map(re.escape, MASKS)))
_ID_KEY = re.compile(r"(?i)(mturk|prolific|amt)[\W_]?p?id|.*(worker|assignment|hit)[\W_]?id")


class Masker:
    """`held` pairs each platform ID that the project holds with its owner's pseudonym.

    An ID that could be a word or a price is masked only in its owner's dialogues.
    """

    def __init__(self, held: Iterable[tuple[str, str]] = ()) -> None:
        self._by_first_word: dict[str, set[str]] = defaultdict(set)
        self._by_owner: dict[str, set[str]] = defaultdict(set)
        for identity, owner in held:
            if len(identity) >= 3 and (word := _WORD.search(identity.lower())):
                if _is_distinctive(identity):
                    self._by_first_word[word[0]].add(identity)
                elif not (identity.isdigit() and identity.endswith("00")):
                    self._by_owner[owner].add(identity)
        self._detail = lru_cache(maxsize=2048)(self._detail_of)
        self._name = lru_cache(maxsize=2048)(self._name_of)
        self._speaker = lru_cache(maxsize=2048)(self._speaker_of)

    @classmethod
    def of(cls, project: Project) -> "Masker":
        rows = PlatformId.objects.filter(study__project=project)
        return cls(
            (identity, owner)
            for worker, details, owner in rows.values_list(
                "worker_id", "details", "participant__pseudonym"
            )
            for identity in (worker, *filter(_is_long_id, details.values()))
        )

    def text(self, text: str, own: Sequence[str] = ()) -> str:
        return self._rounds(text, own)[0]

    def dialogues(self, dialogues: Iterable[Dialogue]) -> Iterator[Dialogue]:
        return map(self.dialogue, dialogues)

    def dialogue(self, dialogue: Dialogue) -> Dialogue:
        workers = dialogue.meta.get("workers", {}).values()
        own = [identity for worker in workers for identity in self._by_owner.get(worker, ())]
        end = dialogue.outcome
        terms, scores, reason = map(self._value, (end.terms, end.scores, end.reason))
        return Dialogue(
            self._name(dialogue.id),
            tuple([self._turn(turn, own) for turn in dialogue.turns]),
            dialogue.game,
            self._value(dialogue.scenario),
            Outcome(end.status, terms, scores, reason),
            self._value(dialogue.labels),
            self._value(dialogue.meta),
        )

    def _turn(self, turn: Turn, own: Sequence[str]) -> Turn:
        text, rounds = self._rounds(turn.text, own)
        labels, meta = turn.labels, turn.meta
        if rounds:
            labels, meta = (_moved(part, turn.text, text, rounds) for part in (labels, meta))
        acts = turn.acts and tuple([self._act(act, own) for act in turn.acts])
        parts = (
            self._speaker(turn.speaker),
            text,
            acts,
            turn.event and self._detail(turn.event, ""),
        )
        return Turn(*parts, labels and self._value(labels), self._value(meta))

    def _act(self, act: Act, own: Sequence[str]) -> Act:
        if isinstance(act.value, str) and (value := self.text(act.value, own)) != act.value:
            return replace(act, value=value)
        return act

    def _value(self, value: Any, key: str = "") -> Any:
        if isinstance(value, str):
            return self._detail(value, key)
        if isinstance(value, dict):
            # Most values are small numbers, and a call for each would be slow. Scores and
            # workers are listed by speaker, so a key changes as a speaker's name does.
            return {
                self._speaker(name): item
                if type(item) is int and item < 1000
                else self._value(item, name)
                for name, item in value.items()
            }
        if isinstance(value, list):
            return [self._value(item, key) for item in value]
        return WORKER_ID if type(value) is int and _ID_KEY.fullmatch(key) else value

    def _speaker_of(self, name: str) -> str:
        """A messenger's log names its speakers by their phone numbers."""
        if name.startswith("+") and self.text(name) == PHONE:
            return pseudonym(name)
        return self._name(public_name(name))

    def _detail_of(self, value: str, key: str) -> str:
        if not value or PSEUDONYM.fullmatch(value):
            return value
        if _ID_KEY.fullmatch(key):
            return WORKER_ID
        # Outside a sentence, ten digits are a time or a serial number.
        if value.replace(".", "", 1).isdigit() and key not in ("text", "value", "phone"):
            return WORKER_ID if value in self._by_first_word.get(value, ()) else value
        return self.text(value)

    def _name_of(self, name: str) -> str:
        """An ID or a speaker has to stay distinct, so it gets a pseudonym and not a mask."""
        name = without_addresses(name)
        shaped = [word[0] for word in _WORD.finditer(name) if is_mturk_id(word[0])]
        for start, end, _ in reversed(_apart(self._held_in(name, shaped))):
            name = name[:start] + pseudonym(name[start:end]) + name[end:]
        return name

    def _rounds(self, text: str, own: Sequence[str]) -> tuple[str, list[list[Find]]]:
        """A mask can bare a number beside it, so this goes on until nothing is found."""
        rounds = []
        while finds := [*contacts_in(text), *self._held_in(text, own)]:
            rounds.append(finds := _apart(finds))
            for start, end, mask in reversed(finds):
                text = text[:start] + mask + text[end:]
        return text, rounds

    def _held_in(self, text: str, own: Sequence[str]) -> list[Find]:
        if not own and not self._by_first_word:
            return []
        words = self._by_first_word.keys() & _WORD.findall(text.lower())
        identities = [*own, *(identity for word in words for identity in self._by_first_word[word])]
        masks = [found.span() for found in _MASK.finditer(text)] if identities else []
        return [
            (*found.span(), WORKER_ID)
            for identity in identities
            for found in re.finditer(rf"(?i)(?<![^\W_]){re.escape(identity)}(?![^\W_])", text)
            if not any(start <= found.start() and found.end() <= end for start, end in masks)
        ]


def _is_distinctive(identity: str) -> bool:
    if re.fullmatch(r"(?i)[$€£]?[\d,.]+ ?(k|usd)?", identity):
        return identity.isdigit() and len(identity) >= 7 and not identity.endswith("000")
    if re.search(r"[\d_@]", identity):
        return len(identity) >= 4
    return len(identity) >= 12 and identity.isupper()


def _is_long_id(value: object) -> bool:
    return isinstance(value, str) and len(value) >= 12 and value.isalnum()


def _apart(finds: Iterable[Find]) -> list[Find]:
    """In order, with overlapping finds joined under the first one's mask."""
    apart: list[Find] = []
    for start, end, mask in sorted(finds, key=lambda find: (find[0], -find[1], find[2])):
        if apart and start < apart[-1][1]:
            apart[-1] = (apart[-1][0], max(end, apart[-1][1]), apart[-1][2])
        else:
            apart.append((start, end, mask))
    return apart


def _moved(value: Any, old: str, new: str, rounds: list[list[Find]]) -> Any:
    """The value with its spans moved onto the masked text. One that cuts a mask takes it whole."""
    if isinstance(value, list):
        return [_moved(item, old, new, rounds) for item in value]
    if not isinstance(value, Mapping):
        return value
    start, end = value.get("start"), value.get("end")
    if "label" not in value or not isinstance(start, int) or not isinstance(end, int):
        return {key: _moved(item, old, new, rounds) for key, item in value.items()}
    if value.get("text", old[start:end]) != old[start:end]:
        # It marks an earlier wording, and may quote part of what was masked in this one.
        quoted = any(str(value["text"]) in old[first:last] for first, last, _ in rounds[0])
        return {**value, "text": rounds[0][0][2]} if quoted else value
    for finds in rounds:
        start, end = _shifted(start, finds, closing=False), _shifted(end, finds, closing=True)
    return {**value, "start": start, "end": end} | (
        {"text": new[start:end]} if "text" in value else {}
    )


def _shifted(offset: int, finds: list[Find], *, closing: bool) -> int:
    shift = 0
    for start, end, mask in finds:
        if offset <= start:
            break
        if offset < end:
            return start + shift + (len(mask) if closing else 0)
        shift += len(mask) - (end - start)
    return offset + shift
