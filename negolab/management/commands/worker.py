from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from negolab.management.base import NegolabCommand


class Command(NegolabCommand):
    help = "Run a job worker without the web server."
    reports = False
    uses_project = False

    def arguments(self, parser: ArgumentParser) -> None:
        queues = list(settings.JOB_SLOTS)
        parser.add_argument(
            "--queues", nargs="+", choices=queues, default=queues, help="default: all of them"
        )

    def run(self, **options: Any) -> None:
        from negolab.jobs.worker import Worker

        self.progress(f"Taking jobs from these queues: {', '.join(options['queues'])}.")
        Worker(options["queues"]).serve()
