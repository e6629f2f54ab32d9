from django.urls import path

from collection.studies import answers, designer, staff_pages

app_name = "studies"

urlpatterns = [
    path("", staff_pages.study_list, name="list"),
    path("new/", designer.new_study, name="new"),
    path("<slug:study>/", staff_pages.home, name="home"),
    path("<slug:study>/state/", staff_pages.switch, name="switch"),
    path("<slug:study>/preview/", staff_pages.preview, name="preview"),
    path("<slug:study>/design/", designer.edit, name="design"),
    path("<slug:study>/design/file/", designer.edit_file, name="file"),
    path("<slug:study>/design/export/", designer.export, name="export"),
    path("<slug:study>/launch/", staff_pages.launch, name="launch"),
    path("<slug:study>/launch/<int:number>/", staff_pages.version_page, name="version"),
    path("<slug:study>/messages/", staff_pages.inbox, name="messages"),
    path("<slug:study>/messages/count/", staff_pages.unanswered, name="unanswered"),
    path("<slug:study>/answers/", answers.answers_page, name="answers"),
    path("<slug:study>/delete/", staff_pages.delete, name="delete"),
]
