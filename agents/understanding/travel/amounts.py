"""The total price that a message puts forward."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.games.travel.acts import AGENT
from agents.games.travel.game import MAX_AMOUNT
from agents.games.travel.standing import Standing
from agents.understanding.travel.cues import says
from agents.understanding.travel.message import Clause

_CURRENCIES = frozenset({"usd", "eur", "gbp"})
# An amount under this share of the asking price is seldom meant as the total.
_SMALL = 0.25


@dataclass(frozen=True, slots=True)
class Amount:
    """A `refused` amount is named only to turn it down. A `doubtful` one cannot be trusted."""

    value: float
    refused: bool = False
    doubtful: bool = False


def amounts_in(clauses: Sequence[Clause], standing: Standing, speaker: str) -> list[Amount]:
    """`standing` already has the message's own changes to the amenities."""
    found = [amount for clause in clauses for amount in _of_clause(clause, standing, speaker)]
    if standing.bid is not None and any(says("middle", clause.text) for clause in clauses):
        middle = Amount(round((standing.ask + standing.bid) / 2))
        return found if any(not amount.refused for amount in found) else [middle]
    return found


def own_amount(amounts: Sequence[Amount], standing: Standing, speaker: str) -> Amount | None:
    """The last that is neither turned down nor a mere echo of a price on the table."""
    meant = [amount for amount in amounts if not amount.refused]
    theirs = standing.bid if speaker == AGENT else standing.ask
    own = [amount for amount in meant if amount.value != theirs] or meant
    fresh = [amount for amount in own if amount.value != standing.price_of(speaker)] or own
    return fresh[-1] if fresh else None


def _of_clause(clause: Clause, standing: Standing, speaker: str) -> Iterator[Amount]:
    ask, listed = standing.ask, standing.package.prices
    for at, word in clause.numbers.items():
        value, before, after = word.number or 0, clause.before(at), clause.after(at)
        if says("unit", after):
            continue
        if percent := after.startswith("%"):
            value, after = ask * value / 100, after[2:]
        marked = bool(_CURRENCIES & {*clause.words[max(0, at - 1) : at + 2]})
        if says("off_before", before) or says("off_after", after):
            value = ask - value
        elif says("more_before", before) or says("more_after", after):
            if standing.bid is None or clause.parts or (value < 5 and not marked):
                continue
            value += standing.bid
        elif percent:
            if not after.startswith("of "):
                continue
        elif value < _SMALL * ask or value < 10:
            alone = len(clause.words) <= 3 or says("offering", " ".join(before.split()[-2:]))
            alone = alone or after.split()[:1] in (["flat"], ["even"], ["tops"], ["max"])
            if clause.parts or value in listed.values() or not (alone or marked):
                continue
            if not marked and 0.5 * ask <= value * 1000 <= 1.05 * ask and value < 1000:
                value *= 1000
            elif not marked:
                yield Amount(value, doubtful=True)
                continue
        elif any(listed.get(part.name) == value for part in clause.parts.values()):
            continue
        value = round(value, 2)
        # Anyone may call their own price "the price", so that refuses only the partner's.
        theirs = standing.bid if speaker == AGENT else ask
        mentioned = says("refused_before", before)
        own = speaker == AGENT and value != theirs and "the" in before.split()[-6:]
        if mentioned and (own or says("accept", before)):
            mentioned = says("negated", before) or "wish i could" in before
        yield Amount(
            int(value) if value == int(value) else value,
            refused=mentioned or says("refused_after", after),
            doubtful=word.doubtful or not 0 < value <= MAX_AMOUNT or before.endswith("-"),
        )
