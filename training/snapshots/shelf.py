"""Finds, opens and deletes a project's snapshots."""

import shutil

from filelock import FileLock

from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.models import Seat
from negolab.models import Project
from training.exports.dataset import SPLITS, Dataset
from training.models import Snapshot
from training.snapshots import contents


def snapshot_named(project: Project, name: str) -> Snapshot:
    snapshot = project.snapshots.filter(name=name).first()
    if snapshot is None:
        known = project.snapshots.values_list("name", flat=True)
        raise InputError(unknown_name("snapshot", name, known))
    return snapshot


def sizes_of(snapshot: Snapshot) -> dict[str, int]:
    """The dialogues in each split."""
    return {split: snapshot.counts.get("dialogues", {}).get(split, 0) for split in SPLITS}


def snapshot_dataset(snapshot: Snapshot) -> Dataset:
    _check_file(honour_withdrawals(snapshot))
    sizes = {split: size for split, size in sizes_of(snapshot).items() if size}
    path, size = snapshot.path, sum(sizes.values())
    return Dataset(lambda: contents.read(path), size, snapshot.facts, frozen=True, splits=sizes)


def honour_withdrawals(snapshot: Snapshot) -> Snapshot:
    """Erase the dialogues of workers who have withdrawn. The rest keep their splits and weights.

    This runs at the withdrawal, and again before any use, in case that was cut short.
    """
    seats = Seat.objects.filter(
        chat__dialogue__corpus=snapshot.corpus_id, participant__withdrawn_at__isnull=False
    )
    keys = set(seats.values_list("chat__dialogue__key", flat=True))
    if len(keys) == snapshot.withdrawals_seen or not snapshot.folder.is_dir():
        return snapshot
    with FileLock(snapshot.folder / "lock"):
        snapshot.refresh_from_db()
        _check_file(snapshot)
        old = snapshot.path
        if erased := sum(dialogue.id in keys for dialogue in contents.read(old)):
            snapshot.facts.setdefault("first_sha256", snapshot.sha256)
            snapshot.facts["withdrawn"] = snapshot.facts.get("withdrawn", 0) + erased
            contents.fill(snapshot, (d for d in contents.read(old) if d.id not in keys))
        snapshot.withdrawals_seen = len(keys)
        snapshot.save()
        if erased:
            old.unlink()
    return snapshot


def delete_snapshot(snapshot: Snapshot) -> None:
    snapshot.delete()
    shutil.rmtree(snapshot.folder, ignore_errors=True)


def _check_file(snapshot: Snapshot) -> None:
    if not snapshot.path.is_file() or contents.sha256_of(snapshot.path) != snapshot.sha256:
        raise InputError(
            f"The file of the snapshot “{snapshot.name}” is missing or no longer has its hash. "
            f"Restore {snapshot.path} from a backup, or make a new snapshot."
        )
