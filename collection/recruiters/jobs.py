"""The calls to Prolific that may take a while."""

from typing import Any

from collection.models import Payout, Study
from collection.recruiters import payouts
from collection.studies.tabs import study_url
from negolab.jobs import Run, job_kind

SYNC, APPROVE, PAUSE = "prolific-sync", "prolific-approve", "prolific-pause"


@job_kind(SYNC, title="Sync with Prolific")
def sync(run: Run) -> dict[str, Any]:
    from collection.recruiters.prolific import listings
    from collection.recruiters.prolific.api import Api

    study, api = run.project.studies.get(pk=run.params["study"]), Api(run.project)
    listings.refresh(study, api)
    count = len(listings.sync(study, api))
    return {"submissions": count, "url": study_url(study, "recruiters:reconciliation")}


@job_kind(APPROVE, title="Approve on Prolific")
def approve(run: Run) -> dict[str, Any]:
    from collection.recruiters.prolific import listings

    study = run.project.studies.get(pk=run.params["study"])
    return {"approved": listings.approve(study), "url": study_url(study, "recruiters:payments")}


@job_kind(PAUSE, title="Pause on Prolific")
def pause(run: Run) -> dict[str, Any]:
    from collection.recruiters.prolific import listings

    study = run.project.studies.get(pk=run.params["study"])
    # The researcher may have resumed the study while this job waited.
    if study.state != Study.State.RUNNING:
        listings.transition(study, "", "PAUSE")
    status = listings.listing_of(study).status
    return {"status": status.lower(), "url": study_url(study, "recruiters:recruit")}


@job_kind(payouts.JOB, title="Pay bonuses through Prolific")
def pay_bonuses(run: Run) -> dict[str, Any]:
    from collection.recruiters.prolific.bonuses import send

    payout = Payout.objects.get(pk=run.params["payout"], study__project=run.project)
    send(payout)
    payout.refresh_from_db()
    return {"payout": payout.get_state_display(), "url": payout.get_absolute_url()}
