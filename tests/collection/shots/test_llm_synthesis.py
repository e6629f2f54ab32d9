"""`negolab synthesize --writer llm`, with a server whose answers the test writes."""

import json
import re
from dataclasses import replace

import pytest
from django.conf import settings

from agents.llm import language_model
from agents.llm.client import ServerError
from agents.llm.shots import changed_steps
from agents.synthesis.flows import plan_flows
from agents.synthesis.llm_writer import MOST_ATTEMPTS, LlmWriter
from collection.models import Turn
from collection.shots.bank import save_steps
from collection.synthesis import making
from collection.synthesis.orders import Order
from tests.harness.commands import negolab
from tests.harness.llms import KEY


@pytest.fixture
def bids():
    flow = next(f for f in plan_flows(50, 0) if [p.step for p in f.plans].count("bid") > 1)
    return replace(flow, plans=tuple(plan for plan in flow.plans if plan.step == "bid")[:2])


def price_in(body):
    return re.search(r"\$[\d,]+", body["messages"][-1]["content"])[0]


def test_a_turn_is_written_again_until_it_is_grounded_and_at_last_flagged(scripted_llm, bids):
    def answer(body):
        first = len(scripted_llm.bodies) <= 2
        return "Make it $1 flat." if first else f"“Make it {price_in(body)} flat.”"

    scripted_llm.answer = answer
    ((good, repeated),) = LlmWriter(language_model()).write([bids])
    assert (good.text, good.faults) == (f"Make it ${bids.plans[0].price:,} flat.", ())
    assert good.attempts == 2
    assert good.record["failed"] == [{"text": "Make it $1 flat.", "checks": ["price"]}]
    (sent,) = (body for body in scripted_llm.bodies if body["seed"] == good.record["seed"])
    assert (good.record["model"], good.record["prompt"]) == ("scripted", sent["messages"])
    assert repeated.faults == ("It repeats an earlier turn.",)
    assert repeated.attempts == MOST_ATTEMPTS


def test_what_was_answered_before_a_crash_is_not_asked_again(scripted_llm, bids, tmp_path):
    scripted_llm.answer = lambda body: "No." if len(scripted_llm.bodies) <= 2 else (400, {})
    writer = LlmWriter(language_model(), journals=tmp_path)
    with pytest.raises(ServerError):
        writer.write([bids])
    answered = [body["seed"] for body in scripted_llm.bodies[:2]]
    (journal,) = tmp_path.iterdir()
    journal.write_text(journal.read_text() + '\n["torn')
    scripted_llm.answer = lambda body: "Hm."
    ((written, _),) = writer.write([bids])
    assert [attempt["text"] for attempt in written.record["failed"][:2]] == ["No.", "Hm."]
    assert [body["seed"] for body in scripted_llm.bodies].count(answered[0]) == 1


def test_replies_are_kept_until_their_dialogues_are_stored(project, scripted_llm, monkeypatch):
    def full_disk(*_, **__):
        raise OSError("No space left")

    order, journals = Order("c", 1, 1, "llm"), settings.MEDIA_ROOT / "journals"
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(making, "save_dialogues", full_disk)
        making.synthesize(project, order)
    asked = len(scripted_llm.bodies)
    assert making.synthesize(project, order)["turns"] == Turn.objects.count()
    assert len(scripted_llm.bodies) == asked
    assert not [*journals.iterdir()]


def test_progress_moves_with_each_reply_and_never_back(project, scripted_llm, monkeypatch):
    monkeypatch.setattr(making, "_FLOWS_AT_ONCE", 1)
    reports = []
    making.synthesize(project, Order("c", 2, 1, "llm"), lambda *report: reports.append(report))
    shares, messages = zip(*reports, strict=True)
    assert len(shares) == len(scripted_llm.bodies) + 2
    assert list(shares) == sorted(set(shares))
    assert shares[-1] < 1
    turns = Turn.objects.filter(dialogue=Turn.objects.earliest("pk").dialogue).count()
    assert messages[1] == f"Dialogues 1 to 1 of 2, first attempt: 1 of {turns} texts"
    assert messages[-1].startswith("Dialogues 2 to 2 of 2, retry 4: ")


def test_the_command_uses_the_projects_shots_and_keeps_no_key(
    transactional_db, project, scripted_llm
):
    save_steps(project, changed_steps({"greet_ask": ["Ahoy! Tell me of the {package} package."]}))
    scripted_llm.answer = lambda body: f"Hello, what is in it? {KEY}"
    ran = negolab("synthesize", "--corpus=c", "--dialogues=1", "--seed=1", "--writer=llm", "--json")
    assert ran.returncode == 0, ran.stderr
    turns = list(Turn.objects.order_by("number"))
    assert json.loads(ran.stdout)["turns"] == len(turns)
    assert {(turn.source, turn.author) for turn in turns} == {("model", "scripted")}
    assert turns[0].meta["writing"]["prompt"][2]["content"].startswith("Ahoy!")
    assert all(turn.meta["writing"]["faults"] for turn in turns)
    assert scripted_llm.keys == {f"Bearer {KEY}"}
    assert KEY not in f"{ran} {[*Turn.objects.values()]} {[*project.jobs.values()]}"
    files = (path for path in settings.HOME.rglob("*") if path.is_file())
    assert not [path for path in files if KEY.encode() in path.read_bytes()]
