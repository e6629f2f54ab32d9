"""Keeps what this version stores, for later versions to open: `python -m tests.releases.record`.

The data is the demo's, with one scripted worker and wizard. No person took part.
"""

import json
import lzma
import os
import tempfile
from importlib import metadata
from pathlib import Path

import django


def interface():
    """What a program may rely on: each command's flags, and the routes."""
    from django.core.management import get_commands, load_command_class

    from negolab.asgi import socket_routes
    from tests.harness.routes import routes

    found = {f"route {route}" for route in routes()}
    found |= {f"socket {route.pattern}" for route in socket_routes()}
    for name, app in get_commands().items():
        if not app.startswith("django"):
            for action in load_command_class(app, name).create_parser("", name)._actions:
                found |= {f"{name} {flag}" for flag in action.option_strings or [action.dest]}
    return found


def _paid_game(project):
    from agents.dialogue import Act
    from collection.live import messages
    from collection.live.log import ChatLog
    from collection.recruiters.payouts import create_payout, dues
    from collection.studies import entry, helpdesk, lifecycle, progress, waiting
    from collection.studies.departures import depart
    from collection.studies.design import design_of
    from collection.studies.studyfile import preset
    from collection.wizard import decisions
    from collection.wizard.duty import stay_on_duty
    from negolab.accounts.links import first_researcher
    from negolab.projects.access import access_of

    user = first_researcher(project)
    study = lifecycle.create_study(project, "paid", preset("job-two-arms"))
    lifecycle.launch(study)
    stay_on_duty(project.pk, user.pk, 4)
    worker = entry.enrol(study, None)
    entry.consent(worker)
    progress.take_check(worker, [question.answer for question in design_of(worker.version).check])
    waiting.admit(study)
    seat = worker.seats.get()
    messages.say(seat, "first", "How about 60k? 🙂")
    step, offer = ChatLog.load(seat.chat_id).step, Act("Offer", "Salary", "60,000 USD")
    decisions.interpret(access_of(user, project.slug), step.pk, "read", [offer])
    helpdesk.ask(worker, "Is anyone there?")
    depart(worker, "stopped")
    create_payout(study, dues(study)[0].key, user, by_api=False)


def main():
    folder = Path(__file__).with_name(metadata.version("negolab"))
    folder.mkdir()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"NEGOLAB_HOME": home, "DJANGO_SETTINGS_MODULE": "negolab.settings"}
        for name in ("DATABASE_URL", "REDIS_URL", "NEGOLAB_FILES", "NEGOLAB_SECRET_KEY"):
            os.environ.pop(name, None)
        django.setup()
        from django.core.management import call_command as run

        from negolab.discovery import app_modules
        from negolab.installation import set_up
        from negolab.models import Project

        set_up()
        for module in app_modules("demo"):
            module.seed(Project.objects.get())
        _paid_game(Project.objects.get())
        for corpus in ("paid", "job-biased", "sample-trips"):
            options = ("--simulated", "--labels", "all")
            run("export", corpus, *options, "--out", Path(home, f"{corpus}.jsonl"))
            (folder / f"{corpus}.jsonl").write_bytes(Path(home, f"{corpus}.jsonl").read_bytes())
        run("backup", Path(home, "backup.tar"))
        (folder / "backup.tar.xz").write_bytes(lzma.compress(Path(home, "backup.tar").read_bytes()))
        (folder / "interface.json").write_text(json.dumps(sorted(interface()), indent=0) + "\n")


if __name__ == "__main__":
    main()
