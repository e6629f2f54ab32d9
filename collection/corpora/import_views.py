"""Importing from the browser: upload, preview, then a job."""

import uuid
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from collection.corpora.uploads import keep_upload, preview_of, upload_folder
from collection.formats import limits
from collection.formats.columns import ROLES
from collection.formats.detection import FORMATS, Reading
from collection.formats.downloads import DOWNLOADS
from collection.store.staging import checked_name
from negolab.forms import as_form_error
from negolab.jobs.queue import submit
from negolab.models import Project, Role
from negolab.projects.access import role_required, signed_in

_COLUMN = "column:"


class ImportForm(forms.Form):
    format = forms.ChoiceField(
        required=False,
        choices=[("", "Detect it"), *((name, format.title) for name, format in FORMATS.items())],
    )
    corpus = forms.CharField(
        label="Corpus name",
        max_length=100,
        help_text="A new name makes a corpus. An existing one is added to.",
        widget=forms.TextInput({"list": "corpus-names", "autocomplete": "off"}),
    )
    credit = forms.CharField(required=False, max_length=2000, help_text="Whose work this is.")
    licence = forms.CharField(required=False, max_length=200)

    def clean_corpus(self) -> str:
        with as_form_error():
            return checked_name(self.cleaned_data["corpus"])


@role_required(Role.RESEARCHER)
def upload(request: HttpRequest, project: Project) -> HttpResponse:
    files, error = request.FILES.getlist("files"), ""
    limit = limits.megabytes(limits.FILE_BYTES)
    if request.method == "POST":
        if not files:
            error = "Choose at least one file."
        elif sum(file.size or 0 for file in files) > limits.FILE_BYTES:
            error = f"That is more than {limit}, the limit for one upload. Zip or split it."
        else:
            key = keep_upload(project, files)
            stem = Path(files[0].name or "").name.partition(".")[0] if len(files) == 1 else ""
            query = urlencode({"corpus": request.GET.get("corpus") or stem[:100]})
            return redirect(f"{reverse('corpora:preview', args=[project.slug, key])}?{query}")
    return _upload_page(request, error, 400 if error else 200)


@role_required(Role.RESEARCHER)
def preview(request: HttpRequest, project: Project, key: uuid.UUID) -> HttpResponse:
    folder = upload_folder(project, key)
    if not folder.is_dir():
        return _upload_page(request, "That upload was already imported, or has expired.", 404)
    posted = request.POST
    columns = {name[len(_COLUMN) :]: posted[name] for name in posted if name.startswith(_COLUMN)}
    chosen = posted.get("format", "")
    reading = Reading(chosen, {name: str(role) for name, role in columns.items()}, shown_as="")
    shown = preview_of(folder, reading)
    form = ImportForm(posted) if "start" in posted else None
    if form and form.is_valid() and not shown.error:
        params: dict[str, Any] = form.cleaned_data | {"upload": key.hex, "columns": columns}
        title = f"Import into {params['corpus']}"
        return redirect(submit(project, "import", params, signed_in(request), title=title))
    name = request.GET.get("corpus") or (shown.format.name if shown.format else "")
    context = {
        "form": form or ImportForm(initial=posted.dict() or {"corpus": name}),
        "preview": shown,
        "column_roles": ROLES.items(),
        "files": sum(path.is_file() for path in folder.rglob("*")),
        "names": project.corpora.order_by("name").values_list("name", flat=True),
    }
    return render(request, "corpora/preview.html", context)


@role_required(Role.RESEARCHER)
@require_POST
def fetch(request: HttpRequest, project: Project) -> HttpResponse:
    name = request.POST.get("name", "")
    if name not in DOWNLOADS:
        return _upload_page(request, "Choose one of the corpora to download.", 400)
    title = f"Download {DOWNLOADS[name].format.title}"
    params = {"name": name, "corpus": name}
    return redirect(submit(project, "download", params, signed_in(request), title=title))


def _upload_page(request: HttpRequest, error: str, status: int) -> HttpResponse:
    context = {
        "error": error,
        "limit": limits.megabytes(limits.FILE_BYTES),
        "limit_bytes": limits.FILE_BYTES,
        "downloads": DOWNLOADS.items(),
    }
    return render(request, "corpora/import.html", context, status=status)
