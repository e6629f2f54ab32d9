"""The fastText classifier and spaCy, from training to a live chat."""

import io
import json
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from agents.dialogue import Act, Dialogue, Turn
from agents.games import new_game
from agents.policies.division.simulated import DivisionWorker
from agents.selfplay import Player, play
from agents.understanding.division.clauses import clauses_of
from agents.understanding.division.extras import missing_fasttext, missing_spacy
from agents.wording.sloppy import SloppyRealiser
from collection.formats.dialogue_file import dialogue_line
from collection.models import Inference, Label
from collection.studies.mistakes import DesignError
from tests.harness.chats import log_of
from tests.harness.server import wait_for
from training.ml.speech_acts import clause_labels

MISSING = missing_fasttext() or missing_spacy()
pytestmark = pytest.mark.skipif(bool(MISSING), reason=MISSING or "")


def command(*words):
    call_command(*map(str, words), stdout=(out := io.StringIO()))
    return out.getvalue()


@pytest.fixture
def import_chats(project, tmp_path):
    """With labels, each chat ends in a yes that the rules do not know."""

    def make(labelled):
        worker, path = Player(DivisionWorker(), SloppyRealiser()), tmp_path / "chats.jsonl"
        lines = []
        for seed in range(30):
            chat = play(new_game("division", seed), {"a": worker, "b": worker}, seed)
            turns = [
                Turn(t.speaker, t.text, t.acts if labelled else None) for t in chat.turns if t.text
            ]
            turns += [Turn("a", "righto", (Act("Accept"),))] * labelled
            lines.append(dialogue_line(replace(chat, turns=tuple(turns), meta={})).strip())
        path.write_text("\n".join(lines))
        command("import", path, "--corpus", "chats")

    return make


def train():
    return json.loads(command("train", "fasttext", "--corpus", "chats", "--name", "ft", "--json"))


def understand(tmp_path, model, text):
    chat = Dialogue("d", (Turn("a", text),), "division", {"counts": {"book": 2, "hat": 1}})
    (path := tmp_path / "one.jsonl").write_text(dialogue_line(chat))
    return json.loads(command("understand", path, "--model", model))["turns"][0]


def test_without_labels_it_learns_from_the_rules_and_says_so(
    transactional_db, import_chats, client, researcher, tmp_path
):
    import_chats(labelled=False)
    report = train()
    assert "agreement with the rules" in report["caveat"]
    assert report["metrics"]["micro_f1"] > 0.9
    assert understand(tmp_path, "ft", "i need both books")["table"] == {"book": 2, "hat": 0}
    client.force_login(researcher)
    assert "Agreement with the rules (macro F1)" in client.get(report["url"]).text


def test_it_learns_from_people_what_the_rules_lack_and_reads_live_chats(
    server, import_chats, make_study, join, open_socket
):
    import_chats(labelled=True)
    assert train()["caveat"] == ""
    chat = {"understander": "ft", "agent": {"model_seconds": 120}}
    seat = join(
        make_study(conditions=[{"name": "c", "game": "division", "chat": chat}])
    ).seats.get()
    open_socket(f"/ws/chat/{seat.token}/").post(type="say", text="righto")
    log = wait_for(lambda: len((log := log_of(seat)).turns) == 4 and log)
    assert (log.turns[1].acts, log.turns[3].event) == ((Act("Accept"),), "select")
    label = Label.objects.get(turn=log.rows[1].pk)
    assert (label.source, label.author) == ("model", "ft")
    mapped = " ".join(area.path for area in server.child("web").memory_maps())
    assert "site-packages/spacy" not in mapped and "fasttext_pybind" not in mapped


def test_spacy_needs_no_training(make_study, tmp_path):
    turn = understand(tmp_path, "spacy", "I have always loved books, so give me both")
    assert (turn["table"], turn["meta"]["preferences"]) == ({"book": 2, "hat": 0}, {"book": True})
    condition = {"name": "c", "game": "division", "chat": {"understander": "spacy"}}
    command("simulate", make_study(conditions=[condition]).slug, "--workers", "1")
    assert set(Inference.objects.values_list("task", "status")) == {("read", "answered")}
    with pytest.raises(DesignError, match="reads only the division game"):
        make_study(conditions=[condition | {"game": "job"}])


def test_the_form_queues_the_job(import_chats, client, researcher, project):
    client.force_login(researcher)
    assert "No division games yet" in client.get("/p/default/models/new/fasttext/").text
    import_chats(labelled=False)
    assert (
        "built-in"
        in client.post("/p/default/models/new/fasttext/", {"corpus": "chats", "name": "spacy"}).text
    )
    client.post("/p/default/models/new/fasttext/", {"corpus": "chats", "name": "ft"})
    assert project.jobs.filter(kind="train_fasttext").count() == 1


def test_a_missing_extra_says_what_to_install(import_chats, monkeypatch):
    import_chats(labelled=False)
    monkeypatch.setattr("agents.understanding.division.extras.find_spec", lambda name: None)
    with pytest.raises(CommandError, match=r"\.\[language\]"):
        train()


def test_a_persons_acts_overrule_the_rules_clause_by_clause():
    clauses = clauses_of("nice weather. righto. you do the hats")
    acts = [Act("Request", "hat", 1)]
    assert [intent for _, intent in clause_labels(clauses, acts)] == ["Request", None, None]
    assert [intent for _, intent in clause_labels(clauses, [*acts, Act("Accept")])] == ["Request"]
