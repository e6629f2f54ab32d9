from django.urls import include, path

urlpatterns = [
    path("p/<slug:project>/queues/", include("annotation.agreement.urls")),
    path("p/<slug:project>/queues/", include("annotation.queues.urls")),
]
