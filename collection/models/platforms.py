"""What a recruiting platform has told us about a study."""

from django.db import models
from django.utils import timezone

from collection.models.studies import Study
from negolab.fields import OrderedJSONField


class Listing(models.Model):
    """The study's counterpart on Prolific, as it was when we last asked."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="listing")
    external_id = models.CharField(max_length=64, unique=True)
    status = models.CharField(max_length=40)
    places = models.PositiveIntegerField()
    cost = models.DecimalField(max_digits=12, decimal_places=2, help_text="With fees and tax.")
    currency = models.CharField(max_length=3)
    asked_at = models.DateTimeField(default=timezone.now, help_text="The door's last sync.")

    def __str__(self) -> str:
        return f"{self.study} on Prolific"


class Reconciliation(models.Model):
    """The latest comparison of our records with a platform's."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="reconciliation")
    source = models.CharField(max_length=300)
    findings = OrderedJSONField(help_text="collection.recruiters.reconciliation.Finding records.")
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.study} against {self.source}"
