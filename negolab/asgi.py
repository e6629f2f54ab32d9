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


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # Daphne has no start-up event, so the first request starts the loops: `serve`'s health check.
    if not _background:
        loops = [loop for module in app_modules("sockets") for loop in module.background]
        _background.extend(asyncio.create_task(loop()) for loop in loops)
    await _router(scope, receive, send)
