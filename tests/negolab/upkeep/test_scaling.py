"""Processes that share only PostgreSQL, Redis and the folder of files."""

import subprocess
from contextlib import ExitStack

from websockets.sync.client import connect

from benchmarks import services
from negolab import processes
from tests.harness.commands import negolab
from tests.harness.server import Server, wait_for
from tests.harness.sockets import Socket

CHAT = """
from django.test import Client
from collection.studies import entry, lifecycle, progress, waiting
from collection.studies.mistakes import parse_design
from tests.harness.studies import SMALLEST
project, user, client = Project.objects.get(), User.objects.create_user("walt"), Client()
Membership.objects.create(project=project, user=user, role="wizard")
client.force_login(user)
arm = {"name": "arm", "chat": {"wizard": {"understand": "suggest"}}}
design = parse_design(SMALLEST | {"conditions": [arm]})
lifecycle.launch(study := lifecycle.create_study(project, "apart", design))
entry.consent(person := entry.enrol(study, None))
progress.take_check(person, [])
waiting.admit(study)
print(person.seats.get().token, client.cookies["sessionid"].value)
"""
JOB = """
from negolab.jobs.queue import submit
from django.core.files.base import ContentFile
from collection.corpora.uploads import keep_upload
key = keep_upload(project := Project.objects.get(), [ContentFile(b"speaker,text\\na,Hi", "a.csv")])
blank = dict.fromkeys(("format", "credit", "licence"), "")
submit(project, "import", blank | {"upload": key.hex, "corpus": "afar", "columns": {}})
"""


def test_a_worker_a_wizard_and_a_job_each_on_a_host_of_their_own(postgres, home, tmp_path):
    with ExitStack() as stack:
        stack.callback((redis := services.Redis().start()).remove)
        shared = {
            "DATABASE_URL": postgres.database("apart"),
            "REDIS_URL": redis.url,
            "NEGOLAB_FILES": str(tmp_path / "files"),
            "NEGOLAB_SECRET_KEY": "one key for every web host " * 2,
        }
        first, second = home("first", **shared), home("second", **shared)
        servers = [Server(tmp_path / "log.txt", **host.environment) for host in (first, second)]
        for server in servers:
            server.options = ["--no-worker"]
            server.start()
            stack.callback(server.stop)

        def shell(script):
            done = negolab("shell", "-c", script, **first.environment)
            assert done.returncode == 0, done.stderr
            return done.stdout.splitlines()[-1].split()

        def socket(server, path, **headers):
            line = connect(
                server.socket_url + path, origin=server.url, additional_headers=headers, proxy=None
            )
            return Socket(stack.enter_context(line))

        token, session = shell(CHAT)
        worker = socket(servers[0], f"/ws/chat/{token}/")
        console = socket(servers[1], "/ws/console/default/", Cookie=f"sessionid={session}")
        console.send(type="duty", on=True)
        console.send(type="open", chat=console.next("list")["chats"][0]["id"])
        console.next("chat")
        for text in ("90k", "9 hours"):
            # Neither asks for news, so it can only have come through Redis.
            worker.post(type="say", text=text)
            chat = console.next("chat", where=lambda shown: shown["chat"]["step"])["chat"]
            assert chat["turns"][-1]["text"] == text
            console.post(type="interpret", step=chat["step"]["id"], acts=[])
            assert not worker.next("state", where=lambda s: not s["typing"])["turns"][-1]["mine"]

        afar = home("afar", **shared | {"NEGOLAB_SECRET_KEY": ""})
        shell(JOB)
        command = processes.module_command("negolab", "worker", "--queues", "short")
        process = subprocess.Popen(command, env=processes.environment() | afar.environment)
        stack.callback(process.wait)
        stack.callback(process.terminate)
        wait_for(lambda: shell("print(Job.objects.get().state)")[0] not in ("queued", "running"))
        assert shell("print(Turn.objects.get(dialogue__corpus__name='afar').text)") == ["Hi"]
        assert not (afar.folder / "files").exists()
