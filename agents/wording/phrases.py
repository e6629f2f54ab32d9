"""How a sentence names the issues and values of any domain."""

import re
from collections.abc import Iterable

from agents.dialogue import Value
from agents.games.domain import Issue

# Beyond this many values, a list gives examples.
LISTED = 6


def listed(parts: Iterable[str], last: str = "and") -> str:
    *rest, final = parts
    return f"{', '.join(rest)} {last} {final}" if rest else final


def noun(issue: Issue) -> str:
    """“the delivery time”, from its own `noun` or else its name. Acronyms keep their case."""
    if issue.noun:
        return issue.noun
    words = [w.lower() if w.istitle() else w for w in issue.name.replace("_", " ").split()]
    return " ".join(words if words[:1] == ["the"] else ["the", *words])


def phrase(issue: Issue, value: Value) -> str:
    """A term as a noun phrase: the value's own `phrase`, or else “Dell for the laptop”."""
    own = next((option.phrase for option in issue.values if option.name == value), "")
    return own or f"{_shown(issue, value)} for {noun(issue)}"


def options(issue: Issue) -> str:
    """The values that the issue can take."""
    if issue.range is not None:
        kind = "any whole number" if issue.range.integer else "anything"
        return f"{kind} from {issue.show(issue.choices[0])} to {issue.show(issue.choices[-1])}"
    values = [value for value in issue.choices if value != issue.default] or issue.choices
    shown = [_shown(issue, value) for value in values[:LISTED]]
    return listed([*shown, "another value on your scorecard"][: len(values)], "or")


def _shown(issue: Issue, value: Value) -> str:
    """In quotation marks where the bare value would run into the sentence round it."""
    text = issue.show(value)
    loose = len(text.split()) > 3 or re.search(
        r"(?i)^(yes|no|not|none|true|false)\b|, |[.!?]$", text
    )
    adjective = re.fullmatch(r"[a-z -]+|[A-Z][a-z]{3,}ed", text)
    return f"“{text}”" if (loose or adjective) and issue.range is None else text
