"""From an empty project to a bonus list, and a HIT in its frame, in real Chromium."""

import csv

import pytest
from playwright.sync_api import expect

from collection.models import Participant
from tests.harness.platforms import MTurk
from tests.harness.server import Server

# The terms that the candidate likes best, so that the agent accepts at once.
OFFER = (
    "I offer 120,000 as project manager, with a leased car, 20% pension, "
    "a fast promotion track and 8 hours a day."
)


@pytest.fixture(scope="module")
def mturk():
    with MTurk() as stand_in:
        yield stand_in


@pytest.fixture(scope="module")
def shared_server(django_db_setup, tmp_path_factory, mturk):
    """A server whose operator lists the stand-in as MTurk."""
    own = Server(tmp_path_factory.mktemp("server") / "log.txt", NEGOLAB_MTURK_HOSTS=mturk.url)
    yield own
    own.stop()


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def play_to_a_deal(page):
    """Returns the score that the worker is shown."""
    click(page, "I agree to take part")
    click(page, "Start")
    page.get_by_label("Your message").fill(OFFER)
    click(page, "Send")
    expect(page.locator("#agreed-count")).to_contain_text("6 of 6")
    click(page, "Sign the deal")
    click(page, "Sign")
    expect(page.locator("#result-score")).to_contain_text("You scored")
    score = int(page.locator("#result-score").inner_text().split()[2])
    click(page, "Continue", "link")
    click(page, "Get my completion code")
    return score


def test_from_an_empty_project_to_a_bonus_list(open_page, researcher):
    page = open_page("/p/default/studies/", user=researcher)
    tabs = page.get_by_role("navigation", name="Study", exact=True)
    page.on("dialog", lambda dialog: dialog.accept())
    click(page, "Create the first study", "link")
    page.get_by_label("Name", exact=True).fill("first")
    page.get_by_label("job-natural").check()
    click(page, "Create draft")
    page.get_by_label("Base pay").fill("2.00")
    page.locator('[name="pay.bonus.per_point"]').fill("0.01")
    page.get_by_label("Let people start again").uncheck()
    page.get_by_label("Platform", exact=True).select_option("Prolific")
    click(page, "Save draft")
    expect(page.get_by_text("The draft is saved")).to_be_visible()
    click(tabs, "Launch", "link")
    click(page, "Launch study")
    expect(page.get_by_text("Version 1 is launched")).to_be_visible()
    click(tabs, "Recruit", "link")
    page.get_by_text("On Prolific's website instead").click()
    link = page.locator(".copy pre").inner_text()

    for name, value in {"PROLIFIC_PID": "ann", "STUDY_ID": "s1", "SESSION_ID": "sann"}.items():
        link = link.replace("{{%" + name + "%}}", value)
    worker = open_page(link)
    expect(worker.locator(".terms")).to_contain_text("2.00 USD")
    bonus = f"{play_to_a_deal(worker) / 100:.2f}"
    code = worker.locator("#code").inner_text()
    back = worker.get_by_role("link", name="Return to Prolific")
    expect(back).to_have_attribute(
        "href", f"https://app.prolific.com/submissions/complete?cc={code}"
    )
    assert Participant.objects.get().seats.get().chat.dialogue.status == "deal"

    click(tabs, "Payments", "link")
    click(page, "Compare a file", "link")
    export = f"Submission id,Participant id,Status,Completion code\nsann,ann,APPROVED,{code}\n"
    upload = {"name": "export.csv", "mimeType": "text/csv", "buffer": export.encode()}
    page.get_by_label("MTurk batch file or Prolific export").set_input_files(upload)
    click(page, "Compare")
    expect(page.locator("tbody")).to_contain_text("Match")
    click(tabs, "Payments", "link")
    expect(page.locator(".accounts")).to_contain_text("2.00 USD Paid")
    expect(page.locator(".accounts")).to_contain_text(f"{bonus} USD Owed")
    click(page, "Make the bonus list")
    with page.expect_download() as download:
        click(page, "Download the list", "link")
    assert download.value.path().read_text() == f"ann,{bonus}\n"


def test_a_hit_in_a_sandboxed_frame_on_another_site(open_page, make_office, server, mturk):
    office = make_office("mturk")
    door = f"{server.url}/s/{office.study.slug}/"
    page = open_page(mturk.task(door, assignmentId="ASSIGNMENT_ID_NOT_AVAILABLE", hitId="H1"))
    frame = page.frame_locator("iframe")
    expect(frame.get_by_text("Accept the HIT")).to_be_visible()
    assert not Participant.objects.exists()

    accepted = {"assignmentId": "A1", "hitId": "H1", "workerId": "W1"}
    page.goto(mturk.task(door, **accepted, turkSubmitTo=f"{mturk.url}/"))
    play_to_a_deal(frame)
    expect(frame.locator("#code")).to_have_text("ALLDONE")
    page.reload()
    click(frame, "Submit HIT")
    expect(frame.get_by_role("heading", name="Submitted")).to_be_visible()
    # With no referrer, MTurk does not learn the worker's private address.
    assert mturk.submitted == [({"assignmentId": "A1", "surveycode": "ALLDONE"}, None)]
    assert page.context.cookies() == []

    office.pay()
    (row,) = csv.DictReader(office.get("payments/payouts/1/list/").splitlines())
    assert (row["WorkerId"], row["AssignmentId"]) == ("W1", "A1")
