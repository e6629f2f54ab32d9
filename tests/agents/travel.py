"""Travel games for tests: a fixed one to talk in, and random ones from any catalogue."""

import random

from hypothesis import strategies as st

from agents.dialogue import Act, Turn, turn_rng
from agents.games import game_of
from agents.games.travel import acts as a
from agents.games.travel.catalogue import Catalogue
from agents.games.travel.game import TravelGame
from agents.games.travel.scenario import draw_scenario
from agents.games.travel.standing import standing_of
from agents.policies import agent_of
from agents.understanding import understander_of
from agents.understanding.understander import SURE
from agents.wording import realiser_of

SURF, CRUISE, CABANA, SPA = "Surf lesson", "Sunset cruise", "Beach cabana", "Spa pass"
# Its list price is 9,350, with the first three of those amenities.
BEACH = game_of(
    "travel",
    {"package": "Beach Getaway", "floor": 7500, "budget": 8200, "opening": 6500}
    | {"likes": [SPA], "dislikes": [SURF], "deadline": 5},
)
OFFICE = Catalogue.model_validate(
    {
        "name": "office",
        "currency": "CHF",
        "packages": [
            {
                "name": "Desk Bundle",
                "price": 140,
                "services": [{"name": "Delivery", "description": "Within a week."}],
                "amenities": [
                    {"name": "Headphones", "price": 900, "included": True},
                    {"name": "USB hub", "price": 25, "description": "A hub with (many|few) ports"},
                    {"name": "Gift wrap", "price": 0, "included": True},
                ],
            }
        ],
    }
)
travel_games = st.builds(
    lambda seed, catalogue, overlap: TravelGame(
        draw_scenario(random.Random(seed), catalogue, overlap=overlap)
    ),
    st.integers(0, 2**31),
    st.sampled_from([None, None, OFFICE]),
    st.booleans(),
)


def random_travel_acts(game, rng):
    """Any legal acts, sensible or not."""
    vocabulary, acts = game.vocabulary(), []
    values = {issue["name"]: issue["values"] for issue in vocabulary["issues"]}
    values[a.PRICE] = [rng.randint(1, game.setting.list_price * 11 // 10)]
    for intent in rng.sample(a.INTENTS, rng.choice([0, 1, 1, 1, 2, 3])):
        issue = rng.choice([*a.ABOUT[intent] * 4, *a.ISSUES[:1], None, None])
        value = rng.choice([*values[issue] * 5, None]) if issue else None
        acts.append(game.check_act(Act(intent, issue, value)))
    return tuple(acts)


class Counter:
    """A traveler who types to the rule-based agent, through the rules and the templates."""

    def __init__(self, game=BEACH):
        self.game, self.turns = game, []
        self._reply()

    @property
    def standing(self):
        return standing_of(self.game.package, self.turns)

    def say(self, text):
        reading = understander_of().read(self.game, self.turns, a.TRAVELER, text)
        meta = {"unsure": reading.confidence < SURE, "unclear": reading.unclear}
        self.turns.append(Turn(a.TRAVELER, text, reading.acts, meta=meta))
        return self._reply()

    def _reply(self):
        rng = turn_rng(1, len(self.turns), "test")
        move = agent_of(self.game, a.AGENT).move(self.game.view(a.AGENT), self.turns, rng)
        self.text = realiser_of().wordings(self.game, self.turns, a.AGENT, move, rng)[0].text
        self.turns += move.turns(a.AGENT, self.text)
        return move
