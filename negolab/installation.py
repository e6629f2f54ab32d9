"""Makes an empty or outdated home ready for use."""

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from agents.errors import InputError
from negolab.projects.models import Project

DEFAULT_PROJECT = "default"


def set_up() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        where = (
            connection.settings_dict["NAME"] if connection.vendor == "sqlite" else "DATABASE_URL"
        )
        advice = "`negolab doctor` may say more."
        raise InputError(f"The database at {where} cannot be opened: {error}. {advice}") from error
    with FileLock(settings.HOME / "set-up.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        Project.objects.get_or_create(slug=DEFAULT_PROJECT, defaults={"name": "My lab"})
