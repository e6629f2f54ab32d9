"""HTTP and sockets. An app's `sockets` module lists its `routes` and its `background` loops."""

import asyncio
import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import AllowedHostsOriginValidator
from django.core.asgi import get_asgi_application

from negolab.discovery import app_modules

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "negolab.settings")
_http = get_asgi_application()


def socket_routes() -> list[Any]:
    return [route for module in app_modules("sockets") for route in module.routes]


_router = ProtocolTypeRouter(
    {"http": _http, "websocket": AllowedHostsOriginValidator(URLRouter(socket_routes()))}
)
_background: list[asyncio.Task[None]] = []


def start_background() -> None:
    if not _background:
        modules = app_modules("sockets")
        loops = [loop for module in modules for loop in getattr(module, "background", ())]
        _background.extend(asyncio.create_task(loop()) for loop in loops)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # `serve` has started the loops already. Under another ASGI server, the first request does.
    start_background()
    await _router(scope, receive, send)
