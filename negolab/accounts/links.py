"""Links that sign someone in, once."""

import hashlib
import itertools
import secrets
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from negolab.accounts.models import SignInLink
from negolab.projects.models import Membership, Project, Role, User

LIFETIME = timedelta(hours=24)


def may_reset(researcher: User, user: User) -> bool:
    """Whether entering this account would give the researcher nothing that they do not have."""
    led = researcher.memberships.filter(role=Role.RESEARCHER).values("project")
    held = user.memberships
    return researcher != user and held.exists() and not held.exclude(project__in=led).exists()


def issue_link(user: User, issued_by: User | None = None) -> str:
    """The path of a new link."""
    if issued_by is not None and not may_reset(issued_by, user):
        raise PermissionDenied
    token, now = secrets.token_urlsafe(32), timezone.now()
    SignInLink.objects.filter(expires_at__lt=now).delete()
    SignInLink.objects.create(
        user=user, digest=_digest(token), issued_by=issued_by, expires_at=now + LIFETIME
    )
    # The site's whole list of routes would load every view, which a command has no use for.
    return reverse("link", "negolab.accounts.urls", [token])


def find_link(token: str) -> SignInLink | None:
    """The link, if it can still be used."""
    live = SignInLink.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    link = live.filter(digest=_digest(token)).first()
    # Asked again now, as the account may have joined another project since.
    if link and link.issued_by and not may_reset(link.issued_by, link.user):
        return None
    return link


@transaction.atomic
def use_link(token: str) -> SignInLink | None:
    """Spend the link. Of two requests that race, one gets it."""
    link = find_link(token)
    if link is None or not SignInLink.objects.filter(pk=link.pk).delete()[0]:
        return None
    if link.issued_by:
        # This ends the old password and every session, so a researcher who used the link
        # themselves could not share the account unnoticed and follow it into another project.
        link.user.set_unusable_password()
        link.user.save(update_fields=["password"])
        link.user.sign_in_links.all().delete()
    return link


@transaction.atomic
def first_researcher(project: Project) -> User:
    """The project's longest-standing researcher. A project with none gets one, with no password."""
    researchers = project.memberships.filter(role=Role.RESEARCHER, user__is_active=True)
    if first := researchers.order_by("pk").first():
        return first.user
    names = (f"researcher{number if number > 1 else ''}" for number in itertools.count(1))
    free = next(name for name in names if not User.objects.filter(username__iexact=name).exists())
    user = User.objects.create_user(free)
    Membership.objects.create(project=project, user=user, role=Role.RESEARCHER)
    return user


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
