from django.urls import path

from collection.domains import views

app_name = "domains"
urlpatterns = [
    path("", views.domain_list, name="list"),
    path("new/", views.new, name="new"),
    path("upload/", views.upload, name="upload"),
    path("job/", views.domain_page, name="job"),
    path("job/copy/", views.duplicate, name="job_copy"),
    path("job/yaml/", views.download, name="job_yaml"),
    path("<int:pk>/", views.domain_page, name="domain"),
    path("<int:pk>/copy/", views.duplicate, name="copy"),
    path("<int:pk>/yaml/", views.download, name="yaml"),
    path("<int:pk>/edit/", views.edit, name="edit"),
    path("<int:pk>/delete/", views.delete, name="delete"),
]
