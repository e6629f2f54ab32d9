"""The frame that a queue's pages for researchers share: access, the header and its tabs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from annotation.models import Queue
from negolab.models import Project, Role
from negolab.projects.access import View, role_required

Kind = Queue.Kind
MARKABLE = (Kind.LABEL, Kind.RATE, Kind.VERIFY)


@dataclass(frozen=True, slots=True)
class Tab:
    """`url_name` takes the project's slug and the queue's name. Its pages live under its URL."""

    title: str
    url_name: str
    position: int
    kinds: tuple[str, ...] = tuple(Kind)


TABS = [
    Tab("Progress", "queues:progress", 10),
    Tab("Agreement", "agreement:report", 20, (*MARKABLE, Kind.COMPARE)),
    Tab("Result", "queues:result", 15, (Kind.COMPARE,)),
    Tab("Edit rate", "queues:edits", 30, (Kind.POST_EDIT,)),
    Tab("Ratings", "queues:ratings", 31, (Kind.RATE,)),
    Tab("Drop rules", "queues:drops", 35, (Kind.POST_EDIT, Kind.RATE)),
    Tab("Practice and gold", "queues:checks", 40, MARKABLE),
    Tab("Comments", "queues:comments", 50),
    Tab("Settings", "queues:settings", 60),
]


def queue_view(view: Callable[..., HttpResponseBase]) -> View:
    """Admit researchers of the project, and call `view(request, queue, ...)`."""

    @wraps(view)
    def found(request: HttpRequest, project: Project, queue: str, **rest: Any) -> HttpResponseBase:
        queues = project.queues.filter(corpus__hidden=False).select_related("corpus")
        return view(request, get_object_or_404(queues, name=queue), **rest)

    return role_required(Role.RESEARCHER)(found)


def only_for(*kinds: str) -> Callable[[View], View]:
    """Goes under `queue_view`. A queue of another kind leads to its progress page."""

    def decorate(view: View) -> View:
        @wraps(view)
        def fitting(request: HttpRequest, queue: Queue) -> HttpResponseBase:
            return view(request, queue) if queue.kind in kinds else redirect(queue)

        return fitting

    return decorate


def queue_url(queue: Queue, url_name: str, *args: object) -> str:
    return reverse(url_name, args=[queue.project.slug, queue.name, *args])


def render_tab(
    request: HttpRequest, queue: Queue, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Render a template that extends queues/queue.html."""
    tabs = []
    for tab in sorted(TABS, key=lambda tab: tab.position):
        if queue.kind in tab.kinds:
            url = queue_url(queue, tab.url_name)
            tabs.append({"title": tab.title, "url": url, "current": request.path.startswith(url)})
    mine = queue.annotators.filter(user=request.user.pk).exists()
    simulated = queue.leases.filter(user__simulated=True).exists()
    frame = {"queue": queue, "tabs": tabs, "annotates": mine, "simulated": simulated}
    return render(request, template, frame | context, status=status)
