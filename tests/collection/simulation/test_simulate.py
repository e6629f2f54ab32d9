import io
import json
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from agents.balance import intent_counts, total_variation
from agents.dialogue import OFFER, Act, Dialogue, Turn
from agents.games import job_candidate
from collection.live import messages
from collection.live.chats import end_chat
from collection.models import Chat, Corpus, Participant, Payment, Response, Source, Step
from collection.store.dialogues import load_dialogues, save_dialogues
from collection.studies.places import places_taken
from collection.wizard.duty import stay_on_duty
from tests.harness.pilots import BIASED, ERRAND, QUESTIONS, simulate

ARMS = [{"name": "natural"}, BIASED, {"name": "pairs", "partner": "human"}]


def test_workers_go_through_every_stage_of_a_draft(make_study):
    conditions = [
        {"name": "agent", "game": "errand", "quota": 2},
        {"name": "pairs", "game": "errand", "quota": 2, "partner": "human"},
    ]
    study = make_study(launch=False, games=2, conditions=conditions, domains=[ERRAND], **QUESTIONS)
    report = simulate(study, "--workers=5")
    assert (report["workers"], report["finished"]) == (5, 4)
    assert report["ways_out"] == {"completed": 4, "full": 1}
    assert report["outcomes"] == {"deal": 6}
    for worker in study.participants.filter(way_out="completed"):
        stages = "consent instructions waiting game questionnaire break debrief done"
        assert set(worker.reached) == set(stages.split())
        assert sorted(worker.responses.values_list("game", flat=True)) == [0, 1, 2]
    assert set(Response.objects.filter(game=0).first().answers) == {"country", "why", "age"}


def test_the_counts_are_those_of_the_stored_messages(make_study):
    study = make_study(conditions=[BIASED])
    report = simulate(study, "--workers=3")
    records = load_dialogues(study.corpus.dialogues.all())
    counts = sum((intent_counts(record.turns, "employer") for record in records), Counter())
    assert +Counter(report["intents"]) == counts
    assert counts["Accept"] and counts["Offer"]
    assert report["total_variation"] == pytest.approx(total_variation(counts), abs=1e-4)


def test_a_seed_repeats_a_pilot_even_in_another_study(make_study):
    first, second = make_study(conditions=ARMS), make_study(conditions=ARMS)
    report = simulate(first, "--workers=4", "--seed=7")
    assert simulate(second, "--workers=4", "--seed=7") == report
    assert simulate(first, "--workers=4", "--seed=8")["intents"] != report["intents"]


def test_simulated_data_is_marked_unpaid_and_out_of_the_export(make_study, join, tmp_path):
    conditions = [{"name": "one", "game": "errand", "quota": 1}]
    study = make_study(conditions=conditions, domains=[ERRAND], pay={"base": 3})
    assert simulate(study, "--workers=1")["finished"] == 1
    dialogue = study.corpus.dialogues.get()
    own = dialogue.turns.filter(speaker="buyer")
    assert {dialogue.source, *own.values_list("source", flat=True)} == {Source.SIMULATION}
    assert not Payment.objects.filter(amount__gt=0).exists()
    assert not study.corpus.dialogues.usable().exists()
    assert not places_taken(study)
    assert join(study).stage == "game"

    out = tmp_path / "out.jsonl"
    call_command("export", study.slug, f"--out={out}", "--simulated", stdout=io.StringIO())
    assert [json.loads(line)["id"] for line in out.read_text().splitlines()] == [dialogue.key]


def test_the_odd_one_out_leaves_rather_than_wait_for_nobody(make_study):
    conditions = [{"name": "pairs", "game": "errand", "partner": "human"}]
    report = simulate(make_study(conditions=conditions, domains=[ERRAND]), "--workers=3")
    assert report["ways_out"] == {"completed": 2, "left": 1}


def test_two_whose_words_are_not_understood_use_the_offer_buttons(make_study, project):
    mumbles = tuple(
        Turn(role, f"Hmm{'m' * length}", (Act(OFFER, "Delivery", day),))
        for role in ERRAND["roles"]
        for day in ("Monday", "Friday")
        for length in range(30)
    )
    save_dialogues(Corpus.objects.create(project=project, name="vague"), [Dialogue("d", mumbles)])
    conditions = [{"name": "pairs", "game": "errand", "partner": "human"}]
    study = make_study(conditions=conditions, domains=[ERRAND])
    assert simulate(study, "--workers=2", "--borrow=vague")["outcomes"] == {"deal": 1}
    assert study.corpus.dialogues.filter(turns__event="offer").exists()


def test_steps_wait_for_a_wizard_on_duty_until_their_deadline(make_study, project, wizard):
    chat = {"wizard": {"understand": "manual", "deadline_seconds": 1}}
    study = make_study(
        conditions=[{"name": "woz", "game": "errand", "chat": chat}], domains=[ERRAND]
    )
    stay_on_duty(project.pk, wizard.pk, 1)
    assert simulate(study, "--workers=1")["outcomes"] == {"deal": 1}
    assert set(Step.objects.values_list("status", flat=True)) == {"timed_out"}


def test_wording_is_borrowed_from_a_corpus(study, project):
    offers = tuple(
        Turn("employer", f"Between us, {i.name} {value} is my offer", (Act(OFFER, i.name, value),))
        for i in job_candidate().issues
        for value in i.choices
    )
    corpus = Corpus.objects.create(project=project, name="real")
    with pytest.raises(CommandError, match=r"no wording to lend.*candidate or employer"):
        simulate(study, "--workers=1", "--borrow=real")
    save_dialogues(corpus, [Dialogue("d", offers, game="job")])
    simulate(study, "--workers=1", "--borrow=real")
    assert study.corpus.dialogues.filter(turns__text__startswith="Between us").exists()


def test_nothing_is_borrowed_from_workers_who_may_yet_withdraw(study, join):
    seat = join(study).seats.get()
    messages.say(seat, "k", "I offer a salary of 90,000")
    end_chat(seat.chat_id, Chat.Ending.TURN_LIMIT)
    with pytest.raises(CommandError, match="no wording to lend"):
        simulate(study, "--workers=1", f"--borrow={study.corpus.name}")


def test_a_time_limit_leaves_no_chat_open(study):
    report = simulate(study, "--workers=2", "--pace=60", "--timeout=2")
    assert report["finished"] == 0
    assert report["failures"] == {"The pilot's time limit of 2 seconds ran out.": 2}
    assert study.chats.exists() and not study.chats.filter(ended_at=None).exists()


def test_an_empty_home_is_told_how_to_get_a_study(db):
    with pytest.raises(CommandError, match="negolab demo"):
        call_command("simulate", "job-biased", "--workers=1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pilot-rum", "--workers=1"], "pilot-run"),
        (["pilot-run", "--workers=0"], "--workers"),
        (["pilot-run", "--workers=1", "--pace=nan"], "--pace"),
        (["pilot-run", "--workers=1", "--timeout=0"], "--timeout"),
        (["pilot-run", "--workers=1", "--borrow=none"], "none"),
        (["pilot-run", "--workers=1", "--url=127.0.0.1"], "not an address"),
    ],
)
def test_bad_input_is_named(study, arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("simulate", *arguments)
    assert not Participant.objects.exists()


def test_the_button_runs_a_job_that_leads_to_the_dashboard(client, researcher, study, run_jobs):
    client.force_login(researcher)
    url = "/p/default/studies/pilot-run/pilot/"
    assert "greater than" in client.post(url, {"workers": 0, "pace": 0, "seed": 1}).text
    for _ in range(2):
        client.post(url, {"workers": 2, "pace": 0, "seed": 1})
    [job] = run_jobs()
    assert "2 of 2 simulated workers completed" in client.get(url).text
    assert "These are simulated workers" in client.get(job.result["url"]).text
