"""What each participant is owed, and the numbered payouts that pay it."""

from decimal import Decimal

from django.db import models
from django.urls import reverse
from django.utils import timezone

from collection.models.participants import Participant
from collection.models.studies import Study
from negolab.fields import OrderedJSONField


class PaymentKind(models.TextChoices):
    BASE = "base", "Base pay"
    BONUS = "bonus", "Bonus"


class Payout(models.Model):
    """A batch of payments of one kind, platform and currency. Its people never change.

    Nothing leads out of `LISTED` but `PAID`: once a person has had the list, we cannot know that
    it was not used.
    """

    class State(models.TextChoices):
        LISTED = "listed", "Listed for you to pay"
        QUEUED = "queued", "About to be sent"
        STOPPED = "stopped", "Not paid"
        UNKNOWN = "unknown", "Outcome unknown"
        PAID = "paid", "Paid"

    study = models.ForeignKey(Study, models.CASCADE, related_name="payouts")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=PaymentKind)
    platform = models.CharField(max_length=40)
    currency = models.CharField(max_length=3)
    lines = OrderedJSONField(help_text="Frozen, so that every download is the same.")
    by_api = models.BooleanField()
    state = models.CharField(max_length=20, choices=State)
    attempts = models.PositiveIntegerField(default=0, help_text="Requests to pay, sent or not.")
    attempted_at = models.DateTimeField(null=True, blank=True)
    history = OrderedJSONField(default=list, help_text="[ISO time, who, what], oldest first.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("study", "number", name="payout_numbered_once")]

    def __str__(self) -> str:
        return f"Payout {self.number}"

    def get_absolute_url(self) -> str:
        place = [self.study.project.slug, self.study.slug, self.number]
        return reverse("recruiters:payout", args=place)

    @property
    def total(self) -> Decimal:
        return sum((Decimal(line["amount"]) for line in self.lines), Decimal("0.00"))


class Payment(models.Model):
    """Base pay or bonus. Both rows are written once, when the participant's way out is known.

    `payout` is set at most once and never cleared, which is why nobody is in two payouts.
    """

    Kind = PaymentKind

    class State(models.TextChoices):
        NOT_DUE = "not_due", "Nothing due"
        HELD = "held", "Held for review"
        WITHHELD = "withheld", "Not paid after review"
        OWED = "owed", "Owed"
        BATCHED = "batched", "Being paid"
        PAID = "paid", "Paid"

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="payments")
    kind = models.CharField(max_length=20, choices=Kind)
    state = models.CharField(max_length=20, choices=State)
    amount = models.DecimalField(max_digits=10, decimal_places=2)
    currency = models.CharField(max_length=3)
    payout = models.ForeignKey(
        Payout, models.RESTRICT, null=True, blank=True, related_name="payments"
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint("participant", "kind", name="payment_owed_once"),
            models.CheckConstraint(condition=models.Q(amount__gte=0), name="payment_not_negative"),
            models.CheckConstraint(
                condition=models.Q(payout=None) | models.Q(state__in=("batched", "paid")),
                name="payment_never_owed_again",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.amount} {self.currency}"
