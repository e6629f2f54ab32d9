"""What a study has cost, and whether its budget covers one more worker."""

from collections import Counter
from decimal import Decimal

from django.db.models import Count, Sum

from collection.models import Participant, Payment, Study, StudyVersion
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


def largest_table(design: Design) -> int:
    return max(condition.people for condition in design.conditions)


def has_room(newcomer: Participant, people: int) -> bool:
    """Whether the budget holds if so many like them, and all under way, earn the most they can.

    It is the launched version's, and each is paid by the version that they came in under.
    """
    study = newcomer.study
    if study.current is None or (budget := design_of(study.current).stop.budget) is None:
        return True
    under_way = study.participants.real().filter(way_out="").exclude(consented_at=None)
    counts = Counter(dict(under_way.values_list("version").annotate(Count("pk"))))
    counts[newcomer.version_id] += people
    promised = Decimal(0)
    for version in StudyVersion.objects.filter(pk__in=counts):
        design = design_of(version)
        if design.pay.bonus.per_point and design.pay.bonus.most is None:
            return False
        promised += counts[version.pk] * most_pay(design)
    return spent_on(study) + promised <= budget
