"""The annotator's view in Chromium, by keyboard unless a test says otherwise."""

import pytest
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from agents.dialogue import Act, Dialogue, Turn
from annotation.judgements import judgements
from annotation.models import Action, Lease, Purpose
from annotation.queues.checks import set_aside, set_marks
from annotation.schemes.catalogue import preset
from collection.models import Label, Revision
from collection.store.dialogues import load_dialogues
from negolab.models import Role
from tests.harness.queues import LINES, Desk, phased, talk, work_through

POSITIONING, SOLVING, OFFERING = "relational positioning", "problem-solving", "offer generation"


@pytest.fixture
def sit(open_page, annotator):
    return lambda queue, user=annotator, **options: Desk(open_page, queue, user, **options)


def stored(queue, key, index=0):
    record = list(load_dialogues(queue.corpus.dialogues.all()))[index]
    return [turn.acts if key == "acts" else turn.labels.get(key) for turn in record.turns]


def test_one_key_labels_a_turn_and_the_next_dialogue_needs_no_server(sit, make_queue, annotator):
    queue = make_queue([annotator], "trip-phases")
    desk = sit(queue)
    assert desk.texts() == [f"{line} (0)" for line in LINES]
    desk.page.context.set_offline(True)
    desk.press("1", "2", "3", "2", "Enter")
    assert desk.texts() == [f"{line} (1)" for line in LINES]
    expect(desk.page.locator("#trouble")).to_contain_text("kept in this browser")
    assert not Label.objects.exists()

    desk.page.context.set_offline(False)
    desk.saved()
    assert stored(queue, "phase") == [[POSITIONING], [SOLVING], [OFFERING], [SOLVING]]
    expect(desk.page.locator("#count")).to_contain_text("1 done, 1 to go")


def test_a_reload_neither_loses_nor_doubles_a_label(sit, make_queue, annotator):
    queue = make_queue([annotator], "trip-phases")
    desk = sit(queue)
    desk.page.on("dialog", lambda dialog: dialog.accept())

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    desk.page.route("**/sync/", lose_the_reply)
    desk.press("1")
    expect(desk.page.locator("#saving")).to_have_text("1 unsent")
    desk.page.unroute_all(behavior="wait")
    desk.page.route("**/sync/", lambda route: route.abort())
    desk.press("2")
    desk.page.reload()
    desk.page.unroute_all()
    desk.saved()
    assert desk.answers() == [POSITIONING, SOLVING, "…", "…"]
    assert Label.objects.count() == Action.objects.count() == 2
    desk.press("3")
    assert desk.answers()[2] == OFFERING


def test_someone_who_was_away_is_told_and_moved_on(sit, make_queue, member, annotator):
    ben = member("ben", Role.ANNOTATOR)
    queue = make_queue([annotator, ben], "trip-phases")
    desk = sit(queue)
    Lease.objects.update(expires_at=timezone.now())
    work_through(queue, ben, lambda *_: [SOLVING])
    desk.press("1")
    expect(desk.page.locator("#message")).to_contain_text("went to someone else")
    assert desk.texts() == [] and Label.objects.filter(user=annotator).count() == 1


def test_work_waits_while_the_annotator_is_signed_out(sit, make_queue, annotator):
    desk = sit(make_queue([annotator], "trip-phases"))
    cookies = desk.page.context.cookies()
    desk.page.context.clear_cookies(name="sessionid")
    desk.press("1", "2")
    expect(desk.page.locator("#trouble")).to_contain_text("You are signed out")
    desk.page.context.add_cookies(cookies)
    desk.saved()
    assert Label.objects.count() == 2


def test_what_is_missing_is_shown_before_a_dialogue_is_accepted(sit, make_queue, annotator):
    desk = sit(make_queue([annotator], "trip-phases"))
    desk.press("1", "ArrowDown", "1", "Control+Enter")
    expect(desk.page.locator("#message")).to_have_text("Still missing: turn 2, turn 4.")
    assert desk.page.locator(".turn.lacking").count() == 2
    desk.press("2", "3", "Enter")
    desk.saved()
    assert Lease.objects.filter(state="done").count() == 1


def test_undo_skip_comment_and_going_back(sit, make_queue, make_corpus, annotator):
    queue = make_queue([annotator], "trip-phases", corpus=make_corpus(3))
    desk = sit(queue)
    desk.press("1", "1", "1", "1", "Enter", "Control+z", "Control+z")
    assert desk.answers() == [POSITIONING] * 3 + ["…"]
    desk.saved()
    assert stored(queue, "phase")[3] is None

    desk.press("2", "Enter", ";")
    desk.type("<b>Unclear</b>, 1 - 2.")
    desk.press("Enter", "-")
    desk.saved()
    assert desk.texts()[0].endswith("(2)")
    desk.page.reload()
    desk.saved()
    desk.press(",")
    expect(desk.page.locator(".note")).to_have_text("Your comment: <b>Unclear</b>, 1 - 2.")
    expect(desk.page.locator("#place")).to_contain_text("Skipped")
    desk.press(",")
    expect(desk.page.locator("#place")).to_have_text("Dialogue 1 Accepted")
    desk.press("3")
    desk.saved()
    assert stored(queue, "phase") == [[OFFERING], [POSITIONING], [POSITIONING], [SOLVING]]
    assert list(Lease.objects.order_by("number").values_list("state", flat=True)) == [
        "done",
        "skipped",
        "held",
    ]


def test_type_ahead_reaches_seventeen_labels_and_ignores_an_input_method(
    sit, make_queue, annotator
):
    queue = make_queue([annotator], "trip-intents", guidelines="Read **twice**.")
    desk = sit(queue)
    expect(desk.page.locator("#guidelines")).to_have_text("Read twice.")
    desk.press("Escape", "Shift+Digit1")
    desk.type("ask")
    box = desk.page.get_by_label("Find a label")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True, "bubbles": True})
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229, "bubbles": True})
    assert desk.answers()[0] == "Greet"
    desk.type("\n5npd\n0")
    desk.saved()
    assert stored(queue, "acts") == [
        (Act("Greet"), Act("Ask")),
        (Act("Tell price"),),
        (Act("Negotiate price decrease"),),
        (),
    ]


def test_acts_take_an_issue_and_a_value(sit, make_queue, make_corpus, annotator):
    turns = (Turn("candidate", "I had 120,000 in mind."), Turn("employer", "No."))
    corpus = make_corpus([Dialogue("j", turns, "job")])
    queue = make_queue([annotator], "job-acts", corpus=corpus)
    desk = sit(queue)
    desk.press("o", "1", "3", "Enter", "r", "Enter", "Enter", "Enter")
    expect(desk.page.get_by_role("heading", name="You are done")).to_be_visible()
    assert stored(queue, "acts") == [(Act("Offer", "Salary", "120,000 USD"),), (Act("Reject"),)]


def test_spans_after_emoji_keep_their_offsets(sit, make_queue, make_corpus, annotator):
    text = "👩‍👩‍👧 We love 🏔️ mountain hiking but not nightlife."
    queue = make_queue(
        [annotator], "trip-persona", corpus=make_corpus([talk("s", [text, "😀 Spa?"])])
    )
    desk = sit(queue)
    desk.press("m", "Shift+ArrowRight", "1", "n", "i", "3", "Enter")
    box = desk.page.locator(".current .words span", has_text="Spa").bounding_box()
    desk.page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    desk.press("2")
    desk.saved()

    def span(whole, words, label):
        start = whole.index(words)
        return {"start": start, "end": start + len(words), "text": words, "label": label}

    assert stored(queue, "persona_aspects") == [
        [span(text, "mountain hiking", "positive"), span(text, "nightlife", "negative")],
        [span("😀 Spa?", "Spa", "neutral")],
    ]


def test_post_editing_shows_a_live_diff_and_survives_a_reload(
    sit, make_queue, make_corpus, annotator
):
    corpus = make_corpus(
        [talk("p", scenario={"package": {"name": "Lakeside lodge", "price": 900}})]
    )
    queue = make_queue([annotator], kind="post-edit", corpus=corpus)
    desk = sit(queue)
    expect(desk.page.locator("#facts")).to_contain_text("Lakeside lodge")
    desk.press("Enter", "e", *["Backspace"] * 4)
    desk.type("950, friend.")
    assert desk.page.locator(".live-diff del").all_inner_texts() == ["900"]
    desk.saved()
    desk.page.reload()
    expect(desk.page.get_by_label("Text of turn 2")).to_have_value("It is, for $950, friend.")
    desk.press("Enter", "Enter", "h", "Enter", "Enter")
    desk.saved()
    [record] = load_dialogues(corpus.dialogues.all())
    assert [turn.text for turn in record.turns] == [
        LINES[0],
        "It is, for $950, friend.",
        *LINES[2:],
    ]
    assert stored(queue, "flags") == [None, None, None, ["claims to be human"]]
    assert Revision.objects.get().author == annotator.pseudonym


def test_ratings_take_their_own_digits(sit, make_queue, make_corpus, annotator):
    schemes = ("turn-fluency", "turn-naturalness", "dialogue-fairness")
    queue = make_queue(
        [annotator], *schemes, kind="rate", corpus=make_corpus([talk("r", LINES[:2])])
    )
    desk = sit(queue)
    desk.press("5", "4", "0", "3", "2", "1", "Enter")
    desk.saved()
    assert (stored(queue, "fluency"), stored(queue, "naturalness")) == ([5, 3], [0, 2])
    assert next(load_dialogues(queue.corpus.dialogues.all())).labels == {"fairness": 1}


def test_enter_confirms_a_proposal_and_a_digit_corrects_it(sit, make_queue, make_corpus, annotator):
    corpus = make_corpus([phased("v", "model")], schemes=[preset("trip-phases")])
    queue = make_queue([annotator], "trip-phases", kind="verify", corpus=corpus)
    desk = sit(queue)
    expect(desk.page.locator(".offer")).to_contain_text("problem-solving (from a model)")
    desk.press("Enter", "3", "Enter", "Enter", "Enter")
    desk.saved()
    verified = Label.objects.filter(task="verified", source="human").order_by("turn")
    assert [label.value for label in verified] == [[SOLVING], [OFFERING], [SOLVING], [SOLVING]]


def test_one_key_judges_a_pair(sit, make_queue, make_corpus, annotator):
    people = make_corpus([talk(f"h{n}", ["By hand."]) for n in range(2)], name="people")
    queue = make_queue([annotator], kind="compare", rival=people, turing=True)
    desk = sit(queue)
    desk.press("3", "Control+z")
    for _ in range(2):
        desk.press("2" if desk.texts()[0] == "By hand." else "1")
    desk.saved()
    assert [j.value for j in judgements(queue, None)] == ["first", "first"]


def test_the_adjudicator_sees_everyones_answers(sit, make_queue, make_corpus, member, annotator):
    people = [member(name, Role.ANNOTATOR) for name in ("ben", "cy", "di")]
    first = make_queue(people, "trip-phases", overlap=3, corpus=make_corpus(1))
    a, b, c = POSITIONING, SOLVING, OFFERING
    for user, names in zip(people, [(a, a, a, a), (a, b, b, a), (a, b, c, a)], strict=True):
        work_through(first, user, lambda key, turn, field, names=names: [names[turn]])
    desk = sit(make_queue([annotator], "trip-phases", kind="adjudicate", corpus=first.corpus))
    votes = desk.page.locator(".current .vote").all_inner_texts()
    assert votes == ["problem-solving cy, di", "relational positioning ben"]
    desk.press("Enter", "Space", "Space", "Space", "Enter", "Enter")
    desk.saved()
    assert stored(first, "phase") == [[a], [b], [c], [a]]


def test_practice_gives_feedback_and_then_work(sit, make_queue, make_corpus, annotator):
    corpus = make_corpus([phased("a"), phased("b")], schemes=[preset("trip-phases")])
    queue = make_queue([annotator], "trip-phases", corpus=corpus)
    set_aside(queue, Purpose.PRACTICE, "import", ids=["b"])
    set_marks(queue, pass_mark=75, gold_every=10)
    desk = sit(queue)
    desk.press("2", "1", "2", "2", "Enter")
    expect(desk.page.get_by_role("heading", name="3 of 4 right")).to_be_visible()
    expect(desk.page.locator(".expected")).to_contain_text("Expected: problem-solving. They work")
    expect(desk.page.locator(".current .wrong")).to_be_in_viewport()
    desk.press("Enter")
    assert desk.texts()[0].endswith(" a")
    assert not Label.objects.filter(source="human").exists()


def test_work_waits_while_a_colleague_is_signed_in_in_the_same_browser(
    sit, make_queue, member, annotator
):
    ben = member("ben", Role.ANNOTATOR)
    desk = sit(make_queue([annotator, ben], "trip-phases"))
    own, colleague = desk.page.context.cookies(), Client()
    colleague.force_login(ben)
    [session] = (cookie for cookie in own if cookie["name"] == "sessionid")
    desk.page.context.add_cookies([session | {"value": colleague.cookies["sessionid"].value}])
    desk.press("1", "2")
    expect(desk.page.locator("#trouble")).to_contain_text("Someone else has signed in")
    assert not Lease.objects.filter(user=ben).exists()
    desk.page.context.add_cookies(own)
    desk.saved()
    assert Label.objects.filter(user=annotator).count() == 2


def test_a_half_typed_comment_outlives_a_reload_and_a_cancelled_one_does_not(
    sit, make_queue, annotator
):
    desk = sit(make_queue([annotator], "trip-phases"))
    desk.press("1", ";")
    desk.type("Is this a")
    desk.saved()
    desk.page.reload()
    expect(desk.page.get_by_label("Comment on turn 2").last).to_have_value("Is this a")
    desk.saved()
    desk.type(" question?\n")
    expect(desk.page.locator(".note")).to_have_text("Your comment: Is this a question?")
    desk.saved()
    comment = Action.objects.get(kind="comment")
    assert (comment.turn.number, comment.value) == (1, "Is this a question?")

    desk.press(";", "x", "Escape")
    desk.page.reload()
    desk.saved()
    expect(desk.page.locator("#comment")).to_be_hidden()
