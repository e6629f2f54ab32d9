"""Persona extraction with the real spaCy pipeline, embedder and NLI model."""

import pytest

from agents.dialogue import Dialogue, Turn
from agents.errors import InputError
from agents.persona.persona import Comparison, Persona, Taste, accumulated
from agents.understanding.division.extras import missing_spacy
from annotation.models import Queue
from collection.models import Corpus, Label
from collection.store.dialogues import load_dialogues, save_dialogues
from collection.synthesis.making import synthesize
from collection.synthesis.orders import Order
from tests.agents.travel import BEACH, SPA, SURF

PAGE = "/p/default/synthesis/personas/"


@pytest.fixture
def extract(client, researcher, run_jobs):
    if reason := missing_spacy():
        pytest.skip(reason)
    client.force_login(researcher)

    def extract(corpus):
        client.post(PAGE, {"corpus": corpus.pk})
        (job,) = run_jobs()
        assert job.state == "done", job.error
        return job.result

    return extract


def test_tastes_accumulate_turn_by_turn_and_are_queued_once(extract, project):
    texts = [
        "Hello, what is the price of the Beach Getaway package?",
        "I love the beach cabana!",
        "I would really like the sauna.",
        "Good choice.",
        "I am not interested in the surfing lessons.",
    ]
    turns = [Turn(("traveler", "agent")[n % 2], text) for n, text in enumerate(texts)]
    corpus = Corpus.objects.create(project=project, name="talks")
    save_dialogues(corpus, [Dialogue("d", tuple(turns), "travel", BEACH.scenario)])
    assert extract(corpus)["against_plan"] is None
    (dialogue,) = load_dialogues(corpus.dialogues.all())
    assert [turn.labels for turn in dialogue.turns[::2]] == [
        {"persona": [], "dislikes": []},
        {"persona": [SPA], "dislikes": []},
        {"persona": [SPA], "dislikes": [SURF]},
    ]
    extract(corpus)
    assert [label.source for label in Label.objects.all()] == ["model"] * 6
    queue = Queue.objects.get()
    assert (queue.kind, len(queue.items.get().asks)) == ("verify", 6)


def test_planned_personas_stay_and_are_the_measure(extract, project, client):
    corpus = Corpus.objects.get(pk=synthesize(project, Order("made", 3, 5))["corpus_id"])
    planned = set(Label.objects.filter(standing=True))
    result = extract(corpus)
    assert planned < set(Label.objects.filter(standing=True))
    assert result["schemes"] == ["extracted_persona", "extracted_dislikes"]
    lasts = (
        [turn for turn in dialogue.turns if turn.speaker == "traveler"][-1].labels
        for dialogue in load_dialogues(corpus.dialogues.all())
    )
    both = sum(len({*last["persona"]} & {*last["extracted_persona"]}) for last in lasts)
    likes = result["against_plan"]["likes"]
    assert 0 < both / likes["planned"] == likes["recall"]
    page = client.get(PAGE).text
    assert f"{likes['f1']:.2f}" in page
    assert client.get(result["url"]).status_code == 200


def test_a_second_click_starts_no_second_run(extract, client, project):
    made = [synthesize(project, Order(name, 1, 5))["corpus_id"] for name in "ab"]
    for _ in range(2):
        page = client.post(PAGE, {"corpus": made[1]}, follow=True).text
    assert project.jobs.count() == 1
    assert f'<option value="{made[1]}" selected>' in page


def test_a_corpus_of_another_game_is_refused(client, researcher, project):
    client.force_login(researcher)
    corpus = Corpus.objects.create(project=project, name="empty")
    page = client.post(PAGE, {"corpus": corpus.pk}, follow=True).text
    assert "Choose a corpus with travel dialogues." in page
    assert not project.jobs.exists()


def test_a_later_taste_overrules_and_a_mention_does_not():
    turns = [[Taste(SPA, True, 0.9)], [Taste(SPA, None, 0.6)], [Taste(SPA, False)]]
    assert accumulated(turns) == [
        Persona((SPA,), (), 0.9),
        Persona((SPA,), (), 0.6),
        Persona((), (SPA,)),
    ]
    comparison = Comparison()
    comparison.add(Persona((SPA, SURF)), Persona((SPA,), (SURF,)))
    scores = comparison.to_json()
    assert (scores["likes"]["precision"], scores["likes"]["recall"]) == (0.5, 1)
    assert (scores["dislikes"]["precision"], scores["dislikes"]["f1"]) == (None, 0)


def test_an_absa_model_is_used_where_one_is_set(llm_folder, tmp_path, monkeypatch):
    import torch
    from transformers import AutoTokenizer, BertConfig, BertForSequenceClassification

    from agents.persona.sentiment import load_sentiment

    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    labels = dict(enumerate(["Negative", "Neutral", "Positive"]))
    model = BertForSequenceClassification(BertConfig(num_hidden_layers=1, id2label=labels, **sizes))
    model.classifier.bias.data = torch.tensor([5.0, 0, 0])
    model.save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(llm_folder, pad_token="</s>").save_pretrained(tmp_path)
    monkeypatch.setenv("NEGOLAB_NLI_MODEL", str(tmp_path))
    with pytest.raises(InputError, match="has no label “entailment”"):
        load_sentiment()
    monkeypatch.setenv("NEGOLAB_ABSA_MODEL", str(tmp_path))
    (leaning,) = load_sentiment().leanings([("a b", "b")])
    assert leaning.dislikes > 0.9 > 0.1 > leaning.likes
