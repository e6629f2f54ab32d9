from django.apps import AppConfig
from django.core import checks

from negolab.checks import name_clash


class NegolabConfig(AppConfig):
    name = "negolab"

    def ready(self) -> None:
        checks.register(name_clash)
