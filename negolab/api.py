"""Corpora and snapshots as pandas DataFrames, for a script or a notebook. See docs/exporting.md."""

import os
from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame


def load_corpus(
    name: str,
    *,
    project: str = "default",
    text: str = "edited",
    labels: str = "best",
    simulated: bool = False,
    where: Mapping[str, str] | None = None,
) -> "DataFrame":
    """One row for each utterance, masked as in any export.

    `text` is "edited" or "original". `labels` is "best", "gold", "gold-or-best", "all" or a source.
    `where` keeps the dialogues that match, such as `{"outcome": "deal"}`.
    """
    wanted = {**(where or {}), "simulated": simulated}
    return _load("corpus_frame", project, name, text, labels, wanted)


def load_snapshot(
    name: str, *, project: str = "default", split: str | None = None, once: bool = False
) -> "DataFrame":
    """The rows as balancing drew them. With `once`, each turn has one row, and its `copies`."""
    return _load("snapshot_frame", project, name, split, once)


def _load(function: str, project: str, *arguments: Any) -> "DataFrame":
    from concurrent.futures import ThreadPoolExecutor

    import django
    from django.apps import apps
    from django.db import connections

    def work() -> "DataFrame":
        if not apps.ready:
            os.environ.setdefault("DJANGO_SETTINGS_MODULE", "negolab.settings")
            django.setup()
        from negolab.installation import set_up
        from negolab.management.base import project_named

        try:
            set_up()
            load = getattr(import_module("training.exports.frames"), function)
            frame: DataFrame = load(project_named(project), *arguments)
            return frame
        finally:
            connections.close_all()

    # A notebook runs an event loop, and Django refuses to query from that loop's thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result()
