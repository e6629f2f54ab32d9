"""A travel dialogue as the text that a trained negotiator continues.

Training and live play share this file, so they stay alike. Each message is one line.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from agents.dialogue import Turn
from agents.games.travel import acts as a
from agents.games.travel.catalogue import money
from agents.games.travel.game import TravelView
from agents.games.travel.standing import Standing, standings

# The kind of model, and its three stages: supervised without and with the persona, and after PPO.
NEGOTIATOR = "negotiator"
PLAIN, PERSONA, PPO = STAGES = ("plain", "persona", "ppo")
CUE = "Agent:"
MOST_WORDS = 80

# These would let a message pass for a persona, for the table, or for a tokeniser's special token.
_MARKS = re.compile(r"[\[\]<>|\ud800-\udfff]")
_WANTS = {(a.INFORM, a.LIKES): True, (a.ADD, a.AMENITIES): True}
_WANTS |= {(a.INFORM, a.DISLIKES): False, (a.REMOVE, a.AMENITIES): False}


@dataclass(frozen=True, slots=True)
class Persona:
    likes: tuple[str, ...] = ()
    dislikes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Line:
    """`lead` is given to the model, and `words` are what it writes when they are the agent's."""

    number: int
    speaker: str
    lead: str
    words: str


@dataclass(frozen=True, slots=True)
class Transcript:
    """`lines` has each message, and then the agent's next one, which has no words yet."""

    head: str
    lines: tuple[Line, ...]

    def prompt(self, context: int, place: int = -1) -> str:
        """All that the model reads before the words of `lines[place]`."""
        earlier = self.lines[:place][-context:]
        return self.head + "".join(x.lead + x.words for x in earlier) + self.lines[place].lead


def one_line(text: str) -> str:
    return " ".join(_MARKS.sub(" ", text).split()[:MOST_WORDS])[: 12 * MOST_WORDS]


def personas_of(turns: Sequence[Turn]) -> list[Persona]:
    """What the traveler has shown up to each turn: by its labels, or else by its acts."""
    found, wanted = [], dict[str, bool]()
    for turn in turns:
        scheme = next((s for s in ("", "extracted_") if f"{s}persona" in turn.labels), None)
        if turn.speaker == a.TRAVELER and scheme is not None:
            wanted = dict.fromkeys(_names(turn.labels[f"{scheme}persona"]), True)
            wanted |= dict.fromkeys(_names(turn.labels.get(f"{scheme}dislikes")), False)
        elif turn.speaker == a.TRAVELER and not turn.meta.get("unsure"):
            for act in turn.acts or ():
                if act.value and (key := (act.intent, act.issue or "")) in _WANTS:
                    wanted[one_line(str(act.value)).lower()] = _WANTS[key]
        likes, dislikes = (tuple(n for n in wanted if wanted[n] == s) for s in (True, False))
        found.append(Persona(likes, dislikes))
    return found


def _names(label: object) -> list[str]:
    names = label if isinstance(label, list | tuple) else [label]
    return [one_line(name).lower() for name in names if isinstance(name, str) and name.strip()]


def transcript_of(view: TravelView | None, turns: Sequence[Turn], *, persona: bool) -> Transcript:
    """With the agent's `view`, each of its messages follows a note of the prices as they stand."""
    history = standings(view.package, turns) if view else None
    lines, personas = [], personas_of(turns)
    for number, turn in enumerate([*turns, Turn(a.AGENT)]):
        words = one_line(turn.text)
        if turn.speaker != a.AGENT and words:
            shown = _tastes(personas[number]) if persona else ""
            lines.append(Line(number, turn.speaker, "Traveler:", f" {words}{shown}\n"))
        elif words or number == len(turns):
            note = _note(view, history[number]) if view and history else ""
            lines.append(Line(number, a.AGENT, note + CUE, words and f" {words}\n"))
    return Transcript(f"Package: {one_line(view.package.name)}\n" if view else "", tuple(lines))


def _tastes(persona: Persona) -> str:
    sides = {"likes": persona.likes, "dislikes": persona.dislikes}
    return "".join(f" [{side} {', '.join(names)}]" for side, names in sides.items() if names)


def _note(view: TravelView, now: Standing) -> str:
    amounts = {"ask": now.ask, "bid": now.bid, "floor": view.limit(now.amenities)}
    currency = view.scenario.currency
    return f"[{' '.join(f'{k} {money(n, currency)}' for k, n in amounts.items() if n)}]\n"
