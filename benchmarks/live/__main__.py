"""The live path under load, beside oTree. It exits non-zero if a target is missed.

Each part gets a new `negolab serve` on an empty SQLite home, on loopback.
"""

import argparse
import asyncio
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import django

from benchmarks.serving import serving

PARTS = ("constant", "real", "crowd", "growth")
_MOST_SECONDS = 900


def measure(options: argparse.Namespace) -> bool:
    django.setup()
    from benchmarks.live import ours, parts

    async def run(site: ours.Site) -> bool:
        async with asyncio.timeout(_MOST_SECONDS):
            await site.sign_in()
            return bool(await getattr(parts, options.part)(site, options))

    project = ours.prepare(constant=options.part == "constant")
    with serving() as server:
        return asyncio.run(run(ours.Site(server.port, server.child("web"), project)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, help="default: each in turn")
    parser.add_argument("--otree", type=Path, default=Path(".venv-otree"), metavar="ENVIRONMENT")
    parser.add_argument("--chats", type=int, choices=range(10, 2001), default=1000, metavar="N")
    parser.add_argument("--seconds", type=int, choices=range(5, 121), default=40, metavar="N")
    options = parser.parse_args()
    if options.part is None:
        command = [sys.executable, "-m", "benchmarks.live", *sys.argv[1:], "--part"]
        return max(subprocess.call([*command, part]) != 0 for part in PARTS)
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    most = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 10_240)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(NEGOLAB_HOME=home, NEGOLAB_FILES="", DATABASE_URL="", REDIS_URL="")
        os.environ.update(NEGOLAB_ENTRIES_AN_ADDRESS="10000", NEGOLAB_MESSAGES_A_MINUTE="10000")
        package = "benchmarks.live" if options.part == "constant" else "negolab"
        os.environ["DJANGO_SETTINGS_MODULE"] = f"{package}.settings"
        return not measure(options)


if __name__ == "__main__":
    sys.exit(main())
