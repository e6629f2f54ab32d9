import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.balance import total_variation
from agents.dialogue import MAIN_INTENTS, Act, Turn
from agents.games import game_of
from agents.policies import agent_of
from agents.policies.adaptive.agent import DETOURS
from agents.policies.adaptive.bandit import EXPLORATION, Beliefs, target_of_errors
from agents.policies.simulated import SimulatedWorker
from agents.selfplay import Player, play
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser

JOB = game_of("job")
ARMS = dict.fromkeys(("a", "b"))
counts = st.dictionaries(st.sampled_from(MAIN_INTENTS), st.integers(0, 10**6))


def study(games, beliefs=None, **settings):
    beliefs, dialogues = beliefs or Beliefs(), []
    for seed in range(games):
        agent = agent_of(JOB, "candidate", beliefs=beliefs, **settings)
        players = {
            "candidate": Player(agent, realiser_of()),
            "employer": Player(SimulatedWorker(), SloppyRealiser()),
        }
        dialogues.append(play(JOB, players, seed))
        beliefs = beliefs.after(dialogues[-1].turns, "employer")
    return beliefs, dialogues


@pytest.fixture(scope="module")
def even():
    return study(30)


@given(counts, counts, counts)
def test_chances_add_up_and_leave_no_move_out(intents, a, b):
    chances = Beliefs(intents=intents, answers={"a": a, "b": b}).chances(ARMS)
    assert sum(chances.values()) == pytest.approx(1)
    assert min(chances.values()) >= EXPLORATION / 2


@pytest.mark.parametrize(("plenty", "best"), [("Reject", "a"), ("Query", "b")])
def test_it_favours_the_move_that_has_brought_what_is_short(plenty, best):
    answers = {"a": {"Query": 30, "Offer": 70}, "b": {"Reject": 30, "Offer": 70}}
    beliefs = Beliefs(intents={"Offer": 100, plenty: 100}, answers=answers)
    assert beliefs.chances(ARMS)[best] > 0.9


def test_an_answer_counts_for_the_move_before_it_unless_it_is_unsure():
    asked, no = Turn("candidate", "Well?", (), meta={"arm": "a"}), (Act("Reject"),)
    turns = [
        asked,
        Turn("employer", "no", no),
        asked,
        Turn("employer", "hm", no, meta={"unsure": 1}),
    ]
    beliefs = Beliefs().after(turns, "employer")
    assert (beliefs.intents, beliefs.answers) == ({"Reject": 1}, {"a": {"Reject": 1}})


def test_the_target_of_errors_wants_most_of_the_worst_label():
    target = target_of_errors({"Offer": 1.0, "Accept": 0.9, "Reject": 0.6})
    assert target == {"Offer": 0.02, "Accept": 0.1, "Reject": 0.4, "Query": 0.4}


def test_it_steers_toward_the_target_and_still_closes_its_deals(even):
    wanted = {"Offer": 1, "Accept": 8, "Reject": 1, "Query": 0}
    skewed, dialogues = study(30, Beliefs(wanted))
    assert total_variation(skewed.intents, target=wanted) < (
        total_variation(even[0].intents, target=wanted) - 0.1
    )
    assert total_variation(even[0].intents) < total_variation(skewed.intents) - 0.05
    assert {dialogue.outcome.status for dialogue in [*dialogues, *even[1]]} == {"deal"}


def test_it_tries_every_kind_of_move(even):
    kinds = {arm.split()[0] for arm in even[0].answers}
    assert kinds >= {"good", "bad", "yes", "vague", "restatement", "insistence", "rephrase"}
    assert {arm.split()[-1] for arm in even[0].answers} >= {"unclear", "plainer", "check"}


def test_annoyance_is_capped_and_never_repeated():
    used = Counter()
    for dialogue in study(15, max_rephrases=2, max_detours=1)[1]:
        own = [turn.meta for turn in dialogue.turns if turn.speaker == "candidate" and turn.text]
        requests = [meta["move"] == "rephrase" for meta in own]
        used[sum(requests), sum(meta.get("arm") in DETOURS for meta in own)] += 1
        assert not any(map(all, pairwise(requests)))
    assert tuple(map(max, zip(*used, strict=True))) == (2, 1)


def test_the_recorded_probability_is_how_often_the_move_is_drawn():
    agent, view = agent_of(JOB, "candidate", beliefs=Beliefs()), JOB.view("candidate")
    moves = [agent.move(view, [], random.Random(seed)) for seed in range(600)]
    drawn, chances = Counter(move.notes["arm"] for move in moves), moves[0].notes["chances"]
    assert len(chances) > 2
    assert {arm: drawn[arm] / 600 for arm in chances} == pytest.approx(chances, abs=0.06)
    assert all(move.notes["probability"] == chances[move.notes["arm"]] for move in moves)
