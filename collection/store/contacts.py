"""Finds e-mail addresses, phone numbers and worker IDs in text. Amounts of money are left alone."""

import re
from collections.abc import Iterator

EMAIL, PHONE, WORKER_ID = "[EMAIL]", "[PHONE]", "[WORKER_ID]"
Find = tuple[int, int, str]

# Nearly every turn fails these quick tests, and so skips the patterns behind them.
_SOME_ADDRESS = re.compile(r"[@＠]| at |\(at\)|\[at\]")
_LONG_WORD = re.compile(r"[0-9a-z]{10}")
_MANY_DIGITS = re.compile(r"\d(?:[ .()/\xa0‑–-]{0,3}\d){6}")
_AT = r"(?:[@＠]| ?[\[(]at[\])] ?)"
_DOT = r"(?: ?[\[(]dot[\])] ?| dot )"
_USER = r"(?<![\w.+%-])[\w.+%-]{1,200}(?:'[\w.+-]{1,64})?"
_ENDING = r"(?:com|org|net|edu|gov|io|co|ac|de|fr|in|uk)"
_EMAIL = re.compile(
    rf"{_USER}{_AT}(?:[\w-]{{1,63}}(?:\.|{_DOT})){{1,8}}[^\W\d_]{{2,24}}"
    rf"|{_USER} at [\w-]{{1,63}}(?:{_DOT}{_ENDING}\b)+"
    rf"|{_USER} ?@ ?[a-z][\w-]{{0,62}}(?:\.{_ENDING}\b)+"
    rf"|{_USER}(?: ?@ ?| at )(?:gmail|hotmail|yahoo|outlook|icloud)(?:(?:\.|{_DOT}){_ENDING}\b)+"
    rf"|{_USER}@(?:gmail|hotmail|yahoo|outlook|icloud)\b",
    re.IGNORECASE,
)
# "2 books@5.Deal" is an offer.
_RATE = re.compile(r".*@[\d.]+k?\.[^.]*", re.IGNORECASE)

_GAP = r"[ .\xa0‑–-]"
_START, _END = r"(?<![0-9A-Za-z+])(?<!\d[.,])", r"(?![0-9A-Za-z]|,\d{3}|_\w)"
_PHONES = [
    re.compile(f"{_START}(?:{shape}){_END}")
    for shape in (
        rf"\+\d{{10,15}}|\+ ?\d{{1,3}}{_GAP}?(?:\(\d{{1,4}}\) ?|{_GAP})\d(?:{_GAP}?\d){{6,11}}",
        rf"(?:\+?1{_GAP}?)?(?:\(\d{{3}}\) ?-?|\d{{3}}(?:{_GAP}| - |/)?)"
        rf"\d{{3}}(?:{_GAP}| - )?\d{{4}}",
        rf"(?<!\d )(?:\(0\d{{1,4}}\)|0[1-9]\d{{0,3}}|00[1-9])/?(?:{_GAP}?\d){{6,11}}",
        rf"[6-9]\d{{4}}{_GAP}\d{{5}}",
    )
]
_ANNOUNCED = re.compile(
    r"\b(?:phone|tel|telephone|mobile|cell|whatsapp|(?:call|text|ring|reach) (?:me|us)|my number"
    rf"|call(?= \d))\b[^\d\n]{{0,20}}?(\+?\d(?:{_GAP}?\d){{6,14}}){_END}",
    re.IGNORECASE,
)
_MONEY_BEFORE = re.compile(r"(?:[$€£¥₹]|\b(?:usd|eur|gbp|inr|rs\.?)) ?$", re.IGNORECASE)
_MONEY_AFTER = re.compile(
    r" ?(?:[$€£¥₹%](?!\d)|(?:usd|eur|gbp|inr|dollars|euros)\b)", re.IGNORECASE
)
_THOUSANDS = r"[1-9]\d{0,2}(?:[ .\xa0]\d{3})+"
_AMOUNT = re.compile(
    rf"{_THOUSANDS}(?:[-–]{_THOUSANDS})?|\d+\.\d\d?|\+\d{{1,3}}(?:[ .]\d{{3}})*[ .]000"
)
_DATE = re.compile(r"\d\d?([./-])\d\d?\1(?:19|20)\d\d\b|(?:19|20)\d\d-\d\d-\d\d\b")
# A number in a web address is a listing's or a page's, unless the link is for calling someone.
_LINK_BEFORE = re.compile(r"(?:https?://|www\.)\S*[/=]$", re.IGNORECASE)
_CALLING = re.compile(r"wa\.me|\bt\.me|whatsapp|(?:phone|tel|call|number)[/=]", re.IGNORECASE)

_TOKEN = re.compile(r"(?<![0-9A-Za-z])[0-9A-Za-z]{10,30}(?![0-9A-Za-z])")
_PROLIFIC = re.compile(r"[0-9a-f]{24}", re.IGNORECASE)
# An MTurk worker, and an assignment or a HIT.
_MTURK = re.compile(r"A[0-9A-Z]{9,20}|3[0-9A-Z]{29}")
_WORD_AND_AMOUNT = re.compile(r"[A-Z]+\d+(?:00[A-Z]*|K)")
_ID_ANNOUNCED = re.compile(r"(?:\bid|turk|worker ?id)\b\W{0,3}(?:is\W{1,3})?$", re.IGNORECASE)


def contacts_in(text: str) -> Iterator[Find]:
    """Where each one starts and ends, and its mask. Finds may overlap."""
    lowered = text.lower()
    if _SOME_ADDRESS.search(lowered):
        for found in _EMAIL.finditer(text):
            if not _RATE.fullmatch(found[0]):
                yield *found.span(), EMAIL
    if _LONG_WORD.search(lowered):
        for found in _TOKEN.finditer(text):
            if _is_worker_id(found[0], text[max(0, found.start() - 20) : found.start()]):
                yield *found.span(), WORKER_ID
    if not _MANY_DIGITS.search(text):
        return
    for shape in _PHONES:
        for found in shape.finditer(text):
            if sum(map(str.isdigit, found[0])) >= 9 and _is_phone(text, *found.span()):
                yield *found.span(), PHONE
    for found in _ANNOUNCED.finditer(text):
        if _is_phone(text, *found.span(1)):
            yield *found.span(1), PHONE


def is_mturk_id(token: str) -> bool:
    """Without a digit it could be a shouted word, such as ACCEPTABLE."""
    shaped = _MTURK.fullmatch(token) and not token.isalpha() and not token.isdigit()
    return bool(shaped) and not _WORD_AND_AMOUNT.fullmatch(token)


def _is_worker_id(token: str, before: str) -> bool:
    if _PROLIFIC.fullmatch(token):
        return not token.isalpha()
    if token.isupper():
        announced = _MTURK.fullmatch(token) and _ID_ANNOUNCED.search(before)
        return is_mturk_id(token) or bool(announced)
    if not token[1:].islower():
        return False
    mixed = len(re.findall(r"\d+", token)) > 1 or _ID_ANNOUNCED.search(before)
    return bool(mixed) and len(token) >= 12 and is_mturk_id(token.upper())


def _is_phone(text: str, start: int, end: int) -> bool:
    number = text[start:end]
    if _MONEY_BEFORE.search(text[max(0, start - 5) : start]) or _MONEY_AFTER.match(text, end):
        return False
    if _AMOUNT.fullmatch(number) or _DATE.match(number):
        return False
    link = number.isdigit() and _LINK_BEFORE.search(text, max(0, start - 500), start)
    if link and not _CALLING.search(link[0]):
        return False
    if number[0] in "+(0":
        return True
    # Round figures are a range or a list of prices: "850 900 1000", "60000-75000", "1200000".
    groups = re.findall(r"\d+", number)
    if len(groups) == 1:
        return not number.endswith("000")
    return not all(group.endswith(("0", "25", "75")) for group in groups)
