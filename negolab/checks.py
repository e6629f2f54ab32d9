"""Django system checks."""

from importlib import metadata
from typing import Any

from django.core import checks


def name_clash(**kwargs: Any) -> list[checks.CheckMessage]:
    """`openai-agents` also installs a package named `agents`, and pip mixes the two silently."""
    try:
        metadata.distribution("openai-agents")
    except metadata.PackageNotFoundError:
        return []
    return [
        checks.Error(
            "negolab and openai-agents are both installed, and both provide the package `agents`.",
            hint="Install negolab in a virtual environment of its own.",
            id="negolab.E001",
        )
    ]
