"""What a cohort has cost so far."""

from decimal import Decimal

from django.db.models import Sum

from collection.dashboard.cohorts import Cohort
from collection.models import Payment
from collection.studies.design import CENT
from collection.studies.pay import earnings


def cost_of(cohort: Cohort, condition: str | None = None) -> Decimal:
    """Paid, owed or held. For a pilot, it is what people would have earned."""
    people = cohort.participants.exclude(way_out="")
    people = people.filter(condition=condition) if condition else people
    if cohort.name:
        amounts = (a for one in people.select_related("version") for a in earnings(one).values())
        return sum(amounts, Decimal("0.00"))
    due = Payment.objects.filter(participant__in=people).exclude(state=Payment.State.WITHHELD)
    return Decimal(due.aggregate(total=Sum("amount"))["total"] or 0).quantize(CENT)
