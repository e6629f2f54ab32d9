from argparse import ArgumentParser
from typing import Any

from agents.errors import InputError
from negolab.accounts.links import first_researcher, issue_link
from negolab.addresses import absolute_url
from negolab.discovery import app_modules
from negolab.management.base import NegolabCommand
from negolab.server.launch import address_arguments, listen, serve

_GREETING = """
negolab is ready (Ctrl-C stops it).

  Play as a worker:         {worker}
  Sign in as a researcher:  {sign_in}

The sign-in link works once. `negolab sign-in-link` prints another.
"""


class Command(NegolabCommand):
    help = "Serve the preset studies, with simulated sample data."
    reports = False

    def arguments(self, parser: ArgumentParser) -> None:
        address_arguments(parser)

    def run(self, **options: Any) -> None:
        listener = listen(options["host"], options["port"])
        self.progress("Preparing the sample data. The first start takes longest.")
        for module in app_modules("demo"):
            try:
                module.seed(options["project"])
            except InputError as error:
                self.progress(f"Part of the sample data is left out. {error}")
        sign_in = issue_link(first_researcher(options["project"]))
        worker = absolute_url("/s/job-biased/")
        serve(listener, _GREETING.format(worker=worker, sign_in=absolute_url(sign_in)))
