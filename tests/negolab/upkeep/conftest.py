import shutil

import pytest

from benchmarks import services
from tests.harness.commands import negolab
from tests.harness.homes import Home


@pytest.fixture(scope="session")
def lived_in(tmp_path_factory):
    """A study with a pilot, a corpus, a snapshot and a model."""
    home = Home(tmp_path_factory.mktemp("lived-in"))
    script = (
        "from negolab.installation import set_up; set_up();"
        "from collection.demo import launch_presets; [*launch_presets(Project.objects.get())];"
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
