import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from libsvm.svmutil import svm_predict, svm_train
from scipy import sparse

from agents.dialogue import ACCEPT, OFFER, Act, Dialogue, Turn
from agents.errors import InputError
from agents.games import game_of, new_game
from agents.understanding import understander_of
from agents.understanding.svm import Svm, Weights
from agents.understanding.understander import SURE
from tests.training.samples import job_dialogues, plain_talk, trained
from training.ml import margins
from training.ml.examples import Selection, selection_for, split
from training.ml.scores import metrics_of, readings
from training.ml.svm import Settings, cross_readings


@pytest.mark.parametrize("most_precomputed", [0, 5000])
@pytest.mark.parametrize("first", [True, False])
def test_the_saved_weights_score_as_libsvm_does(monkeypatch, most_precomputed, first):
    monkeypatch.setattr(margins, "_MOST_PRECOMPUTED", most_precomputed)
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(60, 5))
    truth = rows[:, 0] + rng.normal(size=60) > 0.5
    truth[0] = first
    model = svm_train(np.where(truth, 1, -1), sparse.csr_matrix(rows), "-t 0 -c 0.3 -w1 2 -q")
    expected = np.ravel(svm_predict([], sparse.csr_matrix(rows), model, "-q")[2])

    weights, biases = margins.fit_margins(
        sparse.csr_matrix(rows), truth[:, None], 0.3, [2], lambda: None
    )

    assert rows @ weights[:, 0] + biases[0] == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("most", "text", "names"),
    [
        (1, "my mother is freezing", ["plea"]),
        (2, "lovely weather. you will regret this", ["chat", "threat"]),
        (2, "hm", []),
    ],
)
def test_any_scheme_of_plain_talk_is_learnt(tmp_path, most, text, names):
    manifest = trained(tmp_path, plain_talk(most), "tactic")
    assert manifest.metrics["macro_f1"] > 0.9
    assert understander_of(tmp_path).label(None, (), "a", text)[0] == names


def voters():
    """Seven dialogues call a word "a", and five call it "b"."""
    return [
        Dialogue(f"{name}{n}", (Turn("x", "word", labels={"s": [name]}),) * 3)
        for name, count in (("a", 7), ("b", 5))
        for n in range(count)
    ]


@pytest.mark.parametrize(
    ("options", "winner"),
    [
        ({"weights": {f"a{n}": 3 for n in range(7)}}, "a"),
        ({"weights": {f"b{n}": 3 for n in range(5)}}, "b"),
        ({"class_weights": {"a": 0.2, "b": 5}}, "b"),
    ],
)
def test_weights_decide_a_dispute(tmp_path, options, winner):
    trained(tmp_path, voters(), "s", balance=0, **options)
    assert understander_of(tmp_path).label(None, (), "x", "word")[0] == [winner]


def test_it_learns_from_people_alone_and_never_from_the_test_split(tmp_path):
    train, test = split(job_dialogues(), 0)
    planted = Turn("employer", "zebra", (Act(ACCEPT),))
    by_rule = Turn("employer", "walrus", (Act(ACCEPT),), meta={"label_sources": {"acts": "rule"}})
    template = Turn("candidate", "giraffe", (Act(ACCEPT),), meta={"source": "rule"})
    kept = Turn("employer", "penguin", (Act(ACCEPT),))
    dialogues = [replace(d, turns=(*d.turns, planted)) for d in test]
    dialogues += [replace(d, turns=(*d.turns, by_rule, template, kept)) for d in train]

    trained(tmp_path, dialogues)

    features = json.loads((tmp_path / "weights.json").read_text())["features"]
    animals = {"zebra", "walrus", "giraffe", "penguin", "pension", "programmer"}
    assert {word for word in animals if f"words:{word}" in features} == {"penguin"}


def test_a_corpus_of_machines_trains_with_a_caveat():
    machine = {"source": "simulation"}
    made = [replace(d, turns=tuple(replace(t, meta=machine) for t in d.turns)) for d in voters()]
    assert "machine-written" in selection_for(made, "s", None).caveat
    with pytest.raises(InputError, match="at least two dialogues"):
        selection_for(made[:1], "s", None)


def test_cross_validation_cannot_recall_a_dialogue():
    own = [Dialogue(n, (Turn("x", n * 5, labels={"s": [n]}),) * 3) for n in "abcdef"]
    read = cross_readings(own, Selection("s"), Settings(), folds=3)
    assert metrics_of([pair for pairs in read.values() for pair in pairs], "s")["micro_f1"] == 0


def test_scoring_shows_the_model_its_own_earlier_readings():
    demand = Turn("candidate", "…", (Act(OFFER, "Salary", "90,000 USD"),), meta={"source": "rule"})
    turns = (
        demand,
        Turn("employer", "mumble", (Act(ACCEPT),)),
        Turn("employer", "I can do 90k", ()),
    )
    pairs = readings(understander_of(), [Dialogue("d", turns, "job")], Selection("acts"))
    # Had the true Accept been seen, the demand would no longer be open to accept.
    assert [read.intents for _, read in pairs] == [(), (ACCEPT,)]


def test_f1_matches_a_count_by_hand():
    def pair(true, given):
        return Turn("x", labels={"s": list(true)}), Turn("x", labels={"s": list(given)})

    metrics = metrics_of([pair("a", "a"), pair("ab", "a"), pair("b", "ab"), pair("", "")], "s")
    assert metrics["labels"]["a"] == {"precision": 0.6667, "recall": 1, "f1": 0.8, "support": 2}
    assert metrics["macro_f1"] == pytest.approx((0.8 + 2 / 3) / 2, abs=1e-4)
    assert metrics["micro_f1"] == 0.75


def test_a_model_is_reproducible_and_loads_without_the_learner(tmp_path):
    for name in "ab":
        trained(tmp_path / name, plain_talk(), "tactic")
    assert (tmp_path / "a/weights.json").read_bytes() == (tmp_path / "b/weights.json").read_bytes()
    code = (
        "import sys, pathlib; from agents.understanding import understander_of;"
        "print(understander_of(pathlib.Path(sys.argv[1])).label(None, (), 'a', 'lovely lake')[0],"
        "{'libsvm', 'training', 'django', 'scipy'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, tmp_path / "a"], text=True)
    assert printed.strip() == "['chat'] set()"


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("manifest.json", '"format": 1', '"format": 2', "Upgrade negolab"),
        ("manifest.json", '"svm"', '"svn"', "Did you mean “svm”"),
        ("weights.json", '"version":1', '"version":0', "train the model again"),
        ("weights.json", '"bias":[', '"bias":[1,', "do not match"),
        ("weights.json", "}}", "", "weights.json is not usable"),
    ],
)
def test_a_damaged_folder_is_refused_with_the_cause(tmp_path, file, old, new, message):
    trained(tmp_path, plain_talk(), "tactic")
    (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        understander_of(tmp_path)


def test_a_yes_that_loses_its_exception_is_not_acted_on():
    weights = Weights(
        labels=("Accept", "Reject"),
        turns={"Accept": 50, "Reject": 50},
        single=False,
        groups=("words",),
        slope=5,
        bias=(2, -2),
        features={},
    )
    heard = (Act("Offer", "Leased Car", "With leased car"), Act("Offer", "Pension Fund", "20%"))
    reading = Svm("eager", "acts", weights).read(
        game_of("job"), [Turn("candidate", "…", heard)], "employer", "yes to all except the car"
    )
    assert reading.acts == (Act("Accept"),)
    assert reading.confidence < SURE


def test_a_corpus_that_the_rules_cannot_read_is_told_why_it_scores_nothing(tmp_path):
    turns = (Turn("employer", "foo", (Act("Offer"),)), Turn("employer", "bar", (Act("Reject"),)))
    metrics = trained(tmp_path, [Dialogue(f"d{n}", turns, "job") for n in range(10)]).metrics
    assert metrics["macro_f1"] == 0
    assert "have Offer, Reject, so the rules decide" in metrics["note"]
    assert "one of the game's values" in metrics["note"]


def test_in_the_travel_game_the_intents_are_the_models_and_the_prices_the_rules(tmp_path):
    bid, thanks = "Negotiate price decrease", "Acknowledge acceptance"
    said = {"I can only pay $900": bid, "hello, what a pleasure?": thanks}
    turns = tuple(Turn("traveler", text, (Act(intent),)) for text, intent in said.items())
    metrics = trained(tmp_path, [Dialogue(f"d{n}", turns, "travel") for n in range(6)]).metrics
    assert (metrics["macro_f1"], set(metrics["labels"])) == (1, {bid, thanks})
    game = new_game("travel")
    price = game.vocabulary()["issues"][0]["values"][3]
    asked = [Turn("agent", "", (Act("Tell price", "price", price + 1000),))]
    reading = understander_of(tmp_path).read(game, asked, "traveler", f"I can only pay ${price}")
    assert reading.acts == (Act(bid, "price", price),)
