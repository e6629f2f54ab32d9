"""Soliciting Accept and Reject, from "Collecting Better Training Data using Biased Agent Policies
in Negotiation Dialogues", section 3.1."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from agents.balance import intent_counts
from agents.dialogue import ACCEPT, GREET, OFFER, QUERY, QUIT, REJECT, Act, Turn, Value
from agents.games.domain import Scorecard
from agents.games.issues import IssueView
from agents.policies.agent import Agent, Move
from agents.policies.history import history_of
from agents.policies.position import Position
from agents.policies.trade import promised

# After a gift, this share of what is at stake on the other open issues can still be conceded.
ROOM_TO_BARGAIN = 0.2


def accept_probability(turns: Sequence[Turn], partner: str) -> float:
    """p(Accept) = Rejects / (Rejects + Accepts), and a half before there is either."""
    counts = intent_counts(turns, partner, rephrases=False)
    answers = counts[ACCEPT] + counts[REJECT]
    return counts[REJECT] / answers if answers else 0.5


@dataclass(frozen=True, slots=True)
class Soliciting:
    """Keeps the initiative, and makes each offer to draw out either an Accept or a Reject.

    Notes: `solicited`; `p_accept`, the paper's formula; and `probability`, the chance of what was
    solicited, which is 1 where no good offer was possible.
    """

    base: Agent
    partner_scorecard: Scorecard

    def move(self, view: IssueView, turns: Sequence[Turn], rng: random.Random) -> Move:
        move = self.base.move(view, turns, rng)
        if move.kind != "negotiate":
            return move
        position = Position(view, history_of(view.speaker, turns))
        move = passed_over(position) or move
        if all(act.intent != OFFER for act in move.acts):
            return move
        p_accept = accept_probability(turns, view.partner)
        solicited, probability = REJECT, 1.0
        if gift := generous(position, move, self.partner_scorecard):
            if rng.random() < p_accept:
                move, solicited, probability = gift, ACCEPT, p_accept
            else:
                probability = 1 - p_accept
        notes = {"solicited": solicited, "probability": probability, "p_accept": p_accept}
        return replace(move, notes={**move.notes, **notes})


def generous(position: Position, move: Move, partner: Scorecard) -> Move | None:
    """The move with its one offer made as good for the partner as can be afforded."""
    offers = [act for act in move.acts if act.intent == OFFER]
    name = offers[0].issue
    # A good counter-offer would undercut what the partner has asked for themselves.
    if len(offers) > 1 or not name or position.history.asks[name] or "in_return" in move.notes:
        return None
    position.agree(
        {
            a.issue: a.value
            for a in move.acts
            if a.intent == ACCEPT and a.issue and a.value is not None
        }
    )
    at_stake = sum(position.cost(o, position.ladder(o)[-1]) for o in position.open if o != name)
    level = position.floor + ROOM_TO_BARGAIN * max(at_stake, 0)
    theirs = partner.worths(position.issues[name])
    middle = (max(theirs.values()) + min(theirs.values())) / 2

    def appeal(value: Value) -> tuple[float, float]:
        return theirs[value], position.worth(name, value)

    for value in sorted(theirs, key=appeal, reverse=True):
        good = theirs[value] >= middle and not position.history.refused[name, value]
        if good and position.allows({name: value}, level):
            acts = (Act(OFFER, name, value) if a is offers[0] else a for a in move.acts)
            return replace(move, acts=tuple(acts))
    return None


def passed_over(position: Position) -> Move | None:
    """Leave the partner's offers pending and raise a new issue, while there is one.

    It tells the partner so, and gives a real answer to anyone who asks a question, insists, or is
    about to leave.
    """
    history = position.history
    fresh = [name for name in position.open if name not in history.board.table]
    if not fresh or not history.theirs or not position.allows({}):
        return None
    named = {act.issue for act in history.heard}
    noted = {name: value for name, value in history.theirs.items() if name in named}
    insists = any(noted.items() & turn.meta.get("noted", {}).items() for turn in history.said)
    if insists or history.pressed_sign or history.heard_any(QUERY, QUIT) or promised(history):
        return None
    greeting = [Act(GREET)] if not history.said else []
    offer = Act(OFFER, fresh[0], position.bid(fresh[0]))
    notes: dict[str, Any] = {"noted": noted} if noted else {}
    if not noted and history.just_refused:
        notes = {"cue": "set_aside", "issue": history.just_refused[0]}
    return Move((*greeting, offer), notes=notes)
