"""The product's settings, in a home that lasts for one test run."""

import atexit
import os
import shutil
import tempfile

# A process that a test starts loads this module too, and keeps the home that it was given.
if "NEGOLAB_UNDER_TEST" not in os.environ:
    os.environ["NEGOLAB_UNDER_TEST"] = str(os.getpid())
    os.environ["NEGOLAB_HOME"] = tempfile.mkdtemp(prefix="negolab-test-")
    atexit.register(shutil.rmtree, os.environ["NEGOLAB_HOME"], ignore_errors=True)
    # No test may spend from a real account.
    os.environ.pop("NEGOLAB_PROLIFIC_TOKENS", None)

from negolab.settings import *  # noqa: F403
from negolab.settings import DATABASES, INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.sample_jobs"]

# The servers and commands that tests start inherit this home, and so see the tests' own rows.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
elif os.environ["NEGOLAB_UNDER_TEST"] != str(os.getpid()):
    DATABASES["default"]["NAME"] = f"test_{DATABASES['default']['NAME']}"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
