"""The product's settings, in a home that lasts for one test run."""

import atexit
import gc
import os
import shutil
import tempfile

from benchmarks import services

# A process that a test starts loads this module too, and keeps the home that it was given.
# Each of pytest's parallel workers has a home of its own.
if os.environ.get("NEGOLAB_TEST_WORKER") != (_worker := os.getenv("PYTEST_XDIST_WORKER", "main")):
    os.environ |= {"NEGOLAB_TEST_WORKER": _worker, "NEGOLAB_UNDER_TEST": str(os.getpid())}
    os.environ["NEGOLAB_HOME"] = tempfile.mkdtemp(prefix="negolab-test-")
    atexit.register(shutil.rmtree, os.environ["NEGOLAB_HOME"], ignore_errors=True)
    os.environ.pop("NEGOLAB_FILES", None)
    # No test may spend from a real account.
    os.environ.pop("NEGOLAB_PROLIFIC_TOKENS", None)
    if os.environ.get("NEGOLAB_TEST_SERVICES") == "1":
        if not services.installed():
            raise SystemExit(services.HOW_TO_GET)
        _postgres, _redis = services.Postgres().start(), services.Redis().start()
        atexit.register(_postgres.remove)
        atexit.register(_redis.remove)
        os.environ |= {"DATABASE_URL": _postgres.database("lab"), "REDIS_URL": _redis.url}

from negolab.settings import *  # noqa: F403
from negolab.settings import DATABASES, INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.sample_jobs"]

# The servers and commands that tests start inherit this home, and so see the tests' own rows.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
elif os.environ["NEGOLAB_UNDER_TEST"] != str(os.getpid()):
    DATABASES["default"]["NAME"] = f"test_{DATABASES['default']['NAME']}"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# At its usual rate, garbage collection takes an eighth of the time that torch needs to load.
gc.set_threshold(20_000, 10, 100)
