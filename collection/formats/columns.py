"""Says, or guesses, what each column of a table of utterances holds."""

import re
from collections.abc import Callable, Mapping
from itertools import groupby

from agents.dialogue import Status
from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.formats.cells import is_missing, number_in
from collection.formats.tables import Table, column_key
from collection.models import Source

IGNORE, LABEL, KEEP = "ignore", "label", "keep"
ROLES = {
    IGNORE: "Leave out",
    "dialogue": "Dialogue ID",
    "order": "Turn number",
    "speaker": "Speaker",
    "text": "Text",
    "event": "Button press",
    "acts": "Intents or acts",
    "issue": "Issue of the act",
    "value": "Value of the act",
    LABEL: "Label",
    "source": "Source of the text",
    "worker": "Worker ID (pseudonymised)",
    "condition": "Condition",
    "outcome": "Outcome",
    "game": "Game",
    KEEP: "Keep as a detail",
}

_TALKS = ("dialogue", "dialog", "conversation", "conv", "chat", "session", "negotiation", "thread")
_COUNTERS = ("", "no", "nr", "num", "number", "index", "idx", "id")
# For each role, headings in order of preference, as `column_key` gives them.
_HEADINGS = {
    "text": (
        *("text", "utterance", "message", "msg", "body", "content", "sentence", "transcript"),
        *(f"{noun}text" for noun in ("utterance", "message", "turn", "chat")),
    ),
    "speaker": (
        *("speaker", "role", "sender", "who", "from", "party", "side", "speakerid"),
        *("speakername", "author", "user", "username", "participant", "player", "agent", "name"),
    ),
    "dialogue": (
        *(talk + end for talk in _TALKS for end in ("id", "key", *_COUNTERS)),
        *("dyad", "dyadid", "pair", "pairid", "room", "roomid", "gameid"),
    ),
    "order": (
        *(f"turn{end}" for end in _COUNTERS),
        *("order", "position", "sequence", "seq"),
        *(noun + end for noun in ("utterance", "message") for end in _COUNTERS[1:-1]),
    ),
    "event": ("event",),
    "acts": ("acts", "intents", "intent", "act", "dialogueact", "dialogact", "speechact", "da"),
    "issue": ("issue",),
    "value": ("value",),
    "source": ("source", "textsource"),
    "worker": ("worker", "workerid", "prolificpid", "prolificid", "participantid", "mturkid"),
    "condition": ("condition", "treatment", "arm"),
    "outcome": ("outcome", "status", "result", "deal"),
    "game": ("game",),
}
_LABEL = re.compile(
    r"labels?.*|.*(label|strategy|strategies|phase|stage|emotion|sentiment|tactic|persona|rating)s?"
    r"|tags?|codes?|category|class|annotations?"
)
KNOWN_HEADINGS = tuple(heading for headings in _HEADINGS.values() for heading in headings)

_OUTCOMES: dict[Status, tuple[str, ...]] = {
    "deal": ("deal", "agreed", "agreement", "accepted", "success", "yes", "true", "1"),
    "no_deal": ("nodeal", "noagreement", "impasse", "breakdown", "failure", "no", "false", "0"),
    "abandoned": ("abandoned", "disconnect", "disconnected", "dropout"),
    "unknown": ("unknown",),
}

Roles = list[str]


def outcome_in(cell: str) -> Status | None:
    key = "unknown" if is_missing(cell) else column_key(cell)
    return next((status for status, words in _OUTCOMES.items() if key in words), None)


def column_names(table: Table) -> list[str]:
    """Headings, made distinct, by which a person can point at a column."""
    names: list[str] = []
    for number, heading in enumerate(table.header, 1):
        taken = not heading or column_key(heading) in map(column_key, names)
        names.append(f"{heading} column {number}".strip() if taken else heading)
    return names


def looks_like_utterances(table: Table) -> bool:
    """By its headings alone."""
    roles = _by_heading(table, [""] * len(table.header))
    return "text" in roles and ("speaker" in roles or "dialogue" in roles)


def guess_roles(table: Table, given: Mapping[str, str]) -> Roles:
    """Each column's role: as `given` for its name, or else from its heading, or its cells."""
    names = column_names(table)
    keys = [column_key(name) for name in names]
    roles = [""] * len(names)
    for name, role in given.items():
        if role not in ROLES:
            raise InputError(unknown_name("column role", role, ROLES))
        if column_key(name) not in keys:
            raise InputError(f"{table.name}: {unknown_name('column', name, names)}")
        roles[keys.index(column_key(name))] = role
    roles = _by_heading(table, roles)
    if "dialogue" not in roles and "id" in keys and not roles[column := keys.index("id")]:
        ids = _cells(table, column)
        roles[column] = "dialogue" if len(set(ids)) < len(ids) else ""
    for role, score in (("text", _as_text), ("speaker", _as_speaker), ("dialogue", _as_dialogue)):
        free = [column for column, taken in enumerate(roles) if not taken]
        if role not in roles and free:
            scores = {column: score(_cells(table, column)) for column in free}
            best = max(free, key=scores.__getitem__)
            roles[best] = role if scores[best] else ""
    return [role or IGNORE for role in roles]


def check_roles(table: Table, roles: Roles) -> None:
    names = column_names(table)
    for role in set(roles) - {IGNORE, LABEL, KEEP}:
        if len(chosen := [n for n, r in zip(names, roles, strict=True) if r == role]) > 1:
            raise InputError(
                f"{table.name}: “{chosen[0]}” and “{chosen[1]}” cannot both be the {role} column."
            )
    for role in ("text", "speaker"):
        if role not in roles:
            raise InputError(
                f"{table.name}, line {table.header_line}: none of the columns "
                f"({', '.join(names[:30])}) seems to hold the {role}. Say which does in the "
                f"preview, or with --column HEADING={role}."
            )
    speaker = roles.index("speaker")
    heading = table.header[speaker]
    if column_key(heading) not in KNOWN_HEADINGS and heading in _cells(table, speaker):
        raise InputError(
            f"{table.name}, line {table.header_line}: this looks like an utterance, not a header. "
            "Add a row of headings above it, such as: dialogue, speaker, text."
        )


def _by_heading(table: Table, roles: Roles) -> Roles:
    keys = [column_key(heading) for heading in table.header]
    for role, headings in _HEADINGS.items():
        for column in (keys.index(heading) for heading in headings if heading in keys):
            if (
                role not in roles
                and not roles[column]
                and _suits(role, _cells(table, column), roles)
            ):
                roles[column] = role
    for column, key in enumerate(keys):
        if not roles[column] and _LABEL.fullmatch(key) and not key.endswith(("source", "author")):
            roles[column] = LABEL
    return roles


def _suits(role: str, cells: list[str], roles: Roles) -> bool:
    """Headings such as "status" and "source" are used for other things too."""
    tests: dict[str, Callable[[str], object]] = {
        "order": lambda cell: number_in(cell) is not None,
        "outcome": outcome_in,
        "source": lambda cell: cell.lower() in Source.values,
        "game": lambda cell: cell.isidentifier() and cell.isalpha() and cell.islower(),
        "issue": lambda cell: "acts" in roles,
        "value": lambda cell: "issue" in roles,
    }
    return role not in tests or all(map(tests[role], filter(None, cells)))


def _cells(table: Table, column: int) -> list[str]:
    return [row.get(column) for row in table.rows[:2000]]


def _as_text(cells: list[str]) -> float:
    words = sum(len(re.findall(r"[^\W\d]{2,}", cell)) for cell in cells) / max(1, len(cells))
    return words if words >= 2 and len(set(cells)) * 4 > len(cells) else 0


def _as_speaker(cells: list[str]) -> float:
    """A few names, which keep changing places."""
    changes = sum(1 for _ in groupby(cells)) / max(1, len(cells))
    few = 2 <= len(set(cells)) <= min(6, len(cells) - 1)
    return changes / len(set(cells)) if few and all(cells) and changes > 0.5 else 0


def _as_dialogue(cells: list[str]) -> float:
    """Runs of one value, none of which comes back."""
    runs = [value for value, _ in groupby(cells)]
    return len(runs) if all(cells) and len(runs) == len(set(runs)) <= len(cells) / 2 else 0
