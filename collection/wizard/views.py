from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from collection.live.messages import MAX_CHARACTERS
from negolab.models import Project, Role
from negolab.projects.access import role_required


@role_required(Role.WIZARD)
def console(request: HttpRequest, project: Project) -> HttpResponse:
    context = {"socket_path": f"/ws/console/{project.slug}/", "max_characters": MAX_CHARACTERS}
    return render(request, "wizard/console.html", context)
