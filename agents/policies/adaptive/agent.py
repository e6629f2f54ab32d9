"""The adaptive agent: the moves that it may make at a turn, and its draw among them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agents.dialogue import ACCEPT, OFFER, QUERY, QUIT, REJECT, Act, Turn, Value
from agents.games.board import REPHRASE
from agents.games.domain import Scorecard
from agents.games.issues import IssueView
from agents.policies.adaptive.bandit import Beliefs
from agents.policies.agent import Agent, Move
from agents.policies.history import history_of
from agents.policies.position import PATIENCE, Position
from agents.policies.solicit import generous, passed_over

REGULAR, GOOD, BAD = "regular", "good offer", "bad offer"
YES_OR_NO, INSISTENCE, VAGUE, RESTATEMENT = "yes or no", "insistence", "vague offer", "restatement"
# Ways to ask for a rephrase, and their sentences in `templates.yaml`.
REQUESTS = {"unclear": "rephrase", "plainer": "rephrase_plainer", "check": "rephrase_check"}
# These take a turn, and bring the deal no nearer.
DETOURS = (INSISTENCE, VAGUE, RESTATEMENT)
# An offer is good in the top quarter of the partner's range, and bad in the bottom one.
_QUARTER = 0.25
# The last requests of a dialogue are kept for the intents whose need is above this.
_KEPT_REQUESTS, _SHORT = 2, 0.6

# A move's name, the intent that it aims at, and the move.
Arm = tuple[str, str | None, Move]


@dataclass(frozen=True, slots=True)
class Adaptive:
    """Draws each move by how likely it is to bring what the corpus lacks.

    Notes: `arm`, the move's name; `probability`, the chance that it had; `chances`, those of all
    the moves that were possible; and `solicited`, where it aims at an intent.
    """

    base: Agent
    partner_scorecard: Scorecard
    beliefs: Beliefs
    max_rephrases: int = 4
    max_detours: int = 3

    def move(self, view: IssueView, turns: Sequence[Turn], rng: random.Random) -> Move:
        move = self.base.move(view, turns, rng)
        if move.kind == "clarify" or (move.kind == "wrap_up" and move.event is None):
            return move
        beliefs = self.beliefs.after(turns, view.partner)
        arms = {name: (aim, own) for name, aim, own in self._arms(view, turns, move, beliefs)}
        chances = beliefs.chances({name: aim for name, (aim, _) in arms.items()})
        [name] = rng.choices(list(chances), list(chances.values()))
        aim, move = arms[name]
        chances = {arm: round(chance, 6) for arm, chance in chances.items()}
        notes = {"arm": name, "probability": chances[name], "chances": chances}
        return replace(move, notes={**move.notes, **notes, **({"solicited": aim} if aim else {})})

    def _arms(
        self, view: IssueView, turns: Sequence[Turn], move: Move, beliefs: Beliefs
    ) -> Iterator[Arm]:
        position = Position(view, history_of(view.speaker, turns))
        own = [turn for turn in turns if turn.speaker == view.speaker and turn.text]
        last = own[-1].meta if own and not position.history.heard_any(QUIT) else None
        left = self.max_rephrases - sum(turn.meta.get("move") == REPHRASE for turn in own)
        if left > 0 and last is not None and last.get("move") != REPHRASE:
            least = -_SHORT if left > _KEPT_REQUESTS else _SHORT
            wanted = [intent for intent, need in beliefs.needs().items() if need > least]
            yield from _requests(turns[-1], view.partner, wanted)
        if move.kind != "negotiate":
            yield REGULAR, None, move
            return
        spare = sum(turn.meta.get("arm") in DETOURS for turn in own) < self.max_detours
        if spare and last is not None and last.get("arm") not in DETOURS:
            yield from _asides(position, move)
            yield from _insistence(position, move)
        yield from self._offers(position, passed_over(position) or move)

    def _offers(self, position: Position, move: Move) -> Iterator[Arm]:
        """The negotiator's own move comes first, under the name of what it is to the partner."""
        offers = [act for act in move.acts if act.intent == OFFER]
        if len(offers) != 1 or offers[0].issue is None or offers[0].value is None:
            yield REGULAR, None, move
            return
        issue, appeal = offers[0].issue, self._appeals(position, offers[0].issue)
        own = appeal.get(offers[0].value, 0.5)
        if _QUARTER < own < 1 - _QUARTER:
            yield REGULAR, None, move
        if "in_return" not in move.notes:
            yield YES_OR_NO, None, replace(move, notes={**move.notes, "yes_or_no": True})
        if own <= _QUARTER:
            yield BAD, REJECT, move
        elif not position.history.bids[issue] and not move.notes.get("in_return"):
            # Only as its first word on an issue: taking back a concession would stall the deal.
            worst = min(appeal, key=lambda value: (appeal[value], position.cost(issue, value)))
            if position.cost(issue, worst) <= 0 and not position.history.asks[issue]:
                acts = (Act(OFFER, issue, worst) if a is offers[0] else a for a in move.acts)
                yield BAD, REJECT, replace(move, acts=tuple(acts))
        if own >= 1 - _QUARTER:
            yield GOOD, ACCEPT, move
        elif gift := generous(position, move, self.partner_scorecard):
            yield GOOD, ACCEPT, gift

    def _appeals(self, position: Position, issue: str) -> dict[Value, float]:
        """Each value's place in the partner's range, from 0 to 1."""
        worths = self.partner_scorecard.worths(position.issues[issue])
        low, high = min(worths.values()), max(worths.values())
        return {v: (w - low) / (high - low) if high > low else 0.5 for v, w in worths.items()}


def _requests(last: Turn, partner: str, wanted: Sequence[str]) -> Iterator[Arm]:
    if last.speaker != partner:
        return
    for intent in (intent for intent in last.intents if intent in wanted):
        for style, key in REQUESTS.items():
            move = Move(kind="rephrase", notes={"request": key})
            yield f"rephrase {intent}: {style}", intent, move


def _asides(position: Position, move: Move) -> Iterator[Arm]:
    """Only early, and only when the partner is owed no answer."""
    history = position.history
    owed = any(act.intent in (ACCEPT, REJECT) for act in move.acts) or "cue" in move.notes
    if owed or history.heard_any(OFFER, QUERY) or history.exchanges >= PATIENCE:
        return
    if fresh := [name for name in position.open if name not in history.board.table]:
        notes = {"cue": "vague", "issue": fresh[0]}
        # It names no value, so to the game it only raises the issue.
        yield VAGUE, QUERY, Move((Act(QUERY, fresh[0]),), notes=notes)
    if len(history.board.agreed) > 1:
        first = dict([next(iter(history.board.agreed.items()))])
        yield RESTATEMENT, QUERY, Move((Act(QUERY),), notes={"restated": first})


def _insistence(position: Position, move: Move) -> Iterator[Arm]:
    """The move with its concessions put off for a turn."""
    bids = position.history.bids
    held = tuple(
        replace(act, value=bids[act.issue][-1])
        if act.intent == OFFER and act.issue and bids[act.issue]
        else act
        for act in move.acts
    )
    plain = not move.notes.keys() & {"cue", "in_return"}
    if plain and held != move.acts and not position.history.settled.keys() & _offered(move):
        yield INSISTENCE, REJECT, replace(move, acts=held)


def _offered(move: Move) -> set[str | None]:
    return {act.issue for act in move.acts if act.intent == OFFER}
