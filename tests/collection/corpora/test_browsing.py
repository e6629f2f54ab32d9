import json

import pytest

from agents.dialogue import Dialogue, Turn
from collection.models import Label, Revision
from collection.models import Turn as StoredTurn
from collection.store import filters, overview
from collection.store.dialogues import save_dialogues
from collection.store.labels import add_label


def address(corpus, rest=""):
    return f"/p/default/corpora/{corpus.pk}/{rest}"


def listed(response):
    return [entry.dialogue.key for entry in response.context["page"].entries]


def label(turn, value, **fields):
    scheme = turn.dialogue.corpus.schemes.get(key="acts")
    fields = {"source": "human", "task": "blind"} | fields
    return add_label(Label(scheme=scheme, dialogue=turn.dialogue, turn=turn, value=value, **fields))


def test_the_list_counts_real_and_simulated_dialogues_apart(staff, corpus):
    response = staff.get("/p/default/corpora/")
    [row] = response.context["rows"]
    assert (row["census"].usable, row["census"].simulated, row["turns"]) == (2, 1, 4)
    assert "CC0" in response.text


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, ["signed", "refused"]),
        ({"text": "CAR"}, ["signed", "refused"]),
        ({"text": "café"}, ["signed"]),
        ({"text": "é*"}, []),
        ({"text": "%"}, ["refused"]),
        ({"text": "car", "speaker": "employer"}, ["refused"]),
        ({"text": "car", "source": "rule"}, ["signed"]),
        ({"label": "acts:Reject"}, ["refused"]),
        ({"label": "acts:reject"}, []),
        ({"label": "acts:Reject", "label_source": "rule"}, []),
        ({"label": "acts:Offer", "speaker": "employer", "simulated": "on"}, ["pretend"]),
        ({"label": "mood:warm"}, ["signed"]),
        ({"condition": "natural"}, ["refused"]),
        ({"outcome": "deal"}, ["signed"]),
        ({"outcome": "abandoned"}, []),
        ({"after": "nonsense"}, ["signed", "refused"]),
    ],
)
def test_filters(staff, corpus, query, expected):
    assert listed(staff.get(address(corpus), query)) == expected


def test_the_chart_gives_each_speakers_total_variation(staff, corpus):
    response = staff.get(address(corpus))
    [acts] = [d for d in response.context["distributions"] if d.title == "Acts"]
    assert acts.distances == {"candidate": 0.5, "employer": 0.5, "all": 0.0}
    assert "Total variation distance" in response.text


def test_workers_text_stays_text(staff, corpus):
    dialogue = corpus.dialogues.get(key="refused")
    for url in (address(corpus, "?text=script"), f"/p/default/corpora/dialogues/{dialogue.pk}/"):
        page = staff.get(url).text
        assert "alert(1)&lt;" in page
        assert "<script>alert" not in page


def test_the_download_follows_the_filter(staff, corpus):
    response = staff.get(address(corpus, "download/"), {"outcome": "deal"})
    assert [json.loads(line)["id"] for line in response.getvalue().splitlines()] == ["signed"]


def test_pages_lead_through_every_dialogue_and_back(staff, corpus):
    save_dialogues(corpus, [Dialogue(f"d{n}", (Turn("a", "hello"),)) for n in range(30)])
    first = staff.get(address(corpus), {"text": "hello"})
    second = staff.get(address(corpus), {"text": "hello", "after": first.context["page"].after})
    assert listed(first) + listed(second) == [f"d{n}" for n in range(30)]
    assert second.context["page"].after is None
    back = staff.get(address(corpus), {"text": "hello", "before": second.context["page"].before})
    assert listed(back) == listed(first)


@pytest.mark.parametrize("nearby", [0, 1000])
@pytest.mark.parametrize("query", [{"text": "car"}, {"label_source": "rule"}])
def test_next_and_previous_stay_within_the_filter(staff, corpus, monkeypatch, nearby, query):
    monkeypatch.setattr(filters, "_NEARBY", nearby)
    last = Turn("a", "car", (), meta={"label_sources": {"acts": "rule"}})
    save_dialogues(corpus, [Dialogue("other", (Turn("a", "Hm"),)), Dialogue("last", (last,))])

    def go(key, way):
        here = f"/p/default/corpora/dialogues/{corpus.dialogues.get(key=key).pk}/"
        return staff.get(f"{here}{way}/", query, follow=True)

    assert go("refused", "next").context["dialogue"].key == "last"
    assert go("last", "previous").context["dialogue"].key == "refused"
    assert "This is the last one" in go("last", "next").text


def test_a_turns_history_shows_edits_and_marks_stale_labels(staff, corpus):
    turn = StoredTurn.objects.get(text__startswith="Fine")
    edit = Revision.objects.create(turn=turn, text="Fine. Bistro?", source="human", author="anna")
    label(turn, [{"intent": "Query"}], author="anna", revision=edit)
    response = staff.get(f"/p/default/corpora/dialogues/{turn.dialogue_id}/")
    shown = response.context["transcript"].turns[1]
    assert [(s.words, s.stale, s.label.standing) for s in shown.labels] == [
        (["Accept"], True, False),
        (["Query"], False, True),
    ]
    assert "Meet me at the CAFÉ" in response.text
    assert "Fine. Bistro?" in response.text
    assert listed(staff.get(address(corpus), {"text": "bistro"})) == ["signed"]


def test_a_large_corpus_is_counted_once_and_again_after_a_change(staff, corpus, monkeypatch):
    monkeypatch.setattr(overview, "SMALL", 0)
    assert "Counting" in staff.get(address(corpus)).text
    assert staff.get(address(corpus, "figures/")).context["overview"].turns == 4
    assert staff.get(address(corpus)).context["overview"].label_counts("acts")["Query"] == 1

    label(StoredTurn.objects.get(text__startswith="Fine"), [{"intent": "Query"}])
    assert "Counting" in staff.get(address(corpus)).text
    assert (
        staff.get(address(corpus, "figures/")).context["overview"].label_counts("acts")["Query"]
        == 2
    )

    corpus.dialogues.filter(key="signed").update(excluded="Spam")
    assert staff.get(address(corpus, "figures/")).context["overview"].dialogues == 1
    assert listed(staff.get(address(corpus), {"show": "unused"})) == ["signed"]


def test_only_the_projects_researchers_see_a_corpus(client, corpus, annotator, outsider):
    dialogue = corpus.dialogues.first()
    client.force_login(annotator)
    assert client.get(address(corpus)).status_code == 403
    client.force_login(outsider)
    for rest in (f"{corpus.pk}/", f"{corpus.pk}/download/", f"dialogues/{dialogue.pk}/"):
        assert client.get(f"/p/default/corpora/{rest}").status_code == 404
        assert client.get(f"/p/other/corpora/{rest}").status_code == 404
