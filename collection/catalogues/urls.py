from django.urls import path

from collection.catalogues import views

app_name = "catalogues"
urlpatterns = [
    path("", views.catalogue_list, name="list"),
    path("travel/", views.catalogue_page, name="travel"),
    path("travel/csv/", views.download, {"kind": "csv"}, name="travel_csv"),
    path("travel/xlsx/", views.download, {"kind": "xlsx"}, name="travel_xlsx"),
    path("<int:pk>/", views.catalogue_page, name="catalogue"),
    path("<int:pk>/csv/", views.download, {"kind": "csv"}, name="csv"),
    path("<int:pk>/xlsx/", views.download, {"kind": "xlsx"}, name="xlsx"),
    path("<int:pk>/delete/", views.delete, name="delete"),
]
