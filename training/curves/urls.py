from django.urls import path

from training.curves import views

app_name = "curves"
urlpatterns = [
    path("learning-curves/", views.run_list, name="list"),
    path("learning-curves/<int:pk>/", views.run_page, name="run"),
]
