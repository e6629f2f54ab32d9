"""Takes in what a worker sends. A resend under the same key is stored once."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from itertools import takewhile
from typing import Any

from django.conf import settings
from django.utils import timezone

from agents import dialogue as record
from agents.errors import InputError
from agents.games.travel.game import TravelGame
from agents.policies.rephrase import rephrase_link
from collection.live.changes import changing
from collection.live.log import ChatLog, Maker
from collection.live.pipeline import advance
from collection.live.steps import close_step
from collection.live.worker_view import OFFER_EVENT
from collection.models import Label, Seat, Source, Step

MAX_CHARACTERS = 1000
MAX_IN_A_ROW = 12

# NUL and lone surrogates cannot be stored; the other controls have no place in a chat.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def clean_text(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"That message has {len(text):,} characters. Shorten it to {MAX_CHARACTERS:,} or fewer."
        )
    text = _CONTROLS.sub("", text).strip()
    if all(unicodedata.category(character)[0] in "CZ" for character in text):
        raise InputError("That message is empty. Type something first.")
    return text


def say(
    seat: Seat,
    key: str,
    text: str,
    signals: Mapping[str, int] | None = None,
    seen: int | None = None,
) -> None:
    """`signals` tells how the text was entered, and `seen` how many turns the screen showed."""
    text = clean_text(text)
    with _receiving(seat, key) as log:
        if log is not None:
            _refuse_flood(log, seat)
            # A message that crossed the request for a rephrase does not answer it.
            crossed = seen is not None and seen < len(log.turns)
            meta: dict[str, Any] = {} if crossed else dict(rephrase_link(log.turns))
            unseen = log.turns[seen:] if crossed else []
            # A turn that is still unread may hold an offer too.
            if any(turn.speaker != seat.speaker and turn.acts != () for turn in unseen):
                meta["seen"] = seen
            if signals:
                meta["signals"] = dict(signals)
            log.append(record.Turn(seat.speaker, text, meta=meta), _maker(log, seat), key)


def press(
    seat: Seat, key: str, event: str, seen: int | None = None, entry: record.Terms | None = None
) -> None:
    """Press one of the game's buttons. `seen` is how many turns the screen showed then."""
    with _receiving(seat, key) as log:
        if log is not None:
            if event != record.WALK_AWAY:
                _refuse_unseen_terms(log, seat, seen)
            log.game.check_event(seat.speaker, event, log.turns, entry)
            log.append(record.press(seat.speaker, event, entry), _maker(log, seat), key)


def offer(seat: Seat, key: str, issue: str, value: record.Value) -> None:
    """Offer a value by button, for two people who have no agent to ask what they meant."""
    with _receiving(seat, key) as log:
        if log is not None:
            if log.agent:
                raise InputError("In this game, write your offer as a message.")
            _refuse_flood(log, seat)
            if isinstance(log.game, TravelGame):
                act = log.game.button_act(seat.speaker, issue, value)
            else:
                act = log.game.check_act(record.Act(record.OFFER, issue, value))
            maker = _maker(log, seat)
            number = log.append(record.Turn(seat.speaker, event=OFFER_EVENT), maker, key)
            log.label(number, (act,), maker, Label.Task.GIVEN)


@contextmanager
def _receiving(seat: Seat, key: str) -> Iterator[ChatLog | None]:
    """Gives the log to append to, or None if this key is stored already."""
    with changing(seat.chat_id) as log:
        if any(row.client_key == key and row.speaker == seat.speaker for row in log.rows):
            yield None
            return
        if log.ended:
            raise InputError("This game has ended, so that was not sent.")
        log.seats[seat.speaker].seen_at = timezone.now()
        yield log
        if log.step is not None and log.step.kind == Step.Kind.CHOOSE:
            # The reply that was being chosen no longer answers the latest turn.
            close_step(log, Step.Status.SUPERSEDED)
        advance(log)


def _maker(log: ChatLog, seat: Seat) -> Maker:
    participant = log.seats[seat.speaker].participant
    return Maker(
        Source.SIMULATION if participant.simulated else Source.HUMAN, participant.pseudonym
    )


def _refuse_flood(log: ChatLog, seat: Seat) -> None:
    latest = [turn.speaker for turn in log.turns[-MAX_IN_A_ROW:]]
    if latest.count(seat.speaker) == MAX_IN_A_ROW:
        raise InputError("Please wait for your partner to reply before you send more.")
    since = timezone.now() - timedelta(minutes=1)
    recent = takewhile(lambda row: row.created_at > since, reversed(log.rows))
    if (
        len(log.rows) >= settings.MESSAGES_A_MINUTE
        and sum(row.speaker == seat.speaker for row in recent) >= settings.MESSAGES_A_MINUTE
        and not log.seats[seat.speaker].participant.simulated
    ):
        raise InputError(
            "That is too many messages for one minute. Wait a moment, and send it again."
        )


def _refuse_unseen_terms(log: ChatLog, seat: Seat, seen: int | None) -> None:
    if log.unread is not None or log.agent_owes_reply:
        raise InputError("The last message is still being answered. Try again in a moment.")
    if rephrase_link(log.turns):
        # The message that is held would count with the press, and change the terms on screen.
        raise InputError("Your partner has asked what you meant. Answer that first.")
    unseen = log.turns[seen:] if seen is not None else []
    if any(turn.speaker != seat.speaker and turn.acts for turn in unseen):
        raise InputError("Your partner has just written. Check the terms, then try again.")
