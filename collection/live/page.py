"""The worker's chat page."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from collection.live.messages import MAX_CHARACTERS
from collection.models import Seat


def chat_page(
    request: HttpRequest,
    seat: Seat,
    *,
    next_url: str,
    heading: str,
    actions_template: str | None = None,
    context: Mapping[str, Any] | None = None,
) -> HttpResponse:
    """`actions_template` is included in the Help dialog. `next_url` follows the game."""
    own = {
        "socket_path": f"/ws/chat/{seat.token}/",
        "max_characters": MAX_CHARACTERS,
        "next_url": next_url,
        "heading": heading,
        "actions_template": actions_template,
    }
    response = render(request, "live/chat.html", {**(context or {}), **own})
    add_never_cache_headers(response)
    return response
