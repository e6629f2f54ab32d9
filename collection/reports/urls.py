from django.urls import path

from collection.reports import views

app_name = "reports"
urlpatterns = [path("report/", views.report, name="report")]
