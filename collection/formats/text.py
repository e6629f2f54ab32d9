"""Turns the bytes of a text file into text, whichever way it was saved."""

import codecs
import re

from agents.errors import InputError

# No database takes a NUL, or half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# For `str.translate`: marks that come along unseen with pasted text.
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f\ufffd]")


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, as text with no BOM and with LF line ends."""
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    encoding = encoding or _unmarked_utf16(data[:2000])
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if b"\0" in data and not encoding:
            raise InputError(f"{name} is not a text file.") from None
        # Windows-1252 text almost never holds a valid UTF-8 sequence, so this one is damaged.
        if encoding or _mostly_utf8(data):
            line = data[: error.start].decode(error.encoding, "replace").count("\n") + 1
            raise InputError(
                f"{name}, line {line}: the file is {(encoding or 'utf-8').upper()}, but this line "
                "is cut off or in another encoding. Save the file again as UTF-8."
            ) from None
        text = _windows_1252(data, name)
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{name}, line {line}: a NUL byte. The file is damaged, or is not text.")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _unmarked_utf16(start: bytes) -> str | None:
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > min(even, odd) * 5:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    return sum(1 for _ in _NOT_ASCII.finditer(text)) >= text.count("\ufffd")


def _windows_1252(data: bytes, name: str) -> str:
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}, line {line}: the encoding is not UTF-8, UTF-16 or Windows-1252. "
            "Save the file again as UTF-8."
        ) from None


def storable(text: str) -> str:
    return UNSTORABLE.sub("\ufffd", text)
