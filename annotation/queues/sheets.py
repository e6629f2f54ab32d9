"""What the annotator's browser is sent. Each kind of queue adds only what it has to show.

A sheet is one lease's dialogue. It has no ID but the lease's token, so neither a hidden gold item
nor a side of a pair can be told from it.
"""

from collections import defaultdict
from typing import Any

from django.db.models import Q

from annotation.gold import ANNOTATED, units, verdict_of
from annotation.models import Action, Lease, Purpose, Queue
from annotation.queues.answers import side_shown
from annotation.queues.facts import facts_of
from annotation.queues.plans import planned_turns
from annotation.queues.selection import proposals
from annotation.queues.slots import TEXT, parts_of, slot_of
from annotation.schemes.values import game_in, with_words
from collection.models import Dialogue, Label, Revision, Scheme, Source, Turn
from collection.store.labels import best
from negolab.models import User

Json = dict[str, Any]


def brief_of(queue: Queue) -> Json:
    """What holds for every sheet of the queue."""
    parts = ("title", "description", "type", "unit", "options")
    schemes = {str(s.pk): {part: getattr(s, part) for part in parts} for s in queue.schemes}
    return {"kind": queue.kind, "schemes": schemes, "question": queue.question}


def sheet_of(queue: Queue, lease: Lease) -> Json:
    actions = list(lease.actions.filter(current=True))
    answers = [action for action in actions if action.kind == Action.Kind.ANSWER]
    sheet: Json = {
        "token": lease.token,
        "number": lease.number,
        "state": lease.state,
        "practice": lease.purpose == Purpose.PRACTICE,
        "asks": lease.item.asks,
        "comments": {a.slot: a.value for a in actions if a.kind == Action.Kind.COMMENT},
    }
    if queue.kind == Queue.Kind.COMPARE:
        sides = {answer.slot: side_shown(answer.value, lease.swapped) for answer in answers}
        return sheet | {"answers": sides, "turns": [], "pair": _pair(lease)}
    dialogue = lease.item.dialogue
    turns = list(dialogue.turns.defer("meta").order_by("number"))
    editing = queue.kind == Queue.Kind.POST_EDIT
    edits = _edits(dialogue, but=lease if editing else None)
    sheet["turns"] = [_turn(turn, edits.get(turn.pk)) for turn in turns]
    # An answer about a text that has been edited since is asked for again.
    shown = {pk: edit.pk for pk, edit in edits.items()}
    sheet["answers"] = {
        a.slot: a.value for a in answers if editing or a.revision_id == shown.get(a.turn_id or 0)
    }
    if any(s.type == Scheme.Type.ACTS for s in queue.schemes) and (game := game_in(dialogue)):
        sheet["vocabulary"] = game.vocabulary()
    if queue.kind in (Queue.Kind.POST_EDIT, Queue.Kind.RATE):
        sheet["facts"] = facts_of(dialogue)
    numbers: dict[int | None, int] = {turn.pk: turn.number for turn in turns}
    if editing:
        sheet["originals"] = {slot_of(TEXT, turn.number): turn.text for turn in turns}
        sheet["plans"] = _plans(dialogue, numbers)
        sheet["planned"] = planned_turns(dialogue)
    elif queue.kind == Queue.Kind.VERIFY:
        sheet["proposals"] = _proposals(queue, dialogue, numbers)
    elif queue.kind == Queue.Kind.ADJUDICATE:
        sheet |= {"votes": _votes(queue, lease, numbers), "remarks": _remarks(lease)}
    if sheet["practice"] and lease.state == Lease.State.DONE:
        texts = {turn["number"]: turn["text"] for turn in sheet["turns"]}
        key = {s: with_words(v, texts.get(parts_of(s)[1], "")) for s, v in lease.item.key.items()}
        sheet["feedback"] = {"key": key, "right": lease.right, "marked": lease.marked}
    return sheet


def _edits(dialogue: Dialogue, but: Lease | None = None) -> dict[int, Revision]:
    """Each turn's latest edit. A post-editor's own are left out: they travel as answers."""
    edits = Revision.objects.filter(turn__dialogue=dialogue).order_by("pk")
    return {e.turn_id: e for e in edits if but is None or e.meta.get("lease") != but.pk}


def _turn(turn: Turn, edit: Revision | None) -> Json:
    return {
        "number": turn.number,
        "speaker": turn.speaker,
        "text": edit.text if edit else turn.text,
        "event": turn.event,
        "revision": edit.pk if edit else None,
    }


def _pair(lease: Lease) -> list[list[Json]]:
    """Words only: button presses and speakers' names differ between corpora, and would tell."""
    sides = []
    for dialogue in filter(None, (lease.item.dialogue, lease.item.rival)):
        edits = _edits(dialogue)
        turns = dialogue.turns.exclude(text="").order_by("number")
        sides.append([(t.speaker, edits[t.pk].text if t.pk in edits else t.text) for t in turns])
    casts = [list(dict.fromkeys(speaker for speaker, _ in side)) for side in sides]
    alike = set(casts[0]) == set(casts[1])
    shown = [
        [
            {"speaker": speaker if alike else f"Speaker {cast.index(speaker) + 1}", "text": text}
            for speaker, text in side
        ]
        for side, cast in zip(sides, casts, strict=True)
    ]
    return shown[::-1] if lease.swapped else shown


def _plans(dialogue: Dialogue, numbers: dict[int | None, int]) -> Json:
    """The acts that each turn came with. Annotators' are left out: the editor may label later."""
    one = Dialogue.objects.filter(pk=dialogue.pk)
    acts = filter(None, map(best, units(one, ~ANNOTATED & Q(scheme__key=Scheme.ACTS))))
    return {slot_of(TEXT, numbers.get(label.turn_id)): label.value for label in acts}


def _proposals(queue: Queue, dialogue: Dialogue, numbers: dict[int | None, int]) -> Json:
    return {
        slot_of(label.scheme_id, numbers.get(label.turn_id)): {
            "value": label.value,
            "by": _proposer(label),
            "confidence": label.confidence,
        }
        for label in proposals(queue, Dialogue.objects.filter(pk=dialogue.pk))
    }


def _proposer(label: Label) -> str:
    if label.source == Source.HUMAN:
        return "the wizard" if label.task == Label.Task.LIVE else "a person"
    return "the import" if label.source == Source.IMPORT else f"a {label.source}"


def _votes(queue: Queue, lease: Lease, numbers: dict[int | None, int]) -> Json:
    one = Dialogue.objects.filter(pk=lease.item.dialogue_id)
    votes = [
        vote for unit in units(one, ANNOTATED, queue.schemes) for vote in verdict_of(unit).votes
    ]
    people = User.objects.filter(pk__in=[vote.user_id for vote in votes if vote.user_id])
    names: dict[int | None, str] = {person.pk: person.username for person in people}
    found = defaultdict(list)
    for vote in votes:
        answer = {"by": names.get(vote.user_id, vote.author), "value": vote.value}
        found[slot_of(vote.scheme_id, numbers.get(vote.turn_id))].append(answer)
    return {slot: answers for slot, answers in found.items() if slot in lease.item.asks}


def _remarks(lease: Lease) -> list[Json]:
    comments = Action.objects.filter(
        lease__item__dialogue=lease.item.dialogue_id,
        lease__item__rival=None,
        kind=Action.Kind.COMMENT,
        current=True,
    )
    rows = comments.exclude(lease=lease).values_list(
        "turn__number", "lease__user__username", "value"
    )
    return [{"turn": turn, "by": by, "text": text} for turn, by, text in rows]
