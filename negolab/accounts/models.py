from django.db import models

from negolab.projects.models import User


class SignInLink(models.Model):
    """A link that has not been used yet. Only its token's hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="sign_in_links")
    digest = models.CharField(max_length=64, unique=True)
    # Empty when the operator made it, on the command line.
    issued_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"
