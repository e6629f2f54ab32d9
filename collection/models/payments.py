"""What each participant is owed."""

from django.db import models
from django.utils import timezone

from collection.models.participants import Participant


class Payment(models.Model):
    """Base pay or bonus. Both rows are written once, when the participant's way out is known."""

    class Kind(models.TextChoices):
        BASE = "base", "Base pay"
        BONUS = "bonus", "Bonus"

    class State(models.TextChoices):
        NOT_DUE = "not_due", "Nothing due"
        HELD = "held", "Held for review"
        OWED = "owed", "Owed"
        PAID = "paid", "Paid"

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="payments")
    kind = models.CharField(max_length=20, choices=Kind)
    state = models.CharField(max_length=20, choices=State)
    amount = models.DecimalField(max_digits=10, decimal_places=2)
    currency = models.CharField(max_length=3)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint("participant", "kind", name="payment_owed_once"),
            models.CheckConstraint(condition=models.Q(amount__gte=0), name="payment_not_negative"),
        ]

    def __str__(self) -> str:
        return f"{self.amount} {self.currency}"
