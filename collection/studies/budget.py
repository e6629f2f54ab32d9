"""What a study has cost, and whether its budget covers one more worker."""

from decimal import Decimal

from django.db.models import Count, Sum

from collection.models import Payment, Study, StudyVersion
from collection.studies.design import CENT, Design, design_of
from collection.studies.pay import waiting_pay


def spent_on(study: Study) -> Decimal:
    """Paid, owed or held for review. A platform's fees are not known here."""
    due = Payment.objects.filter(participant__study=study).exclude(state=Payment.State.WITHHELD)
    return Decimal(due.aggregate(total=Sum("amount"))["total"] or 0).quantize(CENT)


def most_pay(design: Design) -> Decimal:
    """All that one worker can earn. A design with a budget has a cap on its bonus."""
    pay = design.pay
    bonus = (pay.bonus.most or 0) if pay.bonus.per_point else 0
    waiting = waiting_pay(pay, design.games * design.limits.waiting_seconds)
    return pay.base + design.games * bonus + waiting


def has_room(study: Study, design: Design) -> bool:
    """Whether it holds even if the newcomer, and all who are under way, earn the most they can."""
    if design.stop.budget is None:
        return True
    under_way = study.participants.real().filter(way_out="").exclude(consented_at=None)
    counts = dict(under_way.values_list("version").annotate(Count("pk")))
    versions = StudyVersion.objects.filter(pk__in=counts)
    promised = sum(counts[version.pk] * most_pay(design_of(version)) for version in versions)
    return spent_on(study) + promised + most_pay(design) <= design.stop.budget
