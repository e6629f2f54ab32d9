"""LibSVM's sparse text format, with a vocabulary from the training split alone."""

import csv
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from agents.errors import InputError
from collection.models import Scheme
from negolab.spreadsheets import safe_cell
from training.exports.dataset import TRAIN
from training.exports.format import Export, text_file
from training.exports.schemes import chosen_scheme

MOST_LABELS = 200

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?|\d[\d,.]*|[?!$€£%]")


@dataclass
class _Seen:
    splits: dict[str, Path] = field(default_factory=dict)
    features: dict[str, int] = field(default_factory=dict)
    labels: set[str] = field(default_factory=set)
    one_each: bool = True


def write_libsvm(export: Export) -> None:
    folder, dataset = export.path, export.dataset
    if dataset.frozen and TRAIN not in dataset.splits:
        raise InputError("LibSVM's features come from the training split. Export all the splits.")
    scheme = chosen_scheme(dataset.facts, export.options.scheme, units=[Scheme.Unit.TURN])
    seen = _Seen()
    for dialogue in export.dialogues:
        split, before = dataset.split_of(dialogue), ""
        spool = seen.splits.setdefault(split, folder.with_name(f"{split}.spool"))
        with spool.open("a", encoding="utf-8") as file:
            for number, turn in enumerate(dialogue.turns):
                names, copies = scheme.names_on(turn), dataset.copies(dialogue, turn)
                if names is not None and copies and turn.text.strip():
                    features = _features(turn.text, before)
                    for name in features if split == TRAIN else ():
                        seen.features.setdefault(name, len(seen.features) + 1)
                    seen.labels.update(names)
                    seen.one_each &= len(names) == 1
                    about = [dialogue.id, number, turn.speaker, turn.meta.get("source")]
                    about.append(dataset.weight(dialogue, turn))
                    file.write(f"{json.dumps([names, features, about])}\n" * copies)
                before = turn.text or before
    if not 0 < len(seen.labels) <= MOST_LABELS:
        raise InputError(
            f"The turns have {len(seen.labels):,} different labels under “{scheme.key}”. "
            f"LibSVM files need from 1 to {MOST_LABELS}."
        )
    numbers = {name: number for number, name in enumerate(sorted(seen.labels), 1)}
    for split, spool in seen.splits.items():
        _write_split(folder, split, spool, numbers, seen)
    for name, listed in (("labels", numbers), ("features", seen.features)):
        with text_file(folder / f"{name}.txt") as file:
            file.writelines(f"{n}\t{' '.join(entry.split())}\n" for entry, n in listed.items())
    shape = (
        "Each has one label, so `SPLIT.libsvm` is one problem with many classes."
        if seen.one_each
        else "A turn can have several labels or none, so `SPLIT.N.libsvm` is label N against the "
        "rest. `SPLIT.multilabel` has all labels at once, between commas."
    )
    export.notes.append(
        f"One line for each labelled turn with text, repeated as balancing drew it. {shape} "
        "Features are words, pairs of words and the words of the turn before. `labels.txt` and "
        "`features.txt` name the numbers, and `SPLIT.rows.csv` gives each line's turn and weight."
    )


def _features(text: str, before: str) -> list[str]:
    words = _words(text)
    pairs = (f"pair:{first} {second}" for first, second in pairwise(["^", *words, "$"]))
    earlier = (f"before:{word}" for word in _words(before))
    return list(dict.fromkeys([*(f"word:{word}" for word in words), *pairs, *earlier]))


def _words(text: str) -> list[str]:
    return ["0" if word[0].isdigit() else word for word in _WORD.findall(text.lower())]


def _write_split(
    folder: Path, split: str, spool: Path, numbers: Mapping[str, int], seen: _Seen
) -> None:
    path = folder / f"{split}.{'libsvm' if seen.one_each else 'multilabel'}"
    with text_file(path) as file, text_file(folder / f"{split}.rows.csv") as rows:
        writer = csv.writer(rows)
        writer.writerow(["dialogue_id", "turn", "speaker", "source", "weight"])
        for names, features, about in map(json.loads, _lines(spool)):
            # The zero keeps a turn with no known feature from being a line that readers skip.
            known = sorted(seen.features[name] for name in features if name in seen.features)
            vector = " ".join(f"{number}:1" for number in known) or "1:0"
            file.write(f"{','.join(str(numbers[name]) for name in names)} {vector}\n")
            writer.writerow(map(safe_cell, about))
    for number in () if seen.one_each else map(str, numbers.values()):
        with text_file(folder / f"{split}.{number}.libsvm") as file:
            for labels, _, vector in (line.partition(" ") for line in _lines(path)):
                file.write(f"{'+1' if number in labels.split(',') else '-1'} {vector}")


def _lines(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8") as file:
        yield from file
