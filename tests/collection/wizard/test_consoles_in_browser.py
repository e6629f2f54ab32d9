"""Consoles that are open twice or left open, and the worker’s page, in real Chromium."""

from playwright.sync_api import expect

from collection.wizard.duty import on_duty
from tests.harness.chats import log_of
from tests.harness.server import wait_for

CONSOLE = "/p/default/console/"


def test_two_consoles_of_one_wizard_do_not_fight_over_turns(take_seat, open_page, wizard):
    left, right = (open_page(CONSOLE, user=wizard) for _ in range(2))
    expect(left.locator("#load")).to_contain_text("1 on duty")
    _, second = (take_seat(wizard={"choose": "manual", "deadline_seconds": 600}) for _ in range(2))
    for console in (left, right):
        expect(console.locator(".wordings")).to_be_visible()
    right.get_by_role("button", name=f"Chat {second.chat_id}").click()
    for console in (left, right):
        expect(console.locator("#chat-title")).to_contain_text(f"Chat {second.chat_id}")


def test_a_console_that_nobody_attends_goes_off_duty(take_seat, open_page, open_socket, wizard):
    console = open_page(CONSOLE, user=wizard)
    expect(console.locator("#load")).to_contain_text("1 on duty")
    seat = take_seat(wizard={"understand": "suggest", "deadline_seconds": 1})
    worker = open_socket(f"/ws/chat/{seat.token}/")

    def keep_writing():
        if not log_of(seat).agent_owes_reply:
            worker.post(type="say", text="What about the car?")
        return not on_duty(seat.chat.project_id).exists()

    wait_for(keep_writing)
    expect(console.locator("#on-duty")).not_to_be_checked()
    expect(console.locator("#problem")).to_contain_text("off duty")


def test_a_correction_outlives_a_look_elsewhere_and_a_reload(
    take_seat, open_page, open_socket, wizard
):
    console = open_page(CONSOLE, user=wizard)
    expect(console.locator("#load")).to_contain_text("1 on duty")
    seat, other = (
        take_seat(wizard={"understand": "manual", "deadline_seconds": 600}) for _ in "12"
    )
    open_socket(f"/ws/chat/{seat.token}/").post(type="say", text="Hi there")
    acts = console.get_by_role("list", name="Acts")
    expect(acts).to_contain_text("No act")
    console.keyboard.press("g")
    expect(acts).to_contain_text("Greet")

    for chat_id in (other.chat_id, seat.chat_id):
        console.get_by_role("button", name=f"Chat {chat_id}").click()
    expect(acts).to_contain_text("Greet")
    console.reload()
    expect(acts).to_contain_text("Greet")


def test_no_file_of_the_workers_page_speaks_of_a_wizard(take_seat, open_page):
    seat = take_seat(wizard={"understand": "suggest"})
    worker = open_page(f"/w/{seat.participant.token}/")
    expect(worker.locator("#agreed-count")).to_be_visible()
    loaded = worker.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert any(url.endswith("chat.js") for url in loaded)
    for url in (worker.url, *loaded):
        assert b"wizard" not in worker.request.get(url).body().lower(), url
