import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core import checks
from django.core.management import get_commands, load_command_class

from negolab import cli, processes
from tests.harness.commands import negolab


def test_help_lists_our_commands_and_not_djangos():
    printed = negolab("--help").stdout
    assert "sign-in-link" in printed
    assert "Run the web server and the job worker" in printed
    assert "makemigrations" not in printed


@pytest.mark.parametrize("name", [n for n, app in get_commands().items() if "django" not in app])
def test_a_command_explains_each_argument_and_is_in_the_manual(name):
    command = load_command_class(get_commands()[name], name)
    typed = name.replace("_", "-")
    assert cli._own_commands()[typed] == command.help != ""
    assert [a.dest for a in command.create_parser("negolab", name)._actions if not a.help] == []
    assert f"| `{typed}" in (Path(__file__).parents[2] / "docs" / "commands.md").read_text()


def test_a_mistyped_command_gets_the_nearest_name():
    done = negolab("sreve")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Did you mean “serve”?" in done.stderr


def test_a_command_sets_up_an_empty_home(tmp_path):
    done = negolab("sign-in-link", "--json", NEGOLAB_HOME=str(tmp_path / "new"))
    assert json.loads(done.stdout)["user"] == "researcher"
    assert (tmp_path / "new" / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("NEGOLAB_PUBLIC_URL", "lab.example.org"),
        ("NEGOLAB_PUBLIC_URL", "https://example.org/lab"),
        ("NEGOLAB_LONG_JOBS", "0"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/lab"),
        ("REDIS_URL", "localhost"),
        ("NEGOLAB_HOME", __file__),
    ],
)
def test_a_bad_setting_is_named(name, value):
    done = negolab("sign-in-link", **{name: value})
    assert done.returncode == 1
    assert name in done.stderr
    assert "Traceback" not in done.stderr
    assert "hunter2" not in done.stderr


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / "negolab.sqlite3").write_text("not a database, " * 100)
    done = negolab("sign-in-link", NEGOLAB_HOME=str(tmp_path), DATABASE_URL="")
    assert "negolab.sqlite3 cannot be opened" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_clash_with_openai_agents_is_named(tmp_path, monkeypatch):
    assert checks.run_checks() == []
    record = tmp_path / "openai_agents-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: openai-agents\nVersion: 1.0\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    assert [problem.id for problem in checks.run_checks()] == ["negolab.E001"]
    assert "openai-agents" in negolab("--help").stderr


BEHIND_A_PROXY = """
import django
from django.test import Client

django.setup()
client = Client(headers={"Host": "lab.example.org"})
print(client.get("/sign-in/")["Location"])
page = client.get("/sign-in/", headers={"X-Forwarded-Proto": "https"})
print(page.status_code, page.cookies["csrftoken"]["secure"])
print(client.get("/sign-in/", headers={"Host": "other.example.org"}, secure=True).status_code)
"""


def test_an_https_public_url_turns_on_secure_cookies():
    variables = processes.environment() | {"NEGOLAB_PUBLIC_URL": "https://lab.example.org/"}
    printed = subprocess.check_output([sys.executable, "-c", BEHIND_A_PROXY], env=variables)
    assert printed.decode().split() == ["https://lab.example.org/sign-in/", "200", "True", "400"]
