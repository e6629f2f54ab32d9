from django.urls import path

from collection.studies import door, worker_actions, worker_pages

app_name = "worker"

urlpatterns = [
    path("s/<slug:slug>/", door.door, name="door"),
    path("w/<slug:token>/", worker_pages.page, name="page"),
    path("w/<slug:token>/chat/", worker_pages.chat, name="chat"),
    path("w/<slug:token>/heartbeat/", worker_pages.heartbeat, name="heartbeat"),
    path("w/<slug:token>/help/", worker_actions.help_page, name="help"),
    path("w/<slug:token>/report/", worker_actions.report, name="report"),
    path("w/<slug:token>/leave/", worker_actions.leave, name="leave"),
    path("w/<slug:token>/withdraw/", worker_actions.withdraw, name="withdraw"),
    path("w/<slug:token>/again/", worker_actions.again, name="again"),
]
