"""From a message's clauses to its acts, given the items and the talk so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from agents.dialogue import ACCEPT, OFFER, REJECT, Act, Turn
from agents.games.division import ELICIT, ITEMS, REQUEST, Share, share_of
from agents.understanding.division.clauses import OPPOSITE, Clause
from agents.understanding.division.mentions import EACH, NOTHING, REST, SAME, Mention
from agents.understanding.division.preferences import preferences_in
from agents.understanding.division.words import says
from agents.understanding.understander import Reading

# How the rules rank their own readings. These are not probabilities.
CLEAR, LIKELY, DOUBTFUL, UNREAD = 0.9, 0.65, 0.4, 0.2


def reading_of(
    counts: Share, turns: Sequence[Turn], speaker: str, clauses: Sequence[Clause]
) -> Reading:
    spoken_of = next((named for turn in reversed(turns) if (named := _items_of(turn))), [])
    proposal = _Proposal(counts, share_of(counts, turns, speaker), spoken_of)
    answers: list[Act] = []
    for clause in clauses:
        named = [mention.item for mention in clause.mentions if mention.item in counts]
        if clause.intent in (REQUEST, OFFER):
            proposal.add(clause)
        elif clause.intent in (ELICIT, REJECT) and named:
            answers += [Act(clause.intent, item) for item in named]
        elif clause.intent:
            answers.append(Act(clause.intent))
        proposal.spoken_of = named or proposal.spoken_of
    proposed = proposal.acts()
    acts = tuple(dict.fromkeys([*answers, *proposed]))
    intents = {act.intent for act in acts}
    if not acts:
        remark = preferences_in(" . ".join(clause.words for clause in clauses))
        return Reading((), LIKELY if remark else UNREAD, proposal.unclear)
    torn = {ACCEPT, REJECT} <= intents and not proposed
    return Reading(acts, DOUBTFUL if torn else proposal.confidence, proposal.unclear)


def _items_of(turn: Turn) -> list[str]:
    """The items that a later "it" or "them" may stand for."""
    text = turn.text.lower()
    return sorted((item for item in ITEMS if item in text), key=text.find)


@dataclass(slots=True)
class _Proposal:
    """`standing` is the speaker's share of the split on the table, if there is one."""

    counts: Share
    standing: Share
    spoken_of: list[str]
    confidence: float = CLEAR
    unclear: str | None = None
    claims: dict[tuple[str, str], Mention] = field(default_factory=dict)
    rest_to: str | None = None
    adds: str | None = None
    only: str | None = None
    turned: bool | None = None

    def add(self, clause: Clause) -> None:
        intent = str(clause.intent)
        if clause.outline.startswith("or ") and self.claims:
            self._doubt(LIKELY)
            return
        if clause.vague:
            self._doubt(LIKELY)
            if self.turned is None:
                self.turned = self._suits_partner(clause)
            intent = OPPOSITE[intent] if self.turned else intent
        if says("addition", clause.outline):
            self.adds = intent
        if says("only", clause.outline):
            self.only = intent
        gaps = clause.outline.split("@")
        for gap, mention in zip(gaps, clause.mentions, strict=False):
            if gap.endswith(" or ") and gap is not gaps[0]:
                self._doubt(LIKELY)
            elif mention.item == REST and not clause.shared:
                self.rest_to = intent
            elif mention.item == NOTHING:
                self.rest_to = OPPOSITE[intent]
            else:
                self._claim(intent, mention, clause.shared)

    def _claim(self, intent: str, mention: Mention, shared: bool) -> None:
        items = [mention.item]
        if mention.item == EACH:
            items = [item for item, count in self.counts.items() if count]
        elif mention.item == REST:
            items = [item for item in self.counts if not self._named(item)]
        elif mention.item == SAME:
            items = self._antecedents(mention)
        for item in items:
            if item not in self.counts:
                self._doubt(DOUBTFUL)
            elif shared and mention.amount != "number":
                self._doubt(LIKELY if self.counts[item] % 2 else CLEAR)
                self.claims[intent, item] = Mention(mention.words, item, "half")
            elif mention.item != SAME or (intent, item) not in self.claims:
                self.claims.pop((intent, item), None)
                self.claims[intent, item] = mention

    def _antecedents(self, mention: Mention) -> list[str]:
        items = [item for item in self.spoken_of if item in self.counts]
        if len(items) > 1 and mention.amount == "all":
            several = [item for item in items if self.counts[item] > 1]
            return several if len(several) == 1 else items
        if len(items) > 1 and mention.amount == "singular":
            return []
        if mention.amount in ("number", "others", "but"):
            items = [item for item in items if self.counts[item] > 1]
        return items[-1:]

    def _named(self, item: str) -> bool:
        return (REQUEST, item) in self.claims or (OFFER, item) in self.claims

    def _suits_partner(self, clause: Clause) -> bool:
        """Whether bare items, as in "the hat and one ball?", are more like the partner's share."""
        if not self.standing:
            return False
        named = {
            m.item: self._count(REQUEST, m.item, m)
            for m in clause.mentions
            if m.item in self.counts
        }
        mine = sum(abs(self.standing[i] - named.get(i, 0)) for i in self.counts)
        theirs = sum(abs(self._had(OFFER, i) - named.get(i, 0)) for i in self.counts)
        return theirs < mine

    def _had(self, intent: str, item: str) -> int:
        if not self.standing:
            return 0
        return self.standing[item] if intent == REQUEST else self.counts[item] - self.standing[item]

    def _count(self, intent: str, item: str, mention: Mention) -> int:
        count = self.counts[item]
        match mention.amount:
            case "number":
                return mention.number
            case "but":
                return max(count - mention.number, 0)
            case "half":
                return count // 2
            case "more":
                return min(self._had(intent, item) + mention.number, count)
            case "others":
                return self._had(intent, item) or max(count - 1, 1)
            case "singular":
                return min(count, 1)
        return count

    def acts(self) -> list[Act]:
        said: dict[str, Act] = {}
        for (intent, item), mention in self.claims.items():
            rival = self.claims.get((OPPOSITE[intent], item))
            if rival and _firmness(rival) > _firmness(mention):
                continue
            count = self._count(intent, item, mention)
            if count > self.counts[item]:
                self.unclear, count = item, self.counts[item]
                self._doubt(DOUBTFUL)
            if item in said and _taken(self.counts, said[item]) != _taken(
                self.counts, Act(intent, item, count)
            ):
                self._doubt(DOUBTFUL)
            said[item] = Act(intent, item, count)
        acts = list(said.values())
        if self.rest_to:
            for item, count in self.counts.items():
                if item not in said and count:
                    acts.append(Act(self.rest_to, item, count))
        elif acts and self.standing and self.adds:
            kept = (i for i in self.counts if i not in said and self._had(self.adds, i))
            acts += (
                [Act(self.adds, item, self._had(self.adds, item)) for item in kept]
                if self._is_addition(said)
                else []
            )
        elif acts and self.only and {act.intent for act in acts} == {self.only}:
            acts += [
                Act(OPPOSITE[self.only], i, n)
                for i, n in self.counts.items()
                if i not in said and n
            ]
        return acts

    def _is_addition(self, said: dict[str, Act]) -> bool:
        return len(said) == 1

    def _doubt(self, confidence: float) -> None:
        self.confidence = min(self.confidence, confidence)


def _firmness(mention: Mention) -> int:
    """Where both sides are given the same item, an exact count outweighs "the hats"."""
    return {"number": 2, "but": 2, "half": 2, "more": 2, "others": 0}.get(mention.amount, 1)


def _taken(counts: Share, act: Act) -> int:
    count = int(act.value or 0)
    return count if act.intent == REQUEST else counts[str(act.issue)] - count
