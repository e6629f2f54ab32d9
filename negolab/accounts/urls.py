from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from negolab.accounts import views
from negolab.accounts.forms import SignInForm

app_name = "accounts"
urlpatterns = [
    path(
        "sign-in/",
        LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm),
        name="sign-in",
    ),
    path("sign-in/<str:token>/", views.sign_in_link, name="link"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("password/", views.password, name="password"),
]
