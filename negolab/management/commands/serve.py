from argparse import ArgumentParser
from typing import Any

from negolab.addresses import absolute_url
from negolab.management.base import NegolabCommand
from negolab.projects.models import User
from negolab.server.launch import address_arguments, listen, serve


class Command(NegolabCommand):
    help = "Run the web server and the job worker."
    reports = False
    uses_project = False

    def arguments(self, parser: ArgumentParser) -> None:
        address_arguments(parser)
        parser.add_argument(
            "--no-worker", action="store_true", help="leave the jobs to `negolab worker`"
        )

    def run(self, **options: Any) -> None:
        listener = listen(options["host"], options["port"])
        greeting = f"negolab is ready at {absolute_url('/')} (Ctrl-C stops it)."
        if not User.objects.filter(last_login__isnull=False).exists():
            greeting += "\nNobody has signed in yet. `negolab sign-in-link` prints a link."
        serve(listener, greeting, worker=not options["no_worker"])
