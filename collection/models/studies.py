"""Studies and their frozen versions."""

import secrets

from django.db import models

from collection.models.corpora import Corpus
from negolab.fields import OrderedJSONField
from negolab.models import Project, User


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Study(models.Model):
    """`draft` is the design being edited. Workers only ever meet a version."""

    class State(models.TextChoices):
        DRAFT = "draft"
        RUNNING = "running"
        PAUSED = "paused"
        CLOSED = "closed"

    project = models.ForeignKey(Project, models.CASCADE, related_name="studies")
    slug = models.SlugField(unique=True, help_text="The end of the workers' link.")
    corpus = models.ForeignKey(Corpus, models.RESTRICT, related_name="studies")
    state = models.CharField(max_length=20, choices=State, default=State.DRAFT)
    closed_because = models.CharField(max_length=200, blank=True, help_text="If it closed itself.")
    draft = OrderedJSONField(default=dict, help_text="A collection.studies.design.Design.")
    secret = models.CharField(
        max_length=64, default=new_token, help_text="Seeds assignment and completion codes."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.slug

    @property
    def title(self) -> str:
        return str(self.draft.get("title", self.slug))

    @property
    def current(self) -> "StudyVersion | None":
        """The version that new workers get, or None before the first launch."""
        return self.versions.filter(number__gt=0).order_by("-number").first()


class StudyVersion(models.Model):
    """A design as it was launched. Immutable.

    Number 0 marks a copy of the draft that a pilot or a preview ran on. There may be several.
    """

    study = models.ForeignKey(Study, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    design = OrderedJSONField()
    launched_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "study", "number", condition=models.Q(number__gt=0), name="version_numbered_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.study} v{self.number}" if self.number else f"{self.study} draft"
