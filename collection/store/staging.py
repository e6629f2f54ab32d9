"""Adds to a corpus, or deletes one, as a whole and without one long transaction.

A long write would stall every live chat on SQLite. So rows are written to, or deleted from, a
hidden corpus in short batches, and one small transaction makes the change visible. A hidden corpus
is named after a file lock that its process holds: once that is free, it is rubbish to be swept.
"""

import hashlib
import secrets
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from filelock import BaseFileLock, FileLock, Timeout

from agents import dialogue as records
from agents.errors import InputError
from collection.models import Corpus, Dialogue, Label, Source
from collection.store.batches import batches
from collection.store.saving import Saved, save_dialogues
from collection.store.schemes import SchemeSpec, widen_scheme
from negolab.models import Project

_DIALOGUES_AT_ONCE = 100
_LABELS_AT_ONCE = 2000
# SQLite keeps no queue of writers: one that waits only polls, and has to find a gap.
_PAUSE_S = 0.02


@dataclass(frozen=True)
class Credit:
    """Whose work a corpus is, on what terms, and what was changed on the way in."""

    credit: str = ""
    licence: str = ""
    notes: str = ""


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= 100 or not name.isprintable():
        raise InputError("A corpus needs a name of 1 to 100 printable characters.")
    return name


def add_all(
    project: Project,
    name: str,
    dialogues: Iterable[records.Dialogue],
    *,
    source: str = Source.IMPORT,
    author: str = "",
    schemes: Sequence[SchemeSpec] = (),
    credits: Iterable[Credit] = (),
    progress: Callable[[Saved], None] | None = None,
) -> tuple[Corpus, Saved]:
    """Add every new dialogue to the corpus of this name, which is made if need be, or add none.

    `schemes` and `credits` are read late, so a reader may still add to them on the way.
    """
    name = checked_name(name)
    sweep()
    claim = _claim(project, name)
    with _lock(claim):
        target = Corpus.objects.filter(project=project, name=name).first()
        stage = Corpus.with_hidden.create(project=project, name=_hidden_name(claim), hidden=True)
        try:
            saved = save_dialogues(
                stage,
                dialogues,
                source=source,
                author=author,
                schemes=schemes,
                beside=target,
                progress=progress,
            )
            if target is None and not saved.dialogues:
                raise InputError("There is no dialogue with any text to add.")
            return _publish(stage, name, credits if saved.dialogues else ()), saved
        except Exception:
            _erase(stage)
            raise


def discard(corpus: Corpus, check: Callable[[], None]) -> None:
    """Hide the corpus for `sweep` to delete, unless `check` raises."""
    claim = _claim(corpus.project, corpus.name)
    try:
        with _lock(claim).acquire(timeout=0), transaction.atomic():
            check()
            Corpus.objects.filter(pk=corpus.pk).update(name=_hidden_name(claim), hidden=True)
    except Timeout:
        raise InputError(f"An import into “{corpus.name}” is running. Wait for it.") from None


def sweep() -> None:
    """Delete what was discarded, and what killed imports left behind."""
    for corpus in Corpus.with_hidden.filter(hidden=True):
        with suppress(Timeout), _lock(corpus.name.partition(":")[0]).acquire(timeout=0):
            _erase(corpus)


def _publish(stage: Corpus, name: str, credits: Iterable[Credit]) -> Corpus:
    target = Corpus.objects.filter(project=stage.project_id, name=name).first()
    existing = {scheme.key: scheme for scheme in target.schemes.all()} if target else {}
    shared = list(stage.schemes.filter(key__in=existing))
    for scheme in shared:
        ids = list(scheme.labels.values_list("pk", flat=True))
        for batch in batches(ids, _LABELS_AT_ONCE):
            Label.objects.filter(pk__in=batch).update(scheme=existing[scheme.key])
            time.sleep(_PAUSE_S)
    with transaction.atomic():
        if target is None:
            target, stage.name, stage.hidden = stage, name, False
        else:
            target.refresh_from_db()
            for scheme in shared:
                widen_scheme(target, SchemeSpec.of(scheme))
            stage.schemes.exclude(key__in=existing).update(corpus=target)
            stage.dialogues.update(corpus=target)
            stage.delete()
        for given in credits:
            target.credit = _joined(target.credit, given.credit, "\n")
            target.licence = _joined(target.licence, given.licence, "; ")[:200]
            target.notes = _joined(target.notes, given.notes, "\n")
        target.save()
    return target


def _joined(old: str, new: str, separator: str) -> str:
    # A data card gives a credit on one line, so line breaks make no difference.
    known = " ".join(new.split()) in " ".join(old.split())
    return old if known else f"{old}{separator}{new}" if old else new


def _erase(corpus: Corpus) -> None:
    # The corpus may have been published since the caller saw it hidden.
    hidden = Corpus.with_hidden.filter(pk=corpus.pk, hidden=True)
    ids = list(Dialogue.objects.filter(corpus__in=hidden).values_list("pk", flat=True))
    for batch in batches(ids, _DIALOGUES_AT_ONCE):
        Dialogue.objects.filter(pk__in=batch).only("pk").delete()
        time.sleep(_PAUSE_S)
    hidden.delete()


def _claim(project: Project, name: str) -> str:
    return hashlib.sha256(f"{project.pk}:{name}".encode()).hexdigest()[:16]


def _hidden_name(claim: str) -> str:
    return f"{claim}:{secrets.token_hex(8)}"


def _lock(claim: str) -> BaseFileLock:
    return FileLock(settings.MEDIA_ROOT / "locks" / f"corpus-{claim}.lock")
