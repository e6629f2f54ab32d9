"""Checks one answer and writes it through to the corpus, as a label or as a revision."""

from typing import Any

from agents.errors import InputError
from annotation.gold import ANNOTATED, units, verdict_of
from annotation.models import Action, Lease, Purpose, Queue
from annotation.queues.selection import proposals
from annotation.queues.slots import FIRST, PAIR, SECOND, TEXT, TIE, parts_of, slot_of
from annotation.schemes.values import checked_value, game_in
from collection.formats.text import storable
from collection.models import Dialogue, Label, Revision, Scheme, Source, Turn
from collection.store.labels import add_label

MAX_TEXT = 20_000


def take_answer(action: Action, value: Any, revision_id: int | None) -> None:
    """Fill in the unsaved action. A value of None takes the slot's answer back."""
    lease, queue = action.lease, action.lease.queue
    field, number = parts_of(action.slot)
    scheme = next((scheme for scheme in queue.schemes if str(scheme.pk) == field), None)
    # A post-editor may flag any turn that they may edit.
    flag = queue.kind == Queue.Kind.POST_EDIT and scheme is not None
    if (slot_of(TEXT, number) if flag else action.slot) not in lease.item.asks:
        raise InputError("The queue does not ask this.")
    action.turn = turn = turn_at(lease, number)
    if field == PAIR:
        action.value = _side(value, lease.swapped)
    elif field == TEXT and turn:
        _edit(action, turn, value, _revision(turn, revision_id))
    elif scheme:
        if turn:
            action.revision = _latest(turn) if flag else _revision(turn, revision_id)
        _label(action, scheme, value)


def turn_at(lease: Lease, number: int | None) -> Turn | None:
    if number is None:
        return None
    if (turn := lease.item.dialogue.turns.filter(number=number).first()) is None:
        raise InputError(f"The dialogue has no turn {number + 1}.")
    return turn


def checked_text(value: Any, what: str, limit: int) -> str:
    if not isinstance(value, str) or len(value) > limit:
        raise InputError(f"{what} is a text of at most {limit:,} characters.")
    return storable(value)


def side_shown(stored: str, swapped: bool) -> str:
    return TIE if stored == TIE else "left" if (stored == FIRST) != swapped else "right"


def _side(value: Any, swapped: bool) -> str | None:
    if value is None:
        return None
    for stored in (FIRST, SECOND, TIE):
        if side_shown(stored, swapped) == value:
            return stored
    raise InputError("Choose left, right or tie.")


def _source(lease: Lease) -> Source:
    return Source.SIMULATION if lease.user.simulated else Source.HUMAN


def _latest(turn: Turn) -> Revision | None:
    return turn.revisions.order_by("pk").last()


def _revision(turn: Turn, pk: int | None) -> Revision | None:
    if pk is not None and not turn.revisions.filter(pk=pk).exists():
        raise InputError("The answer names a text that this turn never had.")
    return None if pk is None else turn.revisions.get(pk=pk)


def _label(action: Action, scheme: Scheme, value: Any) -> None:
    lease, queue, dialogue = action.lease, action.lease.queue, action.lease.item.dialogue
    shown = _shown(queue, scheme, dialogue, action.turn_id)
    if value is not None:
        text = action.revision.text if action.revision else action.turn.text if action.turn else ""
        value = checked_value(scheme, value, text, game_in(dialogue), [s.value for s in shown])
    action.scheme, action.value = scheme, value
    if lease.purpose == Purpose.WORK:
        proposed = shown and queue.kind == Queue.Kind.VERIFY
        _write(action, scheme, {"proposal": shown[0].pk} if proposed else {})


def _shown(queue: Queue, scheme: Scheme, dialogue: Dialogue, turn_id: int | None) -> list[Label]:
    """The labels that the annotator had before them."""
    one = Dialogue.objects.filter(pk=dialogue.pk)
    labels: list[Label] = []
    if queue.kind == Queue.Kind.VERIFY:
        labels = list(proposals(queue, one))
    elif queue.kind == Queue.Kind.ADJUDICATE:
        labels = [v for unit in units(one, ANNOTATED, [scheme]) for v in verdict_of(unit).votes]
    return [label for label in labels if (label.scheme_id, label.turn_id) == (scheme.pk, turn_id)]


def _write(action: Action, scheme: Scheme, meta: dict[str, Any]) -> None:
    lease, queue = action.lease, action.lease.queue
    said = action if action.value is not None else _said_elsewhere(action) or action
    label = Label(
        scheme=scheme,
        dialogue=lease.item.dialogue,
        turn=action.turn,
        revision=said.revision,
        value=said.value,
        source=_source(lease),
        author=lease.user.pseudonym,
        user=lease.user,
        task=queue.task,
        meta={"queue": said.lease.queue.name, **meta},
    )
    add_label(label)


def _said_elsewhere(action: Action) -> Action | None:
    """Taking an answer back here must not take back what the person said in another queue."""
    lease = action.lease
    others = Action.objects.filter(
        lease__item__dialogue=lease.item.dialogue_id,
        lease__user=lease.user_id,
        lease__purpose=Purpose.WORK,
        kind=Action.Kind.ANSWER,
        slot=action.slot,
        current=True,
    )
    found = others.exclude(lease=lease).select_related("lease__queue").order_by("-pk")
    return next((other for other in found if other.lease.queue.task == lease.queue.task), None)


def _edit(action: Action, turn: Turn, value: Any, shown: Revision | None) -> None:
    """An unchanged text makes no revision. Taking an edit back restores the text before it."""
    lease, latest = action.lease, _latest(turn)
    now = latest.text if latest else turn.text
    mine = latest is not None and latest.meta.get("lease") == lease.pk
    if value is None:
        earlier = [r for r in turn.revisions.order_by("pk") if r.meta.get("lease") != lease.pk]
        text = now if not mine else earlier[-1].text if earlier else turn.text
    else:
        text = checked_text(value, "A turn", MAX_TEXT)
        if not text.strip():
            raise InputError("A turn cannot be left empty.")
        # Passing a turn as fine must not undo an edit that someone else has made meanwhile.
        if not mine and text == (shown.text if shown else turn.text):
            text = now
        action.value = text
    action.revision = latest
    if text == now:
        return
    action.revision = Revision.objects.create(
        turn=turn,
        text=text,
        source=_source(lease),
        author=lease.user.pseudonym,
        user=lease.user,
        meta={"queue": lease.queue.name, "lease": lease.pk},
    )
    # A flag that the editor leaves on is meant of the new text too.
    for flag in lease.actions.filter(turn=turn, current=True).exclude(scheme=None):
        flag.revision = action.revision
        _write(flag, lease.queue.schemes[0], {})
