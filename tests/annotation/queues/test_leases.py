from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from annotation.models import Lease, Purpose
from annotation.queues.checks import set_aside, set_marks
from annotation.queues.progress import record_of
from annotation.queues.tabs import queue_url
from annotation.schemes.catalogue import preset
from collection.models import Dialogue, Label
from negolab.models import Role
from tests.harness.queues import phased, talk, work_through

RIGHT, WRONG = ["problem-solving"], ["decision making"]


@pytest.fixture
def ben(member):
    return member("ben", Role.ANNOTATOR)


def lapse():
    Lease.objects.update(expires_at=timezone.now() - timedelta(seconds=1))


def test_eighteen_annotators_at_once_do_each_item_as_often_as_the_overlap_asks(
    transactional_db, make_queue, make_corpus, member
):
    people = [member(f"p{n}", Role.ANNOTATOR) for n in range(18)]
    queue = make_queue(people, "dialogue-fairness", corpus=make_corpus(10), overlap=3)
    start = Barrier(len(people))

    def work(user):
        try:
            start.wait()
            work_through(queue, user, lambda *_: 2)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(people)) as pool:
        list(pool.map(work, people))
    assert list(Counter(Label.objects.values_list("dialogue", flat=True)).values()) == [3] * 10


def test_an_abandoned_item_comes_back_and_late_answers_are_kept(call, make_queue, annotator, ben):
    queue = make_queue([annotator, ben], "trip-phases")
    anna, other = call(queue), call(queue, ben)
    first, _ = anna.sheets()
    assert other.sync()["standing"]["stage"] == "waiting"
    lapse()
    assert other.sheets()[0]["turns"] == first["turns"]
    assert anna.answer(first, 0, RIGHT) == []
    assert anna.sync()["held"] == []
    assert Label.objects.get().user == annotator


def test_a_lapsed_lease_that_nobody_took_is_renewed(call, make_queue, annotator, ben):
    queue = make_queue([annotator, ben], "trip-phases")
    held = call(queue).sync()["held"]
    lapse()
    assert call(queue).sync()["held"] == held
    assert call(queue, ben).sheets() == []


def test_skipping_and_stopping_free_items_for_others(call, make_queue, make_corpus, annotator, ben):
    queue = make_queue([annotator, ben], "trip-phases", corpus=make_corpus(3))
    anna = call(queue)
    anna.sync(anna.action(anna.sheets()[0], "skip"))
    anna.answer(anna.sheets()[0], 0, RIGHT)
    anna.client.post(queue_url(queue, "queues:stop"))
    assert [sheet["turns"][0]["text"][-3:] for sheet in call(queue, ben).sheets()] == ["(0)", "(2)"]


def test_an_excluded_dialogue_is_taken_away(call, make_queue, annotator):
    anna = call(make_queue([annotator], "trip-phases"))
    _, second = anna.sheets()
    Dialogue.objects.filter(key="d0").update(excluded="Withdrawn")
    assert anna.sync()["held"] == [second["token"]]


@pytest.fixture
def keyed(make_corpus, make_queue, annotator):
    corpus = make_corpus([phased(f"k{n}") for n in range(9)], schemes=[preset("trip-phases")])
    return make_queue([annotator], "trip-phases", corpus=corpus)


@pytest.mark.parametrize("action", ["admit", "repeat"])
def test_failing_practice_bars_the_work_until_a_researcher_steps_in(
    call, keyed, annotator, researcher, action
):
    set_aside(keyed, Purpose.PRACTICE, "import", 1)
    anna = call(keyed)
    [sheet] = anna.sheets()
    assert sheet["practice"] and RIGHT[0] not in str(sheet)
    reply = anna.complete(sheet, WRONG)
    assert (reply["standing"]["stage"], reply["held"]) == ("failed", [])
    assert "cannot be changed" in anna.answer(sheet, 0, RIGHT)[0]

    page = queue_url(keyed, "queues:person", annotator.pk)
    call(keyed, researcher).client.post(page, {"action": action})
    assert anna.sheets()[0]["practice"] == (action == "repeat")


def test_a_key_of_spans_marks_answers_and_keeps_no_words(
    call, make_queue, make_corpus, annotator, ben
):
    spans = [{"start": 2, "end": 5, "text": "spa", "label": "positive"}]
    corpus = make_corpus([talk("s", ["A spa!"])])
    queue = make_queue([annotator, ben], "trip-persona", corpus=corpus)
    work_through(queue, ben, lambda *_: spans)
    [item] = set_aside(queue, Purpose.PRACTICE, "gold", 1)
    assert "spa" not in str(item.key)
    anna = call(queue)
    [marked] = anna.complete(anna.sheets()[0], spans)["sheets"]
    assert marked["feedback"] == {"key": {item.asks[0]: spans}, "right": 1, "marked": 1}


def test_hidden_gold_looks_like_work_and_measures_the_annotator(call, keyed):
    gold = {item.dialogue.key for item in set_aside(keyed, Purpose.GOLD, "import", 2)}
    set_marks(keyed, pass_mark=80, gold_every=3)
    anna, looks = call(keyed), []
    while sheets := anna.sheets():
        looks.append(str(sheets[0] | {"token": "", "number": 0, "turns": []}))
        assert "feedback" not in str(anna.complete(sheets[0], WRONG))
    assert len(looks) == 9 and len(set(looks)) == 1
    record = record_of(keyed.annotators.get())
    assert (record.gold.count, record.gold.total, record.slipping, record.done) == (0, 8, True, 7)
    assert not Label.objects.filter(source="human", dialogue__key__in=gold).exists()
