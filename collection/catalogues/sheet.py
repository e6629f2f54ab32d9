"""Reads a catalogue from a table: a row for each package, then a row for each of its parts."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import ValidationError

from agents.datafile import MISTAKES_SHOWN, mistakes_in
from agents.errors import InputError
from agents.games.domain import Record, unknown_name
from agents.games.travel.catalogue import (
    MAX_PACKAGES,
    MAX_PARTS,
    Amenity,
    Catalogue,
    Package,
    Part,
)
from collection.catalogues.prices import currency_in, price_in
from collection.formats.files import File
from collection.formats.tables import Row, Table, read_table
from collection.formats.text import INVISIBLE

# The first of each is the one that is written.
COLUMNS = {
    "package": ("package", "package name", "bundle", "product"),
    "kind": ("kind", "type", "category"),
    "name": ("name", "item", "part", "item name", "amenity"),
    "description": ("description", "details"),
    "price": ("price", "cost"),
    "included": ("included", "default"),
    "synonyms": ("synonyms", "aliases"),
    "phrase": ("phrase",),
    "currency": ("currency",),
}
_KINDS = {
    **dict.fromkeys(("package", "packages", "bundle", "product", "base"), "package"),
    **dict.fromkeys(("aspect", "aspects", "feature"), "aspect"),
    **dict.fromkeys(("service", "services"), "service"),
    **dict.fromkeys(("amenity", "amenities", "extra", "option", "add-on", "accessory"), "amenity"),
}
_YES = {"yes", "y", "true", "1", "1.0", "x", "✓", "✔", "included", "wahr", "ja", "oui", "vrai"}
_NO = {"no", "n", "false", "0", "0.0", "falsch", "nein", "non", "faux"}
_BLANK = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "none", "nan"}
_PLURALS = {"aspect": "aspects", "service": "services", "amenity": "amenities"}
_Model = TypeVar("_Model", bound=Record)
# A heading such as "Price (EUR)".
_PRICED_IN = re.compile(r"(?i)(?:price|cost)(?: in)?[\s_(\[,]+([a-z]{3}|[^\w\s()\[\]*:])\W*")
MAX_ROWS = MAX_PACKAGES * (MAX_PARTS + 1)


def read_catalogue(file: File, name: str) -> tuple[Catalogue, list[str]]:
    """The catalogue, and notes on what was changed or left out. Raises InputError with every
    mistake, up to ten."""
    table = read_table(file, [heading for names in COLUMNS.values() for heading in names])
    if len(table.rows) > MAX_ROWS:
        raise InputError(f"{table.name} has more than {MAX_ROWS:,} rows, the limit.")
    return _Sheet(table).catalogue(name)


@dataclass
class _Draft:
    name: str
    place: str
    own: dict[str, Any] | None = None
    parts: dict[str, tuple[str, Part]] = field(default_factory=dict)
    spoilt: bool = False


class _Sheet:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.at = {key: table.column(*names) for key, names in COLUMNS.items()}
        self.currencies: dict[str, None] = {}
        for column, heading in enumerate(table.header):
            if (unit := _PRICED_IN.fullmatch(heading)) and self.at["price"] in (None, column):
                self.at["price"], self.currencies[currency_in(unit[1])] = column, None
        for key in ("package", "name", "price"):
            if self.at[key] is None:
                table.require(*COLUMNS[key])
        self.drafts: dict[str, _Draft] = {}
        self.mistakes: list[str] = []
        self.rounded: list[int] = []

    def catalogue(self, name: str) -> tuple[Catalogue, list[str]]:
        draft = None
        for row in self.table.rows:
            # An empty cell means the package above, as under merged cells.
            if package := self._cell(row, "package"):
                first = _Draft(package, self.table.place(row))
                draft = self.drafts.setdefault(package.casefold(), first)
            try:
                self._take(row, draft)
            except InputError as error:
                self.mistakes.append(f"{self.table.place(row)}: {error}")
                if draft:
                    draft.spoilt = True
        packages = [p for d in self.drafts.values() if not d.spoilt and (p := self._package(d))]
        if len(self.currencies) > 1:
            found = " and ".join(self.currencies)
            self.mistakes.append(f"{self.table.name}: prices are in {found}. Use one currency.")
        if not self.drafts and not self.mistakes:
            self.mistakes.append(f"{self.table.name} has no package.")
        if len(self.drafts) > MAX_PACKAGES:
            self.mistakes.append(f"{self.table.name} has more than {MAX_PACKAGES} packages.")
        if more := self.mistakes[MISTAKES_SHOWN:]:
            self.mistakes[MISTAKES_SHOWN:] = [f"And {len(more):,} more."]
        if self.mistakes:
            raise InputError("\n".join(self.mistakes))
        currency = next(iter(self.currencies), "$")
        return _built(Catalogue, name=name, currency=currency, packages=packages), self._notes()

    def _cell(self, row: Row, key: str) -> str:
        text = unicodedata.normalize("NFC", row.get(self.at[key]))
        text = " ".join(text.translate(INVISIBLE).split())
        return "" if text.casefold() in _BLANK else text

    def _take(self, row: Row, draft: _Draft | None) -> None:
        if draft is None:
            raise InputError("the column “package” is empty.")
        name, kind, typed = (self._cell(row, key) for key in ("name", "kind", "price"))
        if kind and kind.casefold() not in _KINDS:
            raise InputError(unknown_name("kind", kind, dict.fromkeys(_KINDS.values())))
        itself = name.casefold() in ("", draft.name.casefold())
        kind = _KINDS.get(
            kind.casefold(), "package" if itself else "amenity" if typed else "service"
        )
        fields: dict[str, Any] = {"description": self._cell(row, "description")}
        if currency := self._cell(row, "currency"):
            self.currencies[currency_in(currency)] = None
        if kind in ("package", "amenity"):
            fields["price"] = self._price(row, typed, name or draft.name)
        elif typed and price_in(typed)[0]:
            raise InputError(f"“{name}” has a price, so its kind must be “amenity”, not “{kind}”.")
        if kind == "package":
            if draft.own is not None:
                raise InputError(f"“{draft.name}” has its own row already. Give this part a name.")
            draft.own, draft.place = fields, self.table.place(row)
            return
        if name.casefold() in draft.parts:
            raise InputError(f"“{name}” is in “{draft.name}” twice.")
        synonyms = re.split(r"[,;|]", self._cell(row, "synonyms"))
        fields |= {"name": name, "phrase": self._cell(row, "phrase")}
        fields["synonyms"] = [word.strip() for word in synonyms if word.strip()]
        if kind == "amenity":
            fields["included"] = self._included(row)
        draft.parts[name.casefold()] = (
            kind,
            _built(Amenity if kind == "amenity" else Part, **fields),
        )

    def _price(self, row: Row, typed: str, name: str) -> int:
        if not typed:
            raise InputError(f"“{name}” has no price. Write 0 if it is free.")
        price, currency = price_in(typed)
        if currency:
            self.currencies[currency] = None
        if price != int(price):
            self.rounded.append(row.line)
        return int(price + 0.5)

    def _included(self, row: Row) -> bool:
        answer = self._cell(row, "included")
        if answer and answer.casefold() not in _YES | _NO:
            raise InputError(f"“included” must be yes or no, not “{answer[:40]}”.")
        return answer.casefold() in _YES

    def _package(self, draft: _Draft) -> Package | None:
        parts = {
            plural: [part for kind, part in draft.parts.values() if kind == singular]
            for singular, plural in _PLURALS.items()
        }
        try:
            if draft.own is None:
                raise InputError(
                    f"“{draft.name}” has no row of its own, with the kind “package” and its price "
                    "without amenities."
                )
            package = _built(Package, name=draft.name, **draft.own, **parts)
            _built(Catalogue, name=draft.name, packages=[package])
        except InputError as error:
            self.mistakes.append(f"{draft.place}: {error}")
            return None
        return package

    def _notes(self) -> list[str]:
        table, notes = self.table, []
        if self.rounded:
            notes.append(
                f"Prices are whole numbers, so {len(self.rounded):,} of them had to be rounded, "
                f"first on line {self.rounded[0]}."
            )
        used = set(self.at.values())
        if unused := [h for column, h in enumerate(table.header) if h and column not in used]:
            notes.append(f"These columns were not read: {', '.join(unused[:10])}.")
        if table.other_sheets:
            notes.append(f"These sheets were not read: {', '.join(table.other_sheets[:10])}.")
        return notes


def _built(model: type[_Model], **fields: Any) -> _Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        place, message = mistakes_in(error, ())[0]
        raise InputError(f"“{place[0]}”: {message}" if place else message) from None
