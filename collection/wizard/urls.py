from django.urls import path

from collection.wizard import views

app_name = "wizard"
urlpatterns = [path("", views.console, name="console")]
