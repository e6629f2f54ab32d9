"""Crashes and a full disk, met by real servers."""

import json
import os
import resource
import subprocess

import httpx
import pytest

from benchmarks import services
from negolab import processes
from tests.harness.chats import said


@pytest.mark.parametrize(
    ("options", "killed"),
    [([], {"web", "worker"}), (["--services"], {"web", "worker", "postgres", "redis"})],
    ids=["sqlite", "two servers on postgresql and redis"],
)
def test_nothing_acknowledged_is_lost_or_doubled_in_a_storm(options, killed):
    if options and not services.installed():
        pytest.skip(services.HOW_TO_GET)
    command = processes.module_command("benchmarks.faults", "--kills", "4", *options)
    done = subprocess.run(command, env=processes.environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    audit = json.loads(done.stdout)
    assert set(audit["kills"]) == killed and not any(audit["wrong"].values())
    assert all(audit[kind] for kind in ("messages", "readings", "labels", "jobs"))


if not os.environ.get("DATABASE_URL"):
    # The web process writes only SQLite's files itself.

    def test_a_full_disk_is_refused_until_there_is_room(server, study, join, open_socket):
        seat = join(study).seats.get()
        socket, web = open_socket(f"/ws/chat/{seat.token}/"), server.child("web")
        assert socket.post(type="say", text="Before")["type"] == "ack"
        room = web.rlimit(resource.RLIMIT_FSIZE)
        web.rlimit(resource.RLIMIT_FSIZE, (0, room[1]))
        try:
            refusal = socket.post(type="say", key="same", text="During")
            page = httpx.get(f"{server.url}/s/{study.slug}/", trust_env=False)
        finally:
            web.rlimit(resource.RLIMIT_FSIZE, room)
        assert refusal["retry"] and "disk is full" in refusal["reason"]
        assert page.status_code == 507 and "disk is full" in page.text
        assert said(seat) == ["Before"]
        assert socket.post(type="say", key="same", text="During")["type"] == "ack"
        assert said(seat) == ["Before", "During"]
