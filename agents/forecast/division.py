"""The division game's proposals, worth what one side knows and believes them to be."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from agents.dialogue import ACCEPT, OFFER, REJECT, Turn
from agents.games.division import REQUEST, DivisionView, Share, rest, seen_by, tables_of
from agents.policies.division.beliefs import beliefs_of

Named = Iterator[tuple[str, float]]
Values = Mapping[str, float]


@dataclass
class _Bargaining:
    """`asks` are the shares that each side has put forward or accepted for itself."""

    asks: dict[str, list[Share]]
    table: Share = field(default_factory=dict)
    backers: set[str] = field(default_factory=set)
    named: set[str | None] = field(default_factory=set)
    changes: int = 0
    just_changed: bool = False
    was_agreed: bool = False
    # "Deal, I take the hats" when the hats were not offered: the two may now mean other things.
    changes_in_accepting: int = 0

    def follow(self, counts: Share, turn: Turn, table: Share) -> None:
        acts = turn.acts or ()
        said = {a.issue for a in acts if a.intent in (REQUEST, OFFER) and a.value is not None}
        backs = bool(said) or ACCEPT in turn.intents
        self.was_agreed, self.just_changed = len(self.backers) == 2, table != self.table
        if self.just_changed:
            self.changes += 1
            self.changes_in_accepting += ACCEPT in turn.intents
            self.table, self.backers, self.named = table, {turn.speaker}, set()
        elif REJECT in turn.intents and not said:
            self.backers.discard(turn.speaker)
        elif table and backs:
            self.backers.add(turn.speaker)
        self.named |= said
        if backs and turn.speaker in self.backers:
            self.asks[turn.speaker].append(seen_by(turn.speaker, counts, table))


def division_signals(view: DivisionView, read: Sequence[Turn]) -> Named:
    counts, speaker = view.counts, read[-1].speaker
    listener = view.partner if speaker == view.speaker else view.speaker
    state = _Bargaining({speaker: [], listener: []})
    for turn, table in zip(read, tables_of(counts, read), strict=True):
        state.follow(counts, turn, table)
    yield "changes", state.changes
    yield "just_changed", state.just_changed
    yield "changes_in_accepting", state.changes_in_accepting
    yield "backers", len(state.backers)
    yield "was_agreed", state.was_agreed
    yield "unnamed_kinds", len(counts) - len(state.named)
    yield "split_kinds", sum(0 < n < counts[item] for item, n in state.table.items())
    yield "items", sum(counts.values())
    yield "single_items", sum(n == 1 for n in counts.values())

    beliefs = beliefs_of(view, read)
    guess = {item: beliefs.worth({item: 1}) for item in counts}
    own = dict(view.values) or guess
    values: dict[str, Values] = {view.speaker: own, view.partner: guess}
    yield "own_top_value", max(own.values())
    yield "own_top_kind", max(own[item] * n for item, n in counts.items())
    yield "own_worthless_kinds", sum(not value for value in own.values())
    yield "overlap", sum(n * min(own[item], guess[item]) for item, n in counts.items())
    for role, side, other in (("speaker", speaker, listener), ("listener", listener, speaker)):
        for name, value in _of_asks(counts, state.asks[side], values[side], values[other]):
            yield f"{role}_{name}", value
        if state.table:
            yield f"{role}_table_worth", _worth(values[side], seen_by(side, counts, state.table))
    if state.table:
        worths = [_worth(values[side], seen_by(side, counts, state.table)) for side in values]
        yield "own_table_worth", worths[0]
        yield "least_table_worth", min(worths)
    if all(state.asks.values()):
        for name, at in (("first_contested", 0), ("contested", -1)):
            first, second = (asks[at] for asks in state.asks.values())
            over = {item: max(0, first[item] + second[item] - n) for item, n in counts.items()}
            yield name, sum(over.values())
            yield f"{name}_worth", _worth(own, over)
            yield f"{name}_least_worth", min(_worth(own, over), _worth(guess, over))
            singles = (own[item] for item, n in over.items() if n and counts[item] == 1)
            yield f"{name}_single_worth", max(singles, default=0)


def _of_asks(counts: Share, asks: Sequence[Share], own: Values, others: Values) -> Named:
    yield "asks", len(asks)
    yield "repeated_asks", sum(before == after for before, after in pairwise(asks))
    if not asks:
        return
    for name, ask in (("first_ask", asks[0]), ("ask", asks[-1])):
        yield f"{name}_items", sum(ask.values()) / max(1, sum(counts.values()))
        yield f"{name}_worth", _worth(own, ask)
        yield f"{name}_leaves", _worth(others, rest(counts, ask))
    yield "conceded", _worth(own, asks[0]) - _worth(own, asks[-1])
    yield "conceded_items", sum(asks[0].values()) - sum(asks[-1].values())


def _worth(values: Values, share: Share) -> float:
    return sum(values[item] * count for item, count in share.items())
