"""Whoever loads a balanced snapshot gets balanced rows, or is told what is left to do."""

import pandas as pd
import pytest

from collection.models import Dialogue, Label
from tests.training.samples import contents
from training.exports.frames import snapshot_frame


@pytest.mark.parametrize("method", ["over", "under"])
def test_tables_hold_the_distribution_that_the_snapshot_reports(
    labelled, snapshot, export, project, method
):
    report = snapshot("camp", "--balance", method, name="v1")
    [sides] = report["distributions"].values()
    assert sides["after"] != sides["before"]

    def counts(frame):
        [column] = [c for c in frame if c.startswith("label_") and not c.endswith("_source")]
        cells = frame[frame.split == "train"][column].dropna()
        names = cells.map(lambda cell: cell.split("; ") if isinstance(cell, str) else cell)
        return names.explode().value_counts().drop("[]", errors="ignore").to_dict()

    assert counts(pd.read_csv(export("v1", "csv"))) == sides["after"]
    assert counts(pd.read_excel(export("v1", "xlsx"))) == sides["after"]
    assert counts(snapshot_frame(project, "v1", "train", False)) == sides["after"]
    assert counts(snapshot_frame(project, "v1", "train", True)) == sides["before"]
    once = pd.read_csv(export("v1", "csv", "--once"))
    assert counts(once) == sides["before"]
    assert counts(once.loc[once.index.repeat(once.copies)]) == sides["after"]


def test_repeated_rows_import_as_one_turn(labelled, snapshot, export, command):
    snapshot("camp", "--balance", "over", name="v1")
    table = export("v1", "csv")
    [report] = command("import", table, "--corpus", "back", "--json")
    assert report["turns"] == len(pd.read_csv(export("camp", "csv"))) < len(pd.read_csv(table))


def test_a_file_that_is_not_balanced_as_loaded_says_so(
    labelled, snapshot, export, client, researcher, project
):
    snapshot("jobs", "--balance", "over", name="turns")
    snapshot("jobs", "--balance", "over", "--unit", "dialogue", name="whole")

    def card(*words):
        return b"".join(contents(export(*words)).values()).decode()

    assert "repeat each turn by its “copies”" in card("turns", "jsonl")
    assert "repeat each turn by its “copies”" in card("turns", "csv", "--once")
    assert "**Not balanced" in card("turns", "chat")
    assert "**Not balanced" in card("whole", "negochat")
    for words in (("turns", "csv"), ("whole", "chat"), ("turns", "jsonl", "--split", "test")):
        assert "**" not in card(*words)
    client.force_login(researcher)
    page = client.get(project.snapshots.get(name="turns").get_absolute_url())
    assert "Balance whole dialogues instead." in page.text


def test_the_card_counts_what_sampling_dropped(labelled, snapshot, export):
    snapshot("camp", "--balance", "under", name="v1")
    dropped = pd.read_csv(export("v1", "csv", "--once")).copies.eq(0).sum()
    assert dropped
    assert (
        f"leaves out: {dropped}. Repeats that it adds: 0."
        in contents(export("v1"))["card"].decode()
    )


def test_a_split_without_labels_is_named(labelled, snapshot, export):
    first = Dialogue.objects.filter(corpus__name="camp").earliest("pk")
    Label.objects.exclude(dialogue=first).delete()
    [warning] = [note for note in snapshot("camp", name="v1")["notes"] if "is labelled" in note]
    assert warning in contents(export("v1"))["card"].decode()
