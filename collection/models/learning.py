"""What a study has learnt while it ran."""

from django.db import models
from django.utils import timezone

from collection.models.studies import Study
from negolab.fields import OrderedJSONField
from negolab.models import TrainedModel


class Learner(models.Model):
    """One condition's running counts. Each pilot has its own. It changes under the study's lock."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="learners")
    cohort = models.CharField(max_length=40, blank=True)
    condition = models.CharField(max_length=200)
    game = models.CharField(max_length=200, help_text="With another game, it starts afresh.")
    counts = OrderedJSONField(default=dict, help_text="The `intents` and `answers` of `Beliefs`.")
    messages = models.PositiveIntegerField(default=0)
    decisions = models.PositiveIntegerField(default=0, help_text="Of wizards.")
    messages_at_order = models.PositiveIntegerField(default=0)
    decisions_at_order = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint("study", "cohort", "condition", "game", name="one_learner_each")
        ]

    def __str__(self) -> str:
        return self.condition


class Round(models.Model):
    """One retraining. A chat keeps to the round that was the latest when it began.

    `reader` is the promoted understander, which stands in for the one named `replaces`.
    """

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    key = models.UUIDField(unique=True, help_text="Its job's.")
    figures = OrderedJSONField(default=dict)
    replaces = models.CharField(max_length=100)
    reader = models.ForeignKey(TrainedModel, models.SET_NULL, null=True, related_name="+")
    gate = OrderedJSONField(null=True, help_text="Dropped once no chat can use it.")
    ranker = OrderedJSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("learner", "number", name="round_numbered_once")]

    def __str__(self) -> str:
        return f"Round {self.number}"
