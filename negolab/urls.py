"""Staff pages sit under /p/PROJECT/. Each app lists its own routes."""

from django.urls import include, path

urlpatterns = [
    path("p/<slug:project>/jobs/", include("negolab.jobs.urls")),
    path("", include("collection.urls")),
    path("", include("annotation.urls")),
    path("", include("training.urls")),
]
