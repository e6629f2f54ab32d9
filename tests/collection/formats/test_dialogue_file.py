import json
import uuid

import pytest
from django.core.management import CommandError
from django.db.models import Q
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agents.dialogue import Act
from collection.formats.dialogue_file import dialogue_lines
from collection.models import Label, Revision, Turn
from collection.store.dialogues import load_dialogues
from collection.store.labels import add_label

texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12)
names = st.text("abAB é-", min_size=1, max_size=4)
numbers = st.integers(-99, 99) | st.floats(-9, 9)
values = st.recursive(
    st.none() | st.booleans() | numbers | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)
objects = st.dictionaries(names, values, max_size=2)
sources = st.sampled_from(["human", "rule", "model", "import", "simulation"])
acts = st.fixed_dictionaries({"intent": names}, optional={"issue": names, "value": texts | numbers})
spans = st.fixed_dictionaries({"start": st.just(0), "end": st.just(1), "label": names})
turns = st.fixed_dictionaries(
    {"speaker": names, "text": texts},
    optional={
        "event": names,
        "acts": st.lists(acts, max_size=2),
        "table": objects,
        "labels": st.fixed_dictionaries(
            {},
            optional={
                "set": st.lists(names, max_size=2),
                "scale": numbers,
                "vector": st.dictionaries(names, numbers, max_size=2),
                "spans": st.lists(spans, max_size=1),
            },
        ),
        "meta": st.fixed_dictionaries(
            {},
            optional={
                "source": sources,
                "author": texts,
                "unsure": st.just(True),
                "label_sources": st.dictionaries(st.sampled_from(["acts", "set"]), sources),
                "stale_labels": st.just(["acts"]),
                "other": values,
            },
        ),
    },
)
dialogues = st.fixed_dictionaries(
    {
        "format": st.just(1),
        "id": names,
        "turns": st.lists(turns, max_size=3).map(
            lambda rest: [{"speaker": "a", "text": "Hi"}, *rest]
        ),
    },
    optional={
        "game": st.sampled_from(["job", "travel"]),
        "scenario": objects,
        "outcome": st.fixed_dictionaries({"status": st.just("deal")}, optional={"terms": objects}),
        "labels": st.fixed_dictionaries({"quality": numbers}),
        "meta": st.fixed_dictionaries({}, optional={"seed": st.integers(0, 9), "condition": names}),
    },
)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(dialogues, min_size=1, max_size=3, unique_by=lambda dialogue: dialogue["id"]))
def test_export_import_export_is_identical(run_import, stored, written):
    first, second = str(uuid.uuid4()), str(uuid.uuid4())
    run_import("in.jsonl", "\n".join(map(json.dumps, written)), corpus=first)
    exported = "".join(dialogue_lines(stored(first)))
    for before, line in zip(written, exported.splitlines(), strict=True):
        for was, now in zip(before["turns"], json.loads(line)["turns"], strict=True):
            assert all(was.get(key) == now.get(key) for key in ("speaker", "text", "acts", "table"))
            assert was.get("labels", {}) == now.get("labels", {})
    run_import("again.jsonl", exported, corpus=second)
    assert "".join(dialogue_lines(stored(second))) == exported


def line(turn=(), **fields):
    turns = [{"speaker": "a", "text": "Hi", **dict(turn)}]
    return json.dumps({"format": 1, "id": "d", "turns": turns} | fields) + "\n"


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ('{"format": 1, "id": "x", "turns": [', "not valid JSON"),
        (line(format=2), "reads format 1"),
        (line(id=None), "“id” should be a valid string"),
        (line({"text": 5}), r"“turns\[0\].text” should be a valid string. It is 5"),
        (line({"acts": [{"issue": "Salary"}]}), r"“turns\[0\].acts\[0\].intent” is missing"),
        (line({"labels": {"tone": True}}), "should be a list of names"),
        (line({"meta": {"source": "alien"}}), "“source” should be 'human'"),
        (line({"text": "\ud800"}), r"\\ud800 is not a character"),
        (line(outcome={"status": "won"}), "“outcome.status” should be 'deal'"),
        (line(outcome={"scores": {"a": float("nan")}}), "NaN"),
        ("[" * 100_000, "nested more than 50 deep"),
        ('"words"', "should be an object"),
    ],
    ids=range(12),
)
def test_a_bad_line_is_named(run_import, second, message):
    with pytest.raises(CommandError, match=rf"bad\.jsonl, line 2.*{message}"):
        run_import("bad.jsonl", line() + second)


def test_provenance_survives_and_no_address_leaves(run_import, stored, project, annotator):
    planted = {"meta": {"author": "A1B2C3D4E5F6G7", "wizard": "walt@lab.example"}, "acts": []}
    planted["WorkerId"] = "A1B2-odd"
    run_import("in.jsonl", line(planted))
    turn = Turn.objects.get()
    common = {"scheme": turn.labels.get().scheme, "dialogue": turn.dialogue, "turn": turn}
    turn.labels.all().delete()
    guess = {"source": "model", "author": "svm-1", "task": "live", "meta": {"unsure": True}}
    add_label(Label(value=[{"intent": "Greet"}], **guess, **common))
    person = {"source": "human", "author": "anna@lab.example", "user": annotator}
    Revision.objects.create(turn=turn, text="Hi!", **person)

    exported = "".join(dialogue_lines(stored()))
    assert "lab.example" not in exported
    assert "A1B2" not in exported
    run_import("again.jsonl", exported, corpus="again")
    back = Label.objects.get(dialogue__corpus__name="again")
    assert (back.source, back.author, back.meta) == (
        "model",
        "svm-1",
        {"unsure": True, "stale": True},
    )
    assert "".join(dialogue_lines(stored("again"))) == exported
    assert run_import("again.jsonl", exported)["already_there"] == 1

    add_label(Label(value=[], task="blind", **person, **common))
    rows = project.corpora.get(name="c").dialogues.all()
    [standing], [live] = (
        load_dialogues(rows),
        load_dialogues(rows, text="original", labels=Q(task="live")),
    )
    assert (standing.turns[0].text, standing.turns[0].acts) == ("Hi!", ())
    assert standing.turns[0].meta["label_authors"] == {"acts": annotator.pseudonym}
    assert "unsure" not in standing.turns[0].meta
    assert (live.turns[0].text, live.turns[0].acts) == ("Hi", (Act("Greet"),))
    assert live.turns[0].meta["unsure"]
