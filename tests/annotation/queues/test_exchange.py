"""What the server sends to an annotator's browser, and what it takes from it."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agents.dialogue import Act, Dialogue, Turn
from annotation.comparisons import comparison_of
from annotation.models import Action, Queue
from annotation.queues.lifecycle import set_state
from annotation.queues.selection import Selection
from annotation.queues.tabs import queue_url
from annotation.schemes.catalogue import preset
from collection.models import Label, Revision
from collection.store.dialogues import load_dialogues
from negolab.models import Role
from tests.harness.queues import phased, talk, work_through

PHASE = ["offer generation"]


def test_a_blind_queue_sends_nobody_elses_labels(call, make_queue, make_corpus, member, annotator):
    ben = member("ben", Role.ANNOTATOR)
    corpus = make_corpus([phased("a"), phased("b", "model")], schemes=[preset("trip-phases")])
    queue = make_queue([annotator, ben], "trip-phases", corpus=corpus, overlap=2)
    work_through(queue, ben, lambda *_: PHASE)
    anna = call(queue)
    sent = anna.post().content + anna.client.get(queue_url(queue, "queues:after")).content
    assert b"lodge" in sent and b"problem-solving" not in sent and b"offer gen" not in sent

    verify = make_queue([annotator], "trip-phases", corpus=corpus, kind="verify")
    sent = call(verify).post().content
    assert b"problem-solving" in sent and b"offer gen" not in sent


def test_an_annotator_reaches_only_their_own_queues_and_leases(call, make_queue, member, annotator):
    ben = member("ben", Role.ANNOTATOR)
    shared = make_queue([annotator, ben], "trip-phases", overlap=2)
    private = make_queue([ben], "trip-phases", corpus=shared.corpus, name="private")
    anna = call(private)
    assert b"private" not in anna.client.get("/p/default/queues/").content
    assert anna.client.get(queue_url(private, "queues:work")).status_code == 404
    assert anna.post().status_code == 404
    assert call(shared).answer(call(shared, ben).sheets()[0], 0, PHASE)
    assert not Label.objects.exists()


def test_a_resent_action_is_stored_once_and_does_not_undo_a_later_one(call, make_queue, annotator):
    anna = call(make_queue([annotator], "trip-phases"))
    sheet = anna.sheets()[0]
    first = anna.action(sheet, "answer", sheet["asks"][0], ["decision making"])
    anna.sync(first, first)
    anna.answer(sheet, 0, PHASE)
    anna.sync(first)
    assert Label.objects.count() == 2 and Label.objects.get(standing=True).value == PHASE


def test_the_server_too_refuses_a_dialogue_with_turns_unlabelled(call, make_queue, annotator):
    selection = Selection(speakers=("agent",))
    anna = call(make_queue([annotator], "trip-phases", "dialogue-fairness", selection=selection))
    sheet = anna.sheets()[0]
    anna.answer(sheet, 0, PHASE)
    refused = anna.sync(anna.action(sheet, "finish"))["refused"]
    assert refused == ["An answer is still missing for turn 4, the whole dialogue."]


def test_a_span_counted_in_utf16_is_refused(call, make_queue, make_corpus, annotator):
    corpus = make_corpus([talk("s", ["😀 nice spa here"])])
    anna = call(make_queue([annotator], "trip-persona", corpus=corpus))
    [sheet], span = anna.sheets(), {"text": "spa", "label": "positive"}
    assert "code points" in anna.answer(sheet, 0, [span | {"start": 8, "end": 11}])[0]
    assert anna.answer(sheet, 0, [span | {"start": 7, "end": 10}]) == []


def test_a_label_names_the_text_that_was_on_the_screen(call, make_queue, annotator):
    queue = make_queue([annotator], "trip-phases")
    anna, editor = call(queue), call(make_queue([annotator], kind="post-edit", corpus=queue.corpus))
    sheet = anna.sheets()[0]
    editor.answer(editor.sheets()[0], 0, "Is it free?")
    anna.answer(sheet, 0, PHASE)

    def first_turn():
        return next(load_dialogues(queue.corpus.dialogues.all())).turns[0]

    assert first_turn().meta["stale_labels"] == ["phase"]
    sheet = anna.sheets()[0]
    assert (sheet["turns"][0]["text"], sheet["answers"]) == ("Is it free?", {})
    anna.answer(sheet, 0, PHASE, revision=sheet["turns"][0]["revision"])
    assert "stale_labels" not in first_turn().meta


def test_undoing_an_edit_restores_the_text_and_passing_a_turn_keeps_anothers_edit(
    call, make_queue, annotator
):
    queue = make_queue([annotator], kind="post-edit")
    one = call(queue)
    other = call(make_queue([annotator], kind="post-edit", corpus=queue.corpus, name="again"))
    sheet, late = one.sheets()[0], other.sheets()[0]
    original = sheet["turns"][0]["text"]
    one.answer(sheet, 0, "New.")
    other.answer(late, 0, original)
    assert [edit.text for edit in Revision.objects.all()] == ["New."]
    one.answer(sheet, 0, None)
    assert [edit.text for edit in Revision.objects.order_by("pk")] == ["New.", original]


def test_undo_leaves_what_one_said_in_another_queue(call, make_queue, annotator):
    queue = make_queue([annotator], "trip-phases")
    work_through(queue, annotator, lambda *_: PHASE)
    anna = call(make_queue([annotator], "trip-phases", corpus=queue.corpus, name="again"))
    sheet = anna.sheets()[0]
    anna.answer(sheet, 0, ["decision making"])
    anna.answer(sheet, 0, None)
    assert [label.value for label in Label.objects.filter(standing=True)] == [PHASE] * 8


def test_the_least_confident_come_first(call, make_queue, make_corpus, annotator):
    corpus = make_corpus([phased(key, "model") for key in "abc"], schemes=[preset("trip-phases")])
    for key, confidence in zip("abc", (0.9, 0.6, 0.2), strict=True):
        Label.objects.filter(dialogue__key=key, turn__number=2).update(confidence=confidence)
    selection = Selection(least_confident=True, proposer="model")
    queue = make_queue(
        [annotator], "trip-phases", corpus=corpus, kind="verify", selection=selection
    )
    assert [sheet["turns"][0]["text"][-1] for sheet in call(queue).sheets()] == ["c", "b"]


def test_nothing_sent_tells_the_sides_of_a_pair_apart(call, make_queue, make_corpus, annotator):
    def side(prefix, speaker, *more):
        turns = (Turn(speaker, prefix, (Act("Greet"),)), *more)
        return [Dialogue(f"{speaker}{n}", turns, scenario={"n": n}) for n in range(40)]

    machine = make_corpus(side("Beep.", "robot", Turn("robot", event="sign")), source="model")
    people = make_corpus(side("Well.", "person"), name="people")
    queue = make_queue([annotator], kind="compare", corpus=machine, rival=people, turing=True)
    assert all(item.dialogue.scenario == item.rival.scenario for item in queue.items.all())
    anna, lefts, looks = call(queue), set(), set()
    sheets = anna.sheets()
    while sheets and len(lefts) < 2:
        for sheet in sheets:
            lefts.add(sheet["pair"][0][0]["text"])
            looks.add(str(sheet | {"token": "", "number": 0}).replace("Beep", "Well"))
        sheets = anna.sync(*(anna.action(sheet, "skip") for sheet in sheets))["sheets"]
    assert lefts == {"Beep.", "Well."} and len(looks) == 1
    assert not {"robot", "person", "sign", "Greet"} & set(looks.pop().split("'"))


def test_a_paused_queue_hands_out_nothing_and_a_closed_one_takes_nothing(
    call, make_queue, make_corpus, annotator
):
    queue = make_queue([annotator], "trip-phases", corpus=make_corpus(4))
    anna = call(queue)
    first, second = anna.sheets()
    set_state(queue, Queue.State.PAUSED)
    assert anna.complete(first, PHASE)["held"] == [second["token"]]
    set_state(queue, Queue.State.CLOSED)
    assert anna.post(anna.action(second, "skip")).status_code == 409


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b"[" * 5000, b'{"actions": [{"key": 1}]}'])
def test_a_malformed_request_is_a_400(call, make_queue, annotator, body):
    queue = make_queue([annotator], "trip-phases")
    response = call(queue).client.post(queue_url(queue, "queues:sync"), body, "application/json")
    assert response.status_code == 400 and response.json()["error"]


WORDS = ["intent", "issue", "value", "start", "end", "text", "label", "Offer", "Salary", "positive"]
SCALARS = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(WORDS)
)
PARTS = st.dictionaries(st.sampled_from(WORDS), SCALARS | st.lists(SCALARS, max_size=2))
OFFERS = st.fixed_dictionaries(
    {"intent": st.just("Offer"), "issue": st.just("Salary"), "value": SCALARS}
)


def test_any_value_is_stored_or_refused_with_a_reason(call, make_queue, make_corpus, annotator):
    corpus = make_corpus([Dialogue("j", (Turn("employer", "Hello."),), "job")])
    schemes = ("job-acts", "trip-persona", "trip-phases", "zestem-tags", "turn-fluency")
    anna = call(make_queue([annotator], *schemes, corpus=corpus))
    [sheet] = anna.sheets()

    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    @given(SCALARS | st.lists(SCALARS | PARTS | OFFERS, max_size=3))
    def check(value):
        before = Action.objects.count()
        actions = [anna.action(sheet, "answer", slot, value) for slot in sheet["asks"]]
        refused = anna.sync(*actions, anna.action(sheet, "comment", "note:0", value))["refused"]
        assert len(refused) + Action.objects.count() - before == len(actions) + 1

    check()


def test_a_comment_on_a_pair_cannot_probe_the_length_of_one_side(
    call, make_queue, make_corpus, annotator
):
    rival = make_corpus([talk("short", ["Hello."])], name="people")
    anna = call(make_queue([annotator], kind="compare", corpus=make_corpus(1), rival=rival))
    [sheet] = anna.sheets()
    near, far = (anna.sync(anna.action(sheet, "comment", f"note:{n}", "Hm.")) for n in (2, 9))
    assert near["refused"] == far["refused"] == ["A comment is about the whole pair."]


def test_a_pair_that_was_excluded_is_not_awaited(make_queue, make_corpus, annotator):
    rival = make_corpus(name="people")
    queue = make_queue([annotator], kind="compare", corpus=make_corpus(), rival=rival)
    rival.dialogues.filter(key="d0").update(excluded="Spam")
    work_through(queue, annotator, lambda *_: "tie")
    found = comparison_of(queue)
    assert (len(found.votes), found.pending) == (1, 0)
