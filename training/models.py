"""Snapshots. The dialogues are in a file, which `training.snapshots.shelf` reads."""

import uuid
from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse

from collection.models import Corpus
from negolab.fields import OrderedJSONField
from negolab.models import Project


class Snapshot(models.Model):
    """Only a worker's withdrawal changes one. It keeps its corpus, through which those arrive."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="snapshots")
    corpus = models.ForeignKey(Corpus, models.RESTRICT, related_name="snapshots")
    name = models.CharField(max_length=100)
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    sha256 = models.CharField(max_length=64)
    recipe = OrderedJSONField(help_text="What was asked for.")
    facts = OrderedJSONField(help_text="What the data card says, beyond the counts.")
    counts = OrderedJSONField()
    withdrawals_seen = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("project", "name", name="snapshot_named_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("snapshots:snapshot", args=[self.project.slug, self.pk])

    @property
    def folder(self) -> Path:
        return Path(settings.MEDIA_ROOT) / "snapshots" / self.key.hex

    @property
    def path(self) -> Path:
        return self.folder / f"{self.sha256}.jsonl"
