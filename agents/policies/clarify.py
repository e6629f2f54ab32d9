"""Asking what the partner meant, instead of guessing."""

import re

from agents.dialogue import OFFER, QUERY, Act
from agents.policies.agent import Move
from agents.policies.position import Position

# No act stands for asking the reason behind an offer.
_WHY = re.compile(r"\bwhy\b", re.IGNORECASE)


def clarification(position: Position) -> Move | None:
    """The question to ask, or None when the partner's last turn can be acted on.

    It is never "did you mean X?", since a "yes" to that would accept the offer on the table.
    """
    history = position.history
    if not history.unanswered or history.unanswered[-1].event:
        return None
    last = history.unanswered[-1]
    if (issue := last.meta.get("unclear")) in position.issues:
        return Move((Act(QUERY, issue),), "clarify", notes={"cue": "unclear", "options": issue})
    # When a rephrase cannot be read, the original stands, and there is nothing to ask.
    unsure = bool(last.meta.get("unsure")) and not ("rephrases" in last.meta and history.heard)
    if not unsure and (history.heard or history.pressed_sign or not position.open):
        return None
    understood = "reason" if _WHY.search(last.text) and history.mine else "small_talk"
    notes = {"cue": "unsure" if unsure else understood}
    named = {act.issue for act in last.acts or () if act.issue}
    if len(named) == 1:
        issue = named.pop()
        return Move((Act(QUERY, issue),), "clarify", notes=notes | {"options": issue})
    if not position.open:
        return Move((Act(QUERY),), "clarify", notes={"cue": "what_to_change"})
    focus = history.board.focus.get(history.speaker, ())
    waiting = {name: history.mine[name] for name in focus if name in history.mine}
    confused_before = bool(history.said) and history.said[-1].meta.get("move") == "clarify"
    if waiting and not (confused_before and OFFER in history.said[-1].intents):
        offers = tuple(Act(OFFER, name, value) for name, value in waiting.items())
        return Move(offers, "clarify", notes=notes)
    issue = next(iter(waiting), position.open[0])
    return Move((Act(QUERY, issue),), "clarify", notes=notes | {"options": issue})
