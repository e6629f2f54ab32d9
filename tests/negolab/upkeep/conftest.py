import json
import shutil

import pytest

from benchmarks import services
from tests.harness.commands import negolab


class Home:
    """An installation apart from the tests' own, used only through its commands."""

    def __init__(self, folder, **environment):
        self.folder = folder
        self.environment = {
            "DJANGO_SETTINGS_MODULE": "negolab.settings",
            "NEGOLAB_HOME": str(folder),
        }
        self.environment |= {"DATABASE_URL": "", "REDIS_URL": ""} | environment

    def __call__(self, *words):
        done = negolab(*words, "--json", **self.environment)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def refusal(self, *words):
        done = negolab(*words, **self.environment)
        assert done.returncode and "Traceback" not in done.stderr, done.stderr
        return done.stderr

    def rows(self):
        done = negolab("dumpdata", "--all", **self.environment)
        return sorted(json.loads(done.stdout), key=lambda row: (row["model"], str(row["pk"])))


@pytest.fixture(scope="session")
def lived_in(tmp_path_factory):
    """A study with a pilot, a corpus, a snapshot and a model."""
    home = Home(tmp_path_factory.mktemp("lived-in"))
    script = (
        "from negolab.installation import set_up; set_up();"
        "from collection.demo import launch_presets; launch_presets(Project.objects.get());"
        "from django.core.management import call_command as run;"
        "run('synthesize', '--corpus', 'synthetic-trips', '--dialogues', '20');"
        "run('simulate', 'job-biased', '--workers', '2');"
        "run('snapshot', 'synthetic-trips', '--name', 'frozen');"
        "run('train', 'svm', '--snapshot', 'frozen', '--scheme', 'phase', '--name', 'phases')"
    )
    done = negolab("shell", "-c", script, **home.environment)
    assert done.returncode == 0, done.stderr
    return home


@pytest.fixture
def home(tmp_path, lived_in):
    """`home("a")` is empty, and `home("a", used=True)` a copy of the one that is lived in."""

    def make(name, used=False, **environment):
        if used:
            shutil.copytree(lived_in.folder, tmp_path / name)
        return Home(tmp_path / name, **environment)

    return make


@pytest.fixture(scope="session")
def postgres():
    if not services.installed():
        pytest.skip(services.HOW_TO_GET)
    running = services.Postgres().start()
    yield running
    running.remove()
