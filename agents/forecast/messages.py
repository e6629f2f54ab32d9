"""The messages so far, as the rules read them."""

from collections.abc import Iterable, Sequence

from agents.dialogue import Turn
from agents.forecast.words import grams_of
from agents.games.division import DivisionGame
from agents.games.game import Game
from agents.understanding.division.preferences import preferences_in
from agents.understanding.rules import Rules

# A forecast looks no further into a message than this, so its time has a bound.
MAX_CHARACTERS = 1000


def is_message(turn: Turn) -> bool:
    return turn.event is None and bool(turn.text.strip())


def read_on(game: Game | None, turns: Iterable[Turn], earlier: Sequence[Turn] = ()) -> list[Turn]:
    """Each message with the rules' reading of it. `earlier` readings are kept while they match.

    Stored labels are never used: an annotator had seen the end, and a live chat has no annotator.
    """
    read: list[Turn] = []
    for number, turn in enumerate(filter(is_message, turns)):
        said = turn.speaker, turn.text[:MAX_CHARACTERS]
        if number < len(earlier) and said == (earlier[number].speaker, earlier[number].text):
            read.append(earlier[number])
        else:
            earlier = ()
            read.append(_read(game, read, *said))
    return read


def _read(game: Game | None, before: Sequence[Turn], speaker: str, text: str) -> Turn:
    reading = Rules().read(game, before, speaker, text)
    meta = {"confidence": reading.confidence, "grams": grams_of(text)}
    if isinstance(game, DivisionGame):
        meta["preferences"] = {stated.item: stated.likes for stated in preferences_in(text)}
    return Turn(speaker, text, reading.acts, meta=meta)
