"""Where a division game stands for one side, rebuilt from its turns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from agents.dialogue import ACCEPT, OFFER, REJECT, Act, Turn
from agents.games.board import applied_acts
from agents.games.division import REQUEST, SELECT, DivisionView, Share, seen_by, tables_of


@dataclass(slots=True)
class Talks:
    """Every share is this side's own.

    `standing` is the split on the table, and `backers` the sides that have proposed or accepted it
    and not refused it since. `heard` holds the partner's acts since this side last spoke.
    """

    standing: Share = field(default_factory=dict)
    backers: set[str] = field(default_factory=set)
    asked: list[Share] = field(default_factory=list)
    offered: list[Share] = field(default_factory=list)
    heard: list[Act] = field(default_factory=list)
    said: list[Turn] = field(default_factory=list)
    entered: Share | None = None
    partner_entries: int = 0

    def heard_any(self, *intents: str) -> bool:
        return any(act.intent in intents for act in self.heard)


def talks_of(view: DivisionView, turns: Sequence[Turn]) -> Talks:
    talks, counts = Talks(), view.counts
    for turn, acts, table in zip(turns, applied_acts(turns), tables_of(counts, turns), strict=True):
        share, own = seen_by(view.speaker, counts, table), turn.speaker == view.speaker
        intents = {act.intent for act in acts}
        proposes = any(act.intent in (REQUEST, OFFER) and act.value is not None for act in acts)
        if share != talks.standing:
            talks.standing, talks.backers = share, {turn.speaker}
            talks.entered, talks.partner_entries = None, 0
        elif REJECT in intents and not (proposes and turn.speaker in talks.backers):
            talks.backers.discard(turn.speaker)
        elif share and (proposes or ACCEPT in intents):
            talks.backers.add(turn.speaker)
        if proposes and turn.speaker in talks.backers:
            (talks.asked if own else talks.offered).append(share)
        if turn.event == SELECT and own:
            talks.entered = turn.meta.get("entry")
        elif turn.event == SELECT:
            talks.partner_entries += 1
        elif own:
            talks.said.append(turn)
            talks.heard = []
        else:
            talks.heard += acts
    return talks
