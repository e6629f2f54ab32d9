"""The conversational state: which preconditions hold, and what can truthfully fill each slot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from agents.dialogue import ACCEPT, OFFER, REJECT, WALK_AWAY, Act, Turn, intents_of
from agents.games.division import (
    CLOSING,
    ELICIT,
    GRATITUDE,
    GREETING,
    ITEMS,
    REQUEST,
    SELECT,
    DivisionView,
    Share,
    rest,
    seen_by,
    tables_of,
)
from agents.policies.agent import Move
from agents.understanding.division.preferences import stated_in
from agents.understanding.sentiment import mood_of
from agents.wording.division import items_phrase
from agents.wording.phrases import listed
from agents.wording.social.memory import GameMemory
from agents.wording.social.readback import share_after

# In the agent's messages so far; in both sides' messages; in the agent's points out of ten.
LONG_TALK = 4
QUICK_GAME, LONG_GAME = 5, 10
GOOD_SCORE, POOR_SCORE = 7, 3

_SPLITS = ("proposal", "counter", "acceptance", "closing")
# The negotiator's cues that add nothing to the acts.
_QUIET = (None, "again", "agreed")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_USER_DOES = {
    REQUEST: "requests",
    OFFER: "offers",
    ACCEPT: "accepts",
    REJECT: "rejects",
    ELICIT: "asks",
    GREETING: "greets",
    GRATITUDE: "thanks",
    CLOSING: "closes",
}


@dataclass(frozen=True, slots=True)
class Situation:
    """`move` is one of `vocabulary.MOVES`, or None. `slots` has only those that can be filled.

    With `needs_plain`, the move says more than a split, which only its plain wording conveys.
    """

    move: str | None
    facts: frozenset[str]
    slots: Mapping[str, str]
    needs_plain: bool


def situation_of(
    earlier: Sequence[GameMemory], now: GameMemory, turns: Sequence[Turn], move: Move
) -> Situation:
    kind, view = _kind_of(move), now.view
    share = (
        (share_after(view.counts, turns, view.speaker, move) or None) if kind in _SPLITS else None
    )
    answers = bool(move.notes.get("likes") or move.notes.get("dislikes"))
    facts = {
        *_of_last_message(now, turns),
        *_of_this_game(now, turns, share),
        *_of_earlier_games(earlier),
        *(["agent answers"] if answers else []),
    }
    slots = {
        **_split_slots(view, share, len(earlier) + len(now.agent.texts)),
        **_item_slots(now, share),
        **_past_slots(earlier),
    }
    if share and earlier and earlier[-1].result:
        slots["liked_again"] = _liked(earlier[-1], rest(view.counts, share), unless=now)
    filled = {name: text for name, text in slots.items() if text}
    # A trained negotiator may enter another split than the rules read on the table.
    says_more = answers or move.notes.get("cue") not in _QUIET or move.entry not in (None, share)
    return Situation(kind, frozenset(facts), filled, says_more)


def _kind_of(move: Move) -> str | None:
    intents, cue, proposes = set(intents_of(move.acts)), move.notes.get("cue"), _proposes(move.acts)
    kinds = {
        "farewell": move.event == WALK_AWAY,
        "reminder": cue in ("waiting", "not_agreed"),
        "clarification": move.kind in ("clarify", "rephrase") and cue != "again",
        "acceptance": ACCEPT in intents and not intents & {REJECT, ELICIT},
        "closing": move.event == SELECT and GRATITUDE in intents,
        "question": ELICIT in intents,
        "counter": proposes and REJECT in intents,
        "proposal": proposes,
        "refusal": REJECT in intents,
    }
    return next((kind for kind, holds in kinds.items() if holds), None)


def _proposes(acts: Sequence[Act] | None) -> bool:
    return any(act.intent in (REQUEST, OFFER) and act.value is not None for act in acts or ())


def _proposals(view: DivisionView, turns: Sequence[Turn], speaker: str) -> list[Share]:
    """The agent's share under each split that this speaker has put forward."""
    return [
        seen_by(view.speaker, view.counts, table)
        for turn, table in zip(turns, tables_of(view.counts, turns), strict=True)
        if turn.speaker == speaker and _proposes(turn.acts) and not turn.meta.get("unsure")
    ]


def _unanswered(now: GameMemory, turns: Sequence[Turn]) -> list[Turn]:
    latest = takewhile(lambda turn: turn.speaker != now.view.speaker, reversed(turns))
    return [turn for turn in latest if turn.text]


def _of_last_message(now: GameMemory, turns: Sequence[Turn]) -> Iterator[str]:
    if not (unanswered := _unanswered(now, turns)):
        return
    intents = {intent for acts in now.user.acts[-len(unanswered) :] for intent in acts}
    yield from (f"user {verb}" for intent, verb in _USER_DOES.items() if intent in intents)
    if any(map(stated_in, unanswered)):
        yield "user states a preference"
    if (mood := mood_of(now.user.sentiment[-1])) != "neutral":
        yield f"user is {mood}"
    if intents & {REQUEST, OFFER} and any(_proposes(turn.acts) for turn in unanswered):
        yield "user proposes"
        worth = [now.view.worth(share) for share in _proposals(now.view, turns, now.view.partner)]
        if len(worth) > 1 and worth[-1] > worth[-2]:
            yield "user concedes"
        if worth and worth[-1] <= POOR_SCORE:
            yield "user asks a lot"


def _of_this_game(now: GameMemory, turns: Sequence[Turn], share: Share | None) -> Iterator[str]:
    view, strategies = now.view, now.agent.strategies
    if not strategies:
        yield "first turn"
    elif strategies[-1]:
        yield f"after {strategies[-1]}"
    if len(strategies) >= LONG_TALK:
        yield "long talk"
    yield from (f"used {name}" for name in strategies if name)
    yield from (f"user likes {item}s" for item, liked in now.user.preferences.items() if liked)
    if share is None:
        return
    if favourite := _favourite(view, share):
        yield f"agent favours {favourite}s"
    if view.worth(share) >= GOOD_SCORE:
        yield "good for agent"
    for before in _proposals(view, turns, view.speaker)[-1:]:
        if before == share:
            yield "agent repeats"
        elif view.worth(share) < view.worth(before):
            yield "agent concedes"


def _of_earlier_games(earlier: Sequence[GameMemory]) -> Iterator[str]:
    yield "later game" if earlier else "first game"
    yield from (f"used {name}" for game in earlier for name in game.agent.strategies if name)
    if not earlier or not (last := earlier[-1]).result:
        return
    yield "deal last game" if last.result == "deal" else "no deal last game"
    if last.result == "deal" and last.messages <= QUICK_GAME:
        yield "quick deal last game"
    if last.messages >= LONG_GAME:
        yield "long talk last game"
    if _streak(earlier) > 1:
        yield "deals running"


def _streak(earlier: Sequence[GameMemory]) -> int:
    return len(list(takewhile(lambda game: game.result == "deal", reversed(earlier))))


def _favourite(view: DivisionView, share: Share) -> str | None:
    """The item that is worth most to the agent, both each and in all, if it takes some."""
    each = max(view.values.values(), default=0)
    in_all = max(view.worth({item: count}) for item, count in view.counts.items())
    best = [item for item in view.counts if view.values.get(item) == each]
    if len(best) == 1 and share[best[0]] and each * view.counts[best[0]] == in_all:
        return best[0]
    return None


def share_text(counts: Share, share: Share) -> str:
    """Such as “both books and one hat”. Empty for nothing."""
    taken = {item: share[item] for item in counts if share.get(item)}
    return items_phrase(counts, taken) if taken else ""


def _split_slots(view: DivisionView, share: Share | None, variant: int) -> dict[str, str]:
    if share is None:
        return {}
    mine, yours = (share_text(view.counts, part) for part in (share, rest(view.counts, share)))
    if not (mine and yours):
        return {"split": "I take everything" if mine else "you get everything"}
    splits = (
        f"I take {mine}, and you get {yours}",
        f"you take {yours}, and I keep {mine}",
        f"I get {mine}, and you take {yours}",
    )
    return {"mine": mine, "yours": yours, "split": splits[variant % len(splits)]}


def _item_slots(now: GameMemory, share: Share | None) -> dict[str, str]:
    if share is None:
        return {}
    view, favourite = now.view, _favourite(now.view, share)
    spare = [f"{item}s" for item in view.counts if view.values.get(item) == 0 and not share[item]]
    return {
        "favourite": f"{favourite}s" if favourite else "",
        "spare": listed(spare) if spare else "",
        "liked": _liked(now, rest(view.counts, share)),
    }


def _liked(game: GameMemory, gets: Share | None = None, unless: GameMemory | None = None) -> str:
    """What the user said they like in this game, of what they now get and have not disowned."""
    items = [
        f"{item}s"
        for item, liked in game.user.preferences.items()
        if liked
        and (gets is None or gets.get(item))
        and (unless is None or unless.user.preferences.get(item, True))
    ]
    # To recall that someone wanted everything shows no attention.
    return listed(items) if 0 < len(items) < len(ITEMS) else ""


def _past_slots(earlier: Sequence[GameMemory]) -> dict[str, str]:
    slots = {"game": _ORDINALS[len(earlier)] if len(earlier) < len(_ORDINALS) else ""}
    if not earlier or not (last := earlier[-1]).result:
        return slots
    slots["liked_before"] = _liked(last)
    if last.share is not None:
        counts, streak = last.view.counts, _streak(earlier)
        slots["i_had"] = share_text(counts, last.share)
        slots["you_had"] = share_text(counts, rest(counts, last.share))
        slots["streak"] = _NUMBERS[streak] if 1 < streak < len(_NUMBERS) else ""
    return slots
