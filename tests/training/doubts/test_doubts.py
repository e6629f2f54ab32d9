from dataclasses import replace

import pytest
from django.core.management import CommandError

from agents.dialogue import Act
from annotation.models import Queue
from annotation.queues.selection import proposals
from collection.models import Label
from collection.store.labels import add_label
from tests.training.samples import job_dialogues

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def planted(make_corpus):
    """Two offers are labelled as refusals. It gives their dialogues and turns."""
    dialogues, places = list(job_dialogues()), set()
    offering = [n for n, d in enumerate(dialogues) if d.turns[1].intents == ("Offer",)]
    for at in offering[:2]:
        turns = list(dialogues[at].turns)
        turns[1] = replace(turns[1], acts=(Act("Reject"),))
        dialogues[at] = replace(dialogues[at], turns=tuple(turns))
        places.add((dialogues[at].id, 1))
    return make_corpus(dialogues, "jobs"), places


def test_the_wrong_labels_come_first_and_are_all_that_the_queue_asks(command, planted):
    corpus, places = planted
    [report] = command("doubts", "--corpus", "jobs", "--queue", "check", "--top", "2", "--json")
    top = report["ranking"][:2]
    assert {(row["dialogue"], row["turn"]) for row in top} == places
    assert [row["predicted"] for row in top] == [["Offer"]] * 2
    queue = Queue.objects.get(name="check", kind="verify")
    items = [(item.dialogue.key, item.asks) for item in queue.items.order_by("position")]
    assert items == [(row["dialogue"], [f"{queue.scheme_ids[0]}:{row['turn']}"]) for row in top]
    assert {p.pk for p in proposals(queue, corpus.dialogues.all())} == {r["label"] for r in top}


def test_a_researcher_ranks_and_queues_them_and_a_corrected_one_is_left_out(
    client, researcher, planted, run_jobs
):
    corpus = planted[0]
    client.force_login(researcher)
    url = client.post("/p/default/models/doubts/", {"scheme": corpus.schemes.get().pk}).url
    [job] = run_jobs()
    first = Label.objects.get(pk=job.result["ranking"][0]["label"])
    where = {"scheme": first.scheme, "dialogue": first.dialogue, "turn": first.turn}
    add_label(Label(**where, value=[{"intent": "Offer"}], source="human", task="verified"))
    assert "Checked since" in client.get(url).text
    assert "Choose from 1 to" in client.post(url, {"top": 0, "name": "check"}).text
    client.post(url, {"top": 2, "name": "check", "annotators": [researcher.pk]})
    assert Queue.objects.get().items.count() == 1


def test_too_few_dialogues_are_refused(command, make_corpus):
    make_corpus(job_dialogues()[:3], "few")
    with pytest.raises(CommandError, match="has 3 of the 5 dialogues"):
        command("doubts", "--corpus", "few")
