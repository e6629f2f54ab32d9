"""A queue's pages for researchers."""

from django.http import HttpRequest, HttpResponse

from annotation.models import Queue
from annotation.queues.tabs import queue_view, render_tab


@queue_view
def progress(request: HttpRequest, queue: Queue) -> HttpResponse:
    return render_tab(request, queue, "queues/queue.html", {})
