"""The forms of one draft, and the domain that they describe."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from django import forms
from pydantic import ValidationError

from agents.games.domain import Domain
from agents.games.domainfile import mistakes_in
from collection.domains.draft import Cells, Draft
from collection.domains.forms import CardForm, DomainForm, IssueForm, RangeForm, ValueForm

F = TypeVar("F", bound=forms.Form)


@dataclass(frozen=True)
class IssueForms:
    form: IssueForm
    rows: list[ValueForm]
    numeric: bool


class Editor:
    """Shows errors only when `checked`, so that adding a row does not scold for blank cells."""

    def __init__(self, draft: Draft, *, checked: bool = False, focus: str = "") -> None:
        self._checked = checked
        roles = [
            draft.cells.get(key) or key.replace("_", " ") for key in ("first_role", "second_role")
        ]
        self.columns = [
            card.get("name") or roles[str(card.get("role")) == "1"] for card in draft.cards
        ]
        self.form = self._form(DomainForm, None, draft.cells)
        self.cards = [
            self._form(CardForm, f"c{n}", card, roles=roles) for n, card in enumerate(draft.cards)
        ]
        self.issues = []
        for n, issue in enumerate(draft.issues):
            # A row that was added and never filled in is no mistake.
            filled = [row for row in issue.rows if any(row.values())] if checked else []
            rows = [
                self._form(ValueForm, f"i{n}-r{r}", row, cards=self.columns, numeric=issue.numeric)
                for r, row in enumerate(filled or issue.rows)
            ]
            form = self._form(RangeForm if issue.numeric else IssueForm, f"i{n}", issue.cells)
            self.issues.append(IssueForms(form, rows, issue.numeric))
        for form in self._forms():
            for name, field in form.fields.items():
                field.widget.attrs["autofocus"] = form.add_prefix(name) == focus

    def _form(self, kind: type[F], prefix: str | None, cells: Cells, **options: Any) -> F:
        if not self._checked:
            return kind(initial=cells, prefix=prefix, **options)
        data = {f"{prefix}-{key}" if prefix else key: cell for key, cell in cells.items()}
        return kind(data, prefix=prefix, **options)

    def _forms(self) -> Iterator[Any]:
        yield from (self.form, *self.cards)
        for issue in self.issues:
            yield from (issue.form, *issue.rows)

    @property
    def wrong(self) -> bool:
        return any(form.errors for form in self._forms())

    def domain(self) -> Domain | None:
        """The domain, or None once each mistake is attached to the form where it lies."""
        if self.wrong:
            return None
        if not self.issues:
            self.form.add_error(None, "Add at least one issue.")
            return None
        general = self.form.cleaned_data
        roles = [general["first_role"], general["second_role"]]
        data = {key: general[key] for key in ("name", "story", "time_pressure", "rounds")} | {
            "roles": roles,
            "issues": [_issue(issue) for issue in self.issues],
            "scorecards": [self._card(index, roles) for index in range(len(self.cards))],
        }
        try:
            domain = Domain.model_validate(data)
        except ValidationError as error:
            for place, message in mistakes_in(error):
                in_issue = len(place) > 1 and place[0] == "issues"
                (self.issues[int(place[1])].form if in_issue else self.form).add_error(
                    None, message
                )
            return None
        return None if self.wrong else domain

    def _card(self, index: int, roles: list[str]) -> dict[str, Any]:
        cells = self.cards[index].cleaned_data
        role = roles[cells["role"]]
        points = {
            issue.form.cleaned_data["name"]: {
                f"{row['name']:.15g}" if issue.numeric else row["name"]: row[f"p{index}"]
                for row in (form.cleaned_data for form in issue.rows)
                if row[f"p{index}"] is not None
            }
            for issue in self.issues
        }
        given = {key: cell for key, cell in cells.items() if cell is not None}
        return given | {"name": cells["name"] or role, "role": role, "points": points}


def _issue(issue: IssueForms) -> dict[str, Any]:
    cells, rows = issue.form.cleaned_data, [row.cleaned_data for row in issue.rows]
    data = {key: cells[key] for key in ("name", "noun", "synonyms")}
    if issue.numeric:
        if len({row["name"] for row in rows}) < len(rows):
            issue.form.add_error(None, "Two rows give points at the same number.")
        return data | {"range": {key: cells[key] for key in ("low", "high", "integer", "unit")}}
    defaults = [row["name"] for row in rows if row["default"]]
    if len(defaults) > 1:
        issue.form.add_error(None, "Only one value can apply if the issue is left open.")
    values = [{key: row[key] for key in ("name", "phrase", "synonyms")} for row in rows]
    return data | {"values": values, "default": next(iter(defaults), None)}
