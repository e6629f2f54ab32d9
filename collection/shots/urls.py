from django.urls import path

from collection.shots import views

app_name = "shots"
urlpatterns = [
    path("", views.bank_page, name="bank"),
    path("post-edits/", views.add_edits, name="add_edits"),
    path("download/", views.download, name="download"),
    path("steps/<slug:step>/", views.step_page, name="step"),
]
