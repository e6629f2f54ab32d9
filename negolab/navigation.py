"""The one menu of the staff pages. Sections are named by URL, so no app is imported."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from negolab.projects.access import granted
from negolab.projects.models import Role


@dataclass(frozen=True)
class Section:
    title: str
    url_name: str
    role: Role
    position: int
    summary: str = ""


# Positions follow the loop: studies 10, console 20, domains 30, corpora 40, queues 50,
# snapshots 60, models 70, jobs 80, team 90. A section's pages live under its URL.
SECTIONS: list[Section] = [
    Section("Studies", "studies:list", Role.RESEARCHER, 10, "Design, launch and watch a study."),
    Section("Console", "wizard:console", Role.WIZARD, 20, "Read messages and choose replies."),
    Section("Domains", "domains:list", Role.RESEARCHER, 30, "Define what is negotiated."),
    Section("Synthesis", "synthesis:new", Role.RESEARCHER, 35, "Have dialogues written to a plan."),
    Section("Corpora", "corpora:list", Role.RESEARCHER, 40, "Import, search and compare."),
    Section("Queues", "queues:list", Role.ANNOTATOR, 50, "Label, post-edit, rate and compare."),
    Section("Snapshots", "snapshots:list", Role.RESEARCHER, 60, "Freeze, balance and export."),
    Section("Models", "trained:list", Role.RESEARCHER, 70, "Train a model that reads workers."),
    Section("Jobs", "jobs:list", Role.RESEARCHER, 80, "Follow imports and training."),
    Section("Team", "projects:team", Role.RESEARCHER, 90, "Invite wizards and annotators."),
]


def navigation(request: HttpRequest) -> dict[str, Any]:
    access = granted(request)
    if access is None:
        return {}
    menu = []
    for section in sorted(SECTIONS, key=lambda section: section.position):
        if section.role in access.roles:
            url = reverse(section.url_name, args=[access.project.slug])
            current = request.path.startswith(url)
            menu.append({**vars(section), "url": url, "current": current})
    return {"project": access.project, "roles": access.roles, "menu": menu}
