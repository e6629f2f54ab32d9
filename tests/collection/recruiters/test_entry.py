"""Coming from each platform, and going back to it."""

import html
import time

import jwt
import pytest

from collection.models import Participant, PlatformId
from collection.recruiters.prolific import signatures
from collection.studies.entry import enrol_preview, pilot_link
from collection.studies.mistakes import DesignError
from tests.harness.visitor import Visitor

SETTINGS = {"link": {"id_parameter": "id"}}
every_platform = pytest.mark.parametrize("platform", ["link", "prolific", "mturk"])


@every_platform
def test_a_worker_resumes_with_no_cookie_however_the_id_is_capitalised(
    make_office, link_for, platform
):
    study = make_office(platform, **SETTINGS).study
    link = link_for(study, "Ann1")
    first = Visitor(link).start()
    assert Visitor(link).token == Visitor(link.replace("=Ann1", "=ANN1")).token == first.token
    assert Visitor(link_for(study, "bob")).token != first.token
    assert Participant.objects.count() == 2


@every_platform
@pytest.mark.parametrize("worker", ["", "{{%PROLIFIC_PID%}}", "x" * 300, "a%00b"])
def test_a_link_with_no_usable_id_enrols_nobody(make_office, link_for, client, platform, worker):
    response = client.get(link_for(make_office(platform, **SETTINGS).study, worker))
    assert response.status_code == 403
    assert not Participant.objects.exists()


@pytest.mark.parametrize("platform", ["prolific", "mturk"])
def test_an_id_cannot_add_a_line_to_the_bonus_list(make_office, link_for, client, platform):
    link = link_for(make_office(platform).study, "ann,99.00%0Abob", task="T1")
    assert client.get(link).status_code == 403


@pytest.mark.parametrize("platform", ["prolific", "mturk"])
def test_one_part_cannot_be_handed_in_for_a_second_task(
    make_office, complete, link_for, client, platform
):
    office = make_office(platform)
    complete(office, "ann")
    response = client.get(link_for(office.study, "ann", task="second"))
    assert response.status_code == 403
    assert b"only once" in response.content


@every_platform
def test_pilots_and_previews_need_no_id_and_go_to_no_platform(make_office, platform):
    link = {"id_parameter": "id", "return_url": "https://lab.example.org/?c={code}"}
    study = make_office(platform, link=link).study
    for path in (pilot_link(study), enrol_preview(study).get_absolute_url()):
        page = Visitor(path).start().end_game().submit().html
        assert "ALLDONE" in page
        assert "hand-back" not in page


def test_the_preview_of_a_hit_shows_the_terms_and_enrols_nobody(make_office, client):
    study = make_office("mturk", description="Haggle <b>hard</b>").study
    response = client.get(f"/s/{study.slug}/?assignmentId=ASSIGNMENT_ID_NOT_AVAILABLE&hitId=H1")
    for text in ("Accept the HIT", "2.50 USD", "Haggle &lt;b&gt;"):
        assert text in response.content.decode()
    assert not Participant.objects.exists()


@pytest.mark.parametrize(
    "origin",
    [
        "",
        "http://www.mturk.com",
        "https://www.mturk.com.example.org",
        "https://www.mturk.com@example.org",
    ],
)
def test_a_hit_is_submitted_only_to_a_listed_host(make_office, link_for, client, origin):
    link = link_for(make_office("mturk").study, "ann").replace("https://www.mturk.com/", origin)
    assert client.get(link).status_code == 403
    assert not Participant.objects.exists()


def test_a_hit_that_was_accepted_again_submits_the_new_assignment(
    make_office, link_for, monkeypatch
):
    link = link_for(make_office("mturk").study, "ann")
    Visitor(link).start().end_game().submit()
    worker = Visitor(link.replace("=Aann", "=Aagain"))
    assert 'action="https://www.mturk.com/mturk/externalSubmit"' in worker.html
    assert 'name="assignmentId" value="Aagain"' in worker.html
    monkeypatch.setenv("NEGOLAB_MTURK_HOSTS", "workersandbox.mturk.com")
    assert "externalSubmit" not in worker.open().html


def test_someone_who_earned_nothing_is_asked_to_return_the_hit(make_office, link_for):
    page = Visitor(link_for(make_office("mturk").study, "ann")).submit(consent="no").html
    assert "return this HIT" in page
    assert "externalSubmit" not in page


def test_prolific_gets_the_code_of_each_way_out(make_office, link_for, complete):
    office = make_office("prolific")
    declined = Visitor(link_for(office.study, "bob")).submit(consent="no")
    for worker, code in [(complete(office, "ann"), "ALLDONE"), (declined, "NOTHANKS")]:
        assert f'href="https://app.prolific.com/submissions/complete?cc={code}"' in worker.html
        assert f'<code id="code">{code}</code>' in worker.html


def test_a_return_url_grants_credit_only_to_those_who_earned_it(make_office, link_for, complete):
    url = "https://lab.example.org/credit.aspx?token=7&survey_code={id}"
    office = make_office("link", link={"id_parameter": "id", "return_url": url})
    page = html.unescape(complete(office, "a%26b=1").html)
    assert 'href="https://lab.example.org/credit.aspx?token=7&survey_code=a%26b%3D1"' in page
    assert "credit.aspx" not in Visitor(link_for(office.study, "bob")).submit(consent="no").html


def test_a_class_is_asked_for_the_id(make_office, client):
    study = make_office("link", link={"id_parameter": "id", "id_question": "Your number"}).study
    assert b"Your number" in client.get(f"/s/{study.slug}/").content
    assert not Participant.objects.exists()
    Visitor(f"/s/{study.slug}/?id=+１２3+")
    assert PlatformId.objects.get().worker_id == "123"


@pytest.mark.parametrize(
    ("platform", "settings", "message"),
    [
        (
            "mturk",
            {"mturk": {"countries": ["UK"]}},
            "countries.1.: The United Kingdom's code is GB",
        ),
        ("mturk", {"currency": "EUR"}, "pay.currency: This platform pays in USD only"),
        ("prolific", {"prolific": {"signed": True}}, "prolific.workspace: Signed links need"),
        ("prolific", {"prolific": {"api_url": "x"}}, "Unknown setting “api_url”"),
        ("link", {"link": {"return_url": "javascript:alert(1)"}}, "starting with https://"),
        ("link", {"link": {"return_url": "https://example.org/{ID}"}}, "not {ID}"),
        ("link", {"link": {"return_url": "https://example.org/{id}"}}, "id_parameter: Name one"),
        ("prolifc", {}, "Did you mean “prolific”"),
    ],
)
def test_mistakes_are_named_by_field(make_office, platform, settings, message):
    with pytest.raises(DesignError, match=message):
        make_office(platform, **settings)


VALUES = {"PROLIFIC_PID": "ann", "STUDY_ID": "study1", "SESSION_ID": "sann"}


@pytest.fixture
def door(make_office, prolific):
    study = make_office(
        "prolific", prolific={"signed": True, "workspace": prolific.WORKSPACE}
    ).study
    return f"http://testserver/s/{study.slug}/"


def test_a_signed_link_is_believed_over_its_plain_parameters(door, prolific):
    token = prolific.sign(f"{door}?PROLIFIC_PID=ann", VALUES)
    for _ in range(3):
        Visitor(f"{door}?PROLIFIC_PID=mallory&prolific_token={token}")
    assert PlatformId.objects.get().worker_id == "ann"
    assert prolific.count("jwks.json") == 1


def test_bad_tokens_each_get_their_true_reason(door, prolific, client):
    claims = jwt.decode(prolific.sign(door, VALUES), options={"verify_signature": False})
    reasons = {
        "": "not signed",
        "a.b.c": "not valid",
        prolific.sign(door, VALUES, exp=int(time.time()) - 60): "expired",
        prolific.sign(door, VALUES, key="forged"): "not valid",
        prolific.sign(door, VALUES, kid="made-up", key="forged"): "not valid",
        jwt.encode(claims, None, "none", {"kid": "first"}): "not valid",
        jwt.encode(claims, "k" * 32, "HS256", {"kid": "first"}): "not valid",
        prolific.sign("http://testserver/s/another/", VALUES): "another study",
        prolific.sign(door, VALUES | {"workspace_id": "theirs"}): "another study",
        prolific.sign(door, VALUES, prolific="text"): "another study",
    }
    for token, reason in reasons.items():
        response = client.get(door, VALUES | {"prolific_token": token})
        assert (response.status_code, reason in response.content.decode()) == (403, True), reason
    assert not Participant.objects.exists()
    assert prolific.count("jwks.json") == 1


def test_keys_are_renewed_and_outlast_an_outage(door, prolific, client, monkeypatch):
    def enter(kid):
        return client.get(door, {"prolific_token": prolific.sign(door, VALUES, kid=kid)})

    monkeypatch.setattr(signatures, "ASK_EVERY_S", 0)
    prolific.faults["jwks.json"] = [lambda _: (503, "")]
    assert b"cannot reach Prolific" in enter("first").content
    assert enter("first").status_code == 302
    prolific.key_ids = ["first", "second"]
    assert enter("second").status_code == 302

    monkeypatch.setattr(signatures, "KEYS_LAST_S", 0)
    prolific.faults["jwks.json"], prolific.key_ids = [lambda _: (503, "")], ["second"]
    assert enter("first").status_code == 302
    assert enter("first").status_code == 403
