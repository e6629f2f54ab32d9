from django.urls import path

from training.doubts import views

app_name = "doubts"
urlpatterns = [
    path("doubts/", views.run_list, name="list"),
    path("doubts/<int:pk>/", views.run_page, name="run"),
]
