"""Each check, on a text that is right but for one thing."""

import random

import pytest

from agents.games.travel.game import TravelGame
from agents.llm.shots import built_in_bank, filled, slots_in
from agents.synthesis.flows import plan_flows
from agents.synthesis.grounding import broken_terms, faults_in, frame_of
from agents.synthesis.plan import Plan
from agents.synthesis.prompts import opening_of, shot_from, slots_of
from tests.agents.travel import BEACH, CABANA, CRUISE, SPA, SURF

TABLE = {"amenities": [CRUISE, CABANA, SPA]}
SWAP = Plan("agent", "swap", (), 9700, (9700, 800), add=(SPA,), remove=(SURF,), table=TABLE)
BID = Plan("traveler", "bid", (), 6500, (6500, 9350), table=TABLE)
ACCEPT = Plan("agent", "agent_accept", (), 8000, table=TABLE)
EXPLAIN = Plan("agent", "explain", (), about=("Duration",), facts={"Duration": "seven nights"})
SWAPPED = "I swapped the surf lesson for the spa pass, so it is $9,700."


@pytest.mark.parametrize(
    ("plan", "text"),
    [
        (SWAP, SWAPPED),
        (SWAP, "Surfing has been removed, and the spa is in for $800. That makes 9700 dollars."),
        (SWAP, "In place of the surf lesson, I can offer the spa pass. The total is $9,700."),
        (SWAP, "Instead of the surf lesson, I could offer the spa pass, at $9,700 in all."),
        (BID, "One more try: $9,350 is steep, so how about six thousand five hundred?"),
        (BID, "I love the beach cabana, but can you do 6.5k?"),
        (EXPLAIN, "The length of the trip is 7 nights, in the Algarve."),
    ],
)
def test_a_grounded_text_passes(plan, text):
    assert faults_in(text, plan, BEACH) == []


@pytest.mark.parametrize(
    ("plan", "text", "check"),
    [
        (BID, "Could you do a bit less?", "price"),
        (BID, "Could you do $6,500, or else $7,000?", "price"),
        (BID, "Could you do €6,500?", "price"),
        (BID, "Could you do $6,500 per night?", "price"),
        (BID, "Could you lower it by $6,500?", "price"),
        (SWAP, "I added the spa pass, so it is $9,700.", "items"),
        (SWAP, "I swapped the spa pass for the surf lesson, so it is $9,700.", "items"),
        (SWAP, "I added the spa pass and the surf lesson, so it is $9,700.", "items"),
        (SWAP, f"{SWAPPED} The bike rental is there too.", "items"),
        (BID, "Could you do $6,500 without the beach cabana?", "items"),
        (SWAP, f"{SWAPPED} There is a camel ride too.", "invented"),
        (SWAP, f"{SWAPPED} Insurance is covered.", "invented"),
        (SWAP, f"{SWAPPED} That is 10% off.", "invented"),
        (EXPLAIN, "The length of the trip is ten nights.", "invented"),
        (EXPLAIN, "The length of the trip is seven nights, in Hawaii.", "invented"),
        (BID, "Our package can be had for $6,500.", "speaker"),
        (BID, "Traveler: could you do $6,500?", "speaker"),
        (ACCEPT, "Yes, $8,000 fits my budget.", "speaker"),
        (ACCEPT, "As a chatbot, I accept $8,000.", "speaker"),
        (ACCEPT, "I'm a real person, and I accept $8,000.", "human"),
        (ACCEPT, "I accept $8,000. My wife adored this one.", "human"),
        (ACCEPT, "Sorry, I cannot accept $8,000.", "intent"),
        (BID, "You have a deal at $6,500.", "intent"),
        (BID, "Dear [name], could you do $6,500?", "form"),
        (BID, "Could you do $6,500 and", "form"),
    ],
)
def test_a_fault_is_named_by_its_check(plan, text, check):
    assert {fault.check for fault in faults_in(text, plan, BEACH)} == {check}
    assert bool(broken_terms(text, plan, BEACH)) == (check in ("price", "items"))


def test_a_copy_is_one_whatever_fills_its_slots():
    other = "I swapped the sunset cruise for the bike rental so it is $120!"
    (fault,) = faults_in(SWAPPED, SWAP, BEACH, shots=[frame_of(other, BEACH)])
    assert fault == ("copy", "It copies a shot of its prompt.")
    assert faults_in(SWAPPED, SWAP, BEACH, [other]) == [("copy", "It repeats an earlier turn.")]
    assert not faults_in(SWAPPED, SWAP, BEACH, ["I took the surf lesson out, so it is $120."])


def test_every_kind_of_turn_has_shots_that_are_grounded_and_are_caught_when_copied():
    kinds = {
        (plan.step, frozenset(slots_of(plan, flow.game))): (plan, flow.game)
        for flow in plan_flows(300, 0)
        for plan in flow.plans
    }
    assert {step for step, _ in kinds} == set(built_in_bank())
    for (step, slots), (plan, game) in kinds.items():
        prompt = built_in_bank()[step]
        shots = [shot for shot in prompt.shots if slots_in(shot) | {"package"} == slots]
        assert len(shots) >= 3, (step, slots)
        for shot in shots:
            text = filled(shot, slots_of(plan, game))
            assert faults_in(text, plan, game) == [], text
        alone = prompt.model_copy(update={"shots": (shot,)})
        frames = opening_of(alone, slots, game, random.Random(0)).frames
        assert [fault.check for fault in faults_in(text, plan, game, shots=frames)] == ["copy"]


@pytest.mark.parametrize("currency", ["R$", "HK$", "E£"])
def test_a_currency_that_ends_in_another_ones_sign(currency):
    game = TravelGame(BEACH.setting.model_copy(update={"currency": currency}))
    assert faults_in(f"Could you do {currency}6,500?", BID, game) == []
    assert [fault.check for fault in faults_in("Could you do €6,500?", BID, game)] == ["price"]


@pytest.mark.parametrize(
    ("text", "shot"),
    [
        ("One more try: could you do $6,500?", "One more try: could you do {price}?"),
        ("Could you do six thousand five hundred?", None),
        ("Could you do $6,500 for the seven nights?", None),
        ("Could you do $6,500 for the Algarve?", None),
    ],
)
def test_a_shot_keeps_nothing_that_is_true_of_one_dialogue_only(text, shot):
    assert faults_in(text, BID, BEACH) == []
    assert shot_from(text, BID, BEACH) == shot
