from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from negolab.accounts.links import issue_link
from negolab.models import SignInLink

PASSWORD = "plum-kettle-harbour"
NEW = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def signed_in(client):
    return client.get("/projects/").status_code == 200


def test_a_link_survives_previews_and_works_once(client, researcher):
    link = issue_link(researcher)
    assert link.split("/")[-2] not in str(SignInLink.objects.values())
    assert client.get(link).status_code == client.head(link).status_code == 200
    assert not signed_in(client)

    client.post(link)
    assert signed_in(client)
    late = Client()
    assert late.post(link).status_code == 410
    assert not signed_in(late)


def test_a_link_expires(client, researcher):
    link = issue_link(researcher)
    SignInLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.post(link).status_code == 410


def test_the_command_names_the_nearest_user(researcher):
    with pytest.raises(CommandError, match="rita"):
        call_command("sign_in_link", "ritta")


def test_a_link_lets_one_replace_a_forgotten_password(client, researcher):
    researcher.set_password("forgotten long ago")
    researcher.save()
    client.post(issue_link(researcher))

    weak = {"new_password1": "password", "new_password2": "password"}
    assert "too short" in client.post("/password/", weak).text
    assert client.post("/password/", NEW).status_code == 302
    client.post("/sign-out/")
    assert not signed_in(client)

    client.post("/sign-in/", {"username": "rita", "password": "forgotten long ago"})
    assert not signed_in(client)
    client.post("/sign-in/", {"username": "rita", "password": PASSWORD})
    assert signed_in(client)
    assert "Old password" in client.post("/password/", NEW).text


def test_sign_in_leads_on_only_within_the_site(client, researcher):
    researcher.set_password(PASSWORD)
    researcher.save()
    form = {"username": "rita", "password": PASSWORD}
    assert client.post("/sign-in/", form | {"next": "/p/default/jobs/"}).url == "/p/default/jobs/"
    assert client.post("/sign-in/", form | {"next": "https://example.org/"}).url == "/"
