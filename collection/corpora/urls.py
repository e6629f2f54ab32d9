from django.urls import path

from collection.corpora import import_views, upkeep_views, views

app_name = "corpora"
urlpatterns = [
    path("", views.corpus_list, name="list"),
    path("compare/", views.compare, name="compare"),
    path("import/", import_views.upload, name="import"),
    path("uploads/<uuid:key>/", import_views.preview, name="preview"),
    path("import/download/", import_views.fetch, name="fetch"),
    path("<int:pk>/settings/", upkeep_views.settings, name="settings"),
    path("<int:pk>/delete/", upkeep_views.delete, name="delete"),
    path("<int:pk>/", views.corpus_page, name="corpus"),
    path("<int:pk>/figures/", views.corpus_figures, name="figures"),
    path("<int:pk>/download/", views.download, name="download"),
    path("dialogues/<int:pk>/", views.dialogue_page, name="dialogue"),
    path("dialogues/<int:pk>/previous/", views.neighbour, {"back": True}, name="previous"),
    path("dialogues/<int:pk>/next/", views.neighbour, {"back": False}, name="next"),
]
