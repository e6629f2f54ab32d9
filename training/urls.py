from django.urls import URLPattern, URLResolver, include, path

urlpatterns: list[URLPattern | URLResolver] = [
    path("p/<slug:project>/models/", include("training.trained.urls")),
    path("p/<slug:project>/models/", include("training.forecast.urls")),
    path("p/<slug:project>/models/", include("training.soft.urls")),
    path("p/<slug:project>/models/", include("training.curves.urls")),
    path("p/<slug:project>/", include("training.snapshots.urls")),
]
