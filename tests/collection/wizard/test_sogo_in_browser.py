"""SOGO's study, played by a worker and a wizard in real Chromium."""

import pytest
from playwright.sync_api import expect

from agents.games.division import rest, share_of
from agents.wording.social.situation import share_text
from collection.live import messages
from collection.live.log import ChatLog
from collection.models import Chat, Label, Step
from collection.studies.studyfile import preset
from tests.harness.server import wait_for

LAPTOP = {"width": 1366, "height": 768}


@pytest.fixture
def sogo_arm(make_study):
    """The preset with its wizard's arm only. Keywords are further settings of the wizard."""

    def make(**wizard):
        design = preset("sogo").to_json()
        (arm,) = (each for each in design["conditions"] if each["name"] == "sogo")
        arm["chat"]["wizard"] |= {"deadline_seconds": 300, **wizard}
        return make_study(**design | {"conditions": [arm]})

    return make


@pytest.fixture
def console(open_page, wizard):
    page = open_page("/p/default/console/", user=wizard, viewport=LAPTOP)
    expect(page.locator("#load")).to_contain_text("1 on duty")
    return page


def latest():
    return ChatLog.load(Chat.objects.latest("pk").pk)


def offered(console, turn):
    """The wordings for this turn, once the console shows them."""
    step = wait_for(lambda: (s := latest().step) and s.turn_number == turn and s)
    wordings = step.shown["wordings"]
    expect(console.locator(".wordings .text")).to_have_text([each["text"] for each in wordings])
    return wordings


def write(worker, text):
    worker.get_by_label("Your message").fill(text)
    worker.keyboard.press("Enter")


def fits(console):
    return console.evaluate(
        "['step', 'side'].map(id => document.getElementById(id))"
        ".every(box => box.scrollHeight <= box.clientHeight)"
    )


def test_the_second_game_offers_a_true_reference_to_the_first(sogo_arm, console, open_page):
    worker = open_page(f"/s/{sogo_arm().slug}/", phone=True)
    worker.get_by_role("button", name="I agree").click()
    worker.get_by_role("button", name="Start", exact=True).click()
    expect(worker.locator("#typing")).to_be_visible()

    wordings = offered(console, 0)
    assert "shared experience" not in {each["group"] for each in wordings}
    assert fits(console)
    for key in "f11":
        console.keyboard.press(key)
    smiling = f"{wordings[0]['text'].rstrip(' 🙂😊😄')} 🙂"
    expect(worker.locator("#log .theirs .text")).to_have_text(smiling)

    write(worker, "I love hats. Deal!")
    offered(console, 2)
    expect(console.locator("#models")).to_contain_text("wants hats")
    expect(console.locator("#models")).to_contain_text("positive")
    console.keyboard.press("1")
    expect(worker.locator("#log")).to_contain_text("Your partner entered the split")
    expect(console.locator("#log .event")).to_contain_text("agent entered a split")
    first = latest()
    taken = share_of(first.game.counts, first.turns, "a")
    worker.get_by_role("button", name="Enter the split").click()
    for item, count in taken.items():
        for _ in range(count):
            worker.get_by_label(f"One more {item}").click()
    worker.get_by_role("button", name="Enter", exact=True).click()
    expect(worker.locator("#result")).to_contain_text("You have a deal")
    worker.get_by_role("link", name="Continue").click()
    worker.get_by_role("button", name="Start game 2").click()

    counts = first.game.counts
    had = f"Last game you ended up with {share_text(counts, taken)},"
    gave = f"Last game I went home with {share_text(counts, rest(counts, taken))},"
    wordings = offered(console, 0)
    expect(console.locator("#models li")).to_contain_text("Deal")
    assert any(each["group"] == "shared experience" for each in wordings)
    for draw in range(1, 9):
        recalling = [n for n, each in enumerate(wordings) if "_had}" in each["template"]]
        if recalling:
            break
        console.keyboard.press("m")
        wait_for(lambda draw=draw: len(latest().step.shown.get("earlier", [])) == draw)
        wordings = offered(console, 0)
    text = wordings[recalling[0]]["text"]
    assert had in text or gave in text
    console.keyboard.press(str(recalling[0] + 1))
    expect(worker.locator("#log .theirs .text")).to_have_text(text)
    label = Label.objects.filter(scheme__key="strategy").latest("pk")
    assert (label.value, label.source) == (["shared experience"], "human")


def test_an_edit_that_changes_the_split_is_refused_and_kept(sogo_arm, join, console):
    join(sogo_arm())
    first = offered(console, 0)[0]
    for key in "d1":
        console.keyboard.press(key)
    box = console.get_by_label("Your own reply")
    expect(box).to_have_value(first["text"])
    box.fill("You can have everything.")
    box.press("Enter")
    expect(console.locator("#problem")).to_contain_text("leave the agent 0 books, 0 hats and 0")
    expect(box).to_be_focused()
    expect(box).to_have_value("You can have everything.")
    box.fill(f"Psst! {first['text']}")
    box.press("Enter")
    (turn,) = wait_for(lambda: latest().turns)
    assert turn.text == f"Psst! {first['text']}"
    assert Step.objects.get().chosen["strategy"] == first["group"]


def test_a_wizard_types_on_when_the_worker_writes_again(sogo_arm, join, console):
    seat = join(sogo_arm()).seats.get()
    offered(console, 0)
    console.keyboard.press("t")
    console.keyboard.type("I take ")
    messages.say(seat, "a", "I want a hat")
    offered(console, 1)
    box = console.get_by_label("Your own reply")
    expect(box).to_be_focused()
    console.keyboard.type("1 book")
    expect(box).to_have_value("I take 1 book")
    assert len(latest().turns) == 1


def test_a_wizard_who_may_override_sets_the_agents_entry(sogo_arm, join, console):
    join(sogo_arm(override=True))
    offered(console, 0)
    for key in "s10":
        console.keyboard.press(key)
    console.keyboard.press("1")
    expect(console.locator("#step h2")).to_contain_text("then enters it")
    offered(console, 0)
    assert fits(console)
    console.keyboard.press("1")
    wait_for(lambda: latest().turns)
    log, entry = latest(), {"book": 1, "hat": 0, "ball": 1}
    assert log.turns[1].meta["entry"] == entry == share_of(log.game.counts, log.turns, "b")
