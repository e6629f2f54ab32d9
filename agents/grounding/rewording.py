"""Whether other words for an agent's move, in any game, say what the template's words say."""

import re
from collections.abc import Iterator, Sequence

from agents.dialogue import GREET, Act, Turn
from agents.games.division import DivisionGame
from agents.games.game import Game
from agents.games.travel.acts import ADD, REMOVE
from agents.games.travel.catalogue import Package
from agents.games.travel.game import TravelGame
from agents.grounding.cues import heard, plain
from agents.grounding.faults import (
    COPY,
    INTENT,
    INVENTED,
    ITEMS,
    PRICE,
    Fault,
    form_faults,
    invented_faults,
    is_copy,
    voice_faults,
)
from agents.grounding.mentions import masked, package_names
from agents.policies.agent import Move
from agents.understanding import understander_of
from agents.understanding.words import stem
from agents.wording.social.readback import misstatement

_AMOUNT = re.compile(r"\d[\d.]*|[$€£%]")
_SMALL_WORDS = frozenset({"a", "an", "the", "of", "to", "and", "or", "for", "with", "in", "price"})
# A text may be so many words longer than the template's. More would say something more.
_SPARE_WORDS = 8


def rewording_faults(
    text: str,
    template: str,
    game: Game,
    turns: Sequence[Turn],
    speaker: str,
    move: Move,
    shots: Sequence[str] = (),
) -> list[Fault]:
    words, meant = plain(text), plain(template)
    faults = [
        *form_faults(text),
        *voice_faults(words, machine=True, given=meant),
        *invented_faults(text, words, meant),
        *_term_faults(words, meant, game),
        *_stance_faults(words, meant),
    ]
    if isinstance(game, TravelGame):
        faults += _change_faults(words, meant, game.package, move.acts)
    if is_copy(words.split(), (plain(other).split() for other in (template, *shots))):
        faults.append(Fault(COPY, "It copies its prompt."))
    elif is_copy(words.split(), (plain(t.text).split() for t in turns if t.speaker == speaker)):
        faults.append(Fault(COPY, "It repeats an earlier turn."))
    return faults or list(_read_back(text, template, game, turns, speaker, move))


def _term_faults(words: str, meant: str, game: Game) -> Iterator[Fault]:
    # "A hat" is "one hat", which reading back tells apart from other numbers of hats.
    if (set(_AMOUNT.findall(words)) ^ set(_AMOUNT.findall(meant))) - {"1"}:
        yield Fault(PRICE, "Its amounts are not those of the move.")
    issues = game.vocabulary()["issues"]
    names = plain(" ".join(str(name) for i in issues for name in (i["name"], *i["values"])))
    terms = {stem(word) for word in names.split() if word.isalpha()} - _SMALL_WORDS
    said, planned = (terms.intersection(map(stem, each.split())) for each in (words, meant))
    if said != planned:
        yield Fault(ITEMS, f"It differs from the move in “{min(said ^ planned)}”.")
    if len(words.split()) > len(meant.split()) + _SPARE_WORDS:
        yield Fault(INVENTED, "It says much more than the move.")


def _stance_faults(words: str, meant: str) -> Iterator[Fault]:
    for name in ("closes", "concedes", "promises"):
        if (phrase := heard(name, words)) and not heard(name, meant):
            yield Fault(INTENT, f"It says “{phrase}”, and the move does not.")
    if bool(heard("negates", words)) != bool(heard("negates", meant)):
        yield Fault(INTENT, "It adds or drops a denial.")
    if "?" in meant and "?" not in words:
        yield Fault(INTENT, "It drops the question.")


def _change_faults(
    words: str, meant: str, package: Package, acts: Sequence[Act]
) -> Iterator[Fault]:
    """Reading back misses these: the rules forgive a swap that is said the wrong way round."""

    def taken_out(text: str) -> set[str]:
        named = masked(text, package_names(package))
        return {part for part, out in zip(named.parts, named.against(), strict=True) if out}

    said, planned = taken_out(words), taken_out(meant)
    for act in acts:
        out = act.value in said
        if act.intent in (ADD, REMOVE) and out not in (act.intent == REMOVE, act.value in planned):
            yield Fault(ITEMS, f"It has “{act.value}” going the wrong way.")


def _read_back(
    text: str, template: str, game: Game, turns: Sequence[Turn], speaker: str, move: Move
) -> Iterator[Fault]:
    """The rules must read in it the move's acts, or else just what they read in the template."""

    def read(words: str) -> set[Act]:
        return _terms(understander_of().read(game, turns, speaker, words).acts)

    if read(text) not in (_terms(move.acts), read(template)):
        yield Fault(INTENT, "The rules read another move in it.")
    elif isinstance(game, DivisionGame) and (why := misstatement(game, turns, speaker, move, text)):
        yield Fault(ITEMS, why)


def _terms(acts: Sequence[Act]) -> set[Act]:
    return {act for act in acts if act.intent != GREET}
