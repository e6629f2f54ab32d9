"""What holds for every agent, in any domain, whatever the partner does."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.dialogue import OFFER, SIGN, Act, Turn
from agents.games import game_of
from agents.policies import AGENTS, agent_of
from agents.policies.adaptive.bandit import Beliefs
from agents.policies.agent import Move
from agents.policies.simulated import SimulatedWorker
from agents.policies.travel.allowed import fault_in
from agents.policies.travel.simulated import TravelWorker
from agents.selfplay import Player, play
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser
from tests.agents.tables import Table, games, random_acts, random_domain, random_turn, seeds
from tests.agents.travel import random_travel_acts, travel_games

setups = st.fixed_dictionaries(
    {
        "name": st.sampled_from(sorted(AGENTS)),
        "solicit": st.booleans(),
        "rephrase": st.booleans(),
        "beliefs": st.sampled_from([None, None, Beliefs()]),
        "concession": st.sampled_from([0.5, 1, 5]),
    }
)
sides = st.integers(0, 1)


def against_a_worker(game, side, seed, setup):
    speaker = game.speakers[side]
    players = {
        speaker: Player(agent_of(game, speaker, **setup), realiser_of()),
        game.partner(speaker): Player(SimulatedWorker(), SloppyRealiser()),
    }
    return play(game, players, seed, max_turns=200)


@given(games, sides, seeds, setups)
@settings(max_examples=100)
def test_moves_are_legal_repeatable_and_never_give_up_the_reservation(game, side, seed, setup):
    table, rng = Table(game, game.speakers[side], seed, **setup), random.Random(seed)
    card = game.domain.scorecard(table.speaker)
    best = {i.name: max(i.choices, key=card.worths(i).get) for i in game.domain.issues}
    for _ in range(25):
        for _ in range(rng.choice([1, 1, 1, 3])):
            table.turns.append(random_turn(game, table.partner, table.turns, rng))
            if game.outcome(table.turns):
                return
        move = table.decide()
        assert move == table.decide()
        assert Move.from_json(json.loads(json.dumps(move.to_json()))) == move
        assert tuple(map(game.check_act, move.acts)) == move.acts
        assert move.acts or move.kind != "negotiate"
        table.reply(move)
        board = table.board
        if move.event == SIGN:
            assert not game.unsettled(board)
            assert card.total(game.terms(board)) >= card.reservation - 1e-6
        if game.outcome(table.turns):
            return
        if_all_accepted = best | board.agreed | board.offers_by(table.speaker)
        assert card.total(if_all_accepted) >= card.reservation - 1e-6


@given(games, sides, seeds, setups)
def test_it_never_signs_a_bad_deal_that_a_wizard_agreed_for_it(game, side, seed, setup):
    table, rng = Table(game, game.speakers[side], seed, **setup), random.Random(seed)
    card = game.domain.scorecard(table.speaker)
    for _ in range(20):
        table.turns.append(random_turn(game, table.partner, table.turns, rng))
        move = table.reply(Move(random_acts(game, rng)) if rng.random() < 0.5 else None)
        if move.event == SIGN:
            assert card.total(game.terms(table.board)) >= card.reservation - 1e-6
            return


@given(games, sides, seeds, setups)
@settings(max_examples=30)
def test_games_with_a_simulated_worker_end_and_replay_exactly(game, side, seed, setup):
    dialogue = against_a_worker(game, side, seed, setup)
    assert dialogue == against_a_worker(game, side, seed, setup)
    assert dialogue.outcome.reason != "out of turns"
    assert all(game.check_act(act) == act for turn in dialogue.turns for act in turn.acts or ())
    if dialogue.outcome.status == "deal":
        for role, score in dialogue.outcome.scores.items():
            assert score >= game.domain.scorecard(role).reservation - 1e-4


@given(seeds, seeds)
@settings(max_examples=20)
def test_without_soliciting_the_partners_scorecard_changes_nothing(domain_seed, seed):
    scenario = random_domain(domain_seed)
    own, other = scenario["scorecards"]
    flipped = {i: {v: -worth for v, worth in p.items()} for i, p in other["points"].items()}
    twin = scenario | {"scorecards": [own, other | {"points": flipped, "reservation": -77}]}
    tables = [Table(game_of("issues", s), "buyer", seed, rephrase=True) for s in (scenario, twin)]
    for step in range(10):
        for table in tables:
            table.say(*random_acts(table.game, random.Random(seed + step)))
    assert tables[0].turns == tables[1].turns
    first, second = (table.game.panel("buyer", table.turns) for table in tables)
    assert first == second


@pytest.mark.parametrize("name", AGENTS)
def test_a_domain_too_large_to_list_can_be_played(name):
    values = [f"v{k}" for k in range(20)]
    issues = [{"name": f"Issue {n}", "values": values} for n in range(30)]
    cards = [
        {"name": role, "role": role, "points": {i["name"]: points for i in issues}}
        for role, points in (
            ("a", dict(zip(values, range(20), strict=True))),
            ("b", dict(zip(values, range(20, 0, -1), strict=True))),
        )
    ]
    scenario = {"name": "Vast", "roles": ["a", "b"], "issues": issues, "scorecards": cards}
    table = Table(game_of("issues", scenario), "a", name=name, solicit=True)
    assert table.say(*(Act(OFFER, i["name"], "v19") for i in issues)).event == SIGN


@given(travel_games, sides, seeds, st.sampled_from([0.5, 1, 5]))
@settings(max_examples=60)
def test_travel_moves_are_allowed_whatever_the_partner_does(game, side, seed, concession):
    speaker, partner = game.speakers[side], game.speakers[1 - side]
    agent, view = agent_of(game, speaker, concession=concession), game.view(speaker)
    turns, rng = [], random.Random(seed)
    for _ in range(20):
        for _ in range(rng.choice([1, 1, 1, 2])):
            unsure = rng.random() < 0.1
            turns.append(Turn(partner, "…", random_travel_acts(game, rng), meta={"unsure": unsure}))
        move = agent.move(view, turns, random.Random(seed))
        assert move == agent.move(view, turns, random.Random(seed))
        assert Move.from_json(json.loads(json.dumps(move.to_json()))) == move
        assert fault_in(view, turns, move.acts) is None
        said, *pressed = move.turns(speaker, "…")
        if move.event:
            game.check_event(speaker, move.event, [*turns, said])
        turns += [said, *pressed]


@given(travel_games, sides, seeds, st.booleans())
@settings(max_examples=60)
def test_travel_games_end_within_both_limits(game, side, seed, simulated):
    speaker, partner = game.speakers[side], game.speakers[1 - side]
    worker = Player(TravelWorker(), SloppyRealiser())
    players = {
        speaker: Player(agent_of(game, speaker), realiser_of()),
        partner: worker if simulated else Player(agent_of(game, partner), realiser_of()),
    }
    outcome = play(game, players, seed).outcome
    assert outcome.reason != "out of turns"
    assert min(outcome.scores.values()) >= 0
    assert outcome.status == "no_deal" or game.best_joint_score >= 0
