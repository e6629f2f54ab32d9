"""Whether a console may stay open."""

from typing import NamedTuple

from django.contrib.sessions.models import Session

from negolab.models import Membership, Role


class Pass(NamedTuple):
    """What held when the console connected."""

    user_id: int
    password: str
    project_id: int
    session_key: str


def still_valid(passes: list[Pass]) -> dict[Pass, bool]:
    """One lapses once the role is gone, the wizard has signed out, or the password has changed."""
    members = Membership.objects.filter(
        user__in={one.user_id for one in passes},
        user__is_active=True,
        role__in=(Role.WIZARD, Role.RESEARCHER),
    )
    held = set(members.values_list("user", "user__password", "project"))
    sessions = Session.objects.filter(pk__in={one.session_key for one in passes})
    signed_in = set(sessions.values_list("pk", flat=True))
    return {one: one[:3] in held and one.session_key in signed_in for one in passes}
