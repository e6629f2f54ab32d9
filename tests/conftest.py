import sys

import pytest
from hypothesis import settings

from benchmarks.public_data import corpora_folder
from negolab.jobs.attempts import claim
from negolab.jobs.work import perform
from negolab.models import Job, Membership, Project, Role, User
from tests.harness.browser import browser, open_page  # noqa: F401
from tests.harness.causals import tiny_causal  # noqa: F401
from tests.harness.chats import take_seat, take_seats  # noqa: F401
from tests.harness.embedders import embedder_folder, embedding_server  # noqa: F401
from tests.harness.encoders import tiny_encoder  # noqa: F401
from tests.harness.forecasts import forecaster_folder, seer  # noqa: F401
from tests.harness.llms import llm_folder, scripted_llm  # noqa: F401
from tests.harness.negotiators import gru_folder  # noqa: F401
from tests.harness.queues import make_corpus, make_queue  # noqa: F401
from tests.harness.server import no_stray_worker, server, shared_server  # noqa: F401
from tests.harness.skips import pytest_make_collect_report, pytest_runtest_makereport  # noqa: F401
from tests.harness.sockets import open_socket  # noqa: F401
from tests.harness.studies import join, make_study, study  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Run the server's tests last, so that it is started once."""
    items.sort(key=lambda item: "server" in item.fixturenames)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Parallel workers have homes of their own, so their databases need no other names."""


@pytest.fixture(autouse=True)
def subnormal_numbers():
    """Training on a CPU turns them off for its process, and hypothesis draws no floats without."""
    yield
    if torch := sys.modules.get("torch"):
        torch.set_flush_denormal(False)


@pytest.fixture(scope="session")
def corpora():
    """The folder of real corpora, which are not ours to ship."""
    folder = corpora_folder()
    if not folder.is_dir():
        pytest.skip(f"No real corpora in {folder}: point NEGOLAB_CORPORA at a copy")
    return folder


@pytest.fixture
def project(db):
    return Project.objects.get_or_create(slug="default", defaults={"name": "My lab"})[0]


@pytest.fixture
def member(project):
    """Makes a member of the project: `member("ada", Role.WIZARD)`."""

    def make(name, role):
        user = User.objects.create_user(name)
        Membership.objects.create(project=project, user=user, role=role)
        return user

    return make


@pytest.fixture
def run_jobs(db):
    """Does the queued jobs in this process and returns them, for tests that need no worker."""

    def run():
        jobs = list(Job.objects.filter(state=Job.State.QUEUED).order_by("pk"))
        for job in jobs:
            assert claim(job)
            perform(job)
            job.refresh_from_db()
        return jobs

    return run


@pytest.fixture
def researcher(member):
    return member("rita", Role.RESEARCHER)


@pytest.fixture
def wizard(member):
    return member("walt", Role.WIZARD)


@pytest.fixture
def annotator(member):
    return member("anna", Role.ANNOTATOR)


@pytest.fixture
def outsider(db):
    """A researcher of another project."""
    user = User.objects.create_user("otto")
    other = Project.objects.create(slug="other", name="Another lab")
    Membership.objects.create(project=other, user=user, role=Role.RESEARCHER)
    return user
