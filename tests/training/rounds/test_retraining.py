import itertools

import pytest

from agents.dialogue import Act
from collection.dashboard.automation import automation
from collection.dashboard.cohorts import Cohort
from collection.learning.learners import take_in
from collection.live import messages
from collection.live.chats import end_chat
from collection.models import Chat, Dialogue, Duty, Label, Round
from collection.studies.tabs import study_url
from collection.studies.withdrawal import withdraw
from collection.wizard import decisions
from collection.wizard.duty import stay_on_duty
from negolab.projects.access import access_of
from tests.harness.chats import log_of
from tests.harness.pilots import simulate
from tests.harness.server import wait_for
from training.withdrawals import erase_copies

READ_RIGHTLY = {
    "how about 60k": Act("Offer", "Salary", "60,000 USD"),
    "i can offer 10 hours": Act("Offer", "Working Hours", "10 hours"),
    "no way": Act("Reject"),
    "what pension do you want?": Act("Query", "Pension Fund"),
}
# The rules take the first two for a yes. An SVM overrules them only once it has seen real ones.
SARCASM = {
    "great, and i am the pope": Act("Reject"),
    "sure, when pigs fly": Act("Reject"),
    "agreed": Act("Accept"),
    "i accept that": Act("Accept"),
}


@pytest.fixture
def walt(project, wizard):
    stay_on_duty(project.pk, wizard.pk, 4)
    return access_of(wizard, project.slug)


@pytest.fixture
def seated(join, walt):
    """Seats a worker in a dialogue whose key, and so whose split, and seed are fixed."""
    numbers = itertools.count()

    def seat_in(study):
        stay_on_duty(walt.project.pk, walt.user.pk, 4)
        seat, number = join(study).seats.get(), next(numbers)
        Dialogue.objects.filter(pk=seat.chat_id).update(key=f"d{number}", seed=number)
        return seat

    return seat_in


@pytest.fixture
def talk(seated, walt):
    def talk(study, meanings, games):
        for _ in range(games):
            seat = seated(study)
            for number, (text, act) in enumerate(meanings.items()):
                messages.say(seat, f"k{number}", text)
                if step := log_of(seat).step:
                    decisions.interpret(walt, step.pk, "key", [act])
            end_chat(seat.chat_id, Chat.Ending.STOPPED)
        take_in(study.pk)

    return talk


def learning(make_study, **wizard):
    wizard = {"understand": "suggest", "automate": True, "precision": 0.9, "audit": 0.3} | wizard
    return make_study(conditions=[{"name": "arm", "chat": {"wizard": wizard}}])


def test_a_better_reader_is_promoted_and_then_spares_the_wizard(
    make_study, talk, run_jobs, client, researcher
):
    study = learning(make_study)
    talk(study, READ_RIGHTLY | SARCASM, 20)
    [job] = run_jobs()
    assert job.result["promoted"]
    assert job.result["macro_f1"] == 1 > job.result["macro_f1_in_use"]
    reader = Round.objects.get().reader
    assert job.result["learnt"] + job.result["tested"] == 160
    assert len(reader.manifest["test_dialogues"]) * 8 == job.result["tested"]

    talk(study, READ_RIGHTLY | SARCASM, 4)
    skipped = Label.objects.filter(meta__instead_of_wizard="confident")
    assert {(label.source, label.author) for label in skipped} == {("model", reader.name)}
    [work] = automation(Cohort(study))
    assert work.automatic == skipped.count() >= 8
    assert work.right == work.audited >= 2
    assert work.minutes_saved > 0
    client.force_login(researcher)
    page = client.get(study_url(study, "dashboard:home")).text
    assert f"{work.right} of {work.audited}" in page
    assert "Macro F1 of a new SVM" in page
    assert client.get(f"/p/default/models/{reader.pk}/").status_code == 200

    client.post(study_url(study, "dashboard:learn"))
    [again] = run_jobs()
    assert again.result["labels"] == 192 - skipped.count()
    assert not again.result["promoted"]
    assert [(r.reader, bool(r.gate)) for r in Round.objects.order_by("number")] == [
        (reader, False),
        (reader, True),
    ]


def test_a_reader_that_is_no_better_is_not_promoted(make_study, talk, run_jobs, seated):
    study = learning(make_study)
    talk(study, READ_RIGHTLY, 24)
    assert not run_jobs()[0].result["promoted"]
    seat = seated(study)
    messages.say(seat, "k", "well, my cousin might perhaps say no")
    assert (log_of(seat).setup.understander, log_of(seat).step.kind) == ("rules", "understand")
    assert not study.project.trained_models.exists()


def test_a_ranker_learns_the_wizards_strategy_and_takes_over(make_study, seated, walt, run_jobs):
    wizard = {"choose": "manual", "rank": "take_over", "audit": 0.3}
    chat = {"agent": {"wording": "social"}, "wizard": wizard}
    study = make_study(conditions=[{"name": "arm", "game": "division", "chat": chat}])

    def play(games):
        for _ in range(games):
            seat = seated(study)
            for number in range(6):
                messages.say(seat, f"k{number}", "no, i want everything")
                if step := log_of(seat).step:
                    [plain] = (w for w in step.shown["wordings"] if w["group"] == "plain")
                    decisions.choose(walt, step.pk, "key", plain["text"])
            end_chat(seat.chat_id, Chat.Ending.STOPPED)
        take_in(study.pk)

    play(24)
    assert run_jobs()[0].result["ranker"]["new"] == 1
    play(3)
    [work] = automation(Cohort(study))
    assert work.automatic >= 8
    assert work.right == work.audited >= 1
    chosen = Label.objects.filter(scheme__key="strategy", turn__meta__instead_of_wizard="confident")
    assert [(label.source, label.value) for label in chosen] == [("model", [])] * work.automatic


def test_the_worker_draws_a_curve_from_automatic_labels_and_says_so(
    server, make_study, open_page, researcher
):
    chat = {"agent": {"adaptive": {"enabled": True, "target": "errors"}}}
    study = make_study(conditions=[{"name": "arm", "chat": chat}], learning={"every": 100})
    simulate(study, "--workers=40")
    wait_for(Round.objects.filter(figures__has_key="macro_f1").exists, timeout=180)
    page = open_page(study_url(study, "dashboard:home") + "?pilot=latest", researcher)
    assert "copies the machine" in page.inner_text("#learning")
    assert "Bad offer" in page.inner_text("#steering-1")
    assert not study.project.trained_models.exists()


def test_a_withdrawal_takes_the_workers_words_out_of_the_gate(make_study, talk, run_jobs):
    study = learning(make_study)
    talk(study, READ_RIGHTLY | {"no, says zebulon": Act("Reject")}, 1)
    talk(study, READ_RIGHTLY, 12)
    run_jobs()
    assert "zebulon" in str(Round.objects.get().gate)
    withdraw(study.participants.earliest("pk"))
    erase_copies(study.corpus)
    assert Round.objects.get().gate is None
    run_jobs()
    gate = str(Round.objects.latest("number").gate)
    assert "words:offer" in gate
    assert "zebulon" not in gate


def test_a_wizard_who_came_once_does_not_stop_the_curve(make_study, talk, run_jobs, join, walt):
    chat = {"wizard": {"understand": "suggest", "automate": True}}
    study = make_study(conditions=[{"name": "arm", "chat": chat}], learning={"every": 8})
    talk(study, READ_RIGHTLY, 1)
    Duty.objects.all().delete()
    seat = join(study).seats.get()
    for number, text in enumerate(READ_RIGHTLY):
        messages.say(seat, f"k{number}", text)
    end_chat(seat.chat_id, Chat.Ending.STOPPED)
    take_in(study.pk)
    [job] = run_jobs()
    assert (job.result["labels"], job.result["by_people"]) == (8, False)
    assert automation(Cohort(study))[0].for_wizards == 8
