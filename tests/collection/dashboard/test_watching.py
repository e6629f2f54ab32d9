from playwright.sync_api import expect

from collection.live import messages

DASHBOARD = "/p/default/studies/pilot-run/dashboard/"


def test_updates_keep_the_focus_and_open_details(open_page, researcher, study, join):
    seat = join(study).seats.get()
    page = open_page(DASHBOARD, researcher)
    summary = page.locator("#funnel summary")
    summary.click()

    messages.say(seat, "a", "I can offer 90,000 <b>today</b>")
    join(study)
    expect(page.locator("#funnel details tbody tr").first).to_have_text("Consented2")
    expect(page.locator("#intents svg")).to_be_visible()
    expect(page.locator("#funnel details")).to_have_attribute("open", "")
    expect(summary).to_be_focused()

    last = page.locator("#chats tbody a").last
    last.focus()
    messages.press(seat, "b", "walk_away")
    expect(page.locator("#chats tbody tr")).to_have_count(1)
    expect(last).to_be_focused()

    page.context.set_offline(True)
    expect(page.get_by_text("Not updating")).to_be_visible()
    expect(page.locator("#funnel")).to_be_visible()


def test_a_researcher_watches_a_chat_and_stops_it(open_page, researcher, study, join):
    worker = join(study)
    page = open_page(DASHBOARD, researcher)
    page.get_by_role("link", name=worker.pseudonym).click()
    expect(page.get_by_text("In progress", exact=True)).to_be_visible()

    messages.say(worker.seats.get(), "a", "I can offer 90,000 <b>today</b>")
    turn = page.locator("#turn-1")
    expect(turn).to_contain_text("I can offer 90,000 <b>today</b>")
    expect(turn).to_contain_text("Offer Salary: 90,000 USD")

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Stop this chat").click()
    expect(page.get_by_text("Stopped by the researcher")).to_be_visible()
    worker.refresh_from_db()
    assert worker.way_out == "stopped"
