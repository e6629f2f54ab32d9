"""The chat and the console, in real Chromium."""

import json
from datetime import datetime, timedelta

from django.core.management import call_command
from playwright.sync_api import expect

from collection.models import Step
from tests.harness.chats import GENEROUS, log_of, said
from tests.harness.server import wait_for


def chat_of(open_page, seat, **options):
    page = open_page(f"/w/{seat.participant.token}/", **options)
    expect(page.locator("#agreed-count")).to_have_text("0 of 6")
    return page


def write(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


def console_of(open_page, wizard):
    console = open_page("/p/default/console/", user=wizard)
    expect(console.locator("#load")).to_contain_text("1 on duty")
    return console


def press(console, *keys):
    for key in keys:
        console.keyboard.press(key)


def test_worker_and_wizard_reach_a_deal_that_is_labelled_in_the_export(
    make_study, open_page, wizard, tmp_path
):
    study = make_study(conditions=[{"name": "woz", "chat": {"wizard": {"understand": "suggest"}}}])
    console = console_of(open_page, wizard)
    worker = open_page(f"/s/{study.slug}/", phone=True)
    worker.get_by_role("button", name="I agree").click()
    worker.get_by_role("button", name="Start").click()

    write(worker, "Top of the band for you <b>, friend")
    expect(worker.locator("#typing")).to_be_visible()
    expect(console.locator("blockquote")).to_have_text("Top of the band for you <b>, friend")
    press(console, "c", "o", "1", "3", "Enter")
    expect(worker.locator("#agreed-count")).to_have_text("1 of 6")

    write(worker, GENEROUS)
    expect(console.locator("blockquote")).to_have_text(GENEROUS)
    worker.reload()
    console.reload()
    expect(worker.locator("#log .mine .text")).to_have_text(
        ["Top of the band for you <b>, friend", GENEROUS]
    )
    expect(console.locator("blockquote")).to_have_text(GENEROUS)
    press(console, "Enter")
    expect(worker.locator("#agreed-count")).to_have_text("6 of 6")
    worker.get_by_role("button", name="Sign the deal").click()
    worker.get_by_role("button", name="Sign", exact=True).click()
    expect(worker.locator("#result")).to_contain_text("You scored 230 points")

    call_command("export", study.corpus.name, "--out", tmp_path / "out.jsonl")
    (dialogue,) = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert dialogue["outcome"]["status"] == "deal"
    first, second = (t for t in dialogue["turns"] if t["speaker"] == "employer" and t["text"])
    assert first["acts"] == [{"intent": "Offer", "issue": "Salary", "value": "120,000 USD"}]
    assert len(second["acts"]) == 6
    assert list(Step.objects.values_list("status", flat=True)) == ["decided", "decided"]


def test_what_is_written_during_an_outage_arrives_once(server, take_seat, open_page):
    seat = take_seat()
    worker = chat_of(open_page, seat)
    server.kill()
    expect(worker.locator("#connection")).to_be_visible()
    write(worker, "90k")
    write(worker, "and no car")
    worker.get_by_label("Your message").fill("half a thou")
    expect(worker.locator("#pending .bubble")).to_have_count(2)
    address = worker.url
    worker.goto("about:blank")
    server.start()
    worker.goto(address)
    expect(worker.locator("#log .mine .text")).to_have_text(["90k", "and no car"])
    expect(worker.locator("#pending .bubble")).to_have_count(0)
    expect(worker.get_by_label("Your message")).to_have_value("half a thou")
    assert said(seat) == ["90k", "and no car"]


def test_two_tabs_that_hold_one_unsent_message_store_it_once(server, take_seat, open_page):
    seat = take_seat()
    first = chat_of(open_page, seat)
    address = first.url
    server.kill()
    write(first, "90k")
    # Held back, so that the second tab finds the message unsent and both then send it.
    first.evaluate(
        "() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {}; }"
    )
    server.start()
    second = first.context.new_page()
    second.goto(address)
    first.evaluate("() => { WebSocket.prototype.send = window.send; }")
    write(first, "and no car")
    for tab in (first, second):
        expect(tab.locator("#log .mine .text")).to_have_text(["90k", "and no car"])
        expect(tab.locator("#pending .bubble")).to_have_count(0)
    assert said(seat) == ["90k", "and no car"]


def test_enter_that_confirms_composed_input_sends_nothing(take_seat, open_page):
    seat = take_seat()
    worker = chat_of(open_page, seat)
    box = worker.get_by_label("Your message")
    box.fill("こんにちは")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(box).to_have_value("こんにちは")
    write(worker, "x" * 1001)
    expect(worker.locator("#problem")).to_contain_text("1001 characters")
    write(worker, "90k")
    wait_for(lambda: said(seat) == ["90k"])


def test_pasting_is_recorded_and_not_refused(take_seat, open_page):
    seat = take_seat()
    worker = chat_of(open_page, seat, permissions=["clipboard-read", "clipboard-write"])
    worker.evaluate("navigator.clipboard.writeText('I offer 90,000')")
    worker.get_by_label("Your message").press("ControlOrMeta+v")
    worker.keyboard.type(" ok")
    worker.keyboard.press("Enter")
    wait_for(lambda: said(seat))
    signals = log_of(seat).turns[1].meta["signals"]
    assert (signals["pasted_characters"], signals["typed_characters"]) == (14, 3)


def test_one_wizard_chooses_for_two_chats_from_the_keyboard(take_seat, open_page, wizard):
    console = console_of(open_page, wizard)
    first, second = (take_seat(wizard={"choose": "manual", "override": True}) for _ in range(2))
    wording = console.locator(".wordings .text").nth(1).inner_text()
    press(console, "2")
    wait_for(lambda: log_of(first).turns)
    assert log_of(first).turns[0].text == wording

    expect(console.locator("#chat-title")).to_contain_text(f"Chat {second.chat_id}")
    expect(console.locator(".wordings")).to_be_visible()
    # For a moment after a decision, the console takes a key in another chat for a bounce.
    console.wait_for_timeout(400)
    press(console, "c", "o", "2", "2")
    expect(console.locator(".wordings .text").first).to_contain_text("programmer")
    press(console, "t")
    console.keyboard.type("Could I write code for you?")
    press(console, "Enter")
    (turn,) = wait_for(lambda: log_of(second).turns)
    assert turn.text == "Could I write code for you?"
    assert [act.value for act in turn.acts] == ["Programmer"]


def test_a_key_pressed_twice_does_not_answer_the_next_worker(take_seat, open_page, wizard):
    console = console_of(open_page, wizard)
    _, second = (take_seat(wizard={"choose": "manual"}) for _ in range(2))
    expect(console.locator(".wordings")).to_be_visible()
    console.clock.set_fixed_time(now := datetime.now())
    press(console, "2")
    expect(console.locator("#chat-title")).to_contain_text(f"Chat {second.chat_id}")
    meant = console.locator(".wordings .text").first.inner_text()
    press(console, "2")
    console.clock.set_fixed_time(now + timedelta(seconds=1))
    press(console, "1")
    (turn,) = wait_for(lambda: log_of(second).turns)
    assert turn.text == meant


def test_two_people_divide_the_items_and_enter_the_split(make_study, join, open_page):
    study = make_study(conditions=[{"name": "pair", "game": "division", "partner": "human"}])
    first, second = join(study), join(study)
    taker = open_page(f"/w/{first.token}/", phone=True)
    giver = open_page(f"/w/{second.token}/")
    write(taker, "Could I have everything?")
    expect(giver.locator("#log .theirs .text")).to_have_text("Could I have everything?")
    counts = log_of(first.seats.get()).game.counts
    expect(giver.locator("#card img")).to_have_count(sum(counts.values()))

    taker.get_by_role("button", name="Enter the split").click()
    for item, count in counts.items():
        taker.get_by_label(f"One more {item}").click(click_count=count)
    taker.get_by_role("button", name="Enter", exact=True).click()
    expect(giver.locator("#log")).to_contain_text("Your partner entered the split")
    giver.get_by_role("button", name="Enter the split").click()
    giver.get_by_role("button", name="Enter", exact=True).click()
    expect(taker.locator("#result")).to_contain_text("You scored 10 points")
    expect(giver.locator("#result")).to_contain_text("You scored 0 points")


def test_a_page_whose_socket_is_refused_stops_reconnecting(open_page, wizard):
    console = console_of(open_page, wizard)
    console.context.clear_cookies()
    console.evaluate("window.dispatchEvent(new Event('online'))")
    expect(console.get_by_role("heading", name="Sign in")).to_be_visible()
