"""What is missing or unsafe in an installation. It changes nothing."""

import os
import resource
import shutil
import time
from collections.abc import Iterator
from datetime import timedelta
from importlib.util import find_spec
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from agents.errors import InputError
from agents.llm import operator
from agents.llm.client import Client
from negolab.jobs.models import Job
from negolab.upkeep.backups import LATEST

_GB, _LEAST_FILES, _BACKUP_DAYS, _PATIENCE = 10**9, 4096, 7, timedelta(minutes=2)
_LOOPBACK = ("localhost", "127.0.0.1", "::1", "[::1]")
_EXTRAS = {
    "neural": (("torch", "transformers", "sentence_transformers", "accelerate"), "neural models"),
    "negotiator": (("peft", "bert_score", "sacrebleu"), "training a travel negotiator"),
    "forecast": (("sklearn", "sktime", "sktime_cython"), "forecasts"),
    "language": (("spacy", "fasttext"), "spaCy and fastText"),
}


class Finding(NamedTuple):
    level: Literal["ok", "note", "warning", "problem"]
    topic: str
    message: str


def examine() -> list[Finding]:
    parts = (_database, _redis, _home, _address, _machine, _model_servers, _extras)
    return [finding for part in parts for finding in part()]


def _database() -> Iterator[Finding]:
    driver = connection.Database  # type: ignore[attr-defined]
    try:
        if settings.DATABASES["default"].get("OPTIONS", {}).get("pool"):
            # The pool would wait for half a minute, and then hide the cause.
            driver.connect(**connection.get_connection_params(), connect_timeout=5).close()
        executor = MigrationExecutor(connection)
    except (DatabaseError, driver.Error) as error:
        cause = str(error).partition("\n")[0]
        yield Finding("problem", "Database", f"It cannot be opened: {cause}")
        return
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        yield Finding("note", "Database", "The next command will create or upgrade its tables.")
        return
    yield Finding("ok", "Database", f"{connection.display_name} answers, and is up to date.")
    busy = Job.objects.filter(state=Job.State.RUNNING).values("queue")
    waiting = Job.objects.filter(state=Job.State.QUEUED, created_at__lt=timezone.now() - _PATIENCE)
    for queue in sorted(set(waiting.exclude(queue__in=busy).values_list("queue", flat=True))):
        advice = f"Start `negolab serve`, or `negolab worker --queues {queue}`."
        yield Finding(
            "warning", "Jobs", f"No worker takes the jobs in the queue “{queue}”. {advice}"
        )


def _redis() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        yield Finding("note", "Redis", "REDIS_URL is not set, so run only one server.")
        return
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5, retry=None) as client:
            client.ping()
    except redis.RedisError as error:
        yield Finding("problem", "Redis", f"It does not answer: {error}")
    else:
        yield Finding("ok", "Redis", "It answers.")


def _home() -> Iterator[Finding]:
    home = settings.HOME
    if home.stat().st_mode & 0o077:
        message = f"Other users can enter {home}, which holds workers' IDs. Run: chmod 700 {home}"
        yield Finding("warning", "Home", message)
    free = shutil.disk_usage(home).free / _GB
    level: Literal["problem", "warning", "ok"] = (
        "problem" if free < 0.2 else "warning" if free < 5 else "ok"
    )
    yield Finding(level, "Disk", f"{free:.1f} GB are free in {home}.")
    if not (home / LATEST).exists():
        yield Finding("warning", "Backup", "None has been made. Run: negolab backup FILE")
    else:
        days = int((time.time() - (home / LATEST).stat().st_mtime) / 86_400)
        age = "from the last 24 hours" if not days else f"{days} day{'s' * (days > 1)} old"
        yield Finding("warning" if days > _BACKUP_DAYS else "ok", "Backup", f"The latest is {age}.")


def _address() -> Iterator[Finding]:
    public = bool(
        {urlsplit(settings.PUBLIC_URL).hostname or "localhost", *settings.ALLOWED_HOSTS}
        - {*_LOOPBACK}
    )
    if settings.DEBUG:
        message = "NEGOLAB_DEBUG shows visitors the code and the settings. Unset it."
        yield Finding("problem" if public else "warning", "Debugging", message)
    if "*" in settings.ALLOWED_HOSTS:
        message = (
            "NEGOLAB_ALLOWED_HOSTS has “*”, so any site's page can open a socket. Name the hosts."
        )
        yield Finding("problem", "Address", message)
    if settings.BEHIND_TLS:
        found = checks.run_checks(include_deployment_checks=True, tags=["security"])
        faults = [
            fault for fault in found if not fault.is_silenced() and fault.id != "security.W018"
        ]
        yield from (Finding("problem", "Security", str(fault.msg)) for fault in faults)
        if not faults:
            yield Finding(
                "ok", "Address", f"{settings.PUBLIC_URL} passes Django's checks for deployment."
            )
    elif public:
        message = (
            "Chats and passwords travel unencrypted. Set NEGOLAB_PUBLIC_URL to an https address."
        )
        yield Finding("warning", "Address", message)
    else:
        yield Finding(
            "note", "Address", "NEGOLAB_PUBLIC_URL is not set, so links work on this machine only."
        )


def _machine() -> Iterator[Finding]:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if most != resource.RLIM_INFINITY and most < _LEAST_FILES:
        message = f"A process may open {most:,} files, and each chat takes one. Raise `ulimit -Hn`."
        yield Finding("warning", "Machine", message)
    if os.geteuid() == 0:
        yield Finding("warning", "Machine", "This runs as root. Give negolab a user of its own.")


def _model_servers() -> Iterator[Finding]:
    for described in (operator.llm_server, operator.embedding_server, operator.negotiator_server):
        try:
            if server := described():
                Client(server).models(time.time() + 5)
                yield Finding("ok", "Models", f"The server at {server.prefix}_URL answers.")
        except InputError as error:
            yield Finding("problem", "Models", str(error))


def _extras() -> Iterator[Finding]:
    for extra, (modules, purpose) in _EXTRAS.items():
        if not all(map(find_spec, modules)):
            yield Finding("note", "Extras", f'For {purpose}, run: pip install ".[{extra}]"')
