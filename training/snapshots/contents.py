"""A snapshot's file: its dialogues in the dialogue format, named by their SHA-256."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from agents.dialogue import Act, Dialogue, Outcome, Turn
from collection.formats.dialogue_file import dialogue_lines
from training.exports.dataset import Dataset, SchemeInfo
from training.exports.format import text_file
from training.exports.tally import Tally
from training.models import Snapshot
from training.snapshots.balancing import distributions

_TURN_FIELDS = ("speaker", "text", "event", "acts", "labels", "meta")


def fill(snapshot: Snapshot, dialogues: Iterable[Dialogue]) -> None:
    """Write the file, and set the row's hash, counts and distributions. The row is not saved."""
    tally = Tally(Dataset(lambda: iter(()), 0, snapshot.facts, frozen=True))
    draft = snapshot.folder / "draft"
    with text_file(draft) as file:
        file.writelines(dialogue_lines(tally.counting(dialogues)))
    snapshot.sha256, snapshot.counts = sha256_of(draft), tally.to_json()
    draft.replace(snapshot.path)
    facts = snapshot.facts = snapshot.facts | {"sha256": snapshot.sha256}
    if balance := facts.get("balance"):
        scheme = next(SchemeInfo(**s) for s in facts["schemes"] if s["key"] == balance["scheme"])
        balance["distributions"] = distributions(read(snapshot.path), scheme)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read(path: Path) -> Iterator[Dialogue]:
    """The hash vouches for the file, so this skips the checks and limits of an import."""
    with path.open(encoding="utf-8", newline="\n") as file:
        for data in map(json.loads, file):
            turns, outcome = tuple(map(_turn, data["turns"])), Outcome.from_json(data["outcome"])
            rest = (data.get("scenario"), outcome, data.get("labels", {}), data.get("meta", {}))
            yield Dialogue(data["id"], turns, data.get("game"), *rest)


def in_split(dialogue: Dialogue, split: str) -> Dialogue:
    return replace(dialogue, meta={**dialogue.meta, "split": split})


def _turn(data: Mapping[str, Any]) -> Turn:
    acts = tuple(map(Act.from_json, data["acts"])) if "acts" in data else None
    meta = data.get("meta", {}) | {k: v for k, v in data.items() if k not in _TURN_FIELDS}
    return Turn(
        data["speaker"], data["text"], acts, data.get("event"), data.get("labels", {}), meta
    )
