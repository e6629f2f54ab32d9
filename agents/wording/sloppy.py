"""The words of a simulated worker: short, lower-case, now and then mistyped."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from agents.dialogue import Act, Dialogue, Turn
from agents.games.game import Game
from agents.policies.agent import Move
from agents.wording.division import division_texts
from agents.wording.phrasebook import Sentence, phrasebook, say
from agents.wording.realiser import Wording
from agents.wording.travel.sloppy import sloppy_texts

TYPO_RATE = 0.05
_THOUSANDS = re.compile(r"(\d{1,3}),000(?: USD)?")


class SloppyRealiser:
    """Words from `sloppy.yaml`. It prefers an utterance of `borrowed` by the same role with the
    very same acts, where there is one that it has not used yet."""

    name = "sloppy"

    def __init__(self, borrowed: Iterable[Dialogue] = ()) -> None:
        self._lent: dict[tuple[str, frozenset[Act]], list[str]] = defaultdict(list)
        for dialogue in borrowed:
            for turn in dialogue.turns:
                if turn.acts and turn.text.strip() and not turn.meta.get("unsure"):
                    self._lent[turn.speaker, frozenset(turn.acts)].append(turn.text)

    def wordings(
        self, game: Game, turns: Sequence[Turn], speaker: str, move: Move, rng: random.Random
    ) -> list[Wording]:
        return self.from_panel(game.panel(speaker, turns), turns, move, rng)

    def from_panel(
        self, panel: Mapping[str, Any], turns: Sequence[Turn], move: Move, rng: random.Random
    ) -> list[Wording]:
        """The same, for a worker who has only `Game.panel` and the chat."""
        if panel["game"] == "division":
            counts = {item["name"]: item["count"] for item in panel["items"]}
            texts = division_texts(counts, turns, panel["role"], move, rng, "division_sloppy.yaml")
            return [Wording(text) for text in dict.fromkeys(_mistyped(t, rng) for t in texts)]
        earlier = [turn.text for turn in turns if turn.speaker == panel["role"]]
        if panel["game"] == "travel":
            texts = sloppy_texts(panel, move.acts, earlier, rng)
            return [Wording(text) for text in dict.fromkeys(_mistyped(t, rng) for t in texts)]
        lent = [
            t for t in self._lent.get((panel["role"], frozenset(move.acts)), ()) if t not in earlier
        ]
        sentences = list(_sentences(move.acts, rng)) or [Sentence("nothing")]
        own = [_mistyped(t, rng) for t in say(phrasebook("sloppy.yaml"), sentences, earlier, rng)]
        real = [rng.choice(lent)] if lent else []
        return [Wording(t, "borrowed" if t in real else "plain") for t in dict.fromkeys(real + own)]


def _sentences(acts: Sequence[Act], rng: random.Random) -> Iterator[Sentence]:
    book = phrasebook("sloppy.yaml")

    def key(act: Act) -> str:
        detail = "all" if act.issue is None else "issue" if act.value is None else "terms"
        full = f"{act.intent.lower()}_{detail}"
        return full if full in book else f"{act.intent.lower()}_all"

    for name, alike in groupby(acts, key):
        named = [_named(act, rng) for act in alike if act.issue]
        yield Sentence(name, {"what": " and ".join(named)})


def _named(act: Act, rng: random.Random) -> str:
    book = phrasebook("sloppy.yaml")
    noun = rng.choice(book.get(f"{act.issue}", [f"{act.issue}".lower()]))
    if act.value is None:
        return noun
    if own := book.get(f"{act.issue} = {act.value}"):
        return rng.choice(own)
    text = str(act.value).lower()
    if thousands := _THOUSANDS.fullmatch(str(act.value)):
        text = rng.choice([f"{thousands[1]}k", f"{thousands[1]}000", f"{thousands[1]},000"])
    return rng.choice([f"{noun} {text}", f"{text} for {noun}"])


def _mistyped(text: str, rng: random.Random) -> str:
    """Now and then, swap two letters inside a long word. Numbers are never touched."""
    words = list(re.finditer(r"[a-z]{6,}", text))
    if not words or rng.random() >= TYPO_RATE:
        return text
    word = rng.choice(words)
    at = rng.randrange(word.start() + 2, word.end() - 2)
    return text[:at] + text[at + 1] + text[at] + text[at + 2 :]
