import json
import os
import re
import shutil
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest
import yaml
from django.core.management import get_commands, load_command_class
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks import services
from tests.harness.commands import negolab
from tests.harness.server import Server, wait_for

DEPLOY = Path(__file__).parents[3] / "deploy"


def findings(home):
    done = negolab("doctor", "--json", **home.environment)
    report = json.loads(done.stdout)
    assert done.returncode == (not report["ok"])
    return {(f["level"], f["topic"]): f["message"] for f in report["findings"]}


def test_behind_tls_djangos_checks_for_deployment_are_clean(home):
    lab = home("lab", used=True, NEGOLAB_PUBLIC_URL="https://lab.example.org")
    done = negolab("check", "--deploy", "--fail-level", "WARNING", **lab.environment)
    assert done.returncode == 0, done.stderr
    found = findings(lab)
    assert {("ok", "Address"), ("ok", "Database")} < set(found)
    assert "problem" not in {level for level, _ in found}


def test_the_doctor_names_every_fault_at_once_and_no_password(home):
    closed = f"127.0.0.1:{services.free_port()}"
    lab = home(
        "lab",
        DATABASE_URL=f"postgresql://lab:planted@{closed}/lab",
        REDIS_URL=f"redis://:planted@{closed}/0",
        NEGOLAB_LLM_URL=f"http://{closed}/v1",
        NEGOLAB_PUBLIC_URL="https://lab.example.org",
        NEGOLAB_SECRET_KEY="short",
        NEGOLAB_DEBUG="1",
    )
    lab.folder.mkdir(mode=0o755)
    lab.folder.chmod(0o755)
    found = findings(lab)
    problems = {topic for level, topic in found if level == "problem"}
    assert problems == {"Database", "Redis", "Models", "Security", "Debugging"}
    assert "chmod 700" in found["warning", "Home"]
    assert "planted" not in str(found)


def test_composes_commands_are_negolabs_and_only_the_proxy_is_open():
    every = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    assert [name for name, service in every.items() if "ports" in service] == ["proxy"]
    ours = [service["command"] for service in every.values() if "build" in service]
    assert len(ours) == 3
    for _, name, *words in ours:
        load_command_class(get_commands()[name], name).create_parser("negolab", name).parse_args(
            words
        )


@pytest.fixture
def proxied(home, postgres, tmp_path):
    """The Compose file's arrangement on loopback, under the real Caddyfile."""
    if not shutil.which("caddy"):
        pytest.skip("This needs Caddy. On Debian: apt install caddy")
    redis, port = services.Redis().start(), services.free_port()
    url = f"https://localhost:{port}"
    lab = home("lab", used=True, DATABASE_URL=postgres.database("proxied"), REDIS_URL=redis.url)
    lab("move-to-postgres")
    settings = lab.environment | {"NEGOLAB_PUBLIC_URL": url, "NEGOLAB_ACCESS_LOG": "1"}
    server = Server(tmp_path / "log.txt", **settings)
    # A test may neither take port 80, listen beyond loopback, nor change what the machine trusts.
    harmless = "admin off\nauto_https disable_redirects\nskip_install_trust\ndefault_bind 127.0.0.1"
    (tmp_path / "Caddyfile").write_text(
        (DEPLOY / "Caddyfile").read_text().replace("admin off", harmless)
    )
    given = {"DOMAIN": url, "UPSTREAM": f"127.0.0.1:{server.port}"}
    given |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    log = tmp_path / "caddy.txt"
    with (
        log.open("w") as out,
        subprocess.Popen(
            ["caddy", "run"], cwd=tmp_path, env=os.environ | given, stderr=out
        ) as caddy,
    ):
        try:
            server.start()
            assert caddy.poll() is None, log.read_text()
            wait_for(lambda: "certificate obtained" in log.read_text())
            root = tmp_path / "caddy/pki/authorities/local/root.crt"
            yield url, ssl.create_default_context(cafile=root), server
        finally:
            caddy.kill()
            server.stop()
            redis.remove()


def test_a_worker_chats_through_the_tls_proxy_on_postgresql_and_redis(proxied):
    url, trust, server = proxied
    with httpx.Client(
        base_url=url, verify=trust, follow_redirects=True, trust_env=False, timeout=60
    ) as web:
        page = web.get("/s/travel/", headers={"X-Forwarded-Proto": "http"})
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert all(cookie.secure for cookie in web.cookies.jar)
        token = page.url.path.split("/")[2]
        for answer in ({"consent": "yes"}, {}):
            hidden = re.findall(r'<input type="hidden" name="(\w+)" value="(\w*)">', page.text)
            page = web.post(f"/w/{token}/", data=dict(hidden) | answer, headers={"Origin": url})
        [address] = wait_for(lambda: re.findall(r"/ws/chat/[\w-]+/", web.get(f"/w/{token}/").text))

    socket_url, options = f"wss{url[5:]}{address}", {"ssl": trust, "proxy": None}
    with pytest.raises(InvalidStatus):
        connect(socket_url, origin="https://elsewhere.example", **options)
    with connect(socket_url, origin=url, **options) as socket:
        socket.send(json.dumps({"type": "say", "key": "k1", "text": "Planted words. $5,000?"}))
        wait_for(lambda: json.loads(socket.recv(30))["type"] == "ack")
    lines = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
    assert "GET /s/travel/ 302" in {line["message"] for line in lines}
    assert token not in server.log and "Planted" not in server.log
