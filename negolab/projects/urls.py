from django.urls import include, path

from negolab.projects import views

_team = [
    path("", views.team_page, name="team"),
    path("name/", views.rename, name="rename"),
    path("members/<int:pk>/roles/", views.change_roles, name="roles"),
    path("members/<int:pk>/remove/", views.remove, name="remove"),
    path("members/<int:pk>/reset/", views.reset, name="reset"),
    path("invitations/<int:pk>/revoke/", views.revoke, name="revoke"),
]

app_name = "projects"
urlpatterns = [
    path("projects/", views.project_list, name="list"),
    path("join/<str:token>/", views.join, name="join"),
    path("p/<slug:project>/team/", include(_team)),
]
