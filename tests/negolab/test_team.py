import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from negolab.models import Invitation, Membership, Project, Role, User
from negolab.projects.team import invite

TEAM = "/p/default/team/"
PASSWORD = "plum-kettle-harbour"


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def roles(user):
    return sorted(user.memberships.filter(project__slug="default").values_list("role", flat=True))


def join(invitation, name):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return Client().post(invitation.get_absolute_url(), form)


def password_link(researcher, user):
    page = client_of(researcher).post(f"{TEAM}members/{user.pk}/reset/")
    return re.search(r"/sign-in/[\w-]+/", page.text)[0]


def test_a_researcher_invites_a_wizard_who_lands_on_the_console(open_page, researcher):
    team = open_page(TEAM, user=researcher)
    team.get_by_label("Role", exact=True).select_option("Wizard")
    team.get_by_role("button", name="Make a link").click()

    page = open_page(team.locator(".invitations code").inner_text(), phone=True)
    page.get_by_label("Username").fill("wanda")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create account and join").click()
    menu = page.get_by_role("navigation", name="Project")
    expect(menu.get_by_role("link")).to_have_text(["Console"])
    expect(page).to_have_url(re.compile("/p/default/console/$"))

    team.reload()
    team.on("dialog", lambda dialog: dialog.accept())
    team.get_by_role("button", name="Remove wanda").click()
    expect(team.get_by_text("wanda has left")).to_be_visible()
    assert page.reload().status == 404


def test_an_invitation_admits_only_as_many_as_it_has_places(project, researcher):
    invitation = invite(project, Role.ANNOTATOR, places=2, days=1, by=researcher)
    client_of(researcher).post(invitation.get_absolute_url())
    assert "already exists" in join(invitation, "RITA").text

    assert [join(invitation, name).status_code for name in "abc"] == [302, 302, 410]
    assert roles(User.objects.get(username="b")) == ["annotator"]
    assert not User.objects.filter(username="c").exists()


@pytest.mark.parametrize("how", ["expired", "revoked", "maker removed"])
def test_an_invitation_stops_working(project, researcher, member, how):
    maker = member("max", Role.RESEARCHER)
    invitation = invite(project, Role.RESEARCHER, places=1, days=1, by=maker)
    if how == "expired":
        Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    elif how == "revoked":
        client_of(researcher).post(f"{TEAM}invitations/{invitation.pk}/revoke/")
    else:
        client_of(researcher).post(f"{TEAM}members/{maker.pk}/remove/")
    assert join(invitation, "late").status_code == 410


def test_someone_with_an_account_joins_with_it_and_switches(project, researcher, outsider):
    url = invite(project, Role.WIZARD, places=1, days=1, by=researcher).get_absolute_url()
    client = client_of(outsider)
    client.get(url)
    assert roles(outsider) == []
    client.post(url, follow=True)
    assert roles(outsider) == ["wizard"]

    assert client.get("/").url == "/p/default/"
    client.get("/p/other/")
    assert client.get("/").url == "/p/other/"


def test_the_last_researcher_stays(researcher, wizard):
    client, own = client_of(researcher), f"{TEAM}members/{researcher.pk}/"
    assert "only researcher" in client.post(f"{own}remove/", follow=True).text
    assert "only researcher" in client.post(f"{own}roles/", {"roles": "wizard"}, follow=True).text
    assert roles(researcher) == ["researcher"]

    client.post(f"{TEAM}members/{wizard.pk}/roles/", {"roles": ["researcher"]})
    client.post(f"{own}roles/", {"roles": ["wizard", "annotator"]})
    assert (roles(wizard), roles(researcher)) == (["researcher"], ["annotator", "wizard"])


def test_a_password_link_ends_the_old_password_and_sessions(researcher, wizard):
    wizard.set_password(PASSWORD)
    wizard.save()
    old, link = client_of(wizard), password_link(researcher, wizard)
    assert old.get("/projects/").status_code == 200

    assert Client().post(link).url == "/password/"
    assert old.get("/projects/").status_code == 302
    assert not Client().login(username="walt", password=PASSWORD)


def test_a_researcher_cannot_take_over_an_account_of_another_project(researcher, wizard, outsider):
    earlier = password_link(researcher, wizard)
    other = Project.objects.get(slug="other")
    Membership.objects.create(project=other, user=wizard, role=Role.ANNOTATOR)

    assert Client().post(earlier).status_code == 410
    assert client_of(researcher).post(f"{TEAM}members/{wizard.pk}/reset/").status_code == 403


def test_researchers_create_projects(researcher, wizard, outsider):
    client = client_of(researcher)
    assert client.post("/projects/", {"name": "Pilot Études"}).url == "/p/pilot-etudes/"
    assert client.get("/p/pilot-etudes/team/").status_code == 200
    assert "is taken" in client.post("/projects/", {"name": "Other"}).text
    assert client.get("/p/other/").status_code == 404
    assert "Give a short name" in client.post("/projects/", {"name": "実験"}).text
    assert client_of(wizard).post("/projects/", {"name": "Mine"}).status_code == 403


def test_a_renamed_project_keeps_its_address(researcher):
    page = client_of(researcher).post(f"{TEAM}name/", {"name": "<Haggle> lab"}, follow=True)
    assert "now called &lt;Haggle&gt; lab" in page.text
    assert Project.objects.get().slug == "default"
