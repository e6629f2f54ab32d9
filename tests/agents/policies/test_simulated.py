import json
import random
from collections import Counter

import pytest

from agents.dialogue import ACCEPT, OFFER, QUERY, REJECT, WALK_AWAY, Act, Dialogue, Turn
from agents.games import game_of
from agents.policies.agent import Move
from agents.policies.simulated import SimulatedWorker, paper_habits
from agents.wording.phrasebook import phrasebook
from agents.wording.sloppy import SloppyRealiser
from tests.agents.tables import SALARY, Table

GAME = game_of("job")


def offer_of(pay):
    return Turn("candidate", f"How about {pay}?", (Act(OFFER, SALARY, pay),))


def shares(turns, draws=1500):
    panel = GAME.panel("employer", turns)
    moves = (SimulatedWorker().answer(panel, turns, random.Random(n)) for n in range(draws))
    counts = Counter(move.acts[-1].intent for move in moves)
    return [100 * counts[intent] / draws for intent in (OFFER, ACCEPT, REJECT, QUERY)]


@pytest.mark.parametrize(
    ("pay", "rates"),
    [
        ("60,000 USD", [11, 88, 0, 1]),
        ("90,000 USD", [58, 23, 18, 1]),
        ("120,000 USD", [61, 12, 22, 5]),
    ],
)
def test_offers_are_answered_at_the_rates_of_table_3_and_bad_ones_at_negochats(pay, rates):
    assert shares([offer_of(pay)]) == pytest.approx(rates, abs=3)


@pytest.mark.parametrize("key", ["yes_or_no", "vague", "restated"])
def test_a_move_without_data_gets_the_natural_rates(key):
    acts = offer_of("60,000 USD").acts if key == "yes_or_no" else (Act(QUERY),)
    for text in phrasebook("templates.yaml")[key]:
        found = shares([Turn("candidate", text, acts)], draws=600)
        assert found == pytest.approx([60, 17, 17, 5], abs=4.5)


@pytest.mark.parametrize(
    ("intent", "rates"),
    [(REJECT, [46, 0, 48, 6]), (ACCEPT, [3, 94, 0, 3]), (QUERY, [11, 0, 0, 89])],
)
def test_rephrase_requests_are_answered_at_the_rates_of_table_4(intent, rates):
    said = Turn("employer", "words", (Act(intent),), meta={"about": [SALARY]})
    request = Turn("candidate", "Can you rephrase that?", (), meta={"move": "rephrase"})
    assert shares([offer_of("120,000 USD"), said, request]) == pytest.approx(rates, abs=3)


def test_every_rephrase_request_and_nothing_else_is_recognised():
    for key, templates in phrasebook("templates.yaml").items():
        assert {paper_habits().asks_to_rephrase(t) for t in templates} == {
            key.startswith("rephrase")
        }


@pytest.mark.parametrize("seed", range(5))
def test_reaches_a_deal_from_the_panel_and_the_words_alone(seed):
    table, rng, seen = Table(seed=seed, solicit=True, rephrase=True), random.Random(seed), []
    while not GAME.outcome(table.turns):
        seen.append(Turn("candidate", table.text))
        panel = json.loads(json.dumps(GAME.panel("employer", table.turns)))
        move = SimulatedWorker().answer(panel, seen, rng)
        assert move.event != WALK_AWAY
        if move.event:
            table.sign()
        else:
            seen += move.turns(
                "employer", SloppyRealiser().from_panel(panel, seen, move, rng)[0].text
            )
            table.say(*move.acts)
    assert GAME.outcome(table.turns).status == "deal"


def test_borrows_only_the_same_role_with_the_same_acts_and_only_once():
    acts = (Act(OFFER, SALARY, "90,000 USD"),)
    real = (
        Turn("employer", "90 grand, take it or leave it", acts),
        Turn("employer", "sixty", (Act(OFFER, SALARY, "60,000 USD"),)),
        Turn("candidate", "I want 90", acts),
    )
    realiser = SloppyRealiser([Dialogue("d", real)])

    def borrowed(turns):
        wordings = realiser.wordings(GAME, turns, "employer", Move(acts), random.Random(0))
        return [wording.text for wording in wordings if wording.group == "borrowed"]

    assert borrowed([]) == [real[0].text]
    assert borrowed(real[:1]) == []
