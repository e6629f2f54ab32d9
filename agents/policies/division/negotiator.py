"""The rule-based negotiator of the division game."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from agents.dialogue import ACCEPT, OFFER, REJECT, WALK_AWAY, Act, Turn
from agents.games.division import (
    CLOSING,
    ELICIT,
    GRATITUDE,
    GREETING,
    REQUEST,
    SELECT,
    DivisionView,
    Share,
    rest,
    shares,
    split_acts,
)
from agents.policies.agent import Move
from agents.policies.division.beliefs import beliefs_of
from agents.policies.division.talks import talks_of

# The part of its points that it hopes for after each refusal. The last is its limit.
HOPES = (0.8, 0.8, 0.7, 0.7, 0.6, 0.6, 0.5, 0.4)
# After this many refusals, any offer that is worth this part of its points beats no deal.
PATIENCE, LAST_RESORT = 9, 0.2
# It leaves after this many messages of its own, having warned in the one before.
LONGEST = 20


@dataclass(frozen=True, slots=True)
class DivisionNegotiator:
    """Proposes the split that the partner is likeliest to take, of those that meet its hopes.

    `concession` scales how fast they fall. It never sees the partner's values or entry.
    Notes: `cue` says why it moves so; `likes` and `dislikes` answer a question about its values.
    """

    concession: float = 1.0

    def move(self, view: DivisionView, turns: Sequence[Turn], rng: random.Random) -> Move:
        reply = _Reply(view, turns, self.concession)
        move = reply.move(rng)
        if not reply.talks.said:
            move = replace(move, acts=(Act(GREETING), *move.acts))
        if reply.talks.heard_any(ELICIT):
            move = replace(move, notes={**move.notes, **reply.disclosure()})
        return move


class _Reply:
    def __init__(self, view: DivisionView, turns: Sequence[Turn], concession: float) -> None:
        self.view, self.turns, self.talks = view, turns, talks_of(view, turns)
        self.last = turns[-1] if turns and turns[-1].speaker == view.partner else None
        bids = [turn for turn in self.talks.said if turn.meta.get("move") != "clarify"]
        self.refusals = int(len(bids) * concession)
        self.total = view.worth(view.counts)
        self.hope = self.total * HOPES[min(self.refusals, len(HOPES) - 1)] - 1e-9

    def move(self, rng: random.Random) -> Move:
        talks, view = self.talks, self.view
        theirs, mine = view.partner in talks.backers, view.speaker in talks.backers
        pressed = self.last is not None and self.last.event == SELECT
        # Someone who enters again after being told the terms has taken them.
        if mine and (theirs or (pressed and talks.partner_entries > 1)):
            return self._close()
        if len(talks.said) >= LONGEST and not (theirs and view.worth(talks.standing)):
            return Move((Act(REJECT), Act(CLOSING)), "wrap_up", WALK_AWAY, {"cue": "leaving"})
        if pressed:
            return self._repeat("not_agreed", rng)
        if self.last and self.last.meta.get("unsure"):
            unclear = self.last.meta.get("unclear")
            if unclear in view.counts:
                return Move((Act(ELICIT),), "clarify", notes={"cue": "too_many", "item": unclear})
            return self._repeat("unsure", rng)
        if theirs:
            return self._answer(rng)
        if mine and not talks.heard_any(REJECT, REQUEST, OFFER):
            return self._repeat("again", rng)
        return self._propose(self._bid(rng))

    def _close(self) -> Move:
        """Say the agreed split in full, and enter it."""
        share = self.talks.standing
        acts = split_acts(self.view.counts, share)
        if self.talks.entered == share:
            return Move(acts, "wrap_up", notes={"cue": "waiting"})
        opener = GRATITUDE if self.view.speaker in self.talks.backers else ACCEPT
        acts = (Act(opener), *acts)
        # Its entry would end the game at once, against one that was made before the agreement.
        early = self.talks.partner_entries and not (self.last and self.last.event)
        if early and all(turn.meta.get("cue") != "check_entry" for turn in self.talks.said[-1:]):
            return Move(acts, "wrap_up", notes={"cue": "check_entry"})
        return Move(acts, "wrap_up", SELECT, {"cue": "agreed"}, dict(share))

    def _answer(self, rng: random.Random) -> Move:
        worth, bid = self.view.worth(self.talks.standing), self._bid(rng)
        tired = self.refusals >= PATIENCE and worth >= self.total * LAST_RESORT
        last_word = len(self.talks.said) >= LONGEST
        # One more point is not worth another round, and the risk of no deal.
        enough = min(self.hope - self.total * 0.1, self.view.worth(bid))
        if worth >= max(enough, self.total * HOPES[-1]) or tired or last_word:
            return self._close()
        move = self._propose(bid)
        return replace(move, acts=(Act(REJECT), *move.acts))

    def _repeat(self, cue: str, rng: random.Random) -> Move:
        """Put its proposal again without giving way, or make one if it has none standing."""
        mine = self.view.speaker in self.talks.backers
        move = self._propose(self.talks.standing if mine else self._bid(rng))
        return replace(move, kind="clarify", notes={"cue": cue} | dict(move.notes))

    def _propose(self, share: Share) -> Move:
        notes: dict[str, Any] = {}
        if len(self.talks.said) == LONGEST - 1:
            notes["cue"] = "final"
        return Move(split_acts(self.view.counts, share), notes=notes)

    def _bid(self, rng: random.Random) -> Share:
        view, talks = self.view, self.talks
        beliefs = beliefs_of(view, self.turns)

        def appeal(share: Share) -> tuple[float, float]:
            left = rest(view.counts, share)
            chance = 1.0 if share in talks.offered else beliefs.acceptance(left)
            chance *= 0.5 ** (share in talks.asked)
            return round(chance * view.worth(share) + 0.01 * beliefs.worth(left), 6), rng.random()

        # It never asks for what is worth nothing to it, nor for less than it has been offered.
        least = max([self.hope, *map(view.worth, talks.offered[-1:])])
        useful = {
            item: count if view.values.get(item) else 0 for item, count in view.counts.items()
        }
        options = [share for share in shares(useful) if view.worth(share) >= least]
        options = [share for share in options if share != view.counts] or options
        return max(
            [share for share in options if not self._goes_back(share)] or options, key=appeal
        )

    def _goes_back(self, share: Share) -> bool:
        """Whether it answers a bare refusal by asking for the same again, and more."""
        return not self.talks.heard_any(REQUEST, OFFER) and any(
            share != asked and all(share[item] >= count for item, count in asked.items())
            for asked in self.talks.asked
        )

    def disclosure(self) -> dict[str, list[str]]:
        """A true answer: of the items asked about, or else its best and its worthless ones."""
        values = {item: self.view.values.get(item, 0) for item in self.view.counts}
        asked = [a.issue for a in self.talks.heard if a.intent == ELICIT and a.issue in values]
        best = max(values, key=lambda item: values[item] * self.view.counts[item])
        likes = [item for item in values if values[item] and item in (asked or [best])]
        dislikes = [item for item in values if not values[item] and item in (asked or values)]
        return {"likes": likes, "dislikes": dislikes}
