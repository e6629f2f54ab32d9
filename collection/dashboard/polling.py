"""Keeps open dashboards from taking the server's time away from the chats."""

import time
from collections.abc import Callable

from django.core.cache import cache
from django.utils.safestring import SafeString

# A part is kept this many times as long as it took to make, however many people watch.
_REST = 30
_LONGEST_SECONDS = 120


def rationed(key: str, render: Callable[[], SafeString], *, fresh: bool) -> SafeString:
    """A part of the dashboard. A poll may get a recent copy; a page load asks for a `fresh` one."""
    html: SafeString | None = None if fresh else cache.get(key)
    if html is None:
        began = time.perf_counter()
        html = render()
        cache.set(key, html, min(_LONGEST_SECONDS, _REST * (time.perf_counter() - began)))
    return html
