import pytest
from django.db.models import Q
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.gold import ANNOTATED, choose_gold, choose_gold_or_best, gold_labels
from annotation.judgements import judgements
from collection.models import Label, Revision, Turn
from collection.store.dialogues import load_dialogues
from collection.store.labels import add_label, best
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


JUDGEMENTS = st.fixed_dictionaries(
    {
        "source": st.sampled_from(["human", "human", "human", "import", "model"]),
        "author": st.sampled_from("abc"),
        "task": st.sampled_from(["blind", "verified", "adjudicated", "live", "given"]),
        "revision_id": st.sampled_from([None, None, 1]),
        "value": st.sampled_from([A, B, None]),
    }
)


@settings(max_examples=300)
@given(st.lists(JUDGEMENTS, max_size=8))
def test_where_there_is_gold_it_is_the_standing_label(judged):
    labels = [Label(pk=pk, **fields) for pk, fields in enumerate(judged, 1)]
    if gold := choose_gold(labels):
        assert (best(labels).value, best(labels).revision_id) == (gold.value, gold.revision_id)


def test_someone_who_labels_and_verifies_is_one_vote_in_an_export(queue, make_queue, people):
    scheme, turn = queue.schemes[0], Turn.objects.get(number=1)
    where = {"scheme": scheme, "dialogue": turn.dialogue, "turn": turn}
    add_label(Label(**where, value=A, source="human", author="wizard", task="live"))
    verify = make_queue(people, scheme, corpus=queue.corpus, kind="verify")
    work_through(verify, people[0], lambda *_: A)
    [record] = load_dialogues(queue.corpus.dialogues.all())
    assert record.turns[1].labels["phase"] == gold_by_turn(queue)[1].value == B
