import io
import zipfile
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.games import job_candidate
from agents.games.domain import Domain
from agents.games.genius import read_genius
from collection.domains.library import save_domain
from collection.models import Corpus, Dialogue, SavedDomain
from tests.agents.genius_files import FLAT, NONLINEAR
from tests.agents.tables import random_domain

URL = "/p/default/domains/"


@pytest.fixture
def browser(client, researcher):
    client.force_login(researcher)
    return client


@pytest.fixture
def flat(project):
    return save_domain(project, read_genius("Flat", FLAT).domain)


class Fields(HTMLParser):
    """What a browser would submit from a page."""

    def __init__(self, response):
        super().__init__()
        self.values, self.name = {}, None
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.name = attrs.get("name", self.name)
        if tag == "input" and attrs["type"] == "checkbox":
            self.values |= {self.name: "on"} if "checked" in attrs else {}
        elif tag == "input" or (tag == "option" and "selected" in attrs):
            self.values[self.name] = attrs.get("value", "")

    def handle_data(self, data):
        if self.lasttag == "textarea" and data.strip():
            self.values[self.name] = data


def upload(browser, texts, **fields):
    files = [
        SimpleUploadedFile(n, t if isinstance(t, bytes) else t.encode()) for n, t in texts.items()
    ]
    return browser.post(f"{URL}upload/", {"uploads": files, **fields}, follow=True)


def resave(browser, saved, **changes):
    url = f"{URL}{saved.pk}/edit/"
    return browser.post(url, Fields(browser.get(url)).values | changes)


def test_genius_files_are_uploaded_together(browser):
    page = upload(browser, FLAT, name="Flat <b>")
    assert "Outcomes of Flat &lt;b&gt;" in page.text
    assert "<b>" not in page.text
    assert SavedDomain.objects.get().domain.roles == ("tenant", "landlord")


def test_a_zip_of_several_saves_those_that_can_be_played(browser):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for folder, texts in (("Good", FLAT), ("Odd", NONLINEAR)):
            for name, text in texts.items():
                archive.writestr(f"all/{folder}/{name}", text)
    page = upload(browser, {"all.zip": packed.getvalue()})
    assert "“Odd” was left out" in page.text
    assert SavedDomain.objects.get().name == "Good"


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (NONLINEAR, "nonlinear"),
        ({"notes.txt": "hello"}, "no Genius file"),
        ({"cut.zip": b"PK\x03\x04 cut"}, "damaged"),
        ({"big.xml": " " * 3_000_000}, "the limit"),
        ({}, "Choose the files"),
    ],
)
def test_a_refused_upload_says_why_and_saves_nothing(browser, texts, cause):
    assert cause in upload(browser, texts).text
    assert not SavedDomain.objects.exists()


def test_yaml_goes_out_and_replaces_only_when_asked(browser, flat):
    text = browser.get(f"{URL}{flat.pk}/yaml/").text.replace("reservation: 30", "reservation: 44")
    assert "already has a domain named" in upload(browser, {"flat.yaml": text}).text
    upload(browser, {"flat.yaml": text}, replace="on")
    assert SavedDomain.objects.get(pk=flat.pk).domain.scorecard("tenant").reservation == 44


@pytest.mark.parametrize(
    "domain", [job_candidate(), *(Domain.model_validate(random_domain(n)) for n in range(4))]
)
def test_saving_the_form_untouched_changes_nothing(browser, project, domain):
    assert resave(browser, save_domain(project, domain)).status_code == 302
    assert SavedDomain.objects.get().domain == domain


def test_a_renamed_value_keeps_its_points_and_its_synonyms_are_understood(browser, flat):
    resave(browser, flat, **{"i0-r1-name": "a cat", "i0-r1-synonyms": "moggy, 1,000 cats"})
    domain = SavedDomain.objects.get().domain
    assert domain.issues[0].values[1].synonyms == ("moggy", "1,000 cats")
    assert domain.scorecard("tenant").points["Pets"]["a cat"] == 25
    assert "Offer · Pets · a cat" in browser.get(f"{URL}{flat.pk}/", {"sentence": "my moggy"}).text


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"i0-r1-name": "NONE"}, "is listed twice"),
        ({"i0-r0-p1": "1,5"}, "Write a number"),
        ({"i0-r0-p1": "nan"}, "Write a number"),
        ({"i1-low": "99"}, "must be below"),
        ({"i0-r0-default": "on", "i0-r1-default": "on"}, "Only one value"),
        ({"c1-role": "0"}, "has no scorecard"),
        ({"name": "job"}, "built-in game"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(browser, flat, changes, message):
    page = resave(browser, flat, **changes)
    assert message in page.text
    assert changes.items() <= Fields(page).values.items()
    assert SavedDomain.objects.get().definition == flat.definition


def test_removing_a_scorecard_takes_its_points_along(browser):
    url = f"{URL}job/copy/"
    shorter = browser.post(url, Fields(browser.get(url)).values | {"action": "remove-card:0"})
    browser.post(url, Fields(shorter).values)
    assert SavedDomain.objects.get().domain.scorecards == job_candidate().scorecards[1:]


def test_deals_are_plotted_against_the_front(browser, project, flat):
    corpus = Corpus.objects.create(project=project, name="pilot")
    terms = [{"Pets": "one cat", "Months": 16}, {"Pets": "none", "Months": 6}, {"Pets": "a dog"}]
    for key, each in enumerate(terms):
        Dialogue.objects.create(
            corpus=corpus,
            key=key,
            game="issues",
            scenario=flat.definition,
            status="deal",
            outcome={"terms": each},
        )
    page = browser.get(f"{URL}{flat.pk}/").text
    assert "1 of 2 deals reached the front" in page
    assert "1 more had terms" in page
    assert "Deals appear here" in browser.get(f"{URL}job/").text


def test_only_the_projects_researchers_get_in(client, flat, wizard, outsider, researcher):
    for user, project, status in ((wizard, "default", 403), (outsider, "other", 404)):
        client.force_login(user)
        for page in ("", "edit/", "copy/", "yaml/"):
            assert client.get(f"/p/{project}/domains/{flat.pk}/{page}").status_code == status
        assert client.post(f"/p/{project}/domains/{flat.pk}/delete/").status_code == status
    client.force_login(researcher)
    assert "is deleted" in client.post(f"{URL}{flat.pk}/delete/", follow=True).text
    assert not SavedDomain.objects.exists()
