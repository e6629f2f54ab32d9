"""Makes a snapshot. The corpus is read once, so that a change meanwhile cannot skew it."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from django.db import IntegrityError, transaction

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.progress import Progress
from collection.formats.dialogue_file import dialogue_line
from collection.models import Corpus
from negolab.models import Project
from training.exports.dataset import TRAIN, Dataset, SchemeInfo, corpus_dataset, nothing_in
from training.exports.format import text_file
from training.exports.schemes import chosen_scheme
from training.exports.writing import quiet, with_progress
from training.models import Snapshot
from training.snapshots import contents
from training.snapshots.balancing import Balance, Labelled, balance, labelled_in
from training.snapshots.recipe import Recipe
from training.snapshots.shelf import honour_withdrawals
from training.snapshots.splitting import Ties, split, ties_of

_PSEUDONYM = re.compile(r"w-[0-9a-f]{10}(?![0-9a-f])")


@dataclass
class _Survey:
    """What splitting and balancing need to know of each dialogue, in the file's order."""

    ties: list[Ties] = field(default_factory=list)
    labelled: list[list[Labelled]] = field(default_factory=list)
    games: set[str | None] = field(default_factory=set)


def check_name(project: Project, name: str) -> None:
    if not 0 < len(name) <= 100 or name != name.strip() or not name.isprintable():
        raise InputError(
            "A snapshot's name is 1 to 100 characters on one line, with no outer spaces."
        )
    if project.corpora.filter(name=name).exists():
        raise InputError(f"A corpus is called “{name}”. Give the snapshot a name of its own.")


def name_taken(name: str) -> str:
    return f"There is already a snapshot named “{name}”. Choose a new name."


def freeze(corpus: Corpus, name: str, recipe: Recipe, progress: Progress = quiet) -> Snapshot:
    """Asking again for a snapshot that exists, with the same contents, returns that one."""
    check_name(corpus.project, name)
    snapshot = Snapshot(project=corpus.project, corpus=corpus, name=name, recipe=recipe.to_json())
    earlier = corpus.project.snapshots.filter(name=name).first()
    if earlier and (earlier.corpus_id, earlier.recipe) != (corpus.pk, snapshot.recipe):
        raise InputError(name_taken(name))
    dataset = corpus_dataset(corpus, recipe.selection)
    if not dataset.size:
        raise InputError(nothing_in(dataset))
    snapshot.folder.mkdir(parents=True)
    try:
        _fill(snapshot, dataset, recipe, progress)
        if earlier and earlier.sha256 == snapshot.sha256:
            return earlier
        with transaction.atomic():
            snapshot.save(force_insert=True)
    except IntegrityError:
        raise InputError(name_taken(name)) from None
    except OSError as error:
        raise InputError(f"The snapshot cannot be stored: {error.strerror or error}.") from None
    finally:
        if snapshot.pk is None:
            shutil.rmtree(snapshot.folder)
    return honour_withdrawals(snapshot)


def _fill(snapshot: Snapshot, dataset: Dataset, recipe: Recipe, progress: Progress) -> None:
    scheme = None if recipe.balance == "none" else chosen_scheme(dataset.facts, recipe.scheme)
    spool = snapshot.folder / "spool"
    survey = _spool(dataset, spool, scheme, lambda done, step: progress(done / 2, step))
    progress(0.5, "Splitting and balancing")
    splitting, balanced = split(survey.ties, recipe), Balance()
    if scheme:
        train = {n: survey.labelled[n] for n, name in enumerate(splitting.splits) if name == TRAIN}
        balanced = balance(train, scheme, recipe, job=survey.games == {"job"})

    def finished() -> Iterator[Dialogue]:
        for position, dialogue in enumerate(contents.read(spool)):
            progress(0.55 + 0.4 * position / len(survey.ties), "Writing the snapshot")
            yield contents.in_split(
                balanced.applied(position, dialogue), splitting.splits[position]
            )

    added = {"seed": recipe.seed, "splitting": splitting.notes, "balance": balanced.report}
    snapshot.facts = {**dataset.facts, **added}
    contents.fill(snapshot, finished())
    spool.unlink()


def _spool(dataset: Dataset, path: Path, scheme: SchemeInfo | None, progress: Progress) -> _Survey:
    survey = _Survey()
    numbers: dict[str, int] = {}

    def renumbered(found: re.Match[str]) -> str:
        """Pseudonyms depend on the installation's secret key, and a snapshot's bytes must not."""
        return f"w-{numbers.setdefault(found[0], len(numbers) + 1):010d}"

    with text_file(path) as file:
        for dialogue in with_progress(dataset, progress, "Reading the corpus"):
            file.write(_PSEUDONYM.sub(renumbered, dialogue_line(dialogue)))
            survey.ties.append(ties_of(dialogue))
            survey.labelled.append(labelled_in(dialogue, scheme) if scheme else [])
            survey.games.add(dialogue.game)
    return survey
