"""What lets a worker's page live in a recruiting platform's frame."""

from collections.abc import Callable

from csp.decorators import csp_replace
from django.http import HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt

View = Callable[..., HttpResponseBase]


def for_workers(view: View) -> View:
    """Allow framing and drop the CSRF cookie, which browsers block in a frame.

    The token in the address does the cookie's job: another site cannot know it.
    """
    framed: View = csp_replace({"frame-ancestors": ["*"]})(view)
    return csrf_exempt(never_cache(xframe_options_exempt(framed)))
