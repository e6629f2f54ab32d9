from django.urls import path

from training.trained import classifier_views, order_views, views

app_name = "trained"
urlpatterns = [
    path("", views.model_list, name="list"),
    path("new/svm/", order_views.new_svm, name="new_svm"),
    path("new/roberta/", order_views.new_encoder, name="new_encoder"),
    path("new/fasttext/", order_views.new_fasttext, name="new_fasttext"),
    path("new/gru/", order_views.new_gru, {"kind": "gru"}, name="new_gru"),
    path("new/gru-rl/", order_views.new_gru, {"kind": "gru-rl"}, name="new_gru_rl"),
    path("new/negotiator/", order_views.new_negotiator, name="new_negotiator"),
    path("<int:pk>/", views.model_page, name="model"),
    path("<int:pk>/download/", views.download, name="download"),
    path("<int:pk>/mistakes/", classifier_views.mistakes, name="mistakes"),
    path("<int:pk>/prelabel/", classifier_views.prelabel, name="prelabel"),
    path("<int:pk>/assign/", classifier_views.assign, name="assign"),
    path("compare/", classifier_views.compare, name="compare"),
    path("jobs/<int:pk>/", classifier_views.training, name="training"),
]
