"""Walks every route and socket as each role and as outsiders.

Routes come from the resolver, so a new one is walked without being listed. It is expected to be for
researchers only, unless the tables below say otherwise. A route with a new kind of object in its
address needs one such object in `furnish`.
"""

import re
from dataclasses import dataclass

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from agents.games import job_candidate
from agents.games.travel.catalogue import built_in_catalogue
from annotation.queues.lifecycle import create_queue
from annotation.schemes.catalogue import adopt, preset
from collection.corpora.uploads import keep_upload
from collection.models import Corpus, SavedDomain
from collection.store.dialogues import save_dialogues
from collection.studies import lifecycle
from collection.studies.mistakes import parse_design
from negolab.asgi import socket_routes
from negolab.jobs.queue import submit
from negolab.models import Membership, Project, Role, TrainedModel, User
from negolab.projects.team import invite
from tests.harness.browser import session_of
from tests.harness.queues import talk
from tests.harness.routes import routes
from tests.harness.studies import SMALLEST
from training.snapshots.freezing import freeze
from training.snapshots.recipe import Recipe

PROJECT = "p/<slug:project>/"
# Open to anyone. Those with a token in the address answer only to a real one.
PUBLIC = re.compile(
    r"healthz|sign-in/(<str:token>/)?|sign-out/|join/<str:token>/|s/<slug:slug>/|w/<slug:token>/.*"
)
ANY_ACCOUNT = {"", "password/", "projects/"}
# What each role may open after /p/PROJECT/.
ALLOWED = {
    "researcher": re.compile(r".*"),
    "wizard": re.compile(r"|console/.*"),
    "annotator": re.compile(r"|queues/|queues/<slug:queue>/work/.*"),
}
# Values that mean something only within their parent, and so are the same in every project.
RELATIVE = {"launch": 1, "outputs": "echo.txt", "payouts": 1, "steps": "bid"}
PARAMETER = re.compile(r"([\w-]+)/<[\w:]+>")
PRIVATE = "confidential"


def staff_routes():
    return [route for route in routes() if route.startswith(PROJECT)]


def address(route, values):
    """Each parameter is filled by the word that comes before it."""
    missing = set(PARAMETER.findall(route)) - values.keys()
    assert not missing, f"{route}: add an object for {missing} to `furnish`"
    return "/" + PARAMETER.sub(lambda match: f"{match[1]}/{values[match[1]]}", route)


def answer(client, method, url):
    """The response to a request whose effects are then undone."""
    with transaction.atomic():
        response = client.generic(method, url)
        response.seen = b"".join(response).decode(errors="replace")
        transaction.set_rollback(True)
    return response


def client_of(user):
    client = Client(raise_request_exception=False)
    if user:
        client.force_login(user)
    return client


@dataclass
class Lab:
    values: dict
    seat_token: str


@pytest.fixture
def furnish(join, run_jobs):
    """Gives a project one of everything, each with `mark` in its name."""

    def furnish(project, mark):
        colleague = User.objects.create_user(f"{mark}-colleague")
        Membership.objects.create(project=project, user=colleague, role=Role.WIZARD)
        design = parse_design(SMALLEST | {"title": f"{mark} title"})
        study = lifecycle.create_study(project, f"{mark}-study", design)
        lifecycle.launch(study)
        study.payouts.create(number=1, platform="link", lines=[], by_api=False, state="listed")
        participant = join(study)
        seat = participant.seats.get()
        job = submit(project, "sample-echo", {"text": mark}, title=mark)
        run_jobs()
        manifest = {"kind": "svm", "scheme": "acts", "game": "job", "metrics": {}, "settings": {}}
        model = TrainedModel.objects.create(
            project=project, name=mark, kind="svm", manifest=manifest
        )
        model.folder.mkdir(parents=True)
        definition = job_candidate().to_json() | {"name": mark}
        domain = SavedDomain.objects.create(project=project, name=mark, definition=definition)
        stock = built_in_catalogue().to_json() | {"name": mark}
        corpus = Corpus.objects.create(project=project, name=mark)
        save_dialogues(corpus, [talk(mark)])
        queue = create_queue(
            corpus,
            f"{mark}-queue",
            "label",
            schemes=[adopt(corpus, preset("trip-phases"))],
            annotators=User.objects.filter(memberships__project=project).exclude(
                memberships__role=Role.WIZARD
            ),
        )
        values = {
            "p": project.slug,
            "annotators": queue.annotators.first().user_id,
            "catalogues": project.catalogues.create(name=mark, definition=stock).pk,
            "chats": seat.chat_id,
            "corpora": study.corpus_id,
            "dialogues": seat.chat.dialogue_id,
            "uploads": keep_upload(project, [SimpleUploadedFile(f"{mark}.csv", b"who,text\na,Hi")]),
            "domains": domain.pk,
            "doubts": project.jobs.create(kind="doubts", title=mark).pk,
            "forecasts": project.jobs.create(kind="forecast-grid", title=mark).pk,
            "invitations": invite(project, Role.WIZARD, 1, 1, colleague).pk,
            "jobs": job.pk,
            "learning-curves": project.jobs.create(kind="learning-curves", title=mark).pk,
            "members": colleague.pk,
            "models": model.pk,
            "participants": participant.pseudonym,
            "queues": queue.name,
            "schemes": queue.schemes[0].pk,
            "snapshots": freeze(corpus, f"{mark}-snapshot", Recipe()).pk,
            "soft-labels": project.jobs.create(kind="soft-labels", title=mark).pk,
            "studies": study.slug,
        }
        return Lab(values | RELATIVE, seat.token)

    return furnish


@pytest.fixture
def ours(furnish, project, people):
    return furnish(project, PRIVATE)


@pytest.fixture
def theirs(furnish, outsider):
    return furnish(Project.objects.get(slug="other"), "elsewhere")


@pytest.fixture
def people(researcher, wizard, annotator, outsider):
    return {
        "researcher": researcher,
        "wizard": wizard,
        "annotator": annotator,
        "outsider": outsider,
        "anonymous": None,
    }


def test_outside_projects_only_the_listed_routes_exist():
    others = [route for route in routes() if not route.startswith(PROJECT)]
    assert {route for route in others if not PUBLIC.fullmatch(route)} == ANY_ACCOUNT


def test_an_anonymous_visitor_gets_nothing_without_a_real_token(ours):
    client = client_of(None)
    for route in ANY_ACCOUNT:
        assert client.get(f"/{route}").url.startswith("/sign-in/"), route
    for route in (route for route in routes() if "token>" in route):
        url = "/" + re.sub(r"<.+?>", "g" * 32, route)
        for method in ("GET", "POST"):
            assert answer(client, method, url).status_code in (404, 405, 410), (method, url)


@pytest.mark.parametrize("who", ["researcher", "wizard", "annotator", "outsider", "anonymous"])
def test_each_route_admits_only_the_roles_that_need_it(ours, people, who):
    client, wrong = client_of(people[who]), []
    for route in staff_routes():
        url = address(route, ours.values)
        responses = [answer(client, method, url) for method in ("GET", "POST")]
        statuses = {response.status_code for response in responses} - {405}
        if who in ALLOWED and ALLOWED[who].fullmatch(route.removeprefix(PROJECT)):
            # An empty form names no object, and may get a 404 for that. One that the address
            # names must be found, or the test of foreign objects would prove nothing.
            found = statuses - {404} if route.count("<") > 1 else statuses
            right = found and statuses <= {200, 204, 302, 400, 404, 409, 422}
        else:
            right = statuses == {{"anonymous": 302, "outsider": 404}.get(who, 403)}
            right &= all(r.url.startswith("/sign-in/") for r in responses if r.status_code == 302)
            right &= not any(f"{PRIVATE} title" in response.seen for response in responses)
        if not right:
            wrong.append((route, statuses))
    assert wrong == []


def test_another_projects_objects_are_not_found_under_ones_own(ours, theirs, outsider):
    client, wrong, tried = client_of(outsider), [], 0
    for route in staff_routes():
        own = answer(client, "GET", address(route, theirs.values))
        assert PRIVATE not in own.seen, route
        # One at a time, so that a foreign child is also tried under one's own parent.
        for word in set(PARAMETER.findall(route)) - {"p", *RELATIVE}:
            url = address(route, theirs.values | {word: ours.values[word]})
            statuses = {answer(client, method, url).status_code for method in ("GET", "POST")}
            tried += 1
            if statuses - {405} != {404}:
                wrong.append((url, statuses))
    assert wrong == []
    assert tried > 20


def opens(server, path, user=None, origin=None):
    """Whether the socket lets us in and answers."""
    headers = {"Cookie": f"sessionid={session_of(user)}"} if user else {}
    try:
        with connect(
            f"{server.socket_url}/{path}",
            origin=origin or server.url,
            additional_headers=headers,
            proxy=None,
        ) as socket:
            socket.send('{"type": "sync"}')
            return bool(socket.recv(timeout=20))
    except (InvalidStatus, ConnectionClosed):
        return False


def test_each_socket_admits_only_those_who_need_it(server, ours, people):
    expected = {
        "ws/chat/<slug:token>/": set(),
        "ws/console/<slug:project>/": {"researcher", "wizard"},
    }
    found = {}
    for route in (str(route.pattern) for route in socket_routes()):
        path = route.replace("<slug:project>", "default").replace("<slug:token>", "g" * 32)
        found[route] = {who for who, user in people.items() if opens(server, path, user)}
    assert found == expected

    assert opens(server, f"ws/chat/{ours.seat_token}/")
    assert not opens(server, "ws/console/default/", people["wizard"], origin="https://example.org")
