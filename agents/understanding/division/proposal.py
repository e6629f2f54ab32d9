"""The split that one message proposes, put together from its clauses and the talk so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from agents.dialogue import OFFER, Act
from agents.games.division import REQUEST, Share, proposed_share, rest
from agents.understanding.division.clauses import OPPOSITE, Clause
from agents.understanding.division.mentions import EACH, NOTHING, REST, SAME, Mention
from agents.understanding.division.words import says

# How the rules rank their own readings. These are not probabilities.
CLEAR, LIKELY, DOUBTFUL, UNREAD = 0.9, 0.65, 0.4, 0.2


@dataclass(slots=True)
class Proposal:
    """`standing` is the speaker's share of the split on the table, and `asked` their share of the
    one that they last proposed. `spoken_of` holds the items that "it" or "them" may stand for."""

    counts: Share
    standing: Share
    asked: Share
    spoken_of: Sequence[str]
    confidence: float = CLEAR
    unclear: str | None = None
    _claims: dict[tuple[str, str], Mention] = field(default_factory=dict)
    _cues: set[tuple[str, str]] = field(default_factory=set)
    _rest_to: str | None = None
    _turned: bool | None = None

    def add(self, clause: Clause) -> None:
        intent = str(clause.intent)
        if clause.outline.startswith("or ") and self._claims:
            self._doubt(LIKELY)
            return
        if clause.vague:
            self._doubt(LIKELY)
            if self._turned is None:
                self._turned = self._suits_partner(clause)
            intent = OPPOSITE[intent] if self._turned else intent
        self._cues |= {
            (cue, intent) for cue in ("addition", "only", "need") if says(cue, clause.outline)
        }
        gaps = clause.outline.split("@")
        for at, mention in enumerate(clause.mentions):
            if at and gaps[at].endswith(" or "):
                self._doubt(LIKELY)
            elif mention.item == REST and not clause.shared:
                self._rest_to = intent
                if mention.amount == "all":
                    self._cues.add(("everything", intent))
            elif mention.item == NOTHING:
                self._rest_to = OPPOSITE[intent]
                self._cues.add(("everything", self._rest_to))
            else:
                self._claim(intent, mention, clause.shared)

    def acts(self, wanted: Sequence[str]) -> list[Act]:
        """An act for each item that was named or implied. `wanted` are items that were praised."""
        acts = self._said()
        named, intents = {act.issue for act in acts}, {act.intent for act in acts}
        unsaid = [item for item, count in self.counts.items() if count and item not in named]
        if (side := self._rest_to) is not None:
            if OPPOSITE[side] in intents or ("everything", side) in self._cues:
                return [*acts, *self._whole(side, unsaid)]
            if side == OFFER and (kept := [item for item in unsaid if item in wanted]):
                given = [item for item in unsaid if item not in kept]
                return [*acts, *self._whole(REQUEST, kept), *self._whole(OFFER, given)]
            if not self.standing:
                self._doubt(DOUBTFUL)
                return [*acts, *self._whole(side, unsaid)]
            return [*acts, *self._as_before(side, unsaid, self.standing)]
        if len(acts) != 1 or not self.standing:
            return acts
        (act,) = acts
        side, implied = act.intent, []
        if ("only", side) in self._cues:
            implied = self._whole(OPPOSITE[side], unsaid)
        elif ("addition", side) in self._cues:
            implied = self._as_before(side, unsaid, self.standing)
        elif ("need", REQUEST) in self._cues and self.asked.get(str(act.issue)) == act.value:
            # "No, I need the book" defends the speaker's own proposal.
            implied = self._as_before(side, unsaid, self.asked)
        bare, full = (proposed_share(self.counts, self.standing, a) for a in (acts, acts + implied))
        return acts if bare == full else acts + implied

    def _whole(self, side: str, items: Sequence[str]) -> list[Act]:
        return [Act(side, item, self.counts[item]) for item in items]

    def _as_before(self, side: str, items: Sequence[str], share: Share) -> list[Act]:
        had = share if side == REQUEST else rest(self.counts, share)
        return [
            Act(side, item, had[item])
            if had[item]
            else Act(OPPOSITE[side], item, self.counts[item])
            for item in items
        ]

    def _said(self) -> list[Act]:
        said: dict[tuple[str, str], Act] = {}
        for (intent, item), mention in self._claims.items():
            rival = self._claims.get((OPPOSITE[intent], item))
            if rival and _firmness(rival) > _firmness(mention):
                continue
            count = self._count(intent, item, mention)
            if count > self.counts[item]:
                self.unclear, count = item, self.counts[item]
                self._doubt(DOUBTFUL)
            other = said.get((OPPOSITE[intent], item))
            if other and other.value != self.counts[item] - count:
                self._doubt(DOUBTFUL)
                del said[OPPOSITE[intent], item]
            said[intent, item] = Act(intent, item, count)
        return list(said.values())

    def _claim(self, intent: str, mention: Mention, shared: bool) -> None:
        items = [mention.item]
        if mention.item == EACH:
            items = [item for item, count in self.counts.items() if count]
        elif mention.item == REST:
            named = {item for _, item in self._claims}
            items = [item for item in self.counts if item not in named]
        elif mention.item == SAME:
            items = self._antecedents(mention)
        for item in items:
            if item not in self.counts:
                self._doubt(DOUBTFUL)
            elif shared and mention.amount != "number":
                self._doubt(LIKELY if self.counts[item] % 2 else CLEAR)
                self._claims[intent, item] = Mention(mention.words, item, "half")
            elif mention.item != SAME or (intent, item) not in self._claims:
                self._claims.pop((intent, item), None)
                self._claims[intent, item] = mention

    def _antecedents(self, mention: Mention) -> list[str]:
        items = [item for item in self.spoken_of if item in self.counts]
        several = [item for item in items if self.counts[item] > 1]
        if mention.amount == "all":
            return several if len(several) == 1 else items
        if mention.amount == "singular":
            return items if len(items) == 1 else []
        return (several or items)[-1:]

    def _suits_partner(self, clause: Clause) -> bool:
        """Whether bare items, as in "the hat and one ball?", are more like the partner's share."""
        if not self.standing:
            return False
        named = {
            mention.item: self._count(REQUEST, mention.item, mention)
            for mention in clause.mentions
            if mention.item in self.counts
        }
        mine, theirs = (
            sum(abs(self._had(side, item) - named.get(item, 0)) for item in self.counts)
            for side in (REQUEST, OFFER)
        )
        return theirs < mine

    def _had(self, side: str, item: str) -> int:
        if not self.standing:
            return 0
        return self.standing[item] if side == REQUEST else self.counts[item] - self.standing[item]

    def _count(self, side: str, item: str, mention: Mention) -> int:
        count = self.counts[item]
        match mention.amount:
            case "number":
                return mention.number
            case "but":
                return max(count - mention.number, 0)
            case "half":
                return count // 2
            case "more":
                return min(self._had(side, item) + mention.number, count)
            case "others":
                return min(self._had(side, item) or max(count - 1, 1), count)
            case "singular":
                return self._had(side, item) or min(count, 1)
        return count

    def _doubt(self, confidence: float) -> None:
        self.confidence = min(self.confidence, confidence)


def _firmness(mention: Mention) -> int:
    """Where both sides are given the same item, an exact count outweighs "the hats"."""
    return {"number": 2, "but": 2, "half": 2, "more": 2, "others": 0}.get(mention.amount, 1)
