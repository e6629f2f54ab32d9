"""The annotator's page and the requests that it makes. Only a queue's own annotators get in."""

import json
import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from pydantic import ValidationError

from annotation.drops import in_play
from annotation.models import Annotator, Lease, Queue
from annotation.queues.exchange import Message, exchange
from annotation.queues.leases import leases_of, release
from annotation.queues.plans import Draft, broken_by
from annotation.queues.sheets import brief_of, sheet_of
from annotation.queues.tabs import queue_url
from collection.studies.prose import rendered
from negolab.models import Project, Role
from negolab.projects.access import View, role_required


def annotator_view(view: Callable[..., HttpResponseBase]) -> View:
    @wraps(view)
    def found(request: HttpRequest, project: Project, queue: str, **rest: Any) -> HttpResponseBase:
        places = Annotator.objects.filter(queue__project=project, queue__corpus__hidden=False)
        places = places.select_related("queue__corpus")
        return view(
            request, get_object_or_404(places, queue__name=queue, user=request.user), **rest
        )

    return never_cache(role_required(Role.ANNOTATOR)(found))


@annotator_view
@require_GET
def work(request: HttpRequest, annotator: Annotator) -> HttpResponse:
    queue = annotator.queue
    brief = brief_of(queue) | {
        "url": queue_url(queue, "queues:work"),
        "storage": f"negolab:annotation:{queue.pk}:{queue.created_at:%f}:{annotator.user_id}",
        "user": annotator.user_id,
        "csrf": get_token(request),
        "first": not leases_of(annotator).exists(),
    }
    context = {"queue": queue, "brief": brief, "guidelines": rendered(queue.guidelines)}
    return render(request, "queues/work.html", context)


@annotator_view
@require_POST
def sync(request: HttpRequest, annotator: Annotator) -> HttpResponse:
    if annotator.queue.state == Queue.State.CLOSED:
        return JsonResponse({"error": "This queue is closed."}, status=409)
    try:
        message = Message.model_validate(json.loads(request.body))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "The request"
        return JsonResponse({"error": f"{place}: {fault['msg']}"}, status=400)
    except (ValueError, RecursionError):
        return JsonResponse({"error": "The request is not JSON."}, status=400)
    if message.user not in (None, annotator.user_id):
        return JsonResponse({"error": "This page is someone else's."}, status=412)
    return JsonResponse(exchange(annotator, message))


@annotator_view
@require_POST
def check(request: HttpRequest, annotator: Annotator) -> HttpResponse:
    """How a text that is being typed breaks its turn's plan. Nothing is stored."""
    try:
        draft = Draft.model_validate_json(request.body)
    except ValidationError:
        return JsonResponse({"error": "Send a lease, a turn's number and a text."}, status=400)
    if annotator.queue.kind != Queue.Kind.POST_EDIT:
        return JsonResponse({"error": "Only a post-edit queue checks texts."}, status=409)
    lease = get_object_or_404(leases_of(annotator), token=draft.lease)
    return JsonResponse({"warnings": broken_by(draft, lease.item.dialogue)})


@annotator_view
@require_GET
def neighbour(request: HttpRequest, annotator: Annotator, step: int) -> HttpResponse:
    """This person's sheet before or after the one with the query's `number`."""
    given = request.GET.get("number", "")
    number = int(given) if re.fullmatch("[0-9]{1,10}", given) else 0
    mine = leases_of(annotator).exclude(state=Lease.State.RELEASED).order_by("number")
    mine = mine.filter(in_play("item__"))
    lease = (
        mine.filter(number__lt=number).last()
        if step < 0
        else mine.filter(number__gt=number).first()
    )
    shut = annotator.queue.state == Queue.State.CLOSED
    return JsonResponse({"sheet": None if shut or not lease else sheet_of(annotator.queue, lease)})


@annotator_view
@require_POST
def stop(request: HttpRequest, annotator: Annotator) -> HttpResponse:
    release(annotator)
    return redirect("queues:list", annotator.queue.project.slug)
