"""The home page's way into annotation."""

from django.urls import reverse

from annotation.models import Queue
from negolab.models import Project
from negolab.overview import Card, Link


def cards(project: Project) -> list[Card]:
    running = project.queues.filter(state=Queue.State.OPEN, corpus__hidden=False).order_by("-pk")
    links = [Link(q.name, q.get_absolute_url(), q.get_kind_display()) for q in running[:6]]
    links.append(Link("Make a queue", reverse("queues:new", args=[project.slug])))
    text = "Label, post-edit, rate or compare dialogues from the keyboard. Open a queue to join it."
    return [Card("Be an annotator", text, tuple(links))]
