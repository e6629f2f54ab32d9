"""The Payments tab: what is owed, the payouts, and the comparison with the platform's list."""

from collections import Counter
from datetime import datetime

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from agents.errors import InputError
from collection.formats.files import File
from collection.models import Listing, Payment, Payout, Reconciliation, Study
from collection.recruiters import jobs, ledger, payouts
from collection.recruiters.operator import token_problem
from collection.recruiters.platform_files import MAX_BYTES, read_submissions
from collection.recruiters.platforms import RECRUITERS
from collection.recruiters.reconciliation import VERDICTS, reconcile
from collection.recruiters.recruit_pages import attachment
from collection.studies.tabs import render_tab, study_url, study_view
from negolab.jobs.queue import submit
from negolab.models import Job
from negolab.projects.access import signed_in
from negolab.spreadsheets import csv_text

_PAGE = 100
_ASKS = {"sync": jobs.SYNC, "approve": jobs.APPROVE}
_SETTLEMENTS = {
    "paid": payouts.mark_paid,
    "not_paid": payouts.mark_not_paid,
    "again": payouts.send_again,
    "list": payouts.switch_to_list,
}


def _connected(study: Study) -> bool:
    return Listing.objects.filter(study=study).exists() and not token_problem(study.project)


def _unfinished_job(study: Study, /, **params: int) -> Job | None:
    """The latest of our jobs with these parameters, unless it went well."""
    ours = study.project.jobs.filter(kind__startswith="prolific-", params=params)
    job = ours.order_by("pk").last()
    return job if job and job.state != Job.State.DONE else None


@study_view
def payments(request: HttpRequest, study: Study) -> HttpResponse:
    state, search = request.GET.get("state", ""), request.GET.get("q", "")
    people = ledger.finished(study, state if state in Payment.State.values else "", search)
    page = Paginator(people, _PAGE).get_page(request.GET.get("page"))
    context = {
        "anyone": ledger.finished(study).exists(),
        "totals": ledger.totals(study),
        "dues": [(due, RECRUITERS[due.platform]) for due in payouts.dues(study)],
        "payouts": study.payouts.order_by("-number"),
        "connected": _connected(study),
        "job": _unfinished_job(study, study=study.pk),
        "compared": Reconciliation.objects.filter(study=study).defer("findings").first(),
        "page": page,
        "accounts": [ledger.account(participant) for participant in page],
        "states": Payment.State.choices,
        "state": state,
        "search": search,
    }
    return render_tab(request, study, "recruiters/payments.html", context)


@study_view
def accounts(request: HttpRequest, study: Study) -> HttpResponse:
    return attachment(f"{study.slug}-payments.csv", csv_text(ledger.table(study)), "text/csv")


@study_view
@require_POST
def review(request: HttpRequest, study: Study) -> HttpResponse:
    if (decision := request.POST.get("decision", "")) in ledger.DECISIONS:
        who = request.POST.get("who", "")
        ledger.decide(get_object_or_404(study.participants, pseudonym=who), decision)
    return redirect(f"{study_url(study, 'recruiters:payments')}?{request.GET.urlencode()}")


@study_view
@require_POST
def ask_prolific(request: HttpRequest, study: Study) -> HttpResponse:
    if kind := _ASKS.get(request.POST.get("action", "")):
        submit(study.project, kind, {"study": study.pk}, signed_in(request))
    return redirect(study_url(study, "recruiters:payments"))


@study_view
@require_POST
def new_payout(request: HttpRequest, study: Study) -> HttpResponse:
    key, by_api = request.POST.get("due", ""), request.POST.get("by") == "api"
    try:
        return redirect(payouts.create_payout(study, key, signed_in(request), by_api=by_api))
    except InputError as error:
        messages.error(request, str(error))
        return redirect(study_url(study, "recruiters:payments"))


@study_view
def payout(request: HttpRequest, study: Study, number: int) -> HttpResponse:
    row: Payout = get_object_or_404(study.payouts, number=number)
    if request.method == "POST":
        _settle(request, row)
        return redirect(row)
    job = _unfinished_job(study, payout=row.pk)
    context = {
        "payout": row,
        "platform": RECRUITERS[row.platform].title,
        "list": None if row.by_api else payouts.payout_file(row),
        "history": [(datetime.fromisoformat(at), who, what) for at, who, what in row.history],
        "job": job if job and (job.active or row.state == Payout.State.QUEUED) else None,
        "settles_at": payouts.settles_at(row),
        "settling": timezone.now() < payouts.settles_at(row),
    }
    return render_tab(request, study, "recruiters/payout.html", context)


def _settle(request: HttpRequest, row: Payout) -> None:
    action = request.POST.get("action", "")
    # A page left open since an earlier attempt says nothing about this one.
    current = request.POST.get("attempts") == str(row.attempts)
    try:
        if action == "not_paid" and "checked" not in request.POST:
            raise InputError("Tick the box to say that you have looked on Prolific.")
        if not (
            current and action in _SETTLEMENTS and _SETTLEMENTS[action](row, signed_in(request))
        ):
            messages.warning(request, "Nothing was done, because this payout had moved on.")
    except InputError as error:
        messages.error(request, str(error))


@study_view
def payout_list(request: HttpRequest, study: Study, number: int) -> HttpResponse:
    row: Payout = get_object_or_404(study.payouts, number=number, by_api=False)
    file = payouts.payout_file(row)
    kind = "text/csv" if file.suffix == "csv" else "text/plain"
    return attachment(f"{study.slug}-payout-{number}.{file.suffix}", file.text, kind)


@study_view
def reconciliation(request: HttpRequest, study: Study) -> HttpResponse:
    if request.method == "POST":
        try:
            file = _uploaded(request)
            reconcile(study, file.name, read_submissions(file))
        except InputError as error:
            messages.error(request, str(error))
        return redirect(request.path)
    report = Reconciliation.objects.filter(study=study).first()
    findings = report.findings if report else []
    if "download" in request.GET and findings:
        text = csv_text([findings[0], *([row[key] for key in findings[0]] for row in findings)])
        return attachment(f"{study.slug}-reconciliation.csv", text, "text/csv")
    counts = Counter(finding["verdict"] for finding in findings)
    page = Paginator(findings, 5 * _PAGE).get_page(request.GET.get("page"))
    context = {
        "report": report,
        "counts": {label: counts[name] for name, label in VERDICTS.items() if counts[name]},
        "page": page,
        "findings": [finding | {"label": VERDICTS[finding["verdict"]]} for finding in page],
        "nameless": study.participants.filter(cohort="", platform_id=None).count(),
    }
    return render_tab(request, study, "recruiters/reconciliation.html", context)


def _uploaded(request: HttpRequest) -> File:
    upload = request.FILES.get("file")
    if upload is None:
        raise InputError("Choose an MTurk batch file or a Prolific export.")
    if (upload.size or 0) > MAX_BYTES:
        raise InputError(f"{upload.name} is larger than {MAX_BYTES // 2**20} MB, the limit.")
    return File(upload.name or "The file", upload.read())
