from django.urls import path

from collection.simulation import views

app_name = "simulation"

urlpatterns = [
    path("pilot/", views.pilot_page, name="pilot"),
    path("pilot/delete/", views.delete, name="delete"),
]
