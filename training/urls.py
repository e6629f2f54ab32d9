from django.urls import URLPattern, URLResolver, include, path

from training.personas.views import personas

urlpatterns: list[URLPattern | URLResolver] = [
    path("p/<slug:project>/models/", include("training.trained.urls")),
    path("p/<slug:project>/models/", include("training.forecast.urls")),
    path("p/<slug:project>/models/", include("training.soft.urls")),
    path("p/<slug:project>/models/", include("training.curves.urls")),
    path("p/<slug:project>/models/", include("training.doubts.urls")),
    path("p/<slug:project>/synthesis/personas/", personas, name="personas"),
    path("p/<slug:project>/", include("training.snapshots.urls")),
]
