"""Studies, their frozen versions, and the people who take part."""

import secrets

from django.db import models

from collection.models.corpora import Corpus
from negolab.models import Project


def new_token() -> str:
    return secrets.token_urlsafe(24)


def new_pseudonym() -> str:
    return f"w-{secrets.token_hex(5)}"


class Study(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="studies")
    slug = models.SlugField(unique=True, help_text="The end of the workers' link.")
    corpus = models.ForeignKey(Corpus, models.RESTRICT, related_name="studies")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.slug


class StudyVersion(models.Model):
    """A design as it was launched. Immutable."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    design = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("study", "number", name="version_numbered_once")]

    def __str__(self) -> str:
        return f"{self.study} v{self.number}"


class Participant(models.Model):
    """One worker in one study, under a pseudonym. `token` is their identity, with no cookie."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    version = models.ForeignKey(StudyVersion, models.CASCADE, related_name="participants")
    pseudonym = models.CharField(max_length=40, unique=True, default=new_pseudonym)
    token = models.CharField(max_length=64, unique=True, default=new_token)
    condition = models.CharField(max_length=100, blank=True)
    simulated = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.pseudonym
