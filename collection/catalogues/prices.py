"""A price as a spreadsheet shows it: 1200, $1,200.00 or 1.200,00 €."""

import re
import unicodedata

from agents.errors import InputError

_SIGNS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£"}
_UNIT = r"[A-Za-z]{2,3}\$?|[^\w\s.,()+−-]"
_PRICE = re.compile(
    rf"({_UNIT})?\s*(\d[\d.,'’ ]{{0,24}}?(?:[eE]\+?\d\d?)?)(?:[.,][-–])?\s*({_UNIT})?"
)
_PLAIN = re.compile(r"(\d+(?:[.,]\d{1,2}|\.\d{4,})?|\d(?:[.,]\d+)?[eE]\+?\d+)")
# Prices have no three decimals, so 1.200 and 1,200 are both twelve hundred.
_GROUPED = re.compile(
    r"([1-9]\d{0,2}(?:([.,'’ ])\d{2,3}(?:\2\d{2,3})*)(?<=\d{3}))(?:(?!\2)[.,](\d+))?"
)


def currency_in(text: str) -> str:
    return _SIGNS.get(text.upper(), text.upper() if len(text) == 3 else text)


def price_in(cell: str) -> tuple[float, str]:
    """The amount, and its currency or ""."""
    text = unicodedata.normalize("NFKC", cell).strip()
    if text.casefold() == "free":
        return 0, ""
    found = _PRICE.fullmatch(text)
    unit = (found and (found[1] or found[3])) or ""
    if found and (unit.isalpha() or not unit or unicodedata.category(unit[-1]) == "Sc"):
        currency = unit and currency_in(unit)
        if _PLAIN.fullmatch(found[2]):
            return float(found[2].replace(",", ".")), currency
        if grouped := _GROUPED.fullmatch(found[2]):
            return float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"), currency
    raise InputError(f"“{cell[:40]}” is not a price. Write a number from 0 up, such as 1200.")
