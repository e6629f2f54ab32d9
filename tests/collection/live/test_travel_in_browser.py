"""The travel game in real Chromium: against the agent, with a wizard, and between two people."""

import pytest
from playwright.sync_api import expect

from agents.dialogue import Act
from agents.games.travel.catalogue import money
from collection.live.log import ChatLog
from collection.models import Chat
from collection.studies.studyfile import preset


@pytest.fixture
def travel(make_study):
    """The preset. Keywords are settings of its condition."""

    def make(**arm):
        design = preset("travel").to_json()
        return make_study(**design | {"conditions": [design["conditions"][0] | arm]})

    return make


@pytest.fixture
def enter(open_page):
    def enter(study, **options):
        page = open_page(f"/s/{study.slug}/", **options)
        page.locator("#step button.primary").click()
        expect(page.get_by_text("Chat in your own words").first).to_be_visible()
        page.locator("#step button.primary").click()
        return page

    return enter


def latest():
    return ChatLog.load(Chat.objects.latest("pk").pk)


def write(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


def confirm(page):
    page.get_by_role("button", name="Confirm deal").click()
    page.get_by_role("button", name="Confirm", exact=True).click()


def test_a_worker_on_a_phone_reaches_a_deal(travel, enter):
    page = enter(travel(chat={"agent": {"concession": 10}}), phone=True)
    expect(page.locator("#log .theirs")).to_have_count(1)
    setting = latest().game.setting
    expect(page.locator("#total")).to_have_text(money(setting.list_price))
    old, new = setting.dislikes[0], setting.likes[0]
    write(page, f"can u swap {old.lower()} for {new.lower()}")
    kept = {*setting.package.included, new} - {old}
    expect(page.locator("#total")).to_have_text(money(setting.package.total(kept)))
    expect(page.locator("#limit")).to_have_text(money(setting.budget_for(kept)))
    write(page, f"{setting.floor_for(kept) / 1000:g}k")
    expect(page.locator("#log .theirs")).to_have_count(3)
    write(page, "ok deal")
    expect(page.locator("#log .theirs")).to_have_count(4)
    expect(page.locator("#log")).to_contain_text("Your partner confirmed the deal.")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    log = latest()
    score = setting.budget_for(kept) - log.game.table(log.turns)["price"]
    confirm(page)
    expect(page.locator("#result-score")).to_have_text(f"You scored {score:,} points.")


def test_two_people_can_correct_a_misreading_with_buttons(travel, enter):
    study = travel(partner="human")
    pages = [enter(study), enter(study)]
    for page in pages:
        expect(page.locator("#title")).to_contain_text("You ")
    buyer, seller = sorted(pages, key=lambda page: page.locator("#title").inner_text())
    setting = latest().game.setting
    buyer.get_by_role("button", name=f"Add {setting.likes[0]}").click()
    expect(seller.locator("#card")).to_contain_text("they added it")
    assert "You like it" not in seller.locator("#card").inner_text()
    price = setting.floor_for({*setting.package.included, setting.likes[0]}) + 70
    seller.get_by_label("If a price was misread").fill(str(price))
    seller.keyboard.press("Enter")
    expect(buyer.locator("#total")).to_have_text(money(price))
    confirm(buyer)
    expect(seller.locator("#log")).to_contain_text("Your partner confirmed the deal.")
    confirm(seller)
    expect(seller.locator("#result-score")).to_have_text("You scored 70 points.")


def test_a_wizard_reads_a_bid_from_the_keyboard(travel, enter, open_page, wizard):
    console = open_page("/p/default/console/", user=wizard)
    expect(console.locator("#load")).to_contain_text("1 on duty")
    worker = enter(travel(chat={"wizard": {"understand": "manual", "deadline_seconds": 300}}))
    expect(worker.locator("#log .theirs")).to_have_count(1)
    write(worker, "a monkey and a pony, take it")
    expect(console.locator(".act-editor")).to_be_visible()
    expect(console.locator("#card")).to_contain_text(latest().game.package.name)
    console.keyboard.type("n525\n\n")
    expect(worker.locator("#log .theirs")).to_have_count(2)
    assert latest().turns[1].acts == (Act("Negotiate price decrease", "price", 525),)
