"""A live rewording with all of the template's amounts and items, but the wrong way round."""

import pytest

from agents.dialogue import Act, Turn
from agents.games.travel import acts as a
from agents.grounding.rewording import rewording_faults
from agents.policies.agent import Move
from tests.agents.travel import BEACH, SPA, SURF

TURNS = [Turn(a.TRAVELER, "7000", (Act(a.DECREASE, a.PRICE, 7000),))]


@pytest.mark.parametrize(
    ("acts", "template", "rewording", "pair", "check"),
    [
        (
            (Act(a.REMOVE, a.AMENITIES, SURF), Act(a.ADD, a.AMENITIES, SPA)),
            "I could swap the surf lesson for the spa pass.",
            "Let me replace {} with {}.",
            ("the surf lesson", "the spa pass"),
            "items",
        ),
        (
            (Act(a.INCREASE, a.PRICE, 8800),),
            "I can't accept $7,000. Let me offer you $8,800.",
            "I wish I could agree to {}, but I can't. I'll make it {}.",
            ("$7,000", "$8,800"),
            "intent",
        ),
    ],
)
def test_reversed_terms_are_caught(acts, template, rewording, pair, check):
    def checks(text):
        faults = rewording_faults(text, template, BEACH, TURNS, a.AGENT, Move(acts))
        return {fault.check for fault in faults}

    assert checks(rewording.format(*pair)) == set()
    assert checks(rewording.format(*reversed(pair))) == {check}
