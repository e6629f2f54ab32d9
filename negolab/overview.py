"""The home page. An app adds to it with a `cards(project)` function in its `cards` module."""

from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from negolab.discovery import app_modules
from negolab.navigation import navigation
from negolab.projects.access import role_required, signed_in
from negolab.projects.models import Project, Role
from negolab.projects.team import projects_of

_LAST_PROJECT = "last_project"


@dataclass(frozen=True)
class Link:
    title: str
    url: str
    note: str = ""


@dataclass(frozen=True)
class Card:
    """One role to try. Its links open in a tab of their own."""

    title: str
    text: str
    links: tuple[Link, ...]


@login_required
def home(request: HttpRequest) -> HttpResponse:
    projects = projects_of(signed_in(request))
    project = projects.filter(slug=request.session.get(_LAST_PROJECT)).first() or projects.first()
    return redirect("overview", project.slug) if project else redirect("projects:list")


@role_required(*Role)
def overview(request: HttpRequest, project: Project) -> HttpResponse:
    if request.session.get(_LAST_PROJECT) != project.slug:
        request.session[_LAST_PROJECT] = project.slug
    frame = navigation(request)
    if Role.RESEARCHER in frame["roles"]:
        cards = [card for module in app_modules("cards") for card in module.cards(project)]
        return render(request, "negolab/overview.html", {"cards": cards})
    if frame["menu"]:
        return redirect(frame["menu"][0]["url"])
    return render(request, "negolab/no_work.html")
