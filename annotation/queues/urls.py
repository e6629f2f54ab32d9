from django.urls import path

from annotation.queues import check_views, result_views, review, views, work_views
from annotation.schemes import views as scheme_views

app_name = "queues"
urlpatterns = [
    path("", views.queue_list, name="list"),
    path("new/", views.new_queue, name="new"),
    path("schemes/", scheme_views.scheme_list, name="schemes"),
    path("schemes/new/", scheme_views.scheme_page, name="new-scheme"),
    path("schemes/<int:pk>/", scheme_views.scheme_page, name="scheme"),
    path("new/corpora/<int:pk>/", review.review_queues, name="review"),
    path("<slug:queue>/", views.home, name="home"),
    path("<slug:queue>/progress/", views.progress, name="progress"),
    path("<slug:queue>/progress/annotators/<int:user>/", views.person, name="person"),
    path("<slug:queue>/comments/", views.comments, name="comments"),
    path("<slug:queue>/settings/", views.settings, name="settings"),
    path("<slug:queue>/switch/", views.switch, name="switch"),
    path("<slug:queue>/checks/", check_views.checks, name="checks"),
    path("<slug:queue>/edits/", result_views.edits, name="edits"),
    path("<slug:queue>/ratings/", result_views.ratings, name="ratings"),
    path("<slug:queue>/drops/", result_views.drops, name="drops"),
    path("<slug:queue>/result/", result_views.result, name="result"),
    path("<slug:queue>/work/", work_views.work, name="work"),
    path("<slug:queue>/work/sync/", work_views.sync, name="sync"),
    path("<slug:queue>/work/check/", work_views.check, name="check"),
    path("<slug:queue>/work/before/", work_views.neighbour, {"step": -1}, name="before"),
    path("<slug:queue>/work/after/", work_views.neighbour, {"step": 1}, name="after"),
    path("<slug:queue>/work/stop/", work_views.stop, name="stop"),
]
