"""A domain while it is being edited: rows of cells that may still be blank or wrong.

Scorecards are referred to by position, so that renaming one loses no points.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from agents.games.domain import MAX_ISSUES, MAX_VALUES, Domain, Issue

Cells = dict[str, Any]

MAX_SCORECARDS = 20
# Django refuses a form of over 1,000 fields.
MAX_CELLS = 980


@dataclass
class IssueDraft:
    cells: Cells
    rows: list[Cells]

    @property
    def numeric(self) -> bool:
        return bool(self.cells.get("kind") == "range")


@dataclass
class Draft:
    cells: Cells = field(default_factory=dict)
    cards: list[Cells] = field(default_factory=list)
    issues: list[IssueDraft] = field(default_factory=list)

    @property
    def size(self) -> int:
        """How many fields its form has, at most."""
        rows = sum(len(issue.rows) for issue in self.issues)
        return 10 + 6 * len(self.cards) + 9 * len(self.issues) + rows * (4 + len(self.cards))

    def change(self, action: str) -> str:
        """Do what a button such as `add-row:2` asks, and name the field that gets the focus."""
        verb, *places = action.split(":")
        first, second = [*(int(p) if re.fullmatch(r"\d{1,4}", p) else 0 for p in places), 0, 0][:2]
        issue = self.issues[first] if first < len(self.issues) else None
        if verb in ("add-values", "add-range") and len(self.issues) < MAX_ISSUES:
            self.issues.append(IssueDraft({"kind": verb.removeprefix("add-")}, [{}, {}]))
            return f"i{len(self.issues) - 1}-name"
        if verb == "add-row" and issue and len(issue.rows) < MAX_VALUES:
            issue.rows.append({})
            return f"i{first}-r{len(issue.rows) - 1}-name"
        if verb == "add-card" and len(self.cards) < MAX_SCORECARDS:
            self.cards.append({})
            return f"c{len(self.cards) - 1}-name"
        if verb == "remove-row" and issue and len(issue.rows) > 1:
            del issue.rows[second : second + 1]
            return f"i{first}-r{max(min(second, len(issue.rows)) - 1, 0)}-name"
        if verb == "remove-issue" and issue:
            del self.issues[first]
            return f"i{max(first - 1, 0)}-name"
        if verb == "remove-card" and first < len(self.cards) > 2:
            self._remove_card(first)
            return f"c{max(first - 1, 0)}-name"
        return ""

    def _remove_card(self, index: int) -> None:
        for row in (row for issue in self.issues for row in issue.rows):
            for later in range(index, len(self.cards)):
                row[f"p{later}"] = row.pop(f"p{later + 1}", "")
        del self.cards[index]


def new_draft() -> Draft:
    cells = {"first_role": "buyer", "second_role": "seller", "rounds": "20"}
    return Draft(cells, [{"role": "0"}, {"role": "1"}], [IssueDraft({"kind": "values"}, [{}, {}])])


def posted_draft(post: Mapping[str, Any]) -> Draft:
    """A field is named `name`, `c0-name`, `i0-name` or `i0-r0-name`."""
    groups: dict[str, Cells] = {}
    for key in post:
        prefix, _, name = key.rpartition("-")
        groups.setdefault(prefix, {})[name] = post[key]

    def numbered(prefix: str, limit: int) -> list[tuple[str, Cells]]:
        names = (f"{prefix}{n}" for n in range(limit))
        return [(name, groups[name]) for name in names if name in groups]

    issues = [
        IssueDraft(cells, [row for _, row in numbered(f"{name}-r", MAX_VALUES)])
        for name, cells in numbered("i", MAX_ISSUES)
    ]
    return Draft(groups.get("", {}), [card for _, card in numbered("c", MAX_SCORECARDS)], issues)


def draft_of(domain: Domain) -> Draft:
    cells = {
        "name": domain.name,
        "story": domain.story,
        "first_role": domain.roles[0],
        "second_role": domain.roles[1],
        "time_pressure": domain.time_pressure,
        "rounds": domain.rounds,
    }
    cards = [
        {"name": "" if card.name == card.role else card.name, "role": domain.roles.index(card.role)}
        | {
            key: _number(getattr(card, key))
            for key in ("reservation", "walk_away", "time_effect", "discount")
        }
        for card in domain.scorecards
    ]
    return Draft(cells, cards, [_issue_draft(domain, issue) for issue in domain.issues])


def points_by_row(domain: Domain, issue: Issue) -> dict[str, list[float | None]]:
    """Each scorecard's points for each value; for a range, at each number that any of them uses."""
    tables = [card.points[issue.name] for card in domain.scorecards]
    if issue.range is None:
        return {o.name: [table[o.name] for table in tables] for o in issue.values}
    knots = [{float(at): points for at, points in table.items()} for table in tables]
    places = sorted({at for table in knots for at in table})
    return {_number(at): [table.get(at) for table in knots] for at in places}


def _issue_draft(domain: Domain, issue: Issue) -> IssueDraft:
    cells: Cells = {"name": issue.name, "noun": issue.noun, "synonyms": _joined(issue.synonyms)}
    rows: list[Cells] = [
        {"name": name} | {f"p{n}": _number(each) for n, each in enumerate(points)}
        for name, points in points_by_row(domain, issue).items()
    ]
    if span := issue.range:
        bounds = {"low": _number(span.low), "high": _number(span.high)}
        cells |= {"kind": "range", "integer": span.integer, "unit": span.unit, **bounds}
        return IssueDraft(cells, rows)
    for row, option in zip(rows, issue.values, strict=True):
        row |= {"phrase": option.phrase, "synonyms": _joined(option.synonyms)}
        row["default"] = option.name == issue.default
    return IssueDraft(cells | {"kind": "values"}, rows)


def _number(number: float | None) -> str:
    return "" if number is None else f"{number:.15g}"


def _joined(synonyms: tuple[str, ...]) -> str:
    if any("," in synonym for synonym in synonyms):
        return "; ".join(synonyms) + ";"
    return ", ".join(synonyms)
