"""The collection's socket routes, and the work that each web process does in the background."""

from channels.auth import AuthMiddlewareStack
from django.urls import path

from collection.learning.tending import tend_forever
from collection.live.deadlines import sweep_forever
from collection.live.notices import pass_on_forever
from collection.live.relay import relay_forever
from collection.live.worker_socket import WorkerSocket
from collection.wizard.console_socket import ConsoleSocket

routes = [
    path("ws/chat/<slug:token>/", WorkerSocket.as_asgi()),
    path("ws/console/<slug:project>/", AuthMiddlewareStack(ConsoleSocket.as_asgi())),
]
background = [pass_on_forever, relay_forever, sweep_forever, tend_forever]
