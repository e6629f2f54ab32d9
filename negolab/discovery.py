"""Reaches the apps by name, since `negolab` imports none of them."""

from importlib import import_module
from types import ModuleType

from django.apps import apps
from django.utils.module_loading import module_has_submodule


def app_modules(name: str) -> list[ModuleType]:
    """The module of this name in each app that has one, in the order of INSTALLED_APPS."""
    owners = [app for app in apps.get_app_configs() if module_has_submodule(app.module, name)]
    return [import_module(f"{app.name}.{name}") for app in owners]
