from django.urls import path

from collection.corpora import views

app_name = "corpora"
urlpatterns = [
    path("", views.corpus_list, name="list"),
    path("<int:pk>/", views.corpus_page, name="corpus"),
    path("<int:pk>/figures/", views.corpus_figures, name="figures"),
    path("<int:pk>/download/", views.download, name="download"),
    path("dialogues/<int:pk>/", views.dialogue_page, name="dialogue"),
]
