from django.urls import path

from training.forecast import views

app_name = "forecast"
urlpatterns = [
    path("forecasts/", views.overview, name="list"),
    path("forecasts/new/", views.new_grid, name="new_grid"),
    path("forecasts/<int:pk>/", views.grid_page, name="grid"),
    path("new/forecaster/", views.new_forecaster, name="new_forecaster"),
]
