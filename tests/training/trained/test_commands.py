import json

import pytest
from django.core.management import CommandError

from negolab.models import Job, TrainedModel

pytestmark = pytest.mark.django_db(transaction=True)

TURNS = [
    {
        "speaker": "candidate",
        "text": "a lot",
        "acts": [{"intent": "Offer", "issue": "Salary", "value": "120,000 USD"}],
    },
    {"speaker": "employer", "text": "how about 90k and 9 hours?"},
    {"speaker": "candidate", "text": "no way", "acts": []},
    {"speaker": "candidate", "text": "", "event": "walk_away"},
]
TABLE = {"Salary": "90,000 USD", "Working Hours": "9 hours"}


def saved(tmp_path, *dialogues):
    path = tmp_path / "in.jsonl"
    path.write_text("".join(json.dumps({"format": 1, "id": "d", **d}) + "\n" for d in dialogues))
    return path


def test_understand_fills_only_what_is_missing(command, tmp_path):
    talk = {"turns": [{"speaker": "a", "text": "hello"}]}
    job, plain = command("understand", saved(tmp_path, {"game": "job", "turns": TURNS}, talk))

    given, read, empty, pressed = job["turns"]
    assert given == TURNS[0] | {"table": {"Salary": "120,000 USD"}}
    assert {act["issue"]: act["value"] for act in read["acts"]} == TABLE
    assert read["meta"]["label_sources"] == {"acts": "rule"}
    assert empty["acts"] == pressed["acts"] == []
    assert read["table"] == pressed["table"] == TABLE
    assert plain["turns"][0]["acts"] == [{"intent": "Greet"}]
    assert "table" not in plain["turns"][0]


def test_understand_names_a_bad_dialogue_or_model(command, tmp_path):
    with pytest.raises(CommandError, match=r"in\.jsonl, dialogue “d”.*Did you mean “job”"):
        command("understand", saved(tmp_path, {"game": "jobs", "turns": TURNS}))
    with pytest.raises(CommandError, match="Unknown model “mine”"):
        command("understand", saved(tmp_path, {"turns": []}), "--model", "mine")


def test_a_trained_model_reads_a_file(command, labelled, tmp_path):
    [report] = command("train", "svm", "--corpus", "jobs", "--name", "mine", "--json")
    assert report["name"] == "mine"
    assert report["metrics"]["macro_f1"] > 0.7 < report["metrics"]["micro_f1"]
    assert "Macro F1" in Job.objects.get().log_path.read_text()

    path = saved(tmp_path, {"game": "job", "turns": TURNS})
    [by_name] = command("understand", path, "--model", "mine")
    assert by_name["turns"][1]["table"] == TABLE
    assert by_name["turns"][1]["meta"]["label_authors"] == {"acts": "mine"}
    assert command("understand", path, "--model", report["folder"]) == [by_name]
    with pytest.raises(CommandError, match="already a model named “mine”"):
        command("train", "svm", "--corpus", "jobs", "--name", "mine")


def test_a_model_of_another_scheme_fills_labels(command, labelled, tmp_path):
    command("train", "svm", "--corpus", "camp", "--scheme", "tactic", "--name", "t", "--json")
    turns = [{"speaker": "a", "text": "we are desperate"}]
    turns.append(turns[0] | {"labels": {"tactic": ["chat"]}})
    [read] = command("understand", saved(tmp_path, {"turns": turns}), "--model", "t")
    assert [turn["labels"]["tactic"] for turn in read["turns"]] == [["plea"], ["chat"]]


def test_a_bad_order_is_refused_before_any_job(command, labelled):
    for words, message in [
        ("smv --corpus jobs --name m", "Did you mean “svm”"),
        ("svm --corpus job --name m", "Did you mean “jobs”"),
        ("svm --corpus camp --scheme tactics --name m", "Did you mean “tactic”"),
        ("svm --corpus jobs --name rules", "built-in rules"),
        ("svm --corpus jobs --name m --base roberta-base", "takes no “base”"),
        ("svm --corpus jobs --name m --cost nan", "cost must be"),
    ]:
        with pytest.raises(CommandError, match=message):
            command("train", *words.split())
    assert not Job.objects.exists()
    assert not TrainedModel.objects.exists()
