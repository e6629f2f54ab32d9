from django.urls import path

from training.trained import views

app_name = "trained"
urlpatterns = [
    path("", views.model_list, name="list"),
    path("new/svm/", views.new_svm, name="new_svm"),
    path("<int:pk>/", views.model_page, name="model"),
    path("<int:pk>/download/", views.download, name="download"),
]
