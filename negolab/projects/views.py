"""The list of projects, the team page, and the page behind an invitation."""

from collections import defaultdict

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from agents.errors import InputError
from negolab.accounts.links import issue_link, may_reset
from negolab.addresses import absolute_url
from negolab.projects import team
from negolab.projects.access import role_required, signed_in
from negolab.projects.forms import AccountForm, InvitationForm, NameForm, ProjectForm, RolesForm
from negolab.projects.models import Project, Role, User


@login_required
def project_list(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    may_create = team.may_create_projects(user)
    form = ProjectForm(request.POST if request.method == "POST" else None)
    if form.is_bound and not may_create:
        raise PermissionDenied
    if form.is_valid():
        try:
            project = team.create_project(**form.cleaned_data, founder=user)
        except InputError as error:
            form.add_error("slug", str(error))
        else:
            return redirect("overview", project.slug)
    roles = defaultdict(list)
    for membership in user.memberships.select_related("project").order_by("project__name", "pk"):
        roles[membership.project].append(membership.get_role_display())
    context = {"projects": roles.items(), "form": form if may_create else None}
    return render(request, "team/projects.html", context)


@role_required(Role.RESEARCHER)
def team_page(request: HttpRequest, project: Project) -> HttpResponse:
    user = signed_in(request)
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        team.invite(project, **form.cleaned_data, by=user)
        messages.success(request, "The invitation is ready. Copy its link below and send it.")
        return redirect("projects:team", project.slug)
    roles = defaultdict(list)
    for membership in project.memberships.select_related("user").order_by("user__username"):
        roles[membership.user].append(membership.role)
    invitations = team.open_invitations().filter(project=project).order_by("-pk")
    context = {
        "form": form,
        "all_roles": Role.choices,
        "members": [(member, held, may_reset(user, member)) for member, held in roles.items()],
        "invitations": [(i, absolute_url(i.get_absolute_url(), request)) for i in invitations],
    }
    return render(request, "team/team.html", context)


@role_required(Role.RESEARCHER)
@require_POST
def rename(request: HttpRequest, project: Project) -> HttpResponse:
    form = NameForm(request.POST)
    if form.is_valid():
        team.rename(project, form.cleaned_data["name"])
        messages.success(request, f"The project is now called {project}.")
    else:
        messages.error(request, "A project's name has 1 to 200 characters.")
    return redirect("projects:team", project.slug)


@role_required(Role.RESEARCHER)
@require_POST
def change_roles(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    member, form = _member(project, pk), RolesForm(request.POST)
    if not form.is_valid():
        messages.error(request, f"Tick at least one role for {member}, or remove them.")
        return redirect("projects:team", project.slug)
    return _set_roles(request, project, member, form.cleaned_data["roles"])


@role_required(Role.RESEARCHER)
@require_POST
def remove(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    return _set_roles(request, project, _member(project, pk), [])


@role_required(Role.RESEARCHER)
@require_POST
@never_cache
def reset(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    member = _member(project, pk)
    url = absolute_url(issue_link(member, issued_by=signed_in(request)), request)
    return render(request, "team/reset.html", {"member": member, "url": url})


@role_required(Role.RESEARCHER)
@require_POST
def revoke(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    get_object_or_404(project.invitations, pk=pk).delete()
    messages.success(request, "The invitation is revoked. Its link no longer works.")
    return redirect("projects:team", project.slug)


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = team.open_invitations().filter(token=token).first()
    if invitation is None:
        return render(request, "team/join.html", status=410)
    posted = request.method == "POST"
    form = None if request.user.is_authenticated else AccountForm(request.POST if posted else None)
    if posted and (form is None or form.is_valid()):
        user = signed_in(request) if form is None else form.save(commit=False)
        try:
            team.accept(invitation, user)
        except InputError:
            return render(request, "team/join.html", status=410)
        if form is not None:
            login(request, user)
        return redirect("overview", invitation.project.slug)
    return render(request, "team/join.html", {"invitation": invitation, "form": form})


def _member(project: Project, pk: int) -> User:
    return get_object_or_404(User.objects.filter(memberships__project=project).distinct(), pk=pk)


def _set_roles(
    request: HttpRequest, project: Project, member: User, roles: list[Role]
) -> HttpResponse:
    try:
        team.set_roles(project, member, roles)
    except InputError as error:
        messages.error(request, str(error))
    else:
        now = f"is now: {', '.join(roles)}" if roles else f"has left {project}. Their work stays"
        messages.success(request, f"{member} {now}.")
        if member == request.user and Role.RESEARCHER not in roles:
            return redirect("home")
    return redirect("projects:team", project.slug)
