"""The job's row."""

import uuid
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from negolab.fields import OrderedJSONField
from negolab.projects.models import Project, User


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    kind = models.CharField(max_length=60)
    title = models.CharField(max_length=200)
    queue = models.CharField(max_length=20)
    params = OrderedJSONField(default=dict)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    state = models.CharField(max_length=20, choices=State, default=State.QUEUED, db_index=True)
    cancel_requested = models.BooleanField(default=False)
    # Each claim counts up, and every later write names its number, so a process that was given
    # up for dead cannot overwrite its successor.
    attempt = models.PositiveIntegerField(default=0)
    host = models.CharField(max_length=255, blank=True)

    progress = models.FloatField(default=0)
    message = models.TextField(blank=True)
    result = OrderedJSONField(default=dict)
    error = models.TextField(blank=True)

    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    heartbeat_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("jobs:job", args=[self.project.slug, self.pk])

    @property
    def active(self) -> bool:
        return self.state in (self.State.QUEUED, self.State.RUNNING)

    @property
    def percent(self) -> int:
        return int(self.progress * 100)

    @property
    def duration(self) -> timedelta | None:
        """How long the latest attempt has run, in whole seconds."""
        if self.started_at is None or self.state == self.State.QUEUED:
            return None
        elapsed = (self.finished_at or timezone.now()) - self.started_at
        return timedelta(seconds=round(elapsed.total_seconds()))

    @property
    def folder(self) -> Path:
        return Path(settings.MEDIA_ROOT) / "jobs" / self.key.hex

    @property
    def log_path(self) -> Path:
        return self.folder / "log.txt"

    @property
    def outputs(self) -> Path:
        return self.folder / "outputs"

    def this_attempt(self) -> "models.QuerySet[Job]":
        """The row, for as long as the attempt that this object saw is the one running."""
        return Job.objects.filter(pk=self.pk, attempt=self.attempt, state=self.State.RUNNING)
