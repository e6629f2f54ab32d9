from django.urls import path

from annotation.queues import views

app_name = "queues"
urlpatterns = [
    path("<slug:queue>/progress/", views.progress, name="progress"),
]
