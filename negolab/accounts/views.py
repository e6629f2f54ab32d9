"""The sign-in link's page, and the account's own."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from negolab.accounts.links import find_link, use_link
from negolab.projects.access import signed_in

_CAME_BY_LINK = "came_by_link"


@never_cache
def sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, because mail and chat programs fetch links to preview them."""
    if request.method != "POST":
        link = find_link(token)
    elif link := use_link(token):
        login(request, link.user)
        request.session[_CAME_BY_LINK] = True
        return redirect("accounts:password" if link.issued_by else "home")
    return render(request, "accounts/link.html", {"link": link}, status=200 if link else 410)


@login_required
def password(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    # Someone who came by link has usually forgotten the old password.
    knows_old = user.has_usable_password() and not request.session.get(_CAME_BY_LINK)
    data = request.POST if request.method == "POST" else None
    form = PasswordChangeForm(user, data) if knows_old else SetPasswordForm(user, data)
    form.fields["new_password1"].help_text = "At least 10 characters, and not a common one."
    form.fields["new_password2"].help_text = ""
    if form.is_valid():
        form.save()
        user.sign_in_links.all().delete()
        update_session_auth_hash(request, user)
        request.session.pop(_CAME_BY_LINK, None)
        messages.success(request, f"Your password is set. Sign in with it as {user.username}.")
        return redirect("home")
    return render(request, "accounts/password.html", {"form": form})
