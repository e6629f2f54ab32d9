from django.urls import path

from annotation.agreement import views

app_name = "agreement"
urlpatterns = [
    path("agreement/", views.upload, name="upload"),
    path("<slug:queue>/agreement/", views.report, name="report"),
    path("<slug:queue>/agreement/turns/", views.cell, name="cell"),
]
