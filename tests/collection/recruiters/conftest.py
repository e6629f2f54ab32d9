import pytest

from collection.models import Listing
from collection.recruiters.prolific import listings, signatures
from collection.recruiters.prolific.api import Api
from tests.harness.office import Office
from tests.harness.platforms import Prolific
from tests.harness.visitor import Visitor

# A game that runs out of time gives the employer 210 points, and so a bonus of 1.50.
PAY = {"base": "2.50", "bonus": {"per_point": "0.15", "above": 200}}


@pytest.fixture(autouse=True)
def prolific(monkeypatch):
    """Always there, so that no test of this folder can reach the real one."""
    with Prolific() as stand_in:
        monkeypatch.setenv("NEGOLAB_PROLIFIC_API_URL", stand_in.url)
        monkeypatch.setenv("NEGOLAB_PROLIFIC_TOKENS", f"default={stand_in.TOKEN}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(signatures, "_RINGS", {})
        yield stand_in


@pytest.fixture
def make_office(make_study, researcher):
    """A launched study that pays, on this platform."""

    def make(platform, quota=10, currency=None, launch=True, **recruiter):
        currency = currency or ("GBP" if platform == "prolific" else "USD")
        study = make_study(
            launch=launch,
            conditions=[{"name": "plain", "quota": quota}],
            pay=PAY | {"currency": currency},
            recruiter={"platform": platform, **recruiter},
            codes={"completed": "ALLDONE", "declined": "NOTHANKS"},
        )
        return Office(study, researcher)

    return make


@pytest.fixture
def link_for():
    """The link as the study's platform gives it to this worker."""

    def link(study, worker, task=None):
        query = {
            "link": f"id={worker}",
            "prolific": f"PROLIFIC_PID={worker}&STUDY_ID=study1&SESSION_ID={task or 's' + worker}",
            "mturk": f"workerId={worker}&assignmentId=A{worker}{task or ''}&hitId={task or 'H1'}"
            "&turkSubmitTo=https://www.mturk.com/",
        }[study.draft["recruiter"]["platform"]]
        return f"/s/{study.slug}/?{query}"

    return link


@pytest.fixture
def complete(link_for, prolific):
    """Takes a worker from the link to the code."""

    def complete(office, worker):
        visitor = Visitor(link_for(office.study, worker)).start().end_game().submit()
        prolific.submission(worker, "AWAITING REVIEW", "ALLDONE")
        if Listing.objects.filter(study=office.study).exists():
            listings.sync(office.study, Api(office.study.project))
        return visitor

    return complete


@pytest.fixture
def published(make_office):
    office = make_office("prolific")
    office.prolific("draft")
    assert "the study is active" in office.prolific("PUBLISH")
    return office
