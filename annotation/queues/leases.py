"""Hands out items, so that each is done by as many people as the overlap asks and no more."""

import random
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from annotation.drops import in_play
from annotation.models import Action, Annotator, Item, Lease, Purpose, Queue
from annotation.queues.lifecycle import lock

# The dialogue on the screen, and the next, which the browser loads ahead.
HELD_AT_ONCE = 2


@transaction.atomic
def hold(annotator: Annotator) -> list[Lease]:
    """Renew this person's leases and top them up. Returns those that they now hold, in order."""
    queue, now = annotator.queue, timezone.now()
    lock(queue)
    mine = leases_of(annotator)
    held = mine.filter(state=Lease.State.HELD)
    held.exclude(in_play("item__")).update(state=Lease.State.RELEASED)
    for lapsed in held.filter(expires_at__lte=now, purpose=Purpose.WORK):
        if _claims(now).filter(item=lapsed.item_id).count() >= queue.overlap:
            held.filter(pk=lapsed.pk).update(state=Lease.State.RELEASED)
    until = now + timedelta(minutes=queue.lease_minutes)
    count = held.update(expires_at=until)
    while queue.state == Queue.State.OPEN and count < HELD_AT_ONCE:
        number = (mine.aggregate(last=Max("number"))["last"] or 0) + 1
        if (item := _next_item(annotator, number, now)) is None:
            break
        swapped = random.Random(f"{queue.seed}:{item.pk}:{annotator.user_id}").random() < 0.5
        terms = {"state": Lease.State.HELD, "expires_at": until, "purpose": item.purpose}
        new = terms | {"queue": queue, "number": number, "swapped": swapped}
        Lease.objects.update_or_create(
            item=item, user_id=annotator.user_id, defaults=terms, create_defaults=new
        )
        count += 1
    return list(held.select_related("item__dialogue").order_by("number"))


def release(annotator: Annotator, *, started_too: bool = False) -> int:
    """Give back this person's items. Answers that they have given stay."""
    held = leases_of(annotator).filter(state=Lease.State.HELD)
    if not started_too:
        held = held.exclude(Exists(Action.objects.filter(lease=OuterRef("pk"), current=True)))
    return held.update(state=Lease.State.RELEASED)


def leases_of(annotator: Annotator) -> QuerySet[Lease]:
    return Lease.objects.filter(queue=annotator.queue_id, user=annotator.user_id)


def unseen(annotator: Annotator, purpose: str) -> QuerySet[Item]:
    """The items of this purpose that this person neither holds nor has finished or skipped."""
    seen = Lease.objects.filter(item=OuterRef("pk"), user=annotator.user_id)
    # What someone began as work stays work, so they are never tested on it.
    seen = seen.exclude(Q(state=Lease.State.RELEASED) & Q(purpose=purpose))
    items = annotator.queue.items.filter(in_play(), purpose=purpose)
    return items.exclude(Exists(seen)).order_by("position")


def free_work(annotator: Annotator, now: datetime) -> QuerySet[Item]:
    claims = _claims(now).filter(item=OuterRef("pk")).values("item").annotate(n=Count("pk"))
    work = unseen(annotator, Purpose.WORK).filter(complete__in=[False])
    return work.alias(n=Coalesce(Subquery(claims.values("n")), 0)).filter(
        n__lt=annotator.queue.overlap
    )


def score(annotator: Annotator, purpose: str) -> tuple[int, int]:
    """How many of this person's answers matched the key, and how many were marked."""
    done = leases_of(annotator).filter(purpose=purpose, state=Lease.State.DONE)
    sums = done.aggregate(hits=Sum("right", default=0), total=Sum("marked", default=0))
    return sums["hits"], sums["total"]


def qualification(annotator: Annotator) -> str:
    """One of "qualified", "practising" and "failed"."""
    if annotator.admitted:
        return "qualified"
    begun = leases_of(annotator).filter(purpose=Purpose.PRACTICE, state=Lease.State.HELD)
    if unseen(annotator, Purpose.PRACTICE).exists() or begun.exists():
        return "practising"
    right, marked = score(annotator, Purpose.PRACTICE)
    return "qualified" if 100 * right >= annotator.queue.pass_mark * marked else "failed"


def _claims(now: datetime) -> QuerySet[Lease]:
    live = Q(state=Lease.State.HELD, expires_at__gt=now)
    return Lease.objects.filter(live | Q(state=Lease.State.DONE), purpose=Purpose.WORK)


def _next_item(annotator: Annotator, number: int, now: datetime) -> Item | None:
    queue, standing = annotator.queue, qualification(annotator)
    if standing != "qualified":
        return unseen(annotator, Purpose.PRACTICE).first()
    work = free_work(annotator, now).first()
    # One place in every run of `gold_every` is drawn for gold, so that it cannot be counted off.
    run, place = divmod(number - 1, queue.gold_every)
    drawn = random.Random(f"{queue.seed}:{annotator.user_id}:{run}").randrange(queue.gold_every)
    if work and place == drawn:
        return unseen(annotator, Purpose.GOLD).first() or work
    return work
