"""What each release stored and offered must still open and work. Its folder is never edited."""

import json
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness.homes import Home
from tests.releases.record import interface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.tar.xz"))
# Django fills these in by itself.
BOOKKEEPING = ("django_", "auth_permission", "sqlite_")
OPEN_PAGES = """
from django.test import Client
from annotation.models import Queue
from collection.models import Corpus, Study
from negolab.models import Job, TrainedModel, User
from training.models import Snapshot

client = Client(HTTP_HOST="localhost")
client.force_login(User.objects.get(username="researcher"))
pages = [f"studies/{study.slug}/{tab}" for study in Study.objects.all()
         for tab in ("dashboard/?pilot=latest", "design/export/", "launch/1/", "payments/")]
pages += [f"queues/{queue.name}/progress/" for queue in Queue.objects.all()]
for section, kind in (("corpora", Corpus), ("jobs", Job), ("models", TrainedModel),
                      ("snapshots", Snapshot)):
    pages += [f"{section}/{row.pk}/" for row in kind.objects.all()]
print(len(pages), [page for page in pages if client.get(f"/p/default/{page}").status_code != 200])
"""


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory):
    """The release's home as it lay on the disk, after this version has opened it."""
    home = Home(tmp_path_factory.mktemp("upgraded"))
    with tarfile.open(release / "backup.tar.xz") as archive:
        archive.extractall(home.folder, filter="data")
    (home.folder / "negolab.sqlite3").write_bytes((home.folder / "database.sqlite3").read_bytes())
    home("export", "paid", "--out", home.folder / "first.jsonl")
    return home


def is_within(old, new):
    """A later version may add keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def lost_rows(old, new):
    """A migration that rewrites a column on purpose needs a case here, and a test of its own."""
    lost, total = {}, 0
    with closing(sqlite3.connect(old)) as before, closing(sqlite3.connect(new)) as after:
        for (table,) in before.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            if not table.startswith(BOOKKEEPING):
                names = [f"[{row[1]}]" for row in before.execute(f"PRAGMA table_info({table})")]
                query = f"SELECT {', '.join(names)} FROM {table}"
                rows = set(before.execute(query))
                total += len(rows)
                if missing := rows - set(after.execute(query)):
                    lost[table] = len(missing)
    assert total > 1000
    return lost


def test_the_first_release_is_kept():
    assert "0.1.0" in [folder.name for folder in RELEASES]


def test_every_row_is_still_there(upgraded):
    folder = upgraded.folder
    assert lost_rows(folder / "database.sqlite3", folder / "negolab.sqlite3") == {}


def test_its_backup_restores(release, upgraded, tmp_path):
    assert Home(tmp_path)("restore", release / "backup.tar.xz")["rows"] > 1000
    assert lost_rows(upgraded.folder / "database.sqlite3", tmp_path / "negolab.sqlite3") == {}


def test_its_studies_queues_snapshots_and_models_open(upgraded):
    count, broken = upgraded.output("shell", "-v0", "-c", OPEN_PAGES).split(maxsplit=1)
    assert (int(count) > 40, broken.strip()) == (True, "[]")


def test_its_model_still_reads(release, upgraded):
    read = upgraded.output("understand", release / "paid.jsonl", "--model", "simulated-reader")
    [offer] = (turn for turn in json.loads(read)["turns"] if "60k" in turn["text"])
    assert offer["acts"] == [{"intent": "Offer", "issue": "Salary", "value": "60,000 USD"}]


@pytest.mark.parametrize("corpus", ["paid", "job-biased", "sample-trips"])
def test_its_export_is_written_again_and_imports_whole(release, upgraded, tmp_path, corpus):
    old, options = release / f"{corpus}.jsonl", ("--simulated", "--labels", "all", "--out")
    upgraded("export", corpus, *options, tmp_path / "again.jsonl")
    assert is_within(lines(old), lines(tmp_path / "again.jsonl"))

    upgraded("import", old, "--corpus", f"old-{corpus}")
    upgraded("export", f"old-{corpus}", *options, tmp_path / "imported.jsonl")
    assert is_within(lines(old), lines(tmp_path / "imported.jsonl"))


def test_its_commands_flags_and_routes_remain(release):
    assert set(json.loads((release / "interface.json").read_text())) - interface() == set()
