from django.urls import path

from training.soft import views

app_name = "soft"
urlpatterns = [
    path("soft-labels/", views.run_list, name="list"),
    path("soft-labels/new/", views.new_run, name="new"),
    path("soft-labels/<int:pk>/", views.run_page, name="run"),
]
