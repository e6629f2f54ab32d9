"""Importing, downloading and erasing corpora, as jobs."""

import json
import shutil
import uuid
from typing import Any

from django.urls import reverse

from agents.errors import InputError
from collection.corpora.uploads import upload_folder
from collection.formats.detection import Reading
from collection.formats.downloads import download_named
from collection.formats.importing import describe_import, import_download, import_path
from collection.store.staging import Credit, sweep
from negolab.jobs import Run, job_kind


@job_kind("import", title="Import a corpus")
def import_upload(run: Run) -> dict[str, Any]:
    params = run.params
    folder = upload_folder(run.project, uuid.UUID(params["upload"]))
    # An attempt that is killed after it has deleted the upload leaves its report to the next.
    if not (kept := run.folder / "report.json").exists():
        if not folder.is_dir():
            raise InputError("That upload was already imported, or has expired. Upload it again.")
        reading = Reading(params["format"], params["columns"], shown_as="")
        credit = Credit(params["credit"], params["licence"])
        report = import_path(run.project, folder, params["corpus"], reading, credit, run.progress)
        (draft := kept.with_suffix(".draft")).write_text(json.dumps(report))
        draft.replace(kept)
    shutil.rmtree(folder, ignore_errors=True)
    return _finished(run, json.loads(kept.read_text()))


@job_kind("download", title="Download a corpus")
def download(run: Run) -> dict[str, Any]:
    wanted = download_named(run.params["name"])
    return _finished(run, import_download(run.project, wanted, run.params["corpus"], run.progress))


@job_kind("erase", title="Erase deleted corpora")
def erase(run: Run) -> dict[str, Any]:
    sweep()
    return {}


def _finished(run: Run, report: dict[str, Any]) -> dict[str, Any]:
    run.log(describe_import(report))
    return report | {"url": reverse("corpora:corpus", args=[run.project.slug, report["corpus_id"]])}
