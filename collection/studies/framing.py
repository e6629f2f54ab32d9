"""What every worker's page needs: to live in a platform's frame, and to stand a crowd."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from csp.decorators import csp_replace
from django.http import HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt

View = Callable[..., HttpResponseBase]

# Django gives each request a thread. On launch day, a hundred of them polling SQLite's write lock
# starve one another and the chats, and on PostgreSQL they drain the pool. So they queue here.
_turnstile = threading.Semaphore(3)


def for_workers(view: View) -> View:
    """Allow framing and drop the CSRF cookie, which browsers block in a frame.

    The token in the address does the cookie's job: another site cannot know it.
    """

    @wraps(view)
    def in_turn(*args: Any, **kwargs: Any) -> HttpResponseBase:
        with _turnstile:
            return view(*args, **kwargs)

    framed: View = csp_replace({"frame-ancestors": ["*"]})(in_turn)
    return csrf_exempt(never_cache(xframe_options_exempt(framed)))
