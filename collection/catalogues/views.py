"""The catalogue pages. A view without a `pk` is about the built-in catalogue."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from agents.errors import InputError
from agents.games.travel.catalogue import Catalogue, built_in_catalogue, money
from collection.catalogues.library import save_catalogue
from collection.catalogues.sample import sample_game
from collection.catalogues.sheet import read_catalogue
from collection.catalogues.writing import catalogue_rows, catalogue_workbook
from collection.formats.files import File
from collection.formats.limits import MEGABYTE, megabytes
from negolab.models import Project, Role
from negolab.projects.access import role_required
from negolab.spreadsheets import csv_text

UPLOAD_BYTES = 5 * MEGABYTE
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

researchers = role_required(Role.RESEARCHER)


class UploadForm(forms.Form):
    upload = forms.FileField(
        label="Spreadsheet",
        widget=forms.FileInput(attrs={"accept": ".xlsx,.csv,.tsv,.txt"}),
        help_text="XLSX or CSV.",
    )
    name = forms.CharField(
        label="Name (optional)", required=False, max_length=200, help_text="Else the file's own."
    )
    replace = forms.BooleanField(required=False, label="Replace a catalogue of the same name")


def _catalogue(project: Project, pk: int | None) -> Catalogue:
    if pk is None:
        return built_in_catalogue()
    return get_object_or_404(project.catalogues, pk=pk).catalogue


@researchers
def catalogue_list(request: HttpRequest, project: Project) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    refusal: list[str] = []
    if form.is_valid():
        try:
            return _upload(request, project, form)
        except InputError as error:
            refusal = str(error).splitlines()
    saved = [(each, each.catalogue) for each in project.catalogues.order_by("name")]
    context = {"rows": [*saved, (None, built_in_catalogue())], "form": form, "refusal": refusal}
    return render(request, "catalogues/list.html", context, status=422 if form.is_bound else 200)


def _upload(request: HttpRequest, project: Project, form: UploadForm) -> HttpResponse:
    upload = form.cleaned_data["upload"]
    if upload.size > UPLOAD_BYTES:
        raise InputError(f"{upload.name} is larger than {megabytes(UPLOAD_BYTES)}, the limit.")
    file = File(upload.name, upload.read())
    catalogue, notes = read_catalogue(file, form.cleaned_data["name"] or file.stem[:200])
    saved = save_catalogue(project, catalogue, replace=form.cleaned_data["replace"])
    messages.success(request, f"“{saved.name}” is saved. Choose it in a study or in synthesis.")
    for note in notes:
        messages.warning(request, note)
    return redirect("catalogues:catalogue", project.slug, saved.pk)


@researchers
@require_safe
def catalogue_page(request: HttpRequest, project: Project, pk: int | None = None) -> HttpResponse:
    catalogue = _catalogue(project, pk)
    typed = request.GET.get("game", "")[:9]
    seed = int(typed) if typed.isdecimal() else 1
    packages = [
        {
            "package": package,
            "price": money(package.price, catalogue.currency),
            "total": money(package.total(package.included), catalogue.currency),
            "amenities": [(x, money(x.price, catalogue.currency)) for x in package.amenities],
        }
        for package in catalogue.packages
    ]
    context = {"pk": pk, "catalogue": catalogue, "packages": packages, "next_game": seed + 1}
    sample = {"sample": sample_game(catalogue, seed)}
    return render(request, "catalogues/catalogue.html", {**context, **sample})


@researchers
@require_safe
def download(
    request: HttpRequest, project: Project, kind: str, pk: int | None = None
) -> HttpResponse:
    catalogue = _catalogue(project, pk)
    if kind == "xlsx":
        response = HttpResponse(catalogue_workbook(catalogue), _XLSX)
    else:
        # Excel reads a CSV file as UTF-8 only with this mark.
        text = csv_text(catalogue_rows(catalogue))
        response = HttpResponse(text.encode("utf-8-sig"), "text/csv; charset=utf-8")
    stem = "my-catalogue" if pk is None else slugify(catalogue.name, allow_unicode=True)
    name = f"{stem or 'catalogue'}.{kind}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@researchers
@require_POST
def delete(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    saved = get_object_or_404(project.catalogues, pk=pk)
    saved.delete()
    messages.success(request, f"“{saved.name}” is deleted. Launched studies keep their own copy.")
    return redirect("catalogues:list", project.slug)
