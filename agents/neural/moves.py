"""What a trained negotiator is asked in a live game, and its answer as a move. Needs no torch."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from agents.dialogue import ACCEPT, WALK_AWAY, Act, Turn
from agents.games.division import CLOSING, SELECT, DivisionGame, DivisionView, split_acts
from agents.policies.agent import Move
from agents.policies.division.talks import talks_of
from agents.understanding import understander_of
from agents.understanding.understander import SURE


def request_for(
    view: DivisionView, turns: Sequence[Turn], rng: random.Random, *, rollouts: bool
) -> dict[str, Any]:
    """The model sees its own words, whatever wording was sent in their place."""
    talks = talks_of(view, turns)
    return {
        "counts": dict(view.counts),
        "values": dict(view.values),
        "messages": [
            [turn.speaker == view.speaker, turn.meta.get("words", turn.text)]
            for turn in turns
            # In the corpus that it learnt from, nobody speaks of entering the split.
            if turn.text and turn.meta.get("move") != "wrap_up"
        ],
        "partner_entered": bool(turns) and turns[-1].event == SELECT,
        "table": dict(talks.standing) if view.speaker in talks.backers else {},
        "rollouts": rollouts,
        "seed": rng.getrandbits(32),
    }


def move_from(
    answer: Mapping[str, Any], model: str, game: DivisionGame, speaker: str, turns: Sequence[Turn]
) -> Move:
    """Notes: `model` names it, and `words` holds its sentence, which the rules read into acts.

    The model ends a game without words. Its entry is then said in full, so that the partner knows
    what to enter.
    """
    notes = {"model": model}
    if "words" in answer:
        reading = understander_of().read(game, turns, speaker, answer["words"])
        acts = reading.acts if reading.confidence >= SURE else ()
        return Move(acts, notes=notes | {"words": answer["words"]})
    if (entry := answer["entry"]) is None:
        return Move((Act(CLOSING),), "wrap_up", WALK_AWAY, notes | {"cue": "leaving"})
    view = game.view(speaker)
    talks, acts = talks_of(view, turns), split_acts(game.counts, entry)
    if talks.entered == entry:
        return Move(acts, "wrap_up", notes=notes | {"cue": "waiting"})
    if talks.standing == entry and talks.backers == {view.partner}:
        acts = (Act(ACCEPT), *acts)
    return Move(acts, "wrap_up", SELECT, notes | {"cue": "agreed"}, entry)
