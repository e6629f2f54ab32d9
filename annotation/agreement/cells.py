"""What a cell of a ratings table may be: a gap, a number, or a heading that tells its job."""

import math
import re
import unicodedata
from collections.abc import Sequence
from string import ascii_uppercase

from collection.formats.tables import column_key
from collection.formats.text import INVISIBLE

GAPS = ("NA", "N/A", "#N/A", "NaN", "<NA>", ".", "#NULL!")
# What printed tables put in an empty cell.
PLACEHOLDERS = ("-", "–", "—", "--", "*", "·")
# Among words these may be labels. Among numbers they can only be gaps.
NUMERIC_GAPS = (*PLACEHOLDERS, "?", "null", "missing")

ITEM = (
    *("item", "unit", "subject", "turn", "utterance", "case", "document", "doc", "sentence"),
    *("segment", "instance", "example", "sample", "task", "question", "object", "target"),
    *("stimulus", "patient", "image", "message", "essay", "record", "row", "obs", "observation"),
    "hit",
)
RATER = (
    *("rater", "annotator", "coder", "judge", "worker", "observer", "reviewer", "labeler"),
    *("labeller", "evaluator", "assessor", "grader", "examiner", "expert", "reader", "user"),
)
LABEL = (
    *("label", "rating", "score", "category", "code", "value", "annotation", "answer", "class"),
    *("judgement", "judgment", "response", "grade", "tag", "vote", "decision", "diagnosis"),
)
DIALOGUE = ("dialogue", "dialog", "conversation", "chat")
SERIAL = ("id", "no", "nr", "number", "index", "key", "#", "name", "unnamed0", "rownames")
REMARK = (
    *("text", "note", "comment", "remark", "date", "time", "timestamp", "speaker", "condition"),
    *("group", "batch", "gold", "majority", "consensus", "total", "mean", "average"),
)

_GAPS = {gap.casefold() for gap in ("", *GAPS, *NUMERIC_GAPS)}
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d+)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}([. '’]\d{3})+(,\d+)?"),
}
_NUMBERED_RATER = re.compile(
    rf"(?i)({'|'.join(RATER)}|ann)[\W_]*(\d+|[a-z]|[\W_]\w+)|[rjac][\W_]*\d+"
)


def tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).translate(INVISIBLE).split())


def may_be_gap(cell: str) -> bool:
    return cell.casefold() in _GAPS


def number_in(cell: str, decimal: str = "") -> float | None:
    """Without a `decimal` mark, a lone comma or point is one."""
    text = cell.replace("−", "-").removesuffix("%").rstrip()
    if decimal or not _NUMBER.fullmatch(text):
        for mark in decimal or ".,":
            if _GROUPED[mark].fullmatch(text):
                text = re.sub(rf"[^-\d{mark}]", "", text)
                break
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    return number + 0.0 if math.isfinite(number * number * 1e30) else None


def meaning(cell: str, decimal: str = "") -> str | float:
    """Equal for "3" and "3.0", and for "Yes." and "yes"."""
    number = number_in(cell, decimal)
    return (cell.casefold().removesuffix(".") or cell) if number is None else number


def rank_among(heading: str, words: tuple[str, ...]) -> int | None:
    """Where the heading stands in these words, as in "Items", "item_id" or "Item no."."""
    key = column_key(heading)
    stems = (key, *(key.removesuffix(end) for end in ("id", "s", "no", "nr", "name", "number")))
    return next((words.index(stem) for stem in stems if stem in words), None)


def is_among(heading: str, words: tuple[str, ...]) -> bool:
    return rank_among(heading, words) is not None


def are_letters(headings: Sequence[str]) -> bool:
    """Whether they run A, B, C."""
    return len(headings) > 1 and list(headings) == list(ascii_uppercase[: len(headings)])


def names_items(heading: str) -> bool:
    ends_in_id = re.search(r"([\W_](id|Id|ID)|[a-z](Id|ID))$", heading) is not None
    named = is_among(heading, ITEM + DIALOGUE + SERIAL)
    return named or (ends_in_id and not is_among(heading, RATER))


def surely_names_a_rater(text: str) -> bool:
    """Leaves out short forms such as "C1", which may as well be labels or items."""
    return names_a_rater(text) and re.match(r"[^\W\d_]{3}", text) is not None


def names_a_rater(text: str) -> bool:
    """As "Rater 1", "coder_b" and "R2" do, and "Raters" does not."""
    return _NUMBERED_RATER.fullmatch(text) is not None and not is_among(text, RATER)
