"""Staff pages sit under /p/PROJECT/. Each app lists its own routes."""

from django.urls import include, path

from negolab.health import healthz
from negolab.overview import home, overview

urlpatterns = [
    path("", home, name="home"),
    path("healthz", healthz, name="healthz"),
    path("", include("negolab.accounts.urls")),
    path("", include("negolab.projects.urls")),
    path("p/<slug:project>/", overview, name="overview"),
    path("p/<slug:project>/jobs/", include("negolab.jobs.urls")),
    path("", include("collection.urls")),
    path("", include("annotation.urls")),
    path("", include("training.urls")),
]
