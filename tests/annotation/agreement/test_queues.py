"""The report on a queue, through its page and its command, and the summary of a corpus."""

import html
import io
import json
import re

import krippendorff
import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from sklearn.metrics import cohen_kappa_score

from annotation.agreement import forms
from annotation.agreement.summary import agreement_summary
from annotation.models import Purpose
from annotation.queues.actions import take
from annotation.queues.checks import set_aside, set_marks
from annotation.queues.leases import hold
from annotation.schemes.catalogue import preset
from collection.models import Label, Revision, Turn
from collection.store.labels import add_label
from negolab.models import Role
from tests.harness.queues import phased, request, talk, work_through


@pytest.fixture
def people(member):
    return [member(name, Role.ANNOTATOR) for name in ("ada", "ben", "cyd")]


@pytest.fixture
def get(client, researcher):
    client.force_login(researcher)

    def get(url):
        response = client.get(html.unescape(url))
        assert response.status_code == 200
        return response.text

    return get


def report(queue, *options):
    out = io.StringIO()
    call_command("agreement", "--queue", queue.name, "--json", *options, stdout=out)
    return json.loads(out.getvalue())


def tab(queue):
    return f"/p/default/queues/{queue.name}/agreement/"


def label_phases(queue, people, slips=()):
    """Turn n gets phase n mod 2, but where (person, dialogue, turn) is among the slips."""
    names = queue.schemes[0].names
    for user in people:

        def answer(key, turn, _, who=user.username):
            return [names[2 if (who, key, turn) in slips else turn % 2]]

        work_through(queue, user, answer)
    return names


def cell_link(page, row, column):
    cell = re.escape(f"{row} and {column}")
    return re.search(rf'href="([^"]+)" aria-label="\d+: {cell}"', page)[1]


def test_the_unit_is_the_turn_and_the_report_says_how_many(make_queue, people, get):
    queue = make_queue(people[:2], "trip-phases", overlap=2)
    label_phases(queue, people[:2], {("ben", "d0", 1), ("ben", "d1", 2)})

    found = report(queue)
    assert (found["unit"], found["units"], found["observed"]) == ("turn", 8, 0.75)
    ada, ben = [0, 1] * 4, [0, 2, 0, 1, 0, 1, 2, 1]
    assert found["cohen_kappa"] == pytest.approx(cohen_kappa_score(ada, ben))
    assert "The unit is the turn. Counted: 16 ratings of 8 turns in 2 dialogues" in get(tab(queue))


def test_a_cell_of_the_matrix_leads_to_its_turns(make_queue, people, get):
    queue = make_queue(people, "trip-phases", overlap=3)
    names = label_phases(queue, people, {("ben", "d0", 1), ("cyd", "d1", 3)})

    listing = get(cell_link(get(tab(queue)), names[1], names[2]))
    assert re.findall(r'#turn-\d">(.+?)<', listing) == ["d0, turn 2", "d1, turn 4"]
    assert "It is, for $900. (0)" in listing
    between = get(cell_link(get(f"{tab(queue)}?first=cyd&second=ada"), names[2], names[1]))
    assert re.findall(r'#turn-\d">(.+?)<', between) == ["d1, turn 4"]


def test_an_unanswered_turn_is_left_out_and_unanimity_is_undefined(make_queue, people, get):
    queue = make_queue(people[:2], "turn-fluency", kind="rate", overlap=2)
    assert "No turn has been rated twice" in get(tab(queue))
    assert report(queue)["krippendorff_alpha"] is None
    work_through(queue, people[0], lambda *_: 5)
    work_through(queue, people[1], lambda key, turn, _: None if turn == 3 else 5)

    page = html.unescape(get(tab(queue)))
    assert "Left out: turns rated only once, 2." in page
    assert "Krippendorff's alpha, ordinal is undefined: every rating is the same" in page
    assert "<dd>100.0%</dd>" in page
    assert not re.search(r"\bnan\b", page, re.IGNORECASE)


def test_weighted_kappa_uses_the_schemes_whole_scale(make_queue, people):
    queue = make_queue(people[:2], "turn-fluency", "dialogue-fairness", kind="rate", overlap=2)
    given = [[1, 2, 5, 5], [2, 2, 5, 1]]
    for user, own in zip(people, given, strict=False):
        work_through(queue, user, lambda key, turn, _, own=own: 2 if turn is None else own[turn])

    linear = report(queue)["pairs"][0]["kappas"]["linear"]["value"]
    assert linear == pytest.approx(cohen_kappa_score(*given, labels=range(1, 6), weights="linear"))
    assert linear != pytest.approx(cohen_kappa_score(*given, weights="linear"))
    by_dialogue = report(queue, "--scheme", "fairness")
    assert (by_dialogue["unit"], by_dialogue["units"]) == ("dialogue", 2)
    with pytest.raises(CommandError, match="no set reading"):
        report(queue, "--level", "set")
    with pytest.raises(CommandError, match="--order says how to read a file"):
        report(queue, "--order", "1-7")


def test_acts_are_sets_whose_values_matter(make_queue, make_corpus, people):
    corpus = make_corpus([talk("d0", game="job")])
    queue = make_queue(people[:2], "job-acts", corpus=corpus, overlap=2)
    low, high = ({"intent": "Offer", "issue": "Salary", "value": f"{n},000 USD"} for n in (60, 90))
    reject = {"intent": "Reject"}
    given = [[[low], [reject, high], [], [low]], [[low], [high, reject], [], [high]]]
    for user, own in zip(people, given, strict=False):
        work_through(queue, user, lambda key, turn, _, own=own: own[turn])

    found = report(queue)
    values = {c["name"]: c["value"] for c in found["coefficients"]}
    assert (found["level"], found["observed"]) == ("set", 0.75)
    assert values["Alpha, intents alone, MASI"] == pytest.approx(1)
    assert found["krippendorff_alpha"] < 0.8


def test_spans_are_compared_word_by_word(make_queue, make_corpus, people, get):
    text = "😀 I want a hot tub"
    queue = make_queue(
        people[:2], "trip-persona", corpus=make_corpus([talk("d", [text])]), overlap=2
    )
    label = queue.schemes[0].names[0]
    for user, words in zip(people, ("hot tub", "tub"), strict=False):
        span = {"start": text.index(words), "end": len(text), "text": words, "label": label}
        work_through(queue, user, lambda *_, span=span: [span])

    found = report(queue)
    assert (found["unit"], found["units"]) == ("word", 6)
    assert found["cohen_kappa"] == pytest.approx(
        cohen_kappa_score([0, 0, 0, 0, 1, 1], [0, 0, 0, 0, 0, 1])
    )
    assert "“hot tub” at 11" in get(cell_link(get(tab(queue)), label, "(no span)"))


def test_overlapping_spans_and_turns_of_any_length_keep_their_words(
    make_queue, make_corpus, people
):
    texts = ["No pool.", "A spa, a gym", "要温泉"]
    corpus = make_corpus([talk("d", texts)])
    queue = make_queue(people[:2], "trip-persona", corpus=corpus, overlap=2)
    p, q = queue.schemes[0].names[:2]
    given = [
        [[], [(2, 5, p), (3, 12, q)], [(1, 3, p)]],
        [[(3, 7, q)], [(9, 12, q)], [(0, 3, p)]],
    ]
    for user, own in zip(people, given, strict=False):

        def answer(key, turn, _, own=own):
            return [
                {"start": a, "end": b, "text": texts[turn][a:b], "label": label}
                for a, b, label in own[turn]
            ]

        work_through(queue, user, answer)

    found = report(queue)
    assert found["units"] == 11
    assert found["cohen_kappa"] == pytest.approx(
        cohen_kappa_score(list("----bqqq-pp"), list("-q-----qppp"))
    )


def test_votes_on_pairs_count_the_side_and_not_its_place(make_queue, make_corpus, people, get):
    rival = make_corpus(6, name="people")
    queue = make_queue(people, kind="compare", corpus=make_corpus(6), rival=rival, overlap=3)
    for user in people:

        def ours(key, *_, user=user):
            swapped = queue.leases.get(user=user, item__dialogue__key=key).swapped
            return "tie" if key == "d0" else "right" if swapped else "left"

        work_through(queue, user, ours)

    found = report(queue)
    assert (found["unit"], found["units"], found["fleiss_kappa"]) == ("pair", 6, pytest.approx(1))
    assert "Second: people, <a" in get(cell_link(get(tab(queue)), "Tie", "Tie"))


def test_labels_of_different_texts_are_not_compared(make_queue, people):
    queue = make_queue(people[:2], "trip-phases", overlap=2)
    label_phases(queue, people[:1])
    Revision.objects.create(turn=Turn.objects.first(), text="Hello.", source="human", author="x")
    label_phases(queue, people[1:2])

    found = report(queue)
    assert found["units"] == 7
    assert found["dropped"]["labels of a text that was edited and labelled again"] == 1


def test_a_decline_shows_over_time(make_queue, make_corpus, people, get):
    queue = make_queue(people[:2], "trip-phases", corpus=make_corpus(10), overlap=2)
    label_phases(queue, people[:2], {("ben", f"d{n}", t) for n in range(5, 10) for t in (0, 1)})

    assert [(p["units"], p["observed"]) for p in report(queue)["over_time"]] == [(20, 1), (20, 0.5)]
    assert 'aria-label="Agreement over time"' in get(tab(queue))


def test_blind_and_corrected_labels_stay_apart_and_machines_never_count(make_queue, people, get):
    blind = make_queue(people[:2], "trip-phases", overlap=2)
    corpus, scheme = blind.corpus, blind.schemes[0]
    names = label_phases(blind, people[:2], {("ben", "d0", 1), ("ben", "d1", 2)})
    for turn in Turn.objects.all():
        for source, task in (("simulation", "blind"), ("model", "predicted")):
            where = {"scheme": scheme, "dialogue": turn.dialogue, "turn": turn}
            add_label(Label(**where, value=names[:1], source=source, author=source, task=task))
    verify = make_queue(people[1:], scheme, corpus=corpus, kind="verify", overlap=2)
    label_phases(verify, people[1:])

    first, second = agreement_summary(corpus)
    assert (first.task, first.raters, first.observed) == ("blind", 2, 0.75)
    codes = np.array([[0, 1] * 4, [0, 2, 0, 1, 0, 1, 2, 1]])
    assert first.value == pytest.approx(krippendorff.alpha(codes, level_of_measurement="nominal"))
    assert f"{first.value:.3f}; raw agreement 75.0%; 8 turns" in first.sentence()
    assert (second.task, second.raters, second.observed) == ("verified", 2, 1)
    page = get(tab(verify))
    assert "(corrected suggestions)" in page
    assert "kept the suggestion in 8 of 16 answers" in page
    assert "<dd>75.0%</dd>" in get(f"{tab(verify)}?labels=blind")


def test_a_queue_without_agreement_is_refused_with_the_reason(make_queue, people):
    with pytest.raises(CommandError, match="to one person"):
        report(make_queue(people, kind="post-edit"))
    with pytest.raises(CommandError, match="Unknown queue “absent”"):
        call_command("agreement", "--queue", "absent")


def test_an_upload_is_reported_or_refused_in_the_forms_words(client, researcher, monkeypatch):
    def upload(content, **options):
        file = SimpleUploadedFile("mine.csv", content)
        return client.post("/p/default/queues/agreement/", {"file": file, **options}).text

    client.force_login(researcher)
    content = b"Ann,Bo\n<b>,<b>\nlow,<b>\nlow,low\n"
    page = upload(content)
    assert "<dd>66.7%</dd>" in page
    assert "<b>" not in page
    assert "Too few to tell" in upload(b"Ann,Bo\nx,x\ny,y\n")
    assert "with the option “Order”" in upload(content, level="ordinal")
    monkeypatch.setattr(forms, "MOST_BYTES", 10)
    assert "the limit for this page" in upload(content)


def test_a_suggested_rating_of_three_point_zero_is_kept_by_a_three(make_queue, people, get):
    rate = make_queue(people, "turn-fluency", kind="rate")
    [scheme] = rate.schemes
    for turn in Turn.objects.all():
        where = {"scheme": scheme, "dialogue": turn.dialogue, "turn": turn}
        add_label(Label(**where, value=3.0, source="import", task="given"))
    verify = make_queue(people, scheme, corpus=rate.corpus, kind="verify")
    work_through(verify, people[0], lambda *_: 3)
    assert "kept the suggestion in 8 of 8 answers" in get(tab(verify))


def test_post_editors_flags_are_no_ratings(make_queue, make_corpus, people):
    """Editors record only what they flag, so two of them could never be seen to differ."""
    corpus = make_corpus(1)
    for user in people[:2]:
        queue = make_queue([user], kind="post-edit", corpus=corpus, name=user.username)
        annotator, [flags] = queue.annotators.get(), queue.schemes
        flag = request(hold(annotator)[0], "answer", f"{flags.pk}:0", flags.names[:1])
        assert take(annotator, [flag]) == {}
    assert agreement_summary(corpus) == []


def test_practice_hidden_gold_and_answers_taken_back_are_not_counted(
    make_queue, make_corpus, people
):
    corpus = make_corpus([phased(key) for key in "abcd"], schemes=[preset("trip-phases")])
    queue = make_queue(people[:2], "trip-phases", corpus=corpus, overlap=2)
    set_aside(queue, Purpose.PRACTICE, "import", ids=["a"])
    set_aside(queue, Purpose.GOLD, "import", ids=["b"])
    set_marks(queue, pass_mark=0, gold_every=1)
    label_phases(queue, people[:2])
    assert queue.leases.filter(state="done").count() == 8
    lease = queue.leases.get(user=people[0], item__dialogue__key="c")
    take(queue.annotators.get(user=people[0]), [request(lease, "answer", lease.item.asks[0])])

    found, [entry] = report(queue), agreement_summary(corpus)
    assert (found["units"], found["ratings"], entry.units, entry.dialogues) == (7, 14, 7, 2)
