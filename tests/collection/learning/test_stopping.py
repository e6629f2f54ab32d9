from decimal import Decimal

import pytest

from collection.learning.tending import tend
from collection.live import messages
from collection.live.chats import end_chat
from collection.models import Chat, WayOut
from collection.studies import entry, lifecycle
from collection.studies.budget import spent_on
from collection.studies.departures import depart
from collection.studies.mistakes import DesignError, parse_design
from collection.studies.tabs import study_url
from tests.harness.pilots import simulate
from tests.harness.server import wait_for

PAY = {"base": "2.00", "bonus": {"per_point": "0.01", "most": "1.00"}}
QUOTAS = {"labels": [{"name": "Offer", "count": 2}, {"name": "Query", "count": 1}]}


def state_of(study):
    tend()
    study.refresh_from_db()
    return study.state


def test_a_budget_admits_only_those_whom_it_can_pay_in_the_worst_case(make_study, join):
    study = make_study(pay=PAY, stop={"budget": "7.50"})
    first, second = join(study), join(study)
    assert entry.enrol(study).way_out == "full"
    depart(first, WayOut.LEFT)
    third = join(study)
    assert state_of(study) == "running"
    for person in (second, third):
        end_chat(person.seats.get().chat_id, Chat.Ending.STOPPED)
    assert (spent_on(study), state_of(study)) == (Decimal(4), "running")
    end_chat(join(study).seats.get().chat_id, Chat.Ending.STOPPED)
    assert (spent_on(study), state_of(study)) == (Decimal(6), "closed")
    assert "cannot pay another worker" in study.closed_because


def test_someone_who_came_in_under_higher_pay_counts_at_that_pay(make_study):
    study = make_study(pay={"base": 5}, stop={"budget": 6})
    early = [entry.enrol(study), entry.enrol(study)]
    lifecycle.save_draft(study, parse_design(study.draft | {"pay": {"base": 1}}))
    lifecycle.launch(study)
    for person in early:
        entry.consent(person)
    assert list(study.participants.order_by("pk").values_list("way_out", flat=True)) == ["", "full"]


def test_nobody_is_admitted_whose_partner_could_not_be_paid(make_study, join):
    pairs = [{"name": "pairs", "partner": "human"}]
    study = make_study(conditions=pairs, pay={"base": 2}, stop={"budget": 7})
    first, _ = join(study), join(study)
    assert entry.enrol(study).way_out == "full"
    end_chat(first.seats.get().chat_id, Chat.Ending.STOPPED)
    assert state_of(study) == "closed"
    assert "another pair" in study.closed_because


def test_it_closes_when_every_label_has_its_quota_and_lets_people_finish(make_study, join):
    study = make_study(stop=QUOTAS)
    simulate(study, "--workers=3")
    seat = join(study).seats.get()
    for text in ("how about 60k", "10 hours"):
        messages.say(seat, text[:2], text)
    assert state_of(study) == "running"
    messages.say(seat, "q", "what pension do you want?")
    assert state_of(study) == "closed"
    assert entry.enrol(study).way_out == "closed"
    messages.say(seat, "later", "no car")


def test_the_server_closes_it_and_it_reopens_once_the_quota_is_raised(
    server, make_study, join, client, researcher
):
    study = make_study(stop={"labels": [{"name": "Offer", "count": 1}]})
    messages.say(join(study).seats.get(), "k", "how about 60k")
    wait_for(lambda: study.refresh_from_db() or study.state == "closed")
    client.force_login(researcher)
    assert "It closed itself" in client.get(study_url(study, "dashboard:home")).text
    switch = study_url(study, "studies:switch")
    assert "Raise that limit" in client.post(switch, {"action": "resume"}, follow=True).text
    assert state_of(study) == "paused"
    lifecycle.save_draft(study, parse_design(study.draft | {"stop": QUOTAS}))
    lifecycle.launch(study)
    client.post(switch, {"action": "resume"})
    assert (state_of(study), study.closed_because) == ("running", "")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"stop": {"budget": 9}}, "pays nothing"),
        ({"stop": {"budget": 2}, "pay": PAY}, "One worker can earn 3.00"),
        ({"stop": {"budget": 9}, "pay": {"bonus": {"per_point": 1}}}, "bonus has a cap"),
        ({"stop": {"labels": [{"name": "query"}]}}, "Did you mean “Query”"),
    ],
)
def test_a_rule_that_could_never_work_is_refused(make_study, settings, words):
    with pytest.raises(DesignError, match=words):
        make_study(**settings)
