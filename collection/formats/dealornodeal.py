"""Deal or No Deal, raw (data.txt) or tagged (train.txt): a line for each side's view of a chat."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from agents.dialogue import Dialogue, Outcome, Turn
from agents.errors import InputError
from collection.formats.files import File
from collection.formats.format import Format
from collection.store.staging import Credit

ITEMS = ("book", "hat", "ball")

_SIX = r"\d{1,6}(?: \d{1,6}){5}"
_RAW = re.compile(
    rf"(?P<own>{_SIX}) (?P<talk>.*?)(?P<last>YOU|THEM): <selection> (?P<end>.*) (?P<other>{_SIX})"
)
_TAGGED = re.compile(
    rf"<input> (?P<own>{_SIX}) </input> <dialogue> (?P<talk>.*?)(?P<last>YOU|THEM): <selection> "
    rf"(?:<eos> )?</dialogue> <output> (?P<end>.*) </output> "
    rf"<partner_input> (?P<other>{_SIX}) </partner_input>"
)
_START = re.compile(rf"(?m)^\s*(?:{_SIX} (?:YOU|THEM):|<input> \d)")
_PICK = re.compile(r"item0=(\d{1,6}) item1=(\d{1,6}) item2=(\d{1,6})")
# Where the two sides record different endings, the first of these counts.
_FAILURES = {
    "disconnect": Outcome("abandoned", reason="disconnect"),
    "no agreement": Outcome("no_deal", scores={"a": 0, "b": 0}, reason="declared"),
    "disagree": Outcome("no_deal", scores={"a": 0, "b": 0}, reason="mismatched"),
}

_Numbers = tuple[int, ...]


@dataclass(slots=True)
class _Chat:
    """What the views of one chat say, with `a` as the side that speaks first."""

    speakers: str
    selector: str
    failures: list[str]
    picks: dict[str, _Numbers]


def read(file: File) -> Iterator[Dialogue]:
    chats: dict[tuple[tuple[str, ...], str, str], _Chat] = {}
    for number, line in enumerate(file.text.split("\n"), 1):
        if line := " ".join(line.split()):
            identity, view = _view(line, f"{file.name}, line {number}")
            chat = chats.setdefault(identity, view)
            if chat is not view:
                chat.failures += view.failures
                chat.picks |= view.picks
    for identity, chat in chats.items():
        yield _dialogue(*identity, chat)


def _view(line: str, place: str) -> tuple[tuple[tuple[str, ...], str, str], _Chat]:
    pattern = _TAGGED if line.startswith("<") else _RAW
    parts = pattern.fullmatch(line) if line.count("<selection>") == 1 else None
    if parts is None:
        raise InputError(
            f"{place}: this is not a whole chat, with six numbers for each side and the messages "
            "up to <selection>. The line may be cut off."
        )
    messages = [m.strip().partition(":") for m in parts["talk"].split("<eos>") if m.strip()]
    if any(who not in ("YOU", "THEM") for who, _, _ in messages):
        raise InputError(f"{place}: a message does not start with YOU: or THEM:.")
    own, other = parts["own"], parts["other"]
    if _numbers(own)[::2] != _numbers(other)[::2]:
        raise InputError(f"{place}: the two sides have different counts of the items.")
    you_open = (messages[0][0] if messages else parts["last"]) == "YOU"
    sides = {"YOU": "a", "THEM": "b"} if you_open else {"YOU": "b", "THEM": "a"}
    end = parts["end"].replace("no_agreement", "no agreement")
    failures = [failure for failure in _FAILURES if failure in end]
    picks = [tuple(map(int, pick)) for pick in _PICK.findall(end)]
    if not failures and not picks:
        raise InputError(f"{place}: the chat has neither a pick of items nor another ending.")
    speakers = "".join(sides[who] for who, _, _ in messages)
    by_side = dict(zip((sides["YOU"], sides["THEM"]), picks, strict=False))
    texts = tuple(text.strip() for _, _, text in messages)
    identity = (texts, own, other) if you_open else (texts, other, own)
    return identity, _Chat(speakers, sides[parts["last"]], failures, by_side)


def _dialogue(texts: tuple[str, ...], a: str, b: str, chat: _Chat) -> Dialogue:
    counts = _numbers(a)[::2]
    values = {"a": _numbers(a)[1::2], "b": _numbers(b)[1::2]}
    scenario = {"counts": _named(counts), "values": {k: _named(v) for k, v in values.items()}}
    turns = (*map(Turn, chat.speakers, texts), Turn(chat.selector, event="select"))
    meta: dict[str, Any] = {}
    if chat.picks:
        meta["picks"] = {side: _named(pick) for side, pick in sorted(chat.picks.items())}
    outcome = next((end for failure, end in _FAILURES.items() if failure in chat.failures), None)
    if outcome is None:
        share = chat.picks.get("a") or _rest(counts, chat.picks["b"])
        shares = {"a": share, "b": _rest(counts, share)}
        scores = {side: sum(map(int.__mul__, shares[side], values[side])) for side in shares}
        outcome = Outcome("deal", _named(share), scores)
    # The files give no IDs. This one is the same in the raw and the tagged files.
    key = hashlib.sha256("\n".join((*texts, a, b)).encode()).hexdigest()[:12]
    return Dialogue(key, turns, "division", scenario, outcome, meta=meta)


def _numbers(text: str) -> _Numbers:
    return tuple(map(int, text.split()))


def _named(numbers: _Numbers) -> dict[str, int]:
    return dict(zip(ITEMS, numbers, strict=True))


def _rest(counts: _Numbers, taken: _Numbers) -> _Numbers:
    return tuple(map(int.__sub__, counts, taken))


FORMAT = Format(
    "dealornodeal",
    "Deal or No Deal",
    lambda file: bool(_START.search(file.text[:2000])),
    read,
    author="Deal or No Deal",
    credit=Credit(
        "Lewis, Yarats, Dauphin, Parikh and Batra, “Deal or No Deal? End-to-End Learning of "
        "Negotiation Dialogues” (EMNLP 2017).",
        "CC BY-NC 4.0",
        "The two sides' copies of each Deal or No Deal chat were merged; “a” speaks first. Where "
        "their endings differ, a disconnect comes before a declared no-deal, and that before "
        "mismatched picks.",
    ),
)
