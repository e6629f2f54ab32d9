"""Corpora and their text. Live, synthesized and imported dialogues share these tables."""

from typing import Self

from django.db import models
from django.utils import timezone

from negolab.fields import OrderedJSONField
from negolab.models import Project, User


class Source(models.TextChoices):
    """Who or what made a text or a label. A machine's work never passes as a person's."""

    HUMAN = "human"
    RULE = "rule"
    MODEL = "model"
    IMPORT = "import"
    SIMULATION = "simulation"


class VisibleCorpora(models.Manager["Corpus"]):
    def get_queryset(self) -> models.QuerySet["Corpus"]:
        return super().get_queryset().filter(hidden=False)


class Corpus(models.Model):
    """A `hidden` one holds an import or a deletion in progress: see `collection.store.staging`."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="corpora")
    name = models.CharField(max_length=100)
    credit = models.TextField(blank=True)
    licence = models.CharField(max_length=200, blank=True)
    notes = models.TextField(blank=True, help_text="What was changed or left out on import.")
    hidden = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = VisibleCorpora()
    with_hidden = models.Manager["Corpus"]()

    class Meta:
        verbose_name_plural = "corpora"
        constraints = [models.UniqueConstraint("project", "name", name="corpus_named_once")]

    def __str__(self) -> str:
        return self.name


class Tally(models.Model):
    """Kept counts of a large corpus under one filter: see `collection.store.overview`."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="tallies", db_index=False)
    key = models.CharField(max_length=64)
    stamp = models.CharField(max_length=64)
    whole = models.BooleanField(help_text="Counted with no filter.")
    counts = OrderedJSONField()

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [models.UniqueConstraint("corpus", "key", name="tally_kept_once")]

    def __str__(self) -> str:
        return self.key


class DialogueQuerySet(models.QuerySet["Dialogue"]):
    def usable(self, *, simulated: bool = False) -> Self:
        """What exports, reports, queues and training see. Simulated data has to be asked for."""
        finished = self.exclude(status=Dialogue.Status.OPEN).filter(
            excluded="", corpus__hidden=False
        )
        return finished if simulated else finished.exclude(source=Source.SIMULATION)


class Dialogue(models.Model):
    """Copies in its scenario and seed, so that it can be replayed whatever changes later."""

    class Status(models.TextChoices):
        OPEN = "open", "In progress"
        DEAL = "deal", "Deal"
        NO_DEAL = "no_deal", "No deal"
        ABANDONED = "abandoned", "Abandoned"
        UNKNOWN = "unknown", "Unknown"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="dialogues")
    key = models.CharField(max_length=200, help_text="Its ID in files.")
    game = models.CharField(max_length=40, blank=True)
    scenario = OrderedJSONField(null=True, blank=True)
    seed = models.BigIntegerField(null=True, blank=True)
    source = models.CharField(max_length=20, choices=Source)
    condition = models.CharField(max_length=100, blank=True)
    workers = OrderedJSONField(default=dict, blank=True, help_text="Speaker to pseudonym.")
    status = models.CharField(max_length=20, choices=Status, default=Status.UNKNOWN)
    outcome = OrderedJSONField(default=dict, blank=True, help_text="Terms, scores and reason.")
    excluded = models.TextField(blank=True, help_text="Why it is left out, if it is.")
    meta = OrderedJSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = DialogueQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("corpus", "key", name="dialogue_stored_once")]
        indexes = [models.Index("corpus", "status", "source", "excluded", name="dialogue_census")]

    def __str__(self) -> str:
        return self.key


class Turn(models.Model):
    """Immutable, and numbered from 0 without gaps. A button press has an `event` and no text."""

    dialogue = models.ForeignKey(Dialogue, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField()
    speaker = models.CharField(max_length=200)
    text = models.TextField(blank=True)
    event = models.CharField(max_length=100, blank=True)
    source = models.CharField(max_length=20, choices=Source)
    author = models.CharField(max_length=200, blank=True, help_text="Who, or which version.")
    client_key = models.CharField(max_length=64, blank=True, help_text="Makes a resend harmless.")
    meta = OrderedJSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint("dialogue", "number", name="turn_numbered_once"),
            models.UniqueConstraint(
                "dialogue",
                "speaker",
                "client_key",
                condition=~models.Q(client_key=""),
                name="turn_sent_once",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text or self.event}"


class Revision(models.Model):
    """A post-edit. Append-only: the latest is the turn's current text, and the original stays."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="revisions")
    text = models.TextField()
    source = models.CharField(max_length=20, choices=Source)
    author = models.CharField(max_length=200)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    meta = OrderedJSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text
