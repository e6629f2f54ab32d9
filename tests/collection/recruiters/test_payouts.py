"""Nobody is paid twice, whatever is clicked, repeated, raced or killed."""

import os
import random
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import IntegrityError, connection, transaction

from collection.models import Payment, Payout
from collection.recruiters import payouts
from collection.studies import lifecycle
from collection.studies.entry import enrol_preview, pilot_link
from collection.studies.mistakes import parse_design
from negolab import processes
from negolab.jobs import attempts, queue
from negolab.jobs.work import perform
from negolab.models import Job
from tests.harness.office import Office
from tests.harness.platforms import HangUp, refusal
from tests.harness.visitor import Visitor

ONCE = [("ann", "1.50"), ("bob", "1.50")]


@pytest.fixture
def office(published, complete):
    """Two people are owed a bonus."""
    complete(published, "ann")
    complete(published, "bob")
    return published


@pytest.fixture
def no_wait(monkeypatch):
    monkeypatch.setattr(payouts, "SETTLING", timedelta(0))


def pays_then_hangs_up(ordinary):
    ordinary()
    raise HangUp


def hangs_up(_):
    raise HangUp


def pays_then_fails(ordinary):
    ordinary()
    return 502, "Bad gateway"


def test_a_list_never_changes_and_the_next_repeats_nobody(office, complete):
    (button,) = office.buttons()
    complete(office, "cat")
    office.pay(due=button)
    assert "No payout was made" in office.pay(due=button)
    assert "No payout was made" in office.pay("api", due=button)
    first = office.get("payments/payouts/1/list/")
    assert first == "ann,1.50\nbob,1.50\n"

    office.pay()
    office.settle("paid")
    assert office.get("payments/payouts/2/list/") == "cat,1.50\n"
    assert office.get("payments/payouts/1/list/") == first
    assert office.states("bonus") == {"ann": "paid", "bob": "paid", "cat": "batched"}
    assert set(office.states("base").values()) == {"owed"}
    assert office.buttons() == []
    with pytest.raises(IntegrityError), transaction.atomic():
        Payment.objects.filter(kind="bonus").update(state="owed")


def test_the_page_says_who_is_owed_what_and_why(office):
    page = office.get("payments/")
    for text in ("Base pay: 5.00 GBP", "Bonuses: 3.00 GBP", "210 points: 1.50 GBP", "Completed"):
        assert text in page
    assert "<small>ann</small>" not in office.get("payments/?q=bo")
    assert "Nobody fits" in office.get("payments/?state=paid")
    assert ",prolific,ann,AWAITING REVIEW,completed,bonus,1.50,GBP,owed," in office.get(
        "payments/all.csv"
    )


def test_pilots_previews_and_held_pay_are_in_no_list(office, complete):
    for path in (pilot_link(office.study), enrol_preview(office.study).get_absolute_url()):
        Visitor(path).start().end_game()
    who = complete(office, "cat").row.pseudonym
    (stale,) = office.buttons()
    office.post("payments/review/", who=who, decision="hold")
    office.post("payments/review/", who=who, decision="withhold")
    assert "No payout was made" in office.pay(due=stale)
    office.pay()
    assert office.get("payments/payouts/1/list/") == "ann,1.50\nbob,1.50\n"
    office.post("payments/review/", who=who, decision="release")
    office.pay()
    for decision in ("hold", "release"):
        office.post("payments/review/", who=who, decision=decision)
    assert (office.states("bonus")["cat"], office.buttons()) == ("batched", [])


def test_currencies_and_kinds_get_lists_of_their_own(make_office, complete):
    office = make_office("link", link={"id_parameter": "id"})
    ann = complete(office, "=1%2B1").row
    draft = office.study.draft
    lifecycle.save_draft(
        office.study, parse_design(draft | {"pay": draft["pay"] | {"currency": "EUR"}})
    )
    lifecycle.launch(office.study)
    complete(office, "bob")
    assert "Only Prolific" in office.pay("api")
    for button in office.buttons("base") + office.buttons("bonus"):
        office.pay(due=button)
    made = [(p.kind, str(p.total), p.currency) for p in Payout.objects.order_by("number")]
    assert made == [
        ("base", "2.50", "EUR"),
        ("base", "2.50", "USD"),
        ("bonus", "1.50", "EUR"),
        ("bonus", "1.50", "USD"),
    ]
    text = office.client.get(f"{office.root}payments/payouts/4/list/").content.decode()
    assert text.splitlines() == ["id,pseudonym,amount,currency", f"'=1+1,{ann},1.50,USD"]


def test_base_pay_that_approval_pays_cannot_be_listed_too(office):
    base = next(due for due in payouts.dues(office.study) if due.kind == "base")
    assert "when a submission is approved" in office.pay(due=base.key)
    assert not Payout.objects.exists()


def test_an_id_that_prolific_does_not_know_holds_up_nobody(office, prolific, link_for, run_jobs):
    Visitor(link_for(office.study, "made-up")).start().end_game()
    known, unseen = office.buttons()
    assert "Sync first" in office.pay("api", due=unseen)
    office.pay("api", due=known)
    run_jobs()
    assert prolific.paid == ONCE


def test_the_api_pays_once_and_offers_no_list(office, prolific, run_jobs):
    office.pay("api")
    (job,) = run_jobs()
    perform(job)
    for action in ("again", "list", "paid"):
        assert "had moved on" in office.settle(action)
    assert run_jobs() == []
    assert prolific.paid == ONCE
    assert office.states("bonus") == {"ann": "paid", "bob": "paid"}
    assert "4.00 GBP with fees" in office.get("payments/payouts/1/")
    assert office.client.get(f"{office.root}payments/payouts/1/list/").status_code == 404


@pytest.mark.parametrize(
    ("path", "answer", "message"),
    [
        (
            "/bonus-payments/",
            (201, {"id": "q", "amount": 30000, "total_amount": 1}),
            "quoted 300.00",
        ),
        ("/bonus-payments/", (201, {"id": "q", "amount": None, "total_amount": 1}), "at amount"),
        ("/bonus-payments/", refusal(400, "Not in this study: bob"), "Not in this study: bob"),
        ("/cost/", (200, {"rewards": {"rewards": {"amount": 1, "currency": "USD"}}}), "pays USD"),
    ],
)
def test_a_bad_quote_pays_nothing_and_can_be_sent_again(
    office, prolific, run_jobs, path, answer, message
):
    prolific.faults[path] = [lambda _: answer]
    office.pay("api")
    queue.retry(run_jobs()[0])
    run_jobs()
    assert message in office.get("payments/payouts/1/")
    assert prolific.count("/pay/") == 0
    office.settle("again")
    office.settle("again")
    run_jobs()
    assert prolific.paid == ONCE


@pytest.mark.parametrize(
    "fault", [pays_then_hangs_up, pays_then_fails, hangs_up, lambda _: refusal(429, "Slow down.")]
)
def test_an_unknown_outcome_is_never_retried_and_waits_for_a_person(
    office, prolific, run_jobs, fault
):
    prolific.faults["/pay/"] = [fault]
    office.pay("api")
    (job,) = run_jobs()
    assert "Whether it paid is unknown" in job.error
    queue.retry(job)
    office.settle("again")
    office.settle("list")
    assert "may still be paying" in office.settle("not_paid", checked="on")
    run_jobs()
    assert prolific.count("/pay/") == 1
    assert "needs you: outcome unknown" in office.get("payments/")
    assert office.buttons() == []
    office.settle("paid")
    assert office.states("bonus") == {"ann": "paid", "bob": "paid"}


def test_a_persons_word_on_one_attempt_does_not_settle_the_next(
    office, prolific, run_jobs, no_wait
):
    prolific.faults["/pay/"] = [hangs_up, pays_then_hangs_up]
    office.pay("api")
    run_jobs()
    assert "Tick the box" in office.settle("not_paid")
    office.settle("not_paid", checked="on")
    office.settle("again")
    run_jobs()
    assert "had moved on" in office.settle("not_paid", checked="on", attempts=1)
    assert (Payout.objects.get().state, prolific.paid) == ("unknown", ONCE)


@pytest.mark.django_db(transaction=True)
def test_a_switch_to_the_list_during_the_quote_stops_the_job(office, prolific, run_jobs):
    def switch(ordinary):
        office.settle("list")
        connection.close()
        return ordinary()

    prolific.faults["/bonus-payments/"] = [switch]
    office.pay("api")
    run_jobs()
    assert office.get("payments/payouts/1/list/") == "ann,1.50\nbob,1.50\n"
    assert prolific.count("/pay/") == 0


def together(actions):
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


@pytest.mark.django_db(transaction=True)
def test_simultaneous_clicks_make_one_payout(office, researcher):
    (due,) = office.buttons()
    tabs = [(Office(office.study, researcher), by) for by in ["list", "api"] * 4]
    pages = together([lambda tab=tab, by=by: tab.pay(by, due) for tab, by in tabs])
    assert sum("No payout was made" in page for page in pages) == 7
    assert Job.objects.count() == Payout.objects.get().by_api


@pytest.mark.django_db(transaction=True)
def test_simultaneous_jobs_with_quotes_in_hand_pay_once(office, prolific):
    office.pay("api")
    first, quoted = Job.objects.get(), Barrier(4)
    jobs = [first, *(queue.submit(first.project, first.kind, first.params) for _ in range(3))]
    prolific.faults["/bonus-payments/"] = [lambda ordinary: (ordinary(), quoted.wait(60))[0]] * 4
    assert all(map(attempts.claim, jobs))
    together([lambda job=job: perform(job) for job in jobs])
    assert (len(prolific.quotes), prolific.paid) == (4, ONCE)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("path", "served", "state", "paid"),
    [
        ("/bonus-payments/", True, "paid", ONCE),
        ("/pay/", False, "unknown", []),
        ("/pay/", True, "unknown", ONCE),
    ],
)
def test_kill_9_between_the_steps(office, prolific, run_jobs, path, served, state, paid):
    def kill(ordinary):
        if served:
            ordinary()
        os.kill(child.pid, signal.SIGKILL)
        raise HangUp

    prolific.faults[path] = [kill]
    office.pay("api")
    job = Job.objects.get()
    assert attempts.claim(job)
    child = processes.start("negolab.jobs.subprocess_main", str(job.pk), str(job.attempt))
    assert child.wait(120) == -signal.SIGKILL
    child.stdin.close()

    attempts.release_stale()
    assert [job.attempt for job in run_jobs()] == [2]
    assert (Payout.objects.get().state, prolific.paid) == (state, paid)
    assert prolific.count("/pay/") == 1


@pytest.mark.parametrize("seed", range(2))
def test_any_sequence_of_clicks_and_faults_pays_everyone_at_most_once(
    office, prolific, complete, run_jobs, no_wait, seed
):
    """The researcher pays every list, reports Prolific's records truly, and reuses old pages."""
    rng, pages, lists = random.Random(seed), [], {}
    faults = [pays_then_hangs_up, pays_then_fails, hangs_up, hangs_up, lambda ordinary: ordinary()]
    prolific.faults["/pay/"] = rng.choices(faults, k=50)
    prolific.faults["/bonus-payments/"] = rng.choices(faults[3:] + faults[4:], k=50)

    def press(path, **data):
        pages.append((path, data))
        office.client.post(office.root + path, data)

    for step in range(100):
        open_ones = list(Payout.objects.exclude(state__in=["paid", "listed"]))
        if step % 15 == 0:
            complete(office, f"w{step}")
        if dues := [due for due in payouts.dues(office.study) if due.kind == "bonus"]:
            press("payments/payouts/", due=dues[0].key, by=rng.choice(["api"] * 4 + ["list"]))
        elif rng.random() < 0.3:
            path, data = rng.choice(pages)
            press(path, **data)
        elif rng.random() < 0.4:
            for job in Job.objects.all():
                queue.retry(job)
            run_jobs()
        elif open_ones:
            payout = rng.choice(open_ones)
            was_paid = payout.lines[0]["worker_id"] in dict(prolific.paid)
            action = rng.choice(["again"] * 4 + ["list"] + ["paid" if was_paid else "not_paid"] * 4)
            path = f"payments/payouts/{payout.number}/"
            press(path, action=action, attempts=payout.attempts, checked="on")
        for payout in Payout.objects.exclude(number__in=lists if step % 10 else []):
            response = office.client.get(f"{office.root}payments/payouts/{payout.number}/list/")
            if response.status_code == 200:
                assert lists.setdefault(payout.number, response.content) == response.content

    listed = [line.split(",")[0] for text in lists.values() for line in text.decode().split()]
    times = Counter([*listed, *(who for who, _ in prolific.paid)])
    assert set(times.values()) == {1}
    assert prolific.paid
    assert {who for who, state in office.states("bonus").items() if state == "paid"} <= set(times)
