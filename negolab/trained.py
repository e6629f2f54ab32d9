"""The list of trained models. `training/` adds to it, and studies choose from it."""

import uuid
from pathlib import Path

from django.conf import settings
from django.db import models

from negolab.fields import OrderedJSONField
from negolab.projects.models import Project


class TrainedModel(models.Model):
    """A finished model. Its folder never changes, so a study can rely on what it names."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="trained_models")
    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=40)
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    manifest = OrderedJSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("project", "name", name="model_named_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def folder(self) -> Path:
        return Path(settings.MEDIA_ROOT) / "models" / self.key.hex
