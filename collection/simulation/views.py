"""The study's Pilot tab."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from agents.errors import InputError
from collection.dashboard.cohorts import Cohort, pilots_of
from collection.models import Scheme, Study
from collection.simulation.deletion import delete_pilot
from collection.simulation.jobs import KIND
from collection.simulation.pilot import MAX_PACE, MAX_WORKERS
from collection.studies.tabs import render_tab, study_url, study_view
from negolab.addresses import absolute_url
from negolab.jobs.queue import submit
from negolab.models import Job
from negolab.projects.access import signed_in


class PilotForm(forms.Form):
    workers = forms.IntegerField(
        label="Simulated workers", initial=20, min_value=1, max_value=MAX_WORKERS
    )
    pace = forms.FloatField(
        label="Seconds before each message",
        help_text="With 5 or more you can watch the chats, and wizards can rehearse on them.",
        initial=0,
        min_value=0,
        max_value=MAX_PACE,
    )
    borrow = forms.ChoiceField(
        label="Wording",
        help_text="An imported corpus of the same game, labelled with acts, can lend its words.",
        required=False,
    )
    seed = forms.IntegerField(
        help_text="The same seed gives the same pilot.", initial=0, min_value=0, max_value=2**31
    )

    def __init__(self, study: Study, data: Any) -> None:
        super().__init__(data)
        lenders = study.project.corpora.filter(schemes__key=Scheme.ACTS).order_by("name")
        names = [c.name for c in lenders if c.dialogues.usable().filter(chat=None).exists()]
        borrow = cast(forms.ChoiceField, self.fields["borrow"])
        borrow.choices = [("", "Built-in phrases"), *((n, f"Borrow from {n}") for n in names)]


@study_view
def pilot_page(request: HttpRequest, study: Study) -> HttpResponse:
    form = PilotForm(study, request.POST or None)
    job, pilots = _latest_job(study), pilots_of(study)
    if job and job.state == Job.State.DONE:
        kept = {Cohort(study, pilot.name).url("dashboard:home") for pilot in pilots}
        job = job if job.result.get("url") in kept else None
    if form.is_valid():
        if job and job.active:
            messages.info(request, "A pilot of this study is under way. Wait for it, or cancel it.")
        else:
            params = {"study": study.slug, **form.cleaned_data}
            submit(study.project, KIND, params, signed_in(request), title=f"Pilot {study.slug}")
        return redirect(request.path)
    context = {
        "form": form,
        "job": job,
        "pilots": pilots,
        "site": absolute_url("/", request),
    }
    return render_tab(request, study, "simulation/pilot.html", context)


@study_view
@require_POST
def delete(request: HttpRequest, study: Study) -> HttpResponse:
    job = _latest_job(study)
    try:
        if job and job.active:
            raise InputError("A pilot of this study is under way. Wait for it, or cancel it.")
        delete_pilot(study, request.POST.get("pilot", ""))
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, "The pilot is deleted.")
    return redirect(study_url(study, "simulation:pilot"))


def _latest_job(study: Study) -> Job | None:
    jobs = Job.objects.filter(project=study.project, kind=KIND, params__study=study.slug)
    return jobs.order_by("pk").last()
