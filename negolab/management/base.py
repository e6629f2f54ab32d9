"""What all of negolab's commands share: set-up, `--json`, `--project` and plain errors."""

import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from agents.errors import InputError
from agents.games.domain import unknown_name
from negolab.installation import DEFAULT_PROJECT, set_up
from negolab.projects.models import Project


class NegolabCommand(BaseCommand):
    """A subclass adds its arguments in `arguments`, and works in `run`."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }
    reports = True
    uses_project = True

    def arguments(self, parser: ArgumentParser) -> None:
        pass

    def run(self, **options: Any) -> dict[str, Any] | None:
        """Do the work, and return the report if there is one."""
        raise NotImplementedError

    def describe(self, report: dict[str, Any]) -> str:
        """The report for a person."""
        return "\n".join(f"{key}: {value}" for key, value in report.items())

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand.replace("_", "-"), **kwargs)

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.arguments(parser)
        if self.uses_project:
            parser.add_argument(
                "--project", default=DEFAULT_PROJECT, help="the project's short name"
            )
        if self.reports:
            parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            set_up()
            if self.uses_project:
                options["project"] = project_named(options["project"])
            report = self.run(**options)
        except InputError as error:
            raise CommandError(str(error)) from error
        if report is not None:
            as_json = options.get("json")
            self.stdout.write(json.dumps(report) if as_json else self.describe(report))

    def progress(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)


def project_named(slug: str) -> Project:
    try:
        return Project.objects.get(slug=slug)
    except Project.DoesNotExist:
        known = Project.objects.values_list("slug", flat=True)
        raise InputError(unknown_name("project", slug, known)) from None
