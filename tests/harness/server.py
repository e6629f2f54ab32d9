"""A real `negolab serve`, on the tests' own database."""

import contextlib
import signal
import subprocess
import time
import urllib.request

import psutil
import pytest
from django.db import OperationalError
from django.db.backends.base.operations import BaseDatabaseOperations

from benchmarks.services import free_port
from negolab import processes


def wait_for(condition, timeout=60):
    """The condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {timeout} s"
        time.sleep(0.05)
    return value


def is_alive(process):
    try:
        # A zombie's other threads hold its files and locks until the last has gone.
        dead = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
        return process.is_running() and not dead
    except psutil.NoSuchProcess:
        return False


class Server:
    def __init__(self, log_path, command="serve", **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}"
        self.command, self.environment, self.log_path = command, environment, log_path
        self.process, self.options = None, []

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self):
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                processes.module_command(
                    "negolab", self.command, "--port", str(self.port), *self.options
                ),
                env=processes.environment() | self.environment,
                stdout=log,
                stderr=log,
            )
        # The demo makes its sample data before it answers.
        wait_for(self.is_ready, timeout=180)

    def is_ready(self):
        assert self.running, self.log
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with contextlib.suppress(OSError), direct.open(f"{self.url}/healthz", timeout=5):
            return True
        return False

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def child(self, name):
        """The supervisor's "web" or "worker" process."""
        children = psutil.Process(self.process.pid).children()
        return next(child for child in children if name in child.cmdline())

    def kill(self, number=signal.SIGKILL):
        """Signal the supervisor alone, by default as `kill -9`, and see all its processes end."""
        family = self.descendants()
        self.process.send_signal(number)
        self.process.wait(30)
        wait_for(lambda: not any(map(is_alive, family)), timeout=20)

    def stop(self):
        if self.running:
            self.kill(signal.SIGTERM)


def _flush_in_the_end(operations, statements):
    """On PostgreSQL, emptying the tables can deadlock with a request that is still under way."""
    for _ in range(5):
        with contextlib.suppress(OperationalError):
            return _flush(operations, statements)
    return _flush(operations, statements)


_flush = BaseDatabaseOperations.execute_sql_flush


SHARED = pytest.StashKey[Server]()


@pytest.fixture(autouse=True)
def no_stray_worker(request):
    """A server left by an earlier test would take the jobs that this one runs itself."""
    if "server" not in request.fixturenames and (shared := request.config.stash.get(SHARED, None)):
        shared.stop()


@pytest.fixture(scope="session")
def shared_server(django_db_setup, tmp_path_factory, pytestconfig):
    shared = pytestconfig.stash[SHARED] = Server(tmp_path_factory.mktemp("server") / "log.txt")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", _flush_in_the_end)
        yield shared
    shared.stop()


@pytest.fixture
def server(shared_server, transactional_db):
    """The running server. It outlives the test, but the database is emptied after each."""
    if not shared_server.running:
        shared_server.start()
    seen = len(shared_server.log)
    yield shared_server
    print(shared_server.log[seen:], end="")
