from django.urls import include, path

urlpatterns = [
    path("p/<slug:project>/queues/", include("annotation.queues.urls")),
]
