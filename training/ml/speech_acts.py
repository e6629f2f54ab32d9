"""Trains fastText on the speech acts of clauses, as in section 3.2.1 of SOGO."""

import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from agents.dialogue import OFFER, Act, Dialogue
from agents.errors import InputError
from agents.games.division import REQUEST
from agents.understanding.division.clauses import Clause
from agents.understanding.division.extras import SPACY
from agents.understanding.division.reader import Reader, load
from agents.understanding.manifest import ACTS, Manifest
from agents.understanding.replay import replayed, understood
from agents.understanding.rules import Rules
from training.ml.examples import Selection
from training.ml.scores import metrics_of, readings

BOOTSTRAPPED = (
    "People gave too few labels, so the rules' labels trained this model. Its figures are "
    "agreement with the rules, and not accuracy."
)
# A small corpus gets more epochs, so that the optimiser sees about this many clauses.
UPDATES = 600_000


@dataclass(frozen=True, slots=True)
class Settings:
    """fastText's own arguments. With more than one thread its result would vary."""

    minn: int = 3
    maxn: int = 6
    wordNgrams: int = 3
    dim: int = 24
    bucket: int = 100_000
    lr: float = 0.5
    thread: int = 1


def with_speech_acts(dialogues: Sequence[Dialogue], speaker: str | None) -> list[Dialogue]:
    """The division games. Unless people have labelled two of them, the rules label them all."""
    games = [dialogue for dialogue in dialogues if dialogue.game == "division"]
    if len(Selection(ACTS, speaker=speaker).among(games)) >= 2:
        return games
    return [replayed(game, Rules(), lambda turn: bool(turn.text.strip())) for game in games]


def train_classifier(
    train: Sequence[Dialogue],
    test: Sequence[Dialogue],
    selection: Selection,
    folder: Path,
    manifest: Manifest,
    *,
    parses: bool,
    seed: int = 0,
    progress: Callable[[float, str], None] = lambda *_: None,
) -> Manifest:
    import fasttext

    from agents.understanding.division.classifier import NO_ACT, PREFIX, WEIGHTS

    splitter, lines, turns = Reader(manifest.name, parses), [], 0
    for number, dialogue in enumerate(train):
        progress(0.7 * number / len(train), "Splitting turns into clauses")
        for turn in filter(selection.counts, dialogue.turns):
            turns += 1
            for clause, intent in clause_labels(splitter.clauses(turn.text), turn.acts or ()):
                lines.append(f"{PREFIX}{intent or NO_ACT} {clause.words}\n")
    if len({line.split()[0] for line in lines}) < 2:
        raise InputError("Training needs clauses of at least two speech acts. Label more turns.")
    random.Random(seed).shuffle(lines)
    progress(0.7, "Training")
    arguments = asdict(Settings()) | {"epoch": min(max(UPDATES // len(lines), 5), 100)}
    with TemporaryDirectory() as scratch:
        examples = Path(scratch, "clauses.txt")
        examples.write_text("".join(lines), encoding="utf-8")
        model = fasttext.train_supervised(str(examples), verbose=0, seed=seed % 2**31, **arguments)
    folder.mkdir(parents=True, exist_ok=True)
    model.save_model(str(folder / WEIGHTS))
    progress(0.8, "Testing")
    settings = {"clauses": SPACY if parses else "rules", **arguments}
    manifest = manifest.model_copy(update={"settings": settings, "seed": seed})
    reader = load(folder, manifest)
    metrics = metrics_of(readings(reader, test, selection), ACTS) | _splits_found(reader, test)
    metrics |= {"dialogues": len(test), "train_dialogues": len(train), "train_turns": turns}
    metrics |= {"train_clauses": len(lines), "against_rules": selection.machine_labels}
    update: dict[str, Any] = {"metrics": metrics, "labels": tuple(metrics["labels"])}
    if selection.machine_labels:
        texts = selection.caveat if selection.machine_texts else ""
        update["caveat"] = f"{BOOTSTRAPPED} {texts}".strip()
    manifest = manifest.model_copy(update=update)
    manifest.write(folder)
    return manifest


def clause_labels(
    clauses: Sequence[Clause], acts: Sequence[Act]
) -> list[tuple[Clause, str | None]]:
    """People label turns. Give each act to its clause, and leave out a clause in doubt."""
    labelled: list[tuple[Clause, str | None]] = []
    unplaced = []
    for clause in clauses:
        items = {mention.item for mention in clause.mentions}
        about = {act.intent for act in acts if act.issue in items}
        if clause.intent in (about or {act.intent for act in acts}):
            labelled.append((clause, clause.intent))
        elif len(about) == 1 and clause.intent is not None:
            labelled.append((clause, about.pop()))
        else:
            unplaced.append(clause)
    left = {act.intent for act in acts} - {intent for _, intent in labelled}
    if any(intent in (REQUEST, OFFER) for _, intent in labelled):
        # The other side's share is often implied, with no clause of its own.
        left -= {REQUEST, OFFER}
    if not left or len(left) == len(unplaced) == 1:
        labelled += [(clause, next(iter(left), None)) for clause in unplaced]
    return [(clause, intent) for clause, intent in labelled if clause.stands_alone]


def _splits_found(reader: Reader, test: Sequence[Dialogue]) -> dict[str, Any]:
    """How often the last table is the split that was entered, which no label bears on."""
    deals = [dialogue for dialogue in test if dialogue.outcome.terms]
    found = 0
    for deal in deals:
        unread = tuple(replace(turn, acts=None) for turn in deal.turns)
        table = understood(replace(deal, turns=unread), reader).turns[-1].meta["table"]
        found += table == deal.outcome.terms
    return {"deals": len(deals), "splits_found": round(found / len(deals), 4)} if deals else {}
