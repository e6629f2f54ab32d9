"""The frame that a study's staff pages share: the check of access, the header and its tabs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from collection.models import Study
from collection.studies.design import design_of
from collection.studies.helpdesk import unanswered_in
from collection.studies.lifecycle import has_changes
from negolab.addresses import absolute_url
from negolab.models import Project, Role
from negolab.projects.access import View, role_required


@dataclass(frozen=True, slots=True)
class Tab:
    """`url_name` takes the project's and the study's slug. A tab's pages live under its URL."""

    title: str
    url_name: str
    position: int


# Positions: dashboard 10, participants 20, design 30, launch 40, pilot 50, recruit 60,
# messages 70, payments 80, report 90.
TABS = [
    Tab("Dashboard", "dashboard:home", 10),
    Tab("Participants", "dashboard:participants", 20),
    Tab("Design", "studies:design", 30),
    Tab("Launch", "studies:launch", 40),
    Tab("Pilot", "simulation:pilot", 50),
    Tab("Recruit", "recruiters:recruit", 60),
    Tab("Messages", "studies:messages", 70),
    Tab("Payments", "recruiters:payments", 80),
    Tab("Answers", "studies:answers", 75),
    Tab("Report", "reports:report", 90),
]


def study_view(view: Callable[..., HttpResponseBase]) -> View:
    """Admit researchers of the project, and call `view(request, study, ...)`."""

    @wraps(view)
    def found(request: HttpRequest, project: Project, study: str, **rest: Any) -> HttpResponseBase:
        return view(request, get_object_or_404(project.studies, slug=study), **rest)

    return role_required(Role.RESEARCHER)(found)


def study_url(study: Study, url_name: str, *args: object) -> str:
    return reverse(url_name, args=[study.project.slug, study.slug, *args])


def render_tab(
    request: HttpRequest, study: Study, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Render a template that extends studies/study.html."""
    unanswered = unanswered_in(study.project)[study.pk]
    tabs = []
    for tab in sorted(TABS, key=lambda tab: tab.position):
        url = study_url(study, tab.url_name)
        count = unanswered if tab.url_name == "studies:messages" else None
        current = request.path.startswith(url)
        tabs.append({"title": tab.title, "url": url, "current": current, "count": count})
    frame = {
        "study": study,
        "tabs": tabs,
        "worker_link": absolute_url(reverse("worker:door", args=[study.slug]), request),
        "link_needs_id": _link_needs_id(study),
        "unlaunched": has_changes(study),
    }
    return render(request, template, frame | context, status=status)


def _link_needs_id(study: Study) -> bool:
    """Whether the bare link would turn a worker away."""
    version = study.current
    if version is None:
        return False
    setup = design_of(version).recruiter
    return setup.platform != "link" or bool(setup.link.id_parameter and not setup.link.id_question)
