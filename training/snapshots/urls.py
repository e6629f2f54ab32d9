from django.urls import path

from training.exports.views import export_corpus
from training.snapshots import views

app_name = "snapshots"
urlpatterns = [
    path("snapshots/", views.snapshot_list, name="list"),
    path("snapshots/<int:pk>/", views.snapshot_page, name="snapshot"),
    path("snapshots/<int:pk>/delete/", views.delete, name="delete"),
    path("corpora/<int:pk>/snapshot/", views.new, name="new"),
    path("corpora/<int:pk>/export/", export_corpus, name="export_corpus"),
]
