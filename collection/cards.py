"""The roles that the home page lets a researcher try."""

from django.urls import reverse

from collection.models import Study
from collection.studies.design import design_of
from collection.studies.tabs import study_url
from negolab.models import Project
from negolab.overview import Card, Link

_MOST_STUDIES = 8


def cards(project: Project) -> list[Card]:
    console = Link("Open the console", reverse("wizard:console", args=[project.slug]))
    wizard = Card(
        "Be the wizard",
        "Go on duty, then start a study that uses a wizard in another tab. You confirm or correct "
        "what the agent understands of each message.",
        (console,),
    )
    return [*_results(project), _worker(project), wizard]


def _results(project: Project) -> list[Card]:
    piloted = project.studies.filter(participants__simulated=True).distinct().order_by("slug")
    links = tuple(
        Link(f"Pilot of {study.slug}", study_url(study, "dashboard:home") + "?pilot=latest")
        for study in piloted[:_MOST_STUDIES]
    )
    text = "Each of these has been piloted by simulated workers. See its dashboard and its report."
    return [Card("Watch a study", text, links)] if links else []


def _worker(project: Project) -> Card:
    running = project.studies.filter(state=Study.State.RUNNING).order_by("slug")[:_MOST_STUDIES]
    if not running:
        start = Link("Create a study", reverse("studies:new", args=[project.slug]))
        return Card(
            "Be a worker", "No study is running. Launch one, and its link appears.", (start,)
        )
    return Card(
        "Be a worker",
        "These are the links that workers get, so what you play here counts as a worker's game.",
        tuple(Link(s.slug, reverse("worker:door", args=[s.slug]), _note(s)) for s in running),
    )


def _note(study: Study) -> str:
    version = study.current
    conditions = design_of(version).conditions if version else ()
    return "Uses a wizard" if any(c.chat.wizard.needed for c in conditions) else "Needs no wizard"
