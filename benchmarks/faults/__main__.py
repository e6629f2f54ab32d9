"""Simulated workers, a wizard and annotators work while the servers' processes are killed.

It prints an audit as JSON, and exits non-zero if anything acknowledged was lost or stored twice.
The seed fixes the order of the faults; what each one interrupts is up to the machine.
"""

import argparse
import asyncio
import json
import os
import sys
import tempfile
from contextlib import ExitStack

import django

from benchmarks import services
from benchmarks.serving import serving


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, choices=range(1, 501), default=100, metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--services",
        action="store_true",
        help="two web processes on PostgreSQL and Redis, which are also restarted",
    )
    options = parser.parse_args()
    if options.services and not services.installed():
        sys.exit(services.HOW_TO_GET)
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ.update(NEGOLAB_HOME=home, NEGOLAB_FILES="", DATABASE_URL="", REDIS_URL="")
        os.environ.update(
            DJANGO_SETTINGS_MODULE="negolab.settings", NEGOLAB_ENTRIES_AN_ADDRESS="9999"
        )
        running: dict[str, services.Service] = {}
        if options.services:
            stack.callback((postgres := services.Postgres().start()).remove)
            stack.callback((redis := services.Redis().start()).remove)
            os.environ.update(DATABASE_URL=postgres.database("lab"), REDIS_URL=redis.url)
            running = {"postgres": postgres, "redis": redis}
        django.setup()
        from benchmarks.faults.storm import weather

        servers = [stack.enter_context(serving())]
        if options.services:
            servers.append(stack.enter_context(serving("--no-worker")))
        audit = asyncio.run(weather(servers, running, options.kills, options.seed))
    print(json.dumps(audit, indent=2))
    return any(audit["wrong"].values())


if __name__ == "__main__":
    sys.exit(main())
