from django.urls import include, path

urlpatterns = [
    path("", include("collection.studies.worker_urls")),
    path("p/<slug:project>/studies/", include("collection.studies.urls")),
    path("p/<slug:project>/studies/<slug:study>/", include("collection.recruiters.urls")),
    path("p/<slug:project>/studies/<slug:study>/", include("collection.dashboard.urls")),
    path("p/<slug:project>/studies/<slug:study>/", include("collection.simulation.urls")),
    path("p/<slug:project>/studies/<slug:study>/", include("collection.reports.urls")),
    path("p/<slug:project>/domains/catalogues/", include("collection.catalogues.urls")),
    path("p/<slug:project>/domains/", include("collection.domains.urls")),
    path("p/<slug:project>/synthesis/shots/", include("collection.shots.urls")),
    path("p/<slug:project>/synthesis/", include("collection.synthesis.urls")),
    path("p/<slug:project>/corpora/", include("collection.corpora.urls")),
    path("p/<slug:project>/console/", include("collection.wizard.urls")),
]
