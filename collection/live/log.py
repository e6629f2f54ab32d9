"""A chat's log: read from the database, and appended to under the chat's lock."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.utils import timezone

from agents import dialogue as record
from agents.games import game_of
from agents.games.game import Game
from collection.live import sql
from collection.live.setup import ChatSetup
from collection.models import Chat, Inference, Label, Scheme, Seat, Step, Turn
from collection.store.labels import names_in, pack

# What the agent needs to know of a reading besides its acts.
DOUBTS = ("unsure", "unclear", "preferences")


@dataclass(frozen=True)
class Maker:
    """Who or what made a text or a reading."""

    source: str
    author: str
    user_id: int | None = None


class Row(NamedTuple):
    """A stored `Turn`, in a fraction of the memory."""

    pk: int
    number: int
    speaker: str
    text: str
    event: str
    source: str
    author: str
    client_key: str
    meta: dict[str, Any]
    created_at: datetime


@dataclass
class ChatLog:
    """`rows` and `turns` run in step. A turn's `acts` are None until it has been read."""

    chat: Chat
    seats: dict[str, Seat]
    rows: list[Row] = field(default_factory=list)
    turns: list[record.Turn] = field(default_factory=list)
    step: Step | None = None
    memory: dict[str, Any] = field(default_factory=dict)
    _read: int = 0

    @classmethod
    def load(cls, chat_id: int) -> "ChatLog":
        chat = Chat.objects.select_related("dialogue").get(pk=chat_id)
        seats = Seat.objects.filter(chat=chat).select_related("participant")
        log = cls(chat, {seat.speaker: seat for seat in seats})
        log.step = Step.objects.filter(chat=chat, status=Step.Status.WAITING).first()
        rows = Turn.objects.filter(dialogue=chat_id).order_by("number")
        log.rows = list(map(Row._make, rows.values_list(*Row._fields)))
        played = Label.objects.filter(
            dialogue=chat_id, scheme__key=Scheme.ACTS, task__in=(Label.Task.LIVE, Label.Task.GIVEN)
        )
        readings = {
            turn: (tuple(map(record.Act.from_json, acts or ())), meta)
            for turn, acts, meta in played.values_list("turn", "value", "meta")
        }
        for row in log.rows:
            turn = _unread(row)
            if row.pk in readings:
                turn = _read_as(turn, *readings[row.pk])
            log.turns.append(turn)
        return log

    @cached_property
    def game(self) -> Game:
        return game_of(self.chat.dialogue.game, self.chat.dialogue.scenario)

    @cached_property
    def setup(self) -> ChatSetup:
        return ChatSetup.model_validate(self.chat.setup)

    @cached_property
    def inference(self) -> Inference | None:
        """The question that a model has yet to answer."""
        if not self.setup.neural_models:
            return None
        return Inference.objects.filter(chat=self.chat, status=Inference.Status.WAITING).first()

    @cached_property
    def _scheme_id(self) -> int:
        schemes = Scheme.objects.filter(corpus=self.chat.dialogue.corpus_id, key=Scheme.ACTS)
        return schemes.values_list("pk", flat=True).get()

    @property
    def seed(self) -> int:
        return self.chat.dialogue.seed or 0

    @property
    def ended(self) -> bool:
        return self.chat.ended_at is not None

    @property
    def agent(self) -> str | None:
        """The side that the agent plays, unless two people are talking."""
        return next((side for side in self.game.speakers if side not in self.seats), None)

    @property
    def unread(self) -> int | None:
        """The first message that has no reading yet."""
        while self._read < len(self.turns):
            if (turn := self.turns[self._read]).text and turn.acts is None:
                return self._read
            self._read += 1
        return None

    @property
    def settled(self) -> int:
        """How many turns are in their final form."""
        return len(self.turns) if (unread := self.unread) is None else unread

    @property
    def agent_owes_reply(self) -> bool:
        if self.agent is None or self.ended:
            return False
        return not self.turns or self.turns[-1].speaker != self.agent

    @property
    def last_activity(self) -> datetime:
        return self.rows[-1].created_at if self.rows else self.chat.started_at

    def slim(self) -> None:
        """Drop the scenario, which chats share through their game. It reloads when it is used."""
        if "game" in self.__dict__:
            self.chat.dialogue.__dict__.pop("scenario", None)

    def append(self, turn: record.Turn, maker: Maker, client_key: str = "") -> int:
        """Store a turn, unread, and return its number."""
        values: dict[str, Any] = {
            "number": len(self.rows),
            "speaker": turn.speaker,
            "text": turn.text,
            "event": turn.event or "",
            "source": str(maker.source),
            "author": maker.author,
            "client_key": client_key,
            "meta": _as_stored(turn.meta),
            "created_at": timezone.now(),
        }
        row = Row(sql.insert(Turn, dialogue_id=self.chat.pk, **values), **values)
        self.rows.append(row)
        self.turns.append(_unread(row))
        return row.number

    def label(
        self,
        number: int,
        acts: tuple[record.Act, ...],
        maker: Maker,
        task: Label.Task,
        *,
        confidence: float | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> None:
        """Store the acts that the game runs on for this turn."""
        value, meta = [act.to_json() for act in acts], _as_stored(meta or {})
        sql.insert(
            Label,
            scheme_id=self._scheme_id,
            dialogue_id=self.chat.pk,
            turn_id=self.rows[number].pk,
            value=value,
            source=str(maker.source),
            author=maker.author,
            user_id=maker.user_id,
            task=str(task),
            confidence=confidence,
            meta=meta,
            names=pack(names_in(Scheme.Type.ACTS, value)),
            standing=True,
            created_at=timezone.now(),
        )
        self.turns[number] = _read_as(self.turns[number], acts, meta)


def _as_stored(meta: Mapping[str, Any]) -> dict[str, Any]:
    """A kept log must be the same as one that is read back."""
    return json.loads(json.dumps(dict(meta))) if meta else {}


def _unread(row: Row) -> record.Turn:
    return record.Turn(row.speaker, row.text, event=row.event or None, meta=row.meta)


def _read_as(
    turn: record.Turn, acts: tuple[record.Act, ...], meta: Mapping[str, Any]
) -> record.Turn:
    doubts = {key: meta[key] for key in DOUBTS if key in meta}
    return replace(turn, acts=acts, meta={**turn.meta, **doubts} if doubts else turn.meta)
