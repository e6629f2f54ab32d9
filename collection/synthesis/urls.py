from django.urls import path

from collection.synthesis import results, views

app_name = "synthesis"
urlpatterns = [
    path("", views.new, name="new"),
    path("corpora/<int:pk>/", results.results, name="results"),
]
