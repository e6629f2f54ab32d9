"""Simulated workers without a server: they call the services that the pages and sockets call."""

import random
import time
from collections.abc import Callable, Iterator

from django.utils import timezone

from agents.errors import InputError
from collection.learning.learners import take_in
from collection.live import kept, messages
from collection.live.deadlines import due_chats, keep_deadlines
from collection.live.relay import answer_here
from collection.live.worker_view import worker_state
from collection.models import Participant, Seat, Stage, Study, WayOut
from collection.simulation.player import RETRY_SECONDS, WRITTEN_ANSWER, Crowd, Json, Player
from collection.studies import entry, progress, waiting
from collection.studies.departures import depart
from collection.studies.design import design_of
from collection.studies.questions import Item
from collection.studies.stages import next_questionnaire

_BEAT_SECONDS = 2.0
_REST_SECONDS = 0.05

# Yields True after doing something, and False while it waits for a partner, a wizard or its pace.
Walk = Iterator[bool]


@kept.enabled()
def run_in_process(
    study: Study, ticket: str, crowd: Crowd, seconds: float, on_done: Callable[[], None]
) -> None:
    """The workers take turns on one thread, so that a seed fixes everything.

    The next one arrives only when all who are inside have to wait.
    """
    inside: dict[_Worker, Walk] = {}
    arrived, beat_at, give_up_at = 0, time.monotonic(), time.monotonic() + seconds
    while (inside or arrived < crowd.size) and time.monotonic() < give_up_at:
        busy = False
        for worker, walk in list(inside.items()):
            moved = next(walk, None)
            busy |= moved is not False
            if moved is None:
                del inside[worker]
                take_in(study.pk)
                on_done()
        if time.monotonic() - beat_at > _BEAT_SECONDS:
            _keep_time(list(inside))
            beat_at = time.monotonic()
        if busy:
            continue
        if arrived < crowd.size:
            worker = _Worker(entry.enrol_simulated(study, ticket), crowd, crowd.rng(arrived))
            inside[worker] = worker.walk()
            arrived += 1
        elif stranded := _stranded(list(inside)):
            depart(stranded, WayOut.LEFT)
        else:
            time.sleep(_REST_SECONDS)


def _keep_time(workers: list["_Worker"]) -> None:
    """Do for these workers what a server's heartbeats and deadlines would."""
    seats = {worker.seat.pk: worker.seat.chat_id for worker in workers if worker.seat}
    for chat_id in set(due_chats(timezone.now(), list(seats))) & set(seats.values()):
        keep_deadlines(chat_id, timezone.now())


def _stranded(workers: list["_Worker"]) -> Participant | None:
    """Someone who waits for a partner when nobody is left to become one."""
    people = [worker.participant for worker in workers]
    if any(person.stage != Stage.WAITING for person in people):
        return None
    conditions = [person.condition for person in people]
    for person in people:
        needed = design_of(person.version).condition(person.condition).people
        if conditions.count(person.condition) < needed:
            return person
    return None


class _Worker:
    def __init__(self, participant: Participant, crowd: Crowd, rng: random.Random) -> None:
        self.participant, self.crowd, self.rng = participant, crowd, rng
        self.seat: Seat | None = None
        participant.seed = rng.getrandbits(31)
        participant.save(update_fields=["seed"])

    def walk(self) -> Walk:
        person = self.participant
        design = design_of(person.version)
        while (stage := self._stage()) != Stage.DONE:
            if stage == Stage.CONSENT:
                entry.consent(person)
            elif stage == Stage.INSTRUCTIONS:
                progress.take_check(person, [question.answer for question in design.check])
            elif stage == Stage.WAITING:
                yield from self._wait()
            elif stage == Stage.GAME:
                yield from self._play()
            elif stage != Stage.QUESTIONNAIRE:
                progress.go_on(person, Stage(stage))
            elif due := next_questionnaire(person):
                answers = {item.name: self._answer(item) for item in due[0].items}
                progress.respond(person, due[0].name, due[1], answers)
            yield True

    def _stage(self) -> str:
        self.participant.refresh_from_db(fields=["stage", "stage_at", "condition", "scores"])
        return self.participant.stage

    def _answer(self, item: Item) -> int | str:
        if item.type == "scale":
            return self.rng.randint(item.low, item.high)
        return self.rng.choice(item.options) if item.type == "choice" else WRITTEN_ANSWER

    def _wait(self) -> Walk:
        beat_at = -_BEAT_SECONDS
        while self._stage() == Stage.WAITING:
            if time.monotonic() - beat_at < _BEAT_SECONDS:
                yield False
                continue
            beat_at = time.monotonic()
            waiting.heartbeat(self.participant)
            waiting.admit(self.participant.study)
            yield True

    def _play(self) -> Walk:
        seat = self.seat = self.participant.seats.latest("pk")
        player = Player(self.crowd, self.rng)

        def look() -> None:
            while True:
                with kept.reading(seat.chat_id) as log:
                    if (asked := log.inference) is None:
                        player.see(worker_state(log, seat.speaker, player.count))
                        return
                answer_here(asked.pk)

        while True:
            look()
            if player.ended:
                break
            if not player.due:
                yield False
                continue
            ready_at = time.monotonic() + (RETRY_SECONDS if player.refusals else self.crowd.pace)
            while time.monotonic() < ready_at:
                yield False
            try:
                _send(seat, player.decide())
            except InputError:
                player.refused()
            if player.state and player.state["offer_buttons"]:
                # A browser shows what came of a message before the partner answers it.
                look()
            yield True
        self.seat = None


def _send(seat: Seat, message: Json) -> None:
    if message["type"] == "say":
        messages.say(seat, message["key"], message["text"])
    elif message["type"] == "offer":
        messages.offer(seat, message["key"], message["issue"], message["value"])
    else:
        entered = message.get("entry")
        messages.press(seat, message["key"], message["event"], message["seen"], entered)
