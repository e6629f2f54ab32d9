"""The check in front of every staff page and socket."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase

from negolab.projects.models import Membership, Project, Role, User

View = Callable[..., HttpResponseBase]


@dataclass(frozen=True)
class Access:
    project: Project
    user: User
    roles: frozenset[str]


def access_of(user: object, slug: str) -> Access | None:
    """What this user may do in this project. A researcher may also do the other roles' work."""
    if not isinstance(user, User) or not user.is_active:
        return None
    held = list(Membership.objects.filter(user=user, project__slug=slug).select_related("project"))
    if not held:
        return None
    roles = {membership.role for membership in held}
    return Access(held[0].project, user, frozenset(Role if Role.RESEARCHER in roles else roles))


def granted(request: HttpRequest) -> Access | None:
    """The access that `role_required` granted to this request."""
    return getattr(request, "access", None)


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def role_required(*roles: Role) -> Callable[[View], View]:
    """Admit members who hold any of these roles, and turn the URL's `project` into its row.

    An outsider gets 404, so that a project's name is not confirmed to them.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, project: str, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                if request.headers.get("HX-Request"):
                    # htmx would follow a redirect, and put the sign-in page inside the old one.
                    return HttpResponse(status=401, headers={"HX-Refresh": "true"})
                return redirect_to_login(request.get_full_path())
            access = access_of(request.user, project)
            if access is None:
                raise Http404
            request.__dict__["access"] = access
            if access.roles.isdisjoint(roles):
                raise PermissionDenied
            return view(request, access.project, **kwargs)

        guarded.__dict__["roles"] = frozenset(roles)
        return guarded

    return decorate
