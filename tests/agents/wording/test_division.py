import random

import pytest

from agents.dialogue import Act, Turn
from agents.games import game_of
from agents.games.division import proposed_share, shares, split_acts
from agents.policies.agent import Move
from agents.understanding import understander_of
from agents.understanding.division.preferences import Preference, preferences_in
from agents.understanding.understander import SURE
from agents.wording import realiser_of
from agents.wording.phrasebook import phrasebook
from agents.wording.sloppy import SloppyRealiser

GAME = game_of("division", {"counts": {"book": 2, "hat": 3, "ball": 1}})
BOOK = phrasebook("division.yaml")
FILED = {
    "greet": "Greeting",
    "thanks": "Gratitude",
    "closing": "Closing",
    **{key + end: key.title() for key in ("accept", "reject", "elicit") for end in ("", "_items")},
}
SPLITS = ("propose", "settle", "request", "offer", "settle_request", "settle_offer")


def read(text, turns=()):
    return understander_of().read(GAME, turns, "a", text)


@pytest.mark.parametrize("realiser", [realiser_of(), SloppyRealiser()], ids=["plain", "sloppy"])
@pytest.mark.parametrize("kind", ["negotiate", "wrap_up"])
def test_every_split_is_read_back_from_every_wording(realiser, kind):
    standing = {"book": 1, "hat": 1, "ball": 0}
    before = [Turn("a", "x", split_acts(GAME.counts, standing))]
    for seed, share in enumerate(list(shares(GAME.counts)) * 3):
        move = Move((Act("Reject"), *split_acts(GAME.counts, share)), kind)
        for wording in realiser.wordings(GAME, before, "a", move, random.Random(seed)):
            reading = read(wording.text, before)
            assert proposed_share(GAME.counts, standing, reading.acts) == share, wording.text
            assert reading.confidence >= SURE, wording.text


@pytest.mark.parametrize("key", sorted(BOOK.keys() - set(SPLITS)))
def test_a_sentence_is_read_as_what_it_is_filed_under(key):
    for template in BOOK[key]:
        text = template.format(items="the books and the ball", count="two books")
        expected = {FILED[key]} if key in FILED else set()
        assert {act.intent for act in read(text).acts} == expected, text
        if key in ("likes", "dislikes"):
            assert preferences_in(text) == [Preference(i, key == "likes") for i in ("book", "ball")]


def test_the_agent_does_not_repeat_itself():
    move, turns = Move(split_acts(GAME.counts, {"book": 2, "hat": 1, "ball": 0})), []
    for seed in range(6):
        text = realiser_of().wordings(GAME, turns, "a", move, random.Random(seed))[0].text
        turns += move.turns("a", text)
    assert len({turn.text for turn in turns}) == 6
