import math
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.balance import total_variation
from agents.dialogue import Turn
from agents.errors import InputError
from agents.games.travel.acts import AGENT, INTENTS, PHASES, STRATEGIES, TRAVELER
from agents.games.travel.catalogue import Catalogue
from agents.games.travel.scenario import price_step
from agents.games.travel.standing import standings
from agents.synthesis.flows import MAX_ASIDES, MAX_PROPOSALS, plan_flows
from agents.synthesis.mix import Mix
from agents.synthesis.script import AGENT_STEPS, TRAVELER_STEPS


@st.composite
def catalogues(draw):
    """From a few dollars to millions, where an amenity may be free or cost more than the rest."""
    scale = draw(st.sampled_from([10, 300, 20_000, 5_000_000]))
    amenities = draw(
        st.lists(st.tuples(st.integers(0, scale), st.booleans()), min_size=2, max_size=7)
    )
    package = {
        "name": "Kit",
        "price": draw(st.integers(10, 4 * scale)),
        "amenities": [
            {"name": f"Part {'ABCDEFG'[n]}", "price": price, "included": included}
            for n, (price, included) in enumerate(amenities)
        ],
    }
    return Catalogue.model_validate({"name": "kits", "packages": [package]})


weights = st.sampled_from([0, 0.5, 5])
mixes = st.builds(
    Mix,
    deals=st.sampled_from([0, 0.5, 1]),
    intents=st.dictionaries(st.sampled_from(INTENTS), weights, max_size=8),
    strategies=st.dictionaries(st.sampled_from(STRATEGIES), weights, max_size=4),
)
any_flows = st.builds(
    lambda *order: list(plan_flows(2, *order)),
    st.integers(0, 10**6),
    mixes,
    st.none() | catalogues(),
)


def turns_of(flow):
    return [Turn(plan.speaker, "…", plan.acts) for plan in flow.plans]


def replayed(flow):
    """Each plan, with where the game's own rules say that the deal stands before and after it."""
    states = standings(flow.game.package, turns_of(flow))
    return zip(flow.plans, states, states[1:], strict=False)


def counts_of(flows):
    plans = [plan for flow in flows for plan in flow.plans]
    return Counter(name for p in plans for name in (*p.intents, p.strategy, p.phase, p.step))


@pytest.fixture(scope="module")
def balanced():
    return list(plan_flows(200, 1))


@settings(max_examples=100)
@given(any_flows)
def test_prices_never_cross_and_keep_the_floor_and_the_budget(flows):
    for flow in flows:
        setting = flow.game.setting
        for plan, before, after in replayed(flow):
            assert after.bid is None or after.bid <= after.ask
            if plan.price is None:
                continue
            assert plan.price > 0 and plan.price in plan.prices
            if plan.speaker == AGENT:
                assert plan.price >= setting.floor_for(after.amenities)
            else:
                assert plan.price <= setting.budget_for(after.amenities)
            if before.amenities == after.amenities:
                assert after.ask <= before.ask and (after.bid or 0) >= (before.bid or 0)
        if flow.outcome.status == "deal":
            assert min(flow.outcome.scores.values()) >= 0


@given(any_flows)
def test_totals_follow_the_amenities(flows):
    for flow in flows:
        package, turns = flow.game.package, turns_of(flow)
        discount = 0
        for number, plan in enumerate(flow.plans):
            assert plan.table == flow.game.table(turns[: number + 1])
            if plan.speaker == AGENT and plan.price is not None:
                off = package.total(plan.table["amenities"]) - plan.price
                assert off == discount or plan.step in ("counter", "agent_accept")
                discount = off


@given(any_flows)
def test_every_flow_ends_by_its_deadline_with_the_outcome_that_it_says(flows):
    for flow in flows:
        plans, deadline = flow.plans, flow.game.setting.deadline
        assert all(plan.speaker == (TRAVELER, AGENT)[n % 2] for n, plan in enumerate(plans))
        assert plans[0].intents[0] == plans[1].intents[0] == "Greet"
        assert 1 <= sum(plan.step in ("bid", "traveler_hold") for plan in plans) <= deadline
        assert len(plans) <= 2 * (3 + deadline + MAX_ASIDES + MAX_PROPOSALS)
        endings = [p.intents for p in plans if {"Accept", "Reject"} & set(p.intents)]
        if flow.outcome.status == "deal":
            assert endings == [("Accept",)] and plans[-1].intents == ("Acknowledge acceptance",)
            assert flow.outcome.terms == plans[-1].table
        else:
            assert plans[-1].intents == ("Reject",) and ("Accept",) not in endings
        for plan in plans:
            assert [flow.game.check_act(act) for act in plan.acts] == list(plan.acts)


def test_every_intent_step_strategy_and_phase_occurs_and_intents_combine(balanced):
    assert set(counts_of(balanced)) - {None} == {
        *(*INTENTS, *STRATEGIES, *PHASES, *AGENT_STEPS, *TRAVELER_STEPS)
    }
    combined = {plan.intents for flow in balanced for plan in flow.plans}
    swap = ("Negotiate remove-X", "Negotiate add-X")
    assert {("Greet", "Ask"), ("Greet", "Inform", "Tell price"), swap} <= combined


def test_a_counter_follows_the_curve_with_the_k_of_the_budget_band(balanced):
    seen = set()
    for flow in balanced:
        k, rounds = None, 0
        for plan, before, _ in replayed(flow):
            if plan.step in ("bid", "traveler_hold"):
                share, rounds = plan.price / before.ask, rounds + 1
                k = k or (1.2 if share <= 0.65 else 0.6 if share >= 0.85 else 0.9)
            elif plan.step == "counter":
                curve = before.bid + (before.ask - before.bid) * math.exp(-k * rounds)
                least = max(curve, flow.game.setting.floor_for(before.amenities))
                assert 0 <= plan.price - least < price_step(before.ask)
                seen.add(k)
    assert seen == {0.6, 0.9, 1.2}


def test_the_agent_turns_to_the_amenities_only_once_price_talk_has_stalled(balanced):
    proposals = 0
    for flow in balanced:
        rounds = 0
        for asked, answer in pairwise(flow.plans):
            rounds += asked.step in ("bid", "traveler_hold")
            if answer.step.startswith("propose") and asked.step != "ask_remove":
                assert rounds >= 2
                proposals, rounds = proposals + 1, 0
    assert proposals > 50


def test_the_traveler_is_true_to_their_tastes(balanced):
    for flow in balanced:
        likes, dislikes = set(flow.game.setting.likes), set(flow.game.setting.dislikes)
        for plan in (plan for plan in flow.plans if plan.speaker == TRAVELER):
            assert set(plan.likes) <= likes and set(plan.dislikes) <= dislikes
            assert not likes & set(plan.remove) or plan.step == "consent_no"
            assert not dislikes & set(plan.add) or plan.step == "consent_no"


@pytest.mark.parametrize("deals", [0, 0.3, 1])
def test_the_share_of_deals_is_met(deals):
    outcomes = Counter(flow.outcome.status for flow in plan_flows(40, 2, Mix(deals)))
    assert outcomes["deal"] == 40 * deals


def test_the_balanced_mix_is_more_even_than_chance(balanced):
    steered, natural = counts_of(balanced), counts_of(plan_flows(200, 1, Mix(steered=False)))
    for names in (INTENTS, STRATEGIES):
        assert total_variation(steered, names) < total_variation(natural, names)


def test_a_weight_moves_its_label_and_0_avoids_it(balanced):
    mix = Mix(intents={"Ask clarification-Y": 0}, strategies={"firm pricing": 5})
    weighted, even = counts_of(plan_flows(200, 1, mix)), counts_of(balanced)
    assert weighted["Ask clarification-Y"] == 0 < even["Ask clarification-Y"]
    assert weighted["firm pricing"] > 1.2 * even["firm pricing"]


def test_a_longer_run_begins_with_the_same_flows_and_another_seed_does_not(balanced):
    first = [flow.plans for flow in balanced[:5]]
    assert [flow.plans for flow in plan_flows(5, 1)] == first
    assert [flow.plans for flow in plan_flows(5, 2)] != first


@pytest.mark.parametrize(
    ("mix", "message"),
    [
        ({"deals": 75}, "from 0 to 1"),
        ({"deals": math.nan}, "from 0 to 1"),
        ({"intents": {"Ask prize": 2}}, "Did you mean “Ask price”"),
        ({"strategies": {"firm pricing": -1}}, "from 0 to 100"),
        ({"strategies": dict.fromkeys(STRATEGIES, 0)}, "At least one strategy"),
        ({"steered": False, "intents": {"Ask": 2}}, "takes no weights"),
    ],
)
def test_a_mix_that_cannot_be_is_refused(mix, message):
    with pytest.raises(InputError, match=message):
        Mix(**mix)
