"""Tries out a file of strategies, to find the lines that the rules read as another move."""

import random
from collections.abc import Iterator

from agents.dialogue import ACCEPT, REJECT, Act, Turn
from agents.games.division import (
    ELICIT,
    GRATITUDE,
    SELECT,
    DivisionGame,
    DivisionScenario,
    rest,
    split_acts,
)
from agents.policies.agent import Move
from agents.wording.social.chooser import Line
from agents.wording.social.memory import remember
from agents.wording.social.readback import misstatement
from agents.wording.social.realiser import SocialRealiser
from agents.wording.social.repertoire import Repertoire
from agents.wording.social.situation import situation_of

_COUNTS = {"book": 3, "hat": 2, "ball": 1}
_SHARES = ({"book": 1, "hat": 2, "ball": 0}, {"book": 0, "hat": 1, "ball": 1})
_ASKED = {"book": 2, "hat": 2, "ball": 1}
_SAMPLES = {
    "favourite": "hats",
    "spare": "books",
    "liked": "books",
    "liked_before": "balls",
    "liked_again": "books",
    "i_had": "all three books and the ball",
    "you_had": "both hats",
    "game": "third",
    "streak": "two",
}


def misread_lines(repertoire: Repertoire) -> Iterator[tuple[str, str]]:
    """Each line that fails on a sample split, and why. A chat would not offer it then."""
    game, rng = DivisionGame(DivisionScenario(counts=_COUNTS)), random.Random(0)
    realiser = SocialRealiser(repertoire=repertoire)

    def problems(line: Line) -> Iterator[str]:
        for kind in line.group.moves or ("proposal",):
            for turns, move in _samples(kind):
                situation = situation_of((), remember(game.view("b"), turns, None), turns, move)
                slots = {"mine": "", "yours": "", "split": "", **_SAMPLES, **situation.slots}
                core = realiser.plain.wordings(game, turns, "b", move, rng)[0].text
                text = realiser.filled(line, situation.move, slots, move, core, rng)
                if problem := misstatement(game, turns, "b", move, text):
                    yield f"“{text}” {problem}"

    for group in repertoire.templates:
        for template in group.say:
            if problem := next(problems(Line(template, group)), None):
                yield template, problem


def _samples(kind: str) -> Iterator[tuple[list[Turn], Move]]:
    demand = [Turn("a", "A demand", split_acts(_COUNTS, _ASKED))]
    for share in _SHARES:
        split = split_acts(_COUNTS, share)
        offer = [Turn("a", "An offer", split_acts(_COUNTS, rest(_COUNTS, share)))]
        if kind in ("acceptance", "closing"):
            opener = Act(ACCEPT if kind == "acceptance" else GRATITUDE)
            yield offer, Move((opener, *split), "wrap_up", SELECT, entry=share)
        elif kind in ("refusal", "question"):
            yield demand, Move((Act(REJECT if kind == "refusal" else ELICIT),))
        else:
            yield demand, Move((Act(REJECT), *split) if kind == "counter" else split)
