import pytest
from django.db.models import Q

from annotation.gold import ANNOTATED, choose_gold, choose_gold_or_best, gold_labels
from annotation.judgements import judgements
from collection.models import Revision, Turn
from collection.store.dialogues import load_dialogues
from negolab.models import Role
from tests.harness.queues import work_through

A, B, C = ["relational positioning"], ["problem-solving"], ["offer generation"]


@pytest.fixture
def people(member):
    return [member(name, Role.ANNOTATOR) for name in ("ann", "ben", "cy")]


@pytest.fixture
def queue(make_queue, make_corpus, people):
    """Its four turns are unanimous, two to one, split three ways, and tied between two."""
    queue = make_queue(people, "trip-phases", corpus=make_corpus(1), overlap=3)
    for user, values in zip(people, [(A, A, A, A), (A, B, B, B), (A, B, C, None)], strict=True):
        work_through(queue, user, lambda key, turn, field, values=values: values[turn])
    return queue


def gold_by_turn(queue):
    numbers = dict(Turn.objects.values_list("pk", "number"))
    return {numbers[gold.turn_id]: gold for gold in gold_labels(queue.corpus.dialogues.all())}


def test_gold_is_the_majority_and_a_tie_is_none(queue):
    gold = gold_by_turn(queue)
    assert {turn: (g.value, g.agreeing, g.votes) for turn, g in gold.items()} == {
        0: (A, 3, 3),
        1: (B, 2, 3),
    }
    for labels, choose in [(ANNOTATED, choose_gold), (Q(), choose_gold_or_best)]:
        [record] = load_dialogues(queue.corpus.dialogues.all(), labels=labels, choose=choose)
        assert [turn.labels.get("phase") for turn in record.turns] == [A, B, None, None]


def test_a_ruling_beats_the_majority(queue, make_queue, researcher):
    rulings = make_queue([researcher], *queue.schemes, corpus=queue.corpus, kind="adjudicate")
    asked = []
    work_through(rulings, researcher, lambda key, turn, field: asked.append(turn) or C)
    assert asked == [1, 2, 3]
    gold = gold_by_turn(queue)
    assert [(gold[n].value, gold[n].adjudicated) for n in range(4)] == [
        (A, False),
        *[(C, True)] * 3,
    ]


def test_votes_on_an_edited_text_outrank_those_on_the_old(queue, make_queue, people):
    turn = Turn.objects.get(number=0)
    edit = Revision.objects.create(turn=turn, text="Hello.", source="human", author="x")
    again = make_queue(people, *queue.schemes, corpus=queue.corpus, name="again")
    work_through(again, people[0], lambda *_: C)
    gold = gold_by_turn(queue)[0]
    assert (gold.value, gold.revision_id, gold.votes) == (C, edit.pk, 1)


def test_judgements_are_each_persons_current_answers(queue, people):
    found = list(judgements(queue, queue.schemes[0]))
    last = Turn.objects.get(number=3).pk
    assert len(found) == 11 and {j.task for j in found} == {"blind"}
    assert {j.annotator: j.value for j in found if j.unit == last} == {
        people[0].pk: A,
        people[1].pk: B,
    }
