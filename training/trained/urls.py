from django.urls import path

from training.trained import views

app_name = "trained"
urlpatterns = [
    path("", views.model_list, name="list"),
    path("new/svm/", views.new_svm, name="new_svm"),
    path("new/fasttext/", views.new_fasttext, name="new_fasttext"),
    path("new/gru/", views.new_gru, {"kind": "gru"}, name="new_gru"),
    path("new/gru-rl/", views.new_gru, {"kind": "gru-rl"}, name="new_gru_rl"),
    path("<int:pk>/", views.model_page, name="model"),
    path("<int:pk>/download/", views.download, name="download"),
]
