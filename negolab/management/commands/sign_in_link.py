from argparse import ArgumentParser
from typing import Any

from agents.errors import InputError
from agents.games.domain import unknown_name
from negolab.accounts.links import first_researcher, issue_link
from negolab.addresses import absolute_url
from negolab.management.base import NegolabCommand
from negolab.projects.models import User


class Command(NegolabCommand):
    help = "Print a link that signs someone in, once."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "user", nargs="?", help="a username; default: the project's first researcher"
        )

    def run(self, **options: Any) -> dict[str, Any]:
        name = options["user"]
        user = _user(name) if name else first_researcher(options["project"])
        return {"user": user.username, "url": absolute_url(issue_link(user))}

    def describe(self, report: dict[str, Any]) -> str:
        return str(report["url"])


def _user(name: str) -> User:
    users = User.objects.filter(is_active=True)
    user = users.filter(username=name).first()
    if user is None:
        raise InputError(unknown_name("user", name, users.values_list("username", flat=True)))
    return user
