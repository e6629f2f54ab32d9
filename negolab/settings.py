"""Settings. An operator changes them through the environment; docs/settings.md lists how."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from negolab.environment import database, listed, log_format, public_url, redis_url, whole_number
from negolab.home import home_folder, secret_key

HOME = home_folder()

# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

SECRET_KEY = os.environ.get("NEGOLAB_SECRET_KEY") or secret_key(HOME)
DEBUG = os.environ.get("NEGOLAB_DEBUG") == "1"

PUBLIC_URL = public_url()
BEHIND_TLS = PUBLIC_URL.startswith("https://")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *listed("NEGOLAB_ALLOWED_HOSTS")]
CSRF_TRUSTED_ORIGINS = listed("NEGOLAB_CSRF_ORIGINS")
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS.append(PUBLIC_URL)
if BEHIND_TLS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind hosts that are not ours to decide for.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "negolab",
    "collection",
    "annotation",
    "training",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "negolab.outages.OutageMiddleware",
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
    }
}

ROOT_URLCONF = "negolab.urls"
ASGI_APPLICATION = "negolab.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "negolab.navigation.navigation",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True
MEDIA_ROOT = Path(os.environ.get("NEGOLAB_FILES") or HOME / "files").expanduser().resolve()
# The study designer posts about a dozen fields for each questionnaire item.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
# A corpus can be a folder with a file for each dialogue.
DATA_UPLOAD_MAX_NUMBER_FILES = 1000

SQLITE_FILE = HOME / "negolab.sqlite3"
DATABASES: dict[str, Any]
if _database_url := os.environ.get("DATABASE_URL"):
    DATABASES = {"default": database(_database_url)}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": SQLITE_FILE,
            "OPTIONS": {
                # A deferred transaction that reads and then writes fails at once when another
                # writer got in first; an immediate one waits its turn.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                # Or else each savepoint's journal would be a file.
                "PRAGMA temp_store=MEMORY;",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# One process tells its own sockets directly, and needs no layer.
CHANNEL_LAYERS: dict[str, Any] = {}

REDIS_URL = redis_url()
if REDIS_URL:
    # The other Redis layer drops messages in a burst, and closes idle sockets.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }

# How many jobs of each queue one worker runs at a time.
JOB_SLOTS = {
    queue: whole_number(f"NEGOLAB_{queue.upper()}_JOBS", default)
    for queue, default in {"short": 2, "long": 1, "gpu": 1}.items()
}

# New participants from one address in ten minutes, and one worker's messages.
ENTRIES_AN_ADDRESS = whole_number("NEGOLAB_ENTRIES_AN_ADDRESS", 600)
MESSAGES_A_MINUTE = whole_number("NEGOLAB_MESSAGES_A_MINUTE", 60)

AUTH_USER_MODEL = "negolab.User"
LOGIN_URL = LOGOUT_REDIRECT_URL = "/sign-in/"
LOGIN_REDIRECT_URL = "/"
_VALIDATION = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS: list[dict[str, Any]] = [
    {"NAME": f"{_VALIDATION}.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": f"{_VALIDATION}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATION}.UserAttributeSimilarityValidator"},
]

ACCESS_LOG = os.environ.get("NEGOLAB_ACCESS_LOG") == "1"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "negolab.logs.WithoutTokens",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        },
        "json": {"class": "negolab.logs.JsonLines"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": log_format()}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # At the level of warnings, every 404 would be logged.
        "django.request": {"level": "ERROR"},
        "negolab.access": {"level": "INFO"},
    },
}

USE_TZ = True
TIME_ZONE = "UTC"
USE_I18N = False
