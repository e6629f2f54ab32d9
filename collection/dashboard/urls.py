from django.urls import path

from collection.dashboard import participant_pages, views

app_name = "dashboard"

urlpatterns = [
    path("dashboard/", views.home, name="home"),
    path("dashboard/activity/", views.part, {"name": "activity"}, name="activity"),
    path("dashboard/results/", views.part, {"name": "results"}, name="results"),
    path("dashboard/learn/", views.learn_now, name="learn"),
    path("dashboard/chats/<int:pk>/", views.chat_page, name="chat"),
    path("dashboard/chats/<int:pk>/stop/", views.stop_chat, name="stop"),
    path("participants/", participant_pages.participant_list, name="participants"),
    path("participants/<slug:pseudonym>/", participant_pages.participant_page, name="participant"),
]
