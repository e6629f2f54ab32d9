"""Creating, publishing, syncing and approving through Prolific's API."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.conf import settings
from django.core import serializers

from collection.learning.tending import tend
from collection.models import Listing, Study, WayOut
from collection.recruiters.prolific import listings
from collection.studies import lifecycle
from collection.studies.mistakes import parse_design
from collection.studies.places import places_taken
from negolab.models import Project
from tests.harness.office import Office
from tests.harness.platforms import refusal
from tests.harness.visitor import Visitor


def test_a_study_is_created_once_and_published_once(make_office, prolific):
    office = make_office("prolific", description="Bargain <hard>", prolific={"at_once": 3})
    office.prolific("draft")
    assert "Publish for 33.33 GBP" in office.prolific("draft")
    (sent,) = prolific.studies.values()
    assert (sent["reward"], sent["total_available_places"]) == (250, 10)
    assert sent["description"] == "<p>Bargain &lt;hard&gt;</p>"
    assert sent["submissions_config"]["max_concurrent_submissions"] == 3
    assert sent["external_study_url"].endswith(
        "/?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
    )
    actions = {entry["code"]: entry["actions"][0]["action"] for entry in sent["completion_codes"]}
    assert (actions["ALLDONE"], actions["NOTHANKS"]) == ("MANUALLY_REVIEW", "REQUEST_RETURN")
    assert len(actions) == len(WayOut)

    for action, status in [("PUBLISH", "ACTIVE")] * 2 + [("PAUSE", "PAUSED"), ("START", "ACTIVE")]:
        office.prolific(action)
        assert sent["status"] == Listing.objects.get().status == status
    assert prolific.count("transition/") == 3


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"reward": 25000}, "would pay 250.00 GBP, but this study promises 2.50 GBP"),
        ({"total_available_places": 1000}, "the cost has changed"),
        ({"completion_codes": []}, "lacks this study's completion code"),
        ({"external_study_url": "https://example.org/"}, "does not send people to"),
    ],
)
def test_a_draft_that_was_changed_on_prolific_is_not_published(
    make_office, prolific, edit, message
):
    office = make_office("prolific")
    office.prolific("draft")
    prolific.studies["study1"] |= edit
    assert message in office.prolific("PUBLISH")
    assert prolific.studies["study1"]["status"] == "UNPUBLISHED"


def test_nothing_is_published_in_another_currency_or_for_a_paused_study(make_office, prolific):
    office = make_office("prolific", currency="USD")
    office.prolific("draft")
    assert "would pay 2.50 GBP, but this study promises 2.50 USD" in office.prolific("PUBLISH")
    lifecycle.pause(office.study)
    assert "not running" in office.prolific("PUBLISH")
    assert prolific.count("transition/") == 0


NO_COST = [lambda _: (200, {"rewards": None, "bonuses": None})]


def test_an_unreadable_cost_loses_no_draft_and_stops_only_publishing(make_office, prolific):
    office = make_office("prolific")
    prolific.faults["/cost/"] = NO_COST * 3
    office.prolific("draft")
    assert "Prolific did not say" in office.prolific("draft")
    assert list(prolific.studies) == [Listing.objects.get().external_id]
    assert "publish it on Prolific's website" in office.prolific("PUBLISH")
    assert prolific.count("transition/") == 0


def test_a_published_study_is_paused_synced_and_paid_without_its_cost(
    published, prolific, complete, run_jobs
):
    complete(published, "ann")
    prolific.faults["/cost/"] = NO_COST * 9
    assert "the study is paused" in published.prolific("PAUSE")
    published.post("payments/prolific/", action="sync")
    published.pay("api")
    assert [job.error for job in run_jobs()] == ["", ""]
    assert published.states("bonus") == {"ann": "paid"}


@pytest.mark.parametrize(("state", "status"), [("closed", "PAUSED"), ("running", "ACTIVE")])
def test_a_study_that_closes_itself_is_paused_there_unless_resumed(
    published, complete, run_jobs, state, status
):
    study = published.study
    draft = study.draft | {"pay": study.draft["pay"] | {"bonus": {"per_point": "0.01", "most": 1}}}
    lifecycle.save_draft(study, parse_design(draft | {"stop": {"budget": 4}}))
    lifecycle.launch(study)
    tend()
    assert run_jobs() == []
    complete(published, "ann")
    tend()
    tend()
    Study.objects.update(state=state)
    assert [job.error for job in run_jobs()] == [""]
    assert Listing.objects.get().status == status


def test_no_bonus_is_sent_while_the_currency_is_unknown(make_office, prolific, complete, run_jobs):
    office = make_office("prolific")
    prolific.faults["/cost/"] = NO_COST * 9
    office.prolific("draft")
    complete(office, "ann")
    office.pay("api")
    assert "has not said which currency" in run_jobs()[0].error
    assert prolific.count("/pay/") == 0


def test_only_a_study_that_leads_here_can_be_connected(make_office, prolific):
    ours, other = make_office("prolific"), make_office("prolific")
    ours.prolific("draft")
    ours.prolific("forget")
    assert "does not send people to" in other.prolific("connect", id="study1")
    assert "Give only the study's ID" in ours.prolific("connect", id="../users/me")
    assert "status 404" in ours.prolific("connect", id="nothing")
    ours.prolific("connect", id="study1")
    assert Listing.objects.get().study == ours.study


def test_returned_and_timed_out_submissions_free_their_places(
    published, prolific, link_for, complete, run_jobs
):
    study = published.study
    statuses = {"ann": "RETURNED", "bob": "TIMED-OUT", "cat": "ACTIVE", "dan": "BRAND NEW STATUS"}
    workers = {name: Visitor(link_for(study, name)).start() for name in statuses}
    complete(published, "eve")
    for name, status in (statuses | {"eve": "RETURNED"}).items():
        prolific.submission(name, status)
    prolific.faults["/submissions/"] = [lambda _: refusal(429, "Slow down.")]
    assert places_taken(study) == {"plain": 5}

    published.post("payments/prolific/", action="sync")
    assert run_jobs()[0].result["submissions"] == 5
    assert places_taken(study) == {"plain": 2}
    assert [worker.row.way_out for worker in workers.values()] == ["returned", "returned", "", ""]
    assert workers["ann"].row.seats.get().chat.ended_at
    assert "They earned 2.50 GBP" in published.get("payments/reconciliation/")


def test_a_replacement_gets_the_place_of_someone_who_has_just_returned(
    make_office, prolific, link_for, monkeypatch
):
    office = make_office("prolific", quota=1)
    office.prolific("draft")
    Visitor(link_for(office.study, "ann")).start()
    prolific.submission("ann", "RETURNED")
    assert Visitor(link_for(office.study, "bob")).row.way_out == WayOut.FULL
    assert prolific.count("/submissions/") == 0

    monkeypatch.setattr(listings, "DOOR_SYNC_EVERY", timedelta(0))
    prolific.faults["/submissions/"] = [lambda _: (502, "")]
    assert Visitor(link_for(office.study, "bob")).row.way_out == WayOut.FULL
    assert Visitor(link_for(office.study, "bob")).start().row.stage == "game"


def test_only_those_owed_base_pay_are_approved(published, prolific, link_for, complete, run_jobs):
    complete(published, "ann")
    published.post(
        "payments/review/", who=complete(published, "bob").row.pseudonym, decision="hold"
    )
    Visitor(link_for(published.study, "cat")).submit(consent="no")
    for copier in ("cat", "stranger"):
        prolific.submission(copier, "AWAITING REVIEW", "ALLDONE")
    for _ in range(2):
        published.post("payments/prolific/", action="approve")
    assert [job.result["approved"] for job in run_jobs()] == [1, 0]
    assert [row["id"] for row in prolific.submissions if row["status"] == "APPROVED"] == ["sann"]
    assert published.states("base") == {"ann": "paid", "bob": "held", "cat": "not_due"}
    assert published.states("bonus")["ann"] == "owed"


@pytest.mark.parametrize("slug", ["other", "DEFAULT", "default_"])
def test_a_project_cannot_use_another_projects_token(make_office, outsider, prolific, slug):
    project = Project.objects.get(slug="other")
    project.slug = slug
    project.save()
    design = parse_design(make_office("prolific").study.draft)
    study = lifecycle.create_study(project, "theirs", design)
    lifecycle.launch(study)
    assert "has no Prolific API token" in Office(study, outsider).prolific("draft")
    assert prolific.requests == []


def test_the_token_is_in_no_page_record_log_or_file(
    published, prolific, complete, run_jobs, caplog, monkeypatch
):
    complete(published, "ann")
    echo = [lambda _: refusal(400, f"Bad header: Token {prolific.TOKEN}")]
    prolific.faults = {"/pay/": echo * 1, "/submissions/": echo * 1, "/study1/": echo * 1}
    seen = [published.prolific("draft"), published.pay("api")]
    published.post("payments/prolific/", action="sync")
    jobs = run_jobs()
    assert all("Bad header: Token …" in job.error for job in jobs)
    paths = ["recruit/", "payments/", "payments/payouts/1/", "payments/all.csv", "design/export/"]
    seen += [*map(published.get, paths), caplog.text]
    seen += [serializers.serialize("json", model.objects.all()) for model in apps.get_models()]
    seen += [path.read_text("latin-1") for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]
    monkeypatch.setenv("NEGOLAB_PROLIFIC_TOKENS", prolific.TOKEN)
    seen.append(published.prolific("draft"))
    assert "must read PROJECT=TOKEN" in seen[-1]
    assert not any(prolific.TOKEN in text for text in seen)


def test_new_base_pay_comes_with_a_warning_that_the_platform_keeps_the_old(published):
    assert "still pays" not in published.get("launch/")
    draft = published.study.draft
    lifecycle.save_draft(published.study, parse_design(draft | {"pay": draft["pay"] | {"base": 4}}))
    assert "still pays 2.50 GBP" in published.get("launch/")
