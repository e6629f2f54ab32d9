"""Creating projects, and changing who is in them."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from agents.errors import InputError
from negolab.projects.models import Invitation, Membership, Project, Role, User


def projects_of(user: User) -> QuerySet[Project]:
    return Project.objects.filter(memberships__user=user).distinct().order_by("name")


def may_create_projects(user: User) -> bool:
    return user.memberships.filter(role=Role.RESEARCHER).exists()


@transaction.atomic
def create_project(name: str, slug: str, founder: User) -> Project:
    project, created = Project.objects.get_or_create(slug=slug, defaults={"name": name})
    if not created:
        raise InputError(f"The short name “{slug}” is taken. Choose another.")
    Membership.objects.create(project=project, user=founder, role=Role.RESEARCHER)
    return project


def rename(project: Project, name: str) -> None:
    """The short name stays, so that addresses and scripts go on working."""
    project.name = name
    project.save(update_fields=["name"])


@transaction.atomic
def set_roles(project: Project, user: User, roles: Collection[Role]) -> None:
    """Give a member exactly these roles. With none, they leave; their work stays."""
    # Two researchers who demote each other at once would otherwise each see the other remain.
    Project.objects.select_for_update().get(pk=project.pk)
    if Role.RESEARCHER not in roles:
        if not project.memberships.filter(role=Role.RESEARCHER).exclude(user=user).exists():
            raise InputError(
                f"{user} is the only researcher here. Make someone else a researcher first."
            )
        # They could otherwise come back through a link of their own making.
        project.invitations.filter(created_by=user).delete()
    project.memberships.filter(user=user).exclude(role__in=roles).delete()
    for role in roles:
        Membership.objects.get_or_create(project=project, user=user, role=role)


def invite(project: Project, role: Role, places: int, days: int, by: User) -> Invitation:
    expires_at = timezone.now() + timedelta(days=days)
    return project.invitations.create(
        role=role, places=places, expires_at=expires_at, created_by=by
    )


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(places__gt=0, expires_at__gt=timezone.now())


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Join, saving the account if it is new. Someone who has the role already uses no place."""
    if user.pk is None:
        user.save()
    project, role = invitation.project, invitation.role
    if project.memberships.filter(user=user, role__in=[role, Role.RESEARCHER]).exists():
        return
    if not open_invitations().filter(pk=invitation.pk).update(places=F("places") - 1):
        raise InputError("This invitation has just been used up or withdrawn. Ask for a new one.")
    Membership.objects.create(project=project, user=user, role=role)
