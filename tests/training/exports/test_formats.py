import csv
import json
import re
import uuid
import zipfile

import openpyxl
import pyarrow.parquet as pq
import pytest
from django.core.management import CommandError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from libsvm.svmutil import svm_predict, svm_read_problem, svm_train

from agents.dialogue import Act, Dialogue, Outcome, Turn
from collection.models import PlatformId
from collection.studies.entry import Identity
from tests.training.samples import contents, plain_talk
from training.exports.format import FORMATS

texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=10) | (
    st.sampled_from(["=1+1", "'=x", "-5", "#N/A", "_x0041_", "a@b.org", 'a,"b"\r\nc ', "007"])
)
names = st.sampled_from(["Offer", "Query", "é b", "a;b", "7", "n/a", "=x", "[y"])
numbers = st.integers(-9, 9) | st.sampled_from([0.5, 2.25])
acts = st.builds(Act, names) | st.builds(Act, names, names, st.none() | texts | numbers)
labels = st.fixed_dictionaries(
    {},
    optional={
        "set": st.lists(names, max_size=2),
        "scale": numbers,
        "vector": st.dictionaries(names, numbers, min_size=1, max_size=2),
        "spans": st.just([{"start": 0, "end": 1, "label": "x"}]),
    },
)
turns = st.builds(
    Turn,
    st.sampled_from(["employer", "candidate"]),
    st.tuples(texts, texts).map("x".join),
    st.none() | st.lists(acts, max_size=2).map(tuple),
    labels=labels.filter(lambda value: "spans" not in value),
) | st.builds(Turn, st.just("employer"), st.sampled_from(["Marked", " Marked "]), labels=labels)
corpora = st.lists(st.lists(turns, min_size=1, max_size=3), min_size=1, max_size=3).map(
    lambda all: [
        Dialogue(
            f"d{n}",
            (*turns, Turn("employer", event="sign")),
            "job",
            outcome=Outcome("deal"),
            meta={"condition": "arm", "workers": {"employer": "w-0123456789"}},
        )
        for n, turns in enumerate(all)
    ]
)
INTO_AGAIN = ("--corpus", "again", "--json")
RICH = [
    Dialogue(
        f"d{n}",
        (
            Turn("employer", "=1+1", (Act("Offer", "Salary", 90000), Act("Query"))),
            Turn(
                "candidate",
                "Naïve 🙂",
                (Act("Offer", "Salary", "120,000 USD"),),
                labels={
                    "fluency": 4,
                    "mood": {"joy": 1, "fear": 0.5},
                    "marks": [{"start": 0, "end": 5, "text": "Naïve", "label": "insult"}],
                    "tactic": [],
                },
            ),
            Turn("candidate", "Well?"),
            Turn("employer", event="walk_away"),
        ),
        "job",
        labels={"persona": ["thrifty"]},
    )
    for n in range(10)
]


def cells(path):
    return list(openpyxl.load_workbook(path).active.iter_rows())


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx", "negochat"])
@settings(max_examples=12, suppress_health_check=list(HealthCheck))
@given(dialogues=corpora)
def test_export_import_export_is_identical(make_corpus, command, export, format, dialogues):
    first = export(make_corpus(dialogues, uuid.uuid4().hex).name, format)
    command("import", first, "--corpus", again := uuid.uuid4().hex, "--json")
    assert export(again, format).read_bytes() == first.read_bytes()


def test_datasets_opens_the_parquet_folder(make_corpus, snapshot, export, tmp_path, monkeypatch):
    # It reads the environment once, and later tests need the real one.
    import huggingface_hub.constants  # noqa: F401

    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    from datasets import load_dataset

    make_corpus(RICH, "rich")
    folder = str(export(snapshot("rich")["name"], "parquet"))
    data = load_dataset(folder, cache_dir=str(tmp_path / "cache"))
    assert data.num_rows == {"train": 32, "validation": 4, "test": 4}
    first, second, third, _ = data["test"]
    assert (first["intents"], first["acts"][0]["value"]) == (["Offer", "Query"], "90000")
    assert (second["label_fluency"], second["label_tactic"], third["acts"]) == (4, [], None)
    assert second["label_mood"][1] == {"name": "fear", "value": 0.5}
    assert second["label_marks"] == RICH[0].turns[1].labels["marks"]
    assert second["context"] == [{"speaker": "employer", "text": "=1+1"}]
    assert second["dialogue_persona_value"] == ["thrifty"]
    whole = load_dataset(folder, "dialogues", cache_dir=str(tmp_path / "cache"))
    assert (len(whole["train"]), len(whole["train"][0]["turns"])) == (8, 4)


@pytest.mark.parametrize(("most", "part"), [(1, ""), (2, ".2")])
def test_libsvm_learns_from_our_files(make_corpus, snapshot, export, most, part):
    make_corpus(plain_talk(most, 30), "camp")
    folder = export(snapshot("camp", "--balance", "over")["name"], "libsvm")
    train, test = (svm_read_problem(f"{folder}/{s}{part}.libsvm") for s in ("train", "test"))
    assert (len(test[0]), len(set(train[0]))) == (24, 3 if most == 1 else 2)
    assert len(train[0]) > 24 * 8
    assert svm_predict(*test, svm_train(*train, "-t 0 -q"), "-q")[1][0] > 90
    assert (folder / "labels.txt").read_text() == "1\tchat\n2\tplea\n3\tthreat\n"


def test_convokit_files_refer_to_each_other(make_corpus, export):
    folder = export(make_corpus(RICH).name, "convokit")
    utterances = [json.loads(line) for line in (folder / "utterances.jsonl").open()]
    speakers, talks, index = (
        json.loads((folder / f"{name}.json").read_text("ascii"))
        for name in ("speakers", "conversations", "index")
    )
    assert {u["speaker"] for u in utterances} == speakers.keys()
    assert {u["conversation_id"] for u in utterances} == talks.keys()
    assert [u["reply-to"] for u in utterances[:2]] == [None, utterances[0]["id"]]
    assert utterances[0]["meta"].keys() == index["utterances-index"].keys()


def test_chat_messages_alternate_and_keep_the_partners_values_private(make_corpus, export):
    said = [("a", "Hats?"), ("b", "No."), ("b", "Books."), ("a", "Fine.")]
    scenario = {"counts": {"hat": 1}, "values": {"a": {"hat": 7}, "b": {"hat": 3}}}
    make_corpus([Dialogue("d", tuple(Turn(*s) for s in said), "division", scenario)], "split")
    system, *messages = json.loads(export("split", "chat").read_text())["messages"]
    assert ("3" in system["content"], "7" in system["content"]) == (True, False)
    assert messages == [
        {"role": "user", "content": "Hats?"},
        {"role": "assistant", "content": "No.\nBooks."},
    ]


def test_a_formula_stays_text(make_corpus, export):
    name = make_corpus(RICH).name
    cell = cells(export(name, "xlsx"))[1][3]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    rows = list(csv.DictReader(export(name, "csv").open(encoding="utf-8-sig", newline="")))
    assert (len(rows), rows[0]["text"], rows[0]["intents"]) == (40, "'=1+1", "Offer; Query")


def readable(path):
    if path.suffix == ".xlsx":
        return " ".join(str(cell.value) for row in cells(path) for cell in row)
    tables = [str(pq.read_table(file).to_pylist()) for file in path.rglob("*.parquet")]
    return " ".join([*tables, *(data.decode(errors="replace") for data in contents(path).values())])


def test_nothing_that_names_a_worker_leaves_by_any_way(
    study, join, export, snapshot, client, researcher
):
    for worker in ("sona_4417", "sona_9902"):
        dialogue = join(study, Identity("link", worker)).seats.get().chat.dialogue
        text = "I am sona_4417 or A2K9XQ7TLMW4ZB, zed@example.org, 555-867-5309. Take 90,000"
        dialogue.turns.create(number=50, speaker="employer", text=text, source="human")
        dialogue.turns.create(number=51, speaker="candidate", text="No.", source="rule")
    study.corpus.dialogues.update(status="no_deal")
    study.corpus.dialogues.filter(pk=dialogue.pk).update(excluded="sona_9902 pasted")
    assert PlatformId.objects.count() == 2
    sources = (study.slug, snapshot(study.slug, "--labels", "all")["name"])
    ways = [readable(export(name, format)) for name in sources for format in FORMATS]
    client.force_login(researcher)
    ways.append(client.get(f"/p/default/corpora/{study.corpus_id}/download/").getvalue().decode())
    assert sum("[PHONE]. Take 90,000" in text for text in ways) == len(ways) - 2
    assert re.findall("(?i)sona_|A2K9|zed@|867-", " ".join(ways)) == []


def test_the_card_counts_what_went_out_and_what_did_not(make_corpus, export, exported):
    corpus = make_corpus(RICH, "rich", author="<b>lab</b>")
    corpus.licence = "CC BY 4.0"
    corpus.save()
    corpus.dialogues.filter(key__in=["d0", "d1"]).update(source="simulation")
    corpus.dialogues.filter(key="d2").update(excluded="Drop rules: turn 1, median fluency 1")
    corpus.dialogues.filter(key="d3").update(status="open")
    card = contents(export("rich"))["card"].decode()
    for line in (
        "- Licence: CC BY 4.0",
        "| all | 6 | 18 |",
        "| Offer | 12 |",
        r"came with the imported corpus (\<b\>lab\</b\>): 12",
        "| Simulated, and not asked for | 2 |",
        "| Still in progress | 1 |",
        "or for a claim to be human | 1 |",
    ):
        assert line in card
    assert (len(exported("rich")), len(exported("rich", "--simulated"))) == (6, 8)


def test_a_failed_export_leaves_the_earlier_file_and_nothing_else(make_corpus, command, tmp_path):
    make_corpus([*RICH, Dialogue("long", (Turn("a", "\x01" * 6000),))], "long")
    (out := tmp_path / "x.xlsx").write_text("earlier")
    with pytest.raises(CommandError, match=r"“long”, turn 0.*Export this as CSV"):
        command("export", "long", "--out", out)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("x.xlsx", "earlier")]


def test_a_folder_is_replaced_only_if_an_export_wrote_all_of_it(make_corpus, command, tmp_path):
    words = ("export", make_corpus(RICH).name, "--json", "--out", folder := tmp_path / "out")
    command(*words, "--format", "libsvm")
    command(*words, "--format", "convokit")
    assert not list(folder.glob("*.libsvm"))
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(CommandError, match=r"holds notes\.txt"):
        command(*words, "--format", "convokit")
    with pytest.raises(CommandError, match="is a folder"):
        command(*words)
    command(*words[:-1], tmp_path / "out.zip", "--format", "convokit")
    assert "README.md" in zipfile.ZipFile(tmp_path / "out.zip").namelist()


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_spans_stay_on_their_words_through_a_table(make_corpus, command, export, exported, format):
    turn = Turn("a", "  a spa", labels={"marks": [{"start": 4, "end": 7, "label": "likes"}]})
    command("import", export(make_corpus([Dialogue("d", (turn,))]).name, format), *INTO_AGAIN)
    (back,) = exported("again")[0]["turns"]
    assert (back["text"][4:7], back["labels"]) == ("spa", turn.labels)


@pytest.mark.parametrize("format", ["jsonl", "xlsx", "negochat"])
@pytest.mark.parametrize("given", [("Ann & [Bo], *Talks*", "CC BY-NC 4.0", "A\\B"), ("", "", "")])
@pytest.mark.parametrize("whole_folder", [False, True])
def test_an_import_takes_credit_and_licence_from_the_card(
    project, make_corpus, command, export, format, given, whole_folder
):
    corpus = make_corpus(RICH[:1])
    corpus.credit, corpus.licence, corpus.notes = given
    corpus.save()
    path = export(corpus.name, format)
    if whole_folder:
        with zipfile.ZipFile(packed := path.with_name("both.zip"), "w") as archive:
            for name in (path.name, f"{path.name}.card.md"):
                archive.write(path.with_name(name), name)
    command("import", packed if whole_folder else path, *INTO_AGAIN)
    assert project.corpora.values_list("credit", "licence", "notes").get(name="again") == given


def test_a_public_corpus_keeps_its_licence_without_the_card(project, command, export, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([{"role": "Employer", "input": "Hi"}]))
    command("import", tmp_path / "a.json", "--corpus", "first", "--json")
    command("import", export("first").rename(tmp_path / "alone.jsonl"), *INTO_AGAIN)
    first, again = project.corpora.values_list("credit", "licence", "notes")
    assert (again, again[1]) == (first, "Apache-2.0")
