"""How far a queue is, and how each annotator is doing."""

from dataclasses import dataclass
from datetime import datetime
from statistics import median

from django.db.models import Count, Max, Q
from django.utils import timezone

from annotation.drops import in_play
from annotation.models import Action, Annotator, Lease, Purpose, Queue
from annotation.queues.leases import leases_of, qualification, score
from annotation.shares import Share
from negolab.models import User


@dataclass(frozen=True)
class Record:
    """One person's work. `seconds` is the median time at the keys for an accepted dialogue."""

    user: User
    assigned: bool
    stage: str
    done: int
    skipped: int
    holding: int
    answers: int
    seconds: int | None
    practice: Share
    gold: Share
    slipping: bool
    last_active: datetime | None


def totals_of(queue: Queue) -> dict[str, int]:
    items = queue.items.filter(in_play(), purpose=Purpose.WORK)
    counts = items.aggregate(total=Count("pk"), finished=Count("pk", filter=Q(complete=True)))
    passes = queue.leases.filter(item__in=items, purpose=Purpose.WORK).aggregate(
        done=Count("pk", filter=Q(state=Lease.State.DONE)),
        skipped=Count("pk", filter=Q(state=Lease.State.SKIPPED)),
        held=Count("pk", filter=Q(state=Lease.State.HELD, expires_at__gt=timezone.now())),
    )
    return counts | passes | {"wanted": counts["total"] * queue.overlap}


def annotators_of(queue: Queue) -> list[Annotator]:
    """Its annotators by name, with an unsaved row for each who worked here and was taken off."""
    placed = list(queue.annotators.select_related("user"))
    former = User.objects.filter(pk__in=queue.leases.values("user"))
    former = former.exclude(pk__in=[annotator.user_id for annotator in placed])
    everyone = placed + [Annotator(queue=queue, user=user) for user in former]
    return sorted(everyone, key=lambda annotator: annotator.user.username)


def record_of(annotator: Annotator) -> Record:
    leases = leases_of(annotator)
    work = leases.filter(purpose=Purpose.WORK)
    times = list(work.filter(state=Lease.State.DONE).values_list("seconds", flat=True))
    given = Q(kind=Action.Kind.ANSWER, current=True, lease__purpose=Purpose.WORK)
    actions = Action.objects.filter(lease__in=leases).aggregate(
        answers=Count("pk", filter=given), last=Max("created_at")
    )
    gold = Share(*score(annotator, Purpose.GOLD))
    return Record(
        user=annotator.user,
        assigned=annotator.pk is not None,
        stage=qualification(annotator),
        done=len(times),
        skipped=work.filter(state=Lease.State.SKIPPED).count(),
        holding=leases.filter(state=Lease.State.HELD, expires_at__gt=timezone.now()).count(),
        answers=actions["answers"],
        seconds=round(median(times)) if times else None,
        practice=Share(*score(annotator, Purpose.PRACTICE)),
        gold=gold,
        slipping=100 * gold.count < annotator.queue.pass_mark * gold.total,
        last_active=actions["last"],
    )
