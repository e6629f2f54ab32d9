"""Workers and a researcher, in real Chromium."""

from playwright.sync_api import expect

from collection.models import HelpRequest, Participant, Study
from collection.studies import helpdesk
from collection.studies.lifecycle import draft_of


def click(page, name):
    page.get_by_role("button", name=name).click()


def enter(open_page, study, **options):
    page = open_page(f"/s/{study.slug}/", **options)
    click(page, "I agree")
    click(page, "Start")
    return page


def test_two_people_are_paired_one_leaves_and_the_other_is_paid(make_study, open_page, researcher):
    condition = {"name": "pairs", "partner": "human", "chat": {"limits": {"away_seconds": 8}}}
    study = make_study(
        conditions=[condition], pay={"base": "2.40"}, codes={"partner_left": "STAYED"}
    )
    stays = enter(open_page, study, phone=True)
    expect(stays.get_by_role("heading", name="Waiting for your partner")).to_be_visible()
    leaves = enter(open_page, study)
    stays.get_by_label("Your message").fill("Hello there")
    stays.keyboard.press("Enter")
    expect(leaves.locator("#log")).to_contain_text("Hello there")

    click(stays, "Help")
    stays.get_by_text("Ask the researcher").click()
    stays.get_by_label("Your question").fill("Is anyone there?")
    click(stays, "Ask")
    expect(stays.locator("#help-thread")).to_contain_text("Is anyone there?")
    click(stays, "Close")
    leaves.close()
    helpdesk.answer(HelpRequest.objects.get(), "Yes, hold on.", researcher)
    expect(stays.locator(".help-toast")).to_contain_text("Yes, hold on.")

    expect(stays.locator("#result")).to_contain_text("Your partner left")
    stays.get_by_role("link", name="Continue").click()
    click(stays, "Get my completion code")
    expect(stays.locator("#code")).to_have_text("STAYED")
    expect(stays.locator(".stats")).to_contain_text("2.40 USD")
    rows = Participant.objects.filter(payments__kind="base").order_by("pk")
    assert list(rows.values_list("way_out", "payments__state")) == [
        ("partner_left", "owed"),
        ("left", "not_due"),
    ]


def test_a_researcher_designs_and_launches_a_study_in_forms(open_page, researcher):
    page = open_page("/p/default/studies/", user=researcher)
    page.get_by_role("link", name="Create the first study").click()
    page.get_by_label("Name", exact=True).fill("flats")
    page.get_by_label("job-pairs").check()
    click(page, "Create draft")

    page.get_by_label("Base pay").fill("four")
    click(page, "Add a check question")
    page.get_by_label("Question", exact=True).fill("Who is your partner?")
    page.get_by_label("Options").fill("A person\nA program")
    page.get_by_label("Right answer").fill("A person")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Base pay").click()
    expect(page.get_by_label("Base pay")).to_be_focused()
    page.get_by_label("Base pay").fill("4")
    click(page, "Save draft")
    page.get_by_role("link", name="Launch", exact=True).click()
    click(page, "Launch study")
    expect(page.get_by_text("Version 1 is launched")).to_be_visible()

    assert draft_of(Study.objects.get()).check[0].options == ("A person", "A program")
    expect(open_page("/s/flats/").locator(".terms")).to_contain_text("4.00 USD")
