"""Each reward prefers the better reply, by real small models, and stays in [0, 1]."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.dialogue import Act, Turn
from agents.errors import InputError
from agents.games import game_of
from agents.neural.classifier import Classifier
from agents.neural.travel_agent import open_causal
from agents.policies.travel.transcript import Persona
from agents.understanding.passages import Window
from tests.harness.causals import travel_dialogues
from training.ml.encoder import settings as encoders
from training.ml.encoder.examples import Example
from training.ml.encoder.tuning import fine_tune
from training.ml.trip import formulas
from training.ml.trip.exchanges import Exchange, exchanges_of
from training.ml.trip.grounding import grounding
from training.ml.trip.rewards import ABOUT_THE_PACKAGE, RewardModels
from training.ml.trip.settings import PRESETS, Supervised
from training.ml.trip.similarity import Similarity
from training.ml.trip.supervised import fine_tune_causal
from training.ml.trip.weights import PAPERS, REWARDS, ablations_of, read_weights

FIRM, FRIENDLY = "take it or lose it", "lovely weather today"
LABELS = {FIRM: ("firm pricing", "decision making"), FRIENDLY: ("no strategy", "problem-solving")}
BID = Turn("traveler", "Could you lower the price of the spa pass?", (Act("Negotiate"),))
HELLO = Turn("traveler", "Hello there.", (Act("Greet"),))


def exchange(reply=FIRM, before=(BID,), **more):
    labels = dict(zip(("strategy", "phase"), ([name] for name in LABELS[reply]), strict=True))
    return Exchange("d", before, Turn("agent", reply, labels=labels), Persona(**more))


@pytest.fixture(scope="module")
def judges(tmp_path_factory, tiny_encoder, tiny_causal):
    folder, quick = tmp_path_factory.mktemp("judges"), {"learning_rate": 0.01, "epochs": 30}
    for n, scheme in enumerate(("strategy", "phase")):
        examples = [Example(text, None, (labels[n],)) for text, labels in LABELS.items()]
        how = encoders.Settings(tiny_encoder, patience=30, **quick)
        fine_tune(examples, examples, how, folder / scheme, folder / f"{scheme}-work")
    known = ((exchange(), FIRM), (exchange(FRIENDLY, (HELLO,)), FRIENDLY))
    texts = [one.for_generator(reply, LABELS[reply][1]) for one, reply in known]
    passages = [[(read, 0), (written, 1)] for read, written in texts]
    how = Supervised(tiny_causal, batch=1, context=1, lora=0, **quick | {"epochs": 80})
    fine_tune_causal(passages, passages, how, folder / "generator", folder, lambda *_: None)
    return RewardModels(
        Classifier(PRESETS["cpu"].nli),
        ABOUT_THE_PACKAGE,
        Classifier(folder / "strategy"),
        Classifier(folder / "phase"),
        Window(0),
        open_causal(folder / "generator"),
        open_causal(PRESETS["cpu"].policy.base),
        Similarity(PRESETS["cpu"].scorer, "cpu", []),
        eta=2,
    )


ADDED, LACKING = "The spa pass is now in your package.", "There is no spa pass in this package."
AGAIN = (BID, Turn("agent", "I can offer the best price."), BID)


@pytest.mark.parametrize(
    ("reward", "turn", "better", "worse"),
    [
        ("persona", exchange(likes=("spa pass",)), ADDED, LACKING),
        ("persona", exchange(dislikes=("spa pass",)), LACKING, ADDED),
        ("strategy", exchange(), FIRM, FRIENDLY),
        ("strategy", exchange(FRIENDLY), FRIENDLY, FIRM),
        ("phase", exchange(), FIRM, FRIENDLY),
        ("phase", exchange(FRIENDLY, (HELLO,)), FRIENDLY, FIRM),
        (
            "fluency",
            exchange(),
            "Thank you very much for your time.",
            "Your much for time you very.",
        ),
        ("coherence", exchange(), "I could lower the price of the spa pass.", "Penguins eat fish!"),
        (
            "diversity",
            exchange(before=AGAIN),
            "Shall we drop the spa?",
            "I can offer the best deal.",
        ),
    ],
)
def test_the_better_reply_scores_higher(judges, reward, turn, better, worse):
    [[good, bad]] = judges.judge([turn], [[better, worse]])
    assert good.rewards[reward] > 1.1 * bad.rewards[reward] + 0.01


def test_pa_nsc_and_npa_and_the_cases_with_nothing_to_compare(judges):
    unlabelled = replace(exchange(), reply=Turn("agent", FIRM))
    turns = [exchange(likes=("spa pass",)), unlabelled]
    [added, lacking], [firm, friendly, empty] = judges.judge(
        turns, [[ADDED, LACKING], [FIRM, FRIENDLY, " "]]
    )
    assert (added.pa, lacking.pa, firm.pa) == (1, 0, None)
    assert (firm.nsc, firm.npa, friendly.nsc, friendly.npa) == (True, True, False, False)
    assert firm.rewards["persona"] == firm.rewards["diversity"] == 1
    assert empty.rewards == dict.fromkeys(REWARDS, 0)


def test_a_verdict_does_not_depend_on_its_batch(judges):
    turns = exchanges_of(travel_dialogues()[:1])[:3]
    together = judges.judge(turns, [[turn.reference, FIRM] for turn in turns])
    [[alone]] = judges.judge(turns[1:2], [[FIRM]])
    assert alone.rewards == pytest.approx(together[1][1].rewards, abs=1e-4)


@settings(max_examples=8)
@given(st.text(max_size=60), st.integers(0, 5))
def test_any_text_gets_every_reward_from_0_to_1(judges, text, number):
    turn = exchanges_of(travel_dialogues()[:1])[number]
    for verdict in judges.judge([replace(turn, before=turn.before[-1:])], [[text]])[0]:
        assert list(verdict.rewards) == list(REWARDS)
        assert all(0 <= value <= 1 for value in verdict.rewards.values())


SHARES, LOSSES, COSINES = st.floats(0, 1), st.floats(0, 1e6), st.floats(-1, 1)


@given(st.lists(SHARES), st.lists(LOSSES), LOSSES, LOSSES, COSINES, COSINES, st.floats(0, 0.99))
def test_any_output_of_a_model_gives_a_reward_from_0_to_1(chances, losses, a, b, c, d, baseline):
    assert 0 <= formulas.persona_alignment(chances) <= 1
    assert 0 <= formulas.fluency([-loss for loss in losses]) <= 1
    assert 0 <= formulas.phase_agreement(a, b, 2) <= 1
    assert 0 <= formulas.coherence(c, d, baseline) <= 1


def test_right_prices_and_amenities_beat_wrong_ones_and_silence():
    game = game_of("travel", {"package": "Beach Getaway", "floor": 5000})
    extra = next(x for x in game.package.amenities if not x.included)
    total = game.setting.list_price + extra.price
    asked = Turn("traveler", "Add it.", (Act("Negotiate add-X", "amenities", extra.name),))
    real = f"I've added {extra.spoken}. The total is ${total:,}."
    known = Exchange("d", (asked,), Turn("agent", real), Persona((extra.name.lower(),)), game)
    for turn in (known, replace(known, game=None)):
        assert grounding(turn, real) == 1
        assert grounding(turn, real.replace(f"{total:,}", "400")) == 0.5
        assert grounding(turn, f"The total is ${total:,}.") == 0.5
        assert grounding(turn, "Certainly.") == 0
    assert grounding(known, f"{real} It includes a private jet.") == 0.5


def test_weights_start_from_the_papers_and_add_up_to_1():
    assert read_weights(None) == [PAPERS] == read_weights(" ;\r\n")
    first, second = read_weights("Grounding = 1\r\npersona=0, phase=0.5,")
    assert (first["grounding"], first["persona"], second["phase"]) == (0.5, 0.15, 0.5)
    assert PAPERS in read_weights("persona=1", sweep=True)
    runs = [*read_weights(None, sweep=True), *ablations_of(PAPERS).values()]
    assert [sum(run.values()) for run in runs] == pytest.approx([1] * (15 + 8), abs=1e-5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fluncy=1", "fluency"),
        ("persona", "must be from 0"),
        ("persona=nan", "must be from 0"),
        (",".join(f"{name}=0" for name in REWARDS), "At least one"),
    ],
)
def test_bad_weights_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_weights(text)
