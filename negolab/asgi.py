"""HTTP, and the socket routes that each app lists in its `sockets` module."""

import os
from importlib import import_module
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import AllowedHostsOriginValidator
from django.apps import apps
from django.core.asgi import get_asgi_application
from django.utils.module_loading import module_has_submodule

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "negolab.settings")
_http = get_asgi_application()


def socket_routes() -> list[Any]:
    owners = [app for app in apps.get_app_configs() if module_has_submodule(app.module, "sockets")]
    return [route for app in owners for route in import_module(f"{app.name}.sockets").routes]


application = ProtocolTypeRouter(
    {"http": _http, "websocket": AllowedHostsOriginValidator(URLRouter(socket_routes()))}
)
