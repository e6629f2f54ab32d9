"""The base negotiator for any multi-issue domain and either role."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agents.dialogue import (
    ACCEPT,
    GREET,
    MAIN_INTENTS,
    OFFER,
    QUERY,
    QUIT,
    REJECT,
    SIGN,
    Act,
    Turn,
    Value,
)
from agents.games.issues import IssueView
from agents.policies.agent import Move
from agents.policies.clarify import clarification
from agents.policies.history import history_of
from agents.policies.position import Position
from agents.policies.trade import find_trade, promised

# How many terms it names in answer to "what do you want?".
WISHES = 3
# A deal that is on the table now is worth this many exchanges of waiting.
CLOSING_EXCHANGES = 2


@dataclass(frozen=True, slots=True)
class Negotiator:
    """Concedes over time, first where the partner seems to care most.

    `concession` scales how fast its aspiration falls. It never sees the partner's scorecard.
    """

    concession: float = 1.0

    def move(self, view: IssueView, turns: Sequence[Turn], rng: random.Random) -> Move:
        position = Position(view, history_of(view.speaker, turns), self.concession)
        return clarification(position) or _Reply(position).move()


def acts_of(intent: str, terms: Mapping[str, Value]) -> tuple[Act, ...]:
    return tuple(Act(intent, issue, value) for issue, value in terms.items())


class _Reply:
    """One move, built up step by step. `notes["cue"]` tells the realiser why it is made."""

    def __init__(self, position: Position) -> None:
        self.position, self.history = position, position.history
        self.accepted: dict[str, Value] = {}
        self.rejected: dict[str, Value] = {}
        self.offered: dict[str, Value] = {}
        self.asked: list[Act] = []
        self.notes: dict[str, Any] = {}

    def move(self) -> Move:
        position, history = self.position, self.history
        if not position.allows({}):
            self._recover()
        elif history.pressed_sign and position.open and self._defaults_will_do():
            return self._wrap_up()
        else:
            self._accept()
            self._counter()
            self._recall()
            self._answer_queries()
            if not self.offered:
                self._go_on()
            if not position.open and not self.offered:
                return self._wrap_up()
        if history.heard_any(QUIT):
            moved = self.accepted or any(v not in history.bids[i] for i, v in self.offered.items())
            self.notes["cue"] = "last_concession" if moved and history.bids else "free_to_leave"
        elif history.pressed_sign:
            self.notes["cue"] = "before_signing"
        return Move(self._acts(), notes=self.notes)

    def _acts(self) -> tuple[Act, ...]:
        history = self.history
        greeted = sum(GREET in turn.intents for turn in history.said)
        only_hello = history.heard_any(GREET) and not history.heard_any(*MAIN_INTENTS)
        greets = not history.said or (only_hello and greeted < 2)
        return (
            *([Act(GREET)] if greets else []),
            *acts_of(ACCEPT, self.accepted),
            *acts_of(REJECT, self.rejected),
            *acts_of(OFFER, self.offered),
            *self.asked,
        )

    def _offer(self, terms: Mapping[str, Value]) -> None:
        for issue, value in terms.items():
            if self.history.theirs.get(issue) == value:
                self._take({issue: value})
                continue
            if issue in self.history.theirs:
                self.rejected[issue] = self.history.theirs[issue]
            self.offered[issue] = value
            self.position.commit({issue: value})

    def _take(self, terms: Mapping[str, Value]) -> None:
        self.accepted |= terms
        self.position.agree(terms)

    def _disputed(self) -> dict[str, Value]:
        return {i: v for i, v in self.history.theirs.items() if i not in self.accepted}

    def _accept(self) -> None:
        position, history = self.position, self.history
        if (due := promised(history)) and position.allows(due):
            self._take(due)
            self.notes["cue"] = "as_promised"
        theirs = self._disputed()
        if len(theirs) == len(position.open) and not theirs.keys() & history.settled.keys():
            level = position.aspiration(CLOSING_EXCHANGES if len(theirs) > 1 else 0)
            if position.allows(theirs, level):
                self._take(theirs)
        for issue, value in self._disputed().items():
            own_idea = value in history.bids[issue] or value == history.settled.get(issue)
            if self._would_take(issue, value) or (own_idea and position.allows({issue: value})):
                self._take({issue: value})

    def _counter(self) -> None:
        position, history = self.position, self.history
        if disputed := self._disputed():
            if not history.pressed_sign and (trade := find_trade(position, disputed)):
                wanted, self.notes["in_return"] = trade
                self._offer(wanted)
                return
            for issue in disputed:
                self._offer({issue: position.bid(issue)})
            if self.offered and all(history.settled.get(i) == v for i, v in self.offered.items()):
                self.notes["cue"] = "reopened"
            elif len(self.offered) == 1:
                self._break_deadlock(*self.offered)
            return
        for issue in history.just_refused:
            if issue in position.open:
                self._offer({issue: position.bid(issue)})
        if len(self.offered) == 1:
            self._break_deadlock(*self.offered)

    def _break_deadlock(self, issue: str) -> None:
        """Do something else than make an offer that has just been refused."""
        position, history = self.position, self.history
        refusals = history.refused[issue, self.offered[issue]]
        if not refusals:
            return
        last_cue = history.said[-1].meta.get("cue") if history.said else None
        others = [name for name in position.open if name != issue]
        if not history.asks[issue] and last_cue != "your_turn":
            self.offered.clear()
            self.asked.append(Act(QUERY, issue))
            self.notes["cue"] = "your_turn"
        elif others and (refusals > 1 or issue not in self.rejected):
            self.offered.clear()
            self._raise(self._by_neglect(others)[0])
            self.notes |= {"cue": "set_aside", "issue": issue}
        elif (
            not position.allows({issue: position.ladder(issue)[:2][-1]}) or not position.concession
        ):
            self.notes["cue"] = "limit" if refusals < 3 else "free_to_leave"
        elif refusals > 1 and last_cue != "your_turn":
            self.offered.clear()
            self.asked.append(Act(QUERY))
            self.notes["cue"] = "your_turn"

    def _recall(self) -> None:
        """Name the agreed terms that the partner asks about or offers, or might think ignored."""
        history = self.history
        kept = [name for name in history.just_agreed if name in history.board.agreed]
        if kept and self.rejected and not self.offered.keys() & set(kept):
            self.notes["confirm"] = {name: history.board.agreed[name] for name in kept}
        for act in history.heard:
            settled = act.issue in history.board.agreed and act.issue not in history.just_agreed
            if act.issue and settled and act.intent in (QUERY, OFFER):
                self.notes.setdefault("recall", {})[act.issue] = history.board.agreed[act.issue]

    def _answer_queries(self) -> None:
        position = self.position
        for act in self.history.heard:
            if act.intent != QUERY or act.issue in self.offered or act.issue in self.accepted:
                continue
            # After a trade, a further offer would read as one more of its conditions.
            if "in_return" in self.notes or act.issue in self.history.board.agreed:
                continue
            if act.issue is None:
                if not self.offered:
                    waiting = [name for name in self.history.mine if name in position.open]
                    for name in [*dict.fromkeys(waiting + position.open)][:WISHES]:
                        self._raise(name)
            elif act.value is not None and self._would_take(act.issue, act.value):
                self._offer({act.issue: act.value})
            else:
                self._raise(act.issue)

    def _would_take(self, issue: str, value: Value) -> bool:
        position = self.position
        planned = position.worth(issue, value) >= position.worth(issue, position.plan[issue])
        return planned and position.allows({issue: value})

    def _raise(self, issue: str) -> None:
        self._offer({issue: self.position.bid(issue)})

    def _by_neglect(self, issues: Sequence[str]) -> list[str]:
        """These issues: first those never raised, then those left alone the longest."""
        spoken = {
            act.issue: index
            for index, turn in enumerate(self.history.said)
            for act in turn.acts or ()
        }
        return sorted(issues, key=lambda name: spoken.get(name, -1))

    def _go_on(self) -> None:
        """End on an offer or a question, so that the partner always has something to answer."""
        position, history = self.position, self.history
        if self.asked or not position.open:
            return
        if history.pressed_sign:
            defaults = {name: position.issues[name].default for name in position.open}
            losses = {n: position.cost(n, v) for n, v in defaults.items() if v is not None}
            self._raise(max(losses, key=losses.__getitem__, default=position.open[0]))
            return
        waiting = [name for name in history.mine if name in position.open]
        if waiting and not self.accepted and not history.heard_any(ACCEPT, REJECT):
            just_offered = bool(history.said) and OFFER in history.said[-1].intents
            if just_offered and len(history.bids[waiting[-1]]) > 1 and not history.heard_any(QUIT):
                self.asked.append(Act(QUERY, waiting[-1]))
            else:
                self._raise(waiting[-1])
            return
        issue = self._by_neglect(position.open)[0]
        if self.accepted and issue not in history.board.table and not history.heard_any(QUIT):
            # A partner who is leading keeps the lead. Taking it away is the bias strategy's job.
            self.asked.append(Act(QUERY, issue))
        else:
            self._raise(issue)

    def _recover(self) -> None:
        """Ask for more where most was lost: a wizard's move can leave it below its floor."""
        position = self.position
        self.notes["cue"] = "too_little"
        for issue in sorted(position.best, key=lambda i: position.cost(i, position.best[i])):
            if not position.allows({}) and position.cost(issue, position.best[issue]) < 0:
                self._offer({issue: position.best[issue]})
        if not self.offered:
            self.notes["cue"] = "free_to_leave"

    def _defaults_will_do(self) -> bool:
        position = self.position
        defaults = {name: position.issues[name].default for name in position.open}
        known = {name: value for name, value in defaults.items() if value is not None}
        level = min(position.aspiration(CLOSING_EXCHANGES), position.total({}))
        return len(known) == len(defaults) and position.allows(known, level)

    def _wrap_up(self) -> Move:
        history = self.history
        if history.speaker not in history.board.signed:
            return Move(acts_of(ACCEPT, self.accepted), "wrap_up", SIGN, self.notes)
        if history.heard_any(REJECT):
            return Move((Act(QUERY),), "clarify", notes={"cue": "what_to_change"})
        return Move((), "wrap_up", notes={"cue": "signed"})
