"""Whose work one of our own exports is, read back from the data card beside it."""

import re

from collection.formats.files import File
from collection.store.staging import Credit

CARD_ENDING = ".card.md"
# What a card says in place of a credit or a licence.
NO_CREDIT = "None recorded."
NO_LICENCE = "Not stated. Ask the owner before you share this data."

_ROW = re.compile(r"^- (Credit|Licence|Notes): (.*)$", re.MULTILINE)


def credit_on_card(card: File) -> Credit | None:
    """None if the file is not a data card, or no longer reads as one."""
    text = card.data[:200_000].decode("utf-8", "replace").replace("\r", "").replace("\0", "")
    origin = text.partition("\n## Origin\n")[2].partition("\n## ")[0]
    rows = {name: re.sub(r"\\(.)", r"\1", value) for name, value in _ROW.findall(origin)}
    if not rows.keys() >= {"Credit", "Licence"}:
        return None
    given = {name: value for name, value in rows.items() if value not in (NO_CREDIT, NO_LICENCE)}
    return Credit(*(given.get(name, "") for name in ("Credit", "Licence", "Notes")))
