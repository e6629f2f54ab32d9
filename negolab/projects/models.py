"""Staff accounts, and the projects that they belong to. Workers have no account."""

import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse


class User(AbstractUser):
    simulated = models.BooleanField(default=False, help_text="An annotator of the demo's data.")

    @property
    def pseudonym(self) -> str:
        """The `author` of this person's labels and edits, since those leave in exports."""
        return f"{'simulated' if self.simulated else 'member'}-{self.pk}"


class Role(models.TextChoices):
    RESEARCHER = "researcher"
    WIZARD = "wizard"
    ANNOTATOR = "annotator"


class Project(models.Model):
    """Owns corpora, studies, queues and models. Nothing is shared between projects."""

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    """One role of one person. A person may hold several."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint("project", "user", "role", name="role_held_once")]

    def __str__(self) -> str:
        return f"{self.user}: {self.role}"


def _invitation_token() -> str:
    return secrets.token_urlsafe(24)


class Invitation(models.Model):
    """A link that gives its holder a role. Revoking one deletes it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=20, choices=Role)
    token = models.CharField(max_length=64, unique=True, default=_invitation_token)
    places = models.PositiveIntegerField(help_text="How many more people may use it.")
    created_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation to {self.project} as {self.role}"

    def get_absolute_url(self) -> str:
        return reverse("projects:join", args=[self.token])
