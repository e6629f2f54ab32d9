import html
import re
from collections import Counter
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from agents.dialogue import ACCEPT, OFFER, QUERY, REJECT, Act, Turn
from collection.dashboard.intents import Tally, balance
from collection.live import messages
from collection.live.changes import changing
from collection.live.chats import end_chat
from collection.live.log import Maker
from collection.models import Chat, Dialogue, Label, Participant, Step
from collection.studies import entry, helpdesk, progress
from collection.studies.places import places_taken
from collection.wizard.duty import stay_on_duty
from tests.harness.pilots import BIASED, ERRAND, QUESTIONS, simulate

PAIRS = [{"name": "pairs", "partner": "human"}]
LONG = "I have thought about this for a while, and ninety thousand is my limit"


@pytest.fixture
def visit(client, researcher):
    """The words of a study's page, or of one of its sections, on one line."""
    client.force_login(researcher)

    def visit(study, path="dashboard/", section=None, **form):
        url = f"/p/default/studies/{study.slug}/{path}"
        page = (client.post(url, form, follow=True) if form else client.get(url)).text
        if section:
            page = re.search(rf'<section id="{section}".*?</section>', page, re.S)[0]
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())

    return visit


def complete(worker, minutes=None):
    end_chat(worker.seats.get().chat_id, Chat.Ending.TIME_LIMIT)
    if minutes:
        began = timezone.now() - timedelta(minutes=minutes)
        row = Participant.objects.filter(pk=worker.pk)
        row.update(consented_at=began, finished_at=began + timedelta(minutes=minutes))
    return worker


def script(worker, *exchanges):
    """Add pairs of turns to their chat: the agent's notes, and the intents of the answer."""
    with changing(worker.seats.get().chat_id) as log:
        for notes, intents, *unsure in exchanges:
            # A wizard's own words are a person's too, and must not count as the worker's.
            wizard, own = Maker("human", "a-wizard"), Maker("human", worker.pseudonym)
            number = log.append(Turn("candidate", "words", meta=notes), wizard)
            log.label(number, (Act(QUERY),), wizard, Label.Task.GIVEN)
            number = log.append(Turn("employer", "more words"), own)
            meta = {"unsure": True} if unsure else {}
            log.label(number, tuple(map(Act, intents)), wizard, Label.Task.LIVE, meta=meta)


def test_real_workers_come_first_and_an_empty_page_points_to_the_pilot(visit, make_study, join):
    study = make_study(conditions=[{"name": "one", "game": "errand"}], domains=[ERRAND])
    assert "Run a pilot" in visit(study) and "See the simulated pilot" not in visit(study)
    simulate(study, "--workers=2")
    assert "No real workers yet" in visit(study) and "See the simulated pilot" in visit(study)
    join(study)
    entry.enrol_preview(study)
    assert "Opened the link 1 Taking part now 1 In the waiting room 0 Completed 0" in visit(study)
    pilot = visit(study, "dashboard/?pilot=latest")
    assert "These are simulated workers" in pilot and "Completed 2" in pilot
    assert "one 2 0 0 100% 10" in pilot and "2 of 2 deals reached the front" in pilot


def test_a_page_that_follows_the_latest_pilot_reloads_when_one_begins(visit, client, study):
    poll = "dashboard/activity/?pilot=latest&shown="
    url = f"/p/default/studies/{study.slug}/"
    assert poll in html.unescape(client.get(f"{url}dashboard/?pilot=latest").text)
    assert "HX-Refresh" not in client.get(url + poll)
    client.get(entry.pilot_link(study))
    assert client.get(url + poll)["HX-Refresh"] == "true"


def test_the_funnel_counts_each_step_and_way_out(visit, make_study, join):
    study = make_study(conditions=[{"name": "plain", "quota": 5}])
    progress.decline(entry.enrol(study))
    entry.consent(entry.enrol(study))
    complete(join(study))
    end_chat(join(study).seats.get().chat_id, Chat.Ending.LEFT, "employer")
    funnel = visit(study, section="funnel")
    assert "Consented 3 Passed the instructions 2 Began a game 2 Completed 1" in funnel
    assert "Not finished 0 1 Completed 0 1 Did not consent 1 0 Left 0 1" in funnel
    assert "Places taken 2 of 5" in funnel
    assert "plain 0 1 1 0%" in visit(study, section="deals")


def test_intents_and_the_papers_tables(visit, make_study, join):
    study = make_study(conditions=[BIASED])
    good, poor = {"solicited": ACCEPT}, {"solicited": REJECT}
    again = {"solicited": REJECT, "move": "rephrase"}
    script(
        join(study),
        *[(good, [ACCEPT])] * 3,
        (good, [OFFER]),
        (poor, [REJECT, OFFER]),
        (poor, [ACCEPT], "unsure"),
        (again, [REJECT]),
        ({}, [OFFER]),
    )
    # Shares of 3/8, 3/8, 2/8 and 0 lie a quarter from balance.
    assert "biased 3 3 2 0 0 0 0.250" in visit(study, section="intents")
    solicited = visit(study, section="solicited")
    assert "Accept 25 (11) 75 (88) 0 (0) 0 (1) 4 Reject 50 (58) 0 (23) 50 (18) 0 (1) 2" in solicited
    assert "Reject 0 (46) 0 (0) 100 (48) 0 (6) 1" in visit(study, section="rephrased")


@pytest.mark.parametrize(
    ("base", "hourly", "warned"), [("1.50", "7.50", True), (2, "10.00", False)]
)
def test_hourly_pay_is_on_the_median_time(visit, make_study, join, base, hourly, warned):
    study = make_study(pay={"base": base})
    for minutes in (6, 12, 60):
        complete(join(study), minutes)
    wages = visit(study, section="wages")
    assert "12 min 00 s" in wages and f"{hourly} USD" in wages
    assert ("Prolific's minimum is 8 USD" in wages) == warned


def test_wizards_load_and_response_times(visit, make_study, join, wizard, project):
    study = make_study(conditions=[{"name": "woz", "chat": {"wizard": {"understand": "manual"}}}])
    seat = join(study).seats.get()
    messages.say(seat, "a", "I can offer 90,000")
    assert "1 step ran automatically" in visit(study, section="wizards")
    stay_on_duty(project.pk, wizard.pk, 4)
    messages.say(seat, "b", "And no car")
    now = timezone.now()
    for status, seconds in [("decided", 1), ("decided", 3), ("decided", 12), ("timed_out", 30)]:
        Step.objects.create(
            chat=seat.chat,
            kind="understand",
            turn_number=0,
            status=status,
            shown={},
            wizard=wizard,
            opened_at=now - timedelta(seconds=seconds),
            closed_at=now,
            deadline=now,
        )
    page = visit(study)
    assert "Wizards on duty 1 room for 3 Steps waiting 1" in page
    assert "1 of 4 steps timed out (25%)" in page and "walt Understand 3 3.0 s 12.0 s" in page


def test_flags_give_evidence_and_reject_nobody(visit, study, join):
    paster, quick, parrot, honest = (join(study) for _ in range(4))
    typed = {"pasted_characters": 0, "typed_characters": 70, "typing_ms": 20_000}
    for key in "abc":
        messages.say(honest.seats.get(), key, f"{LONG}, {key}", typed)
        messages.say(honest.seats.get(), key * 2, "no thanks", typed | {"pasted_characters": 9})
        messages.say(quick.seats.get(), key, f"{key}: {LONG}", typed | {"typing_ms": 500})
        messages.say(parrot.seats.get(), key, "take it or LEAVE it".replace(key, key.upper()))
    messages.say(paster.seats.get(), "a", LONG, typed | {"pasted_characters": len(LONG)})

    listed = visit(study, "participants/?show=flagged")
    assert "3 participants" in listed and honest.pseudonym not in listed
    assert "Pasted 1 of 1 messages" in visit(study, f"participants/{paster}/")
    assert "Entered 3 of 3 messages at more than 20" in visit(study, f"participants/{quick}/")
    assert "“take it or leave it” 3 times" in visit(study, f"participants/{parrot}/")
    messages.say(honest.seats.get(), "d", LONG, typed)
    assert "One of 2 people who wrote" in visit(study, f"participants/{honest}/")
    assert set(study.participants.values_list("excluded", "way_out")) == {("", "")}


def test_someone_far_quicker_than_the_rest_is_flagged(visit, study, join):
    *_, rushed = (complete(join(study), minutes) for minutes in (10, 10, 11, 12, 2))
    assert "Review 1 flagged participant" in visit(study, section="flags")
    assert "Finished in 120 seconds; the median is 600" in visit(study, f"participants/{rushed}/")


def test_exclusion_frees_the_place_keeps_the_pay_and_can_be_undone(visit, make_study, join):
    study = make_study(conditions=[{"name": "plain", "quota": 1}], pay={"base": 2})
    worker = complete(join(study))
    page, usable = f"participants/{worker}/", study.corpus.dialogues.usable()
    assert "Give a reason" in visit(study, page, reason=" ")
    assert (usable.count(), places_taken(study)["plain"]) == (1, 1)

    excluded = visit(study, page, reason="Wrote <b>nonsense</b>")
    assert "Wrote <b>nonsense</b>" in excluded and "Base pay (owed) 2.00 USD" in excluded
    assert (usable.count(), places_taken(study)["plain"]) == (0, 0)

    visit(study, page, restore="")
    assert (usable.count(), places_taken(study)["plain"]) == (1, 1)


def test_a_dialogue_stays_out_while_either_person_or_another_reason_keeps_it_out(
    visit, make_study, join
):
    study = make_study(conditions=PAIRS, pay={"base": 2})
    first, second = join(study), join(study)
    visit(study, f"participants/{first}/", reason="Abuse")
    assert study.chats.get().ending == "stopped"
    assert "Base pay (owed) 2.00 USD" in visit(study, f"participants/{second}/", reason="Spam")
    visit(study, f"participants/{first}/", restore="")
    assert Dialogue.objects.get().excluded.endswith("Spam")
    assert "Data withdrawn" in visit(study, f"participants/{first}/", withdraw="")
    visit(study, f"participants/{second}/", restore="")
    assert "withdrew" in Dialogue.objects.get().excluded


def test_excluding_someone_who_never_consented_pays_nothing(visit, make_study):
    study = make_study(pay={"base": 2})
    visitor = entry.enrol(study)
    visit(study, f"participants/{visitor}/", reason="Why not")
    assert not visitor.payments.exists()


def test_a_participants_page_has_their_chats_and_answers(visit, make_study):
    conditions = [{"name": "one", "game": "errand"}]
    study = make_study(conditions=conditions, domains=[ERRAND], **QUESTIONS)
    simulate(study, "--workers=1")
    page = visit(study, f"participants/{study.participants.get()}/")
    assert "Game 1 buyer Signed 10" in page and "Why? A simulated worker's answer." in page
    assert "answers (CSV)" in visit(study, "participants/?pilot=latest")


def test_the_list_finds_a_platform_id_without_showing_any(visit, study, join):
    worker, other = join(study, entry.Identity("mturk", "A1SECRET")), join(study)
    found = visit(study, "participants/?find=a1secret")
    assert worker.pseudonym in found and other.pseudonym not in found
    assert "A1SECRET" not in visit(study, "participants/") + visit(study, f"participants/{worker}/")


def test_unanswered_messages_are_announced(visit, make_study, join):
    study = make_study(conditions=PAIRS)
    first, second = join(study), join(study)
    helpdesk.ask(first, "How do I sign?")
    helpdesk.report(second, "Rude")
    assert "1 report of a partner and 1 request for help" in visit(study)


def test_a_poll_costs_no_more_queries_for_more_people(visit, study, join):
    def queries():
        cache.clear()
        with CaptureQueriesContext(connection) as made:
            visit(study, "dashboard/results/")
            visit(study, "dashboard/activity/")
        return len(made)

    def add_two():
        complete(join(study))
        messages.say(join(study).seats.get(), "a", "I can offer 90,000")

    add_two()
    few = queries()
    add_two()
    add_two()
    assert queries() == few


def test_the_division_game_is_balanced_over_its_own_speech_acts():
    tally = Tally({"arm": Counter(Request=3, Reject=1, Greeting=9)})
    found = balance(tally, ["arm"])
    assert found.rows == [("arm", [3, 1], pytest.approx(0.6))]
    assert [row[:2] for row in map(list, found.chart.rows)] == [["Request", 0.75], ["Reject", 0.25]]
