"""Compares a platform's list of submissions with our records, and acts on what it says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

from django.db import transaction
from django.utils import timezone

from collection.models import Participant, Payment, PlatformId, Reconciliation, Study, WayOut
from collection.studies.departures import depart, free_place
from collection.studies.design import design_of
from collection.studies.lifecycle import lock_study
from collection.studies.pay import PAID_IN_FULL, completion_code

# In the order of the report.
VERDICTS = {
    "wrong_code": "Wrong code",
    "no_code": "No code",
    "unfinished": "Not finished here",
    "other_submission": "Another submission",
    "unknown": "Unknown to us",
    "missing": "Not on their list",
    "match": "Match",
    "given_up": "Returned or timed out",
    "under_way": "Under way",
}
_GIVEN_UP = ("RETURNED", "TIMED OUT")
_UNDER_WAY = ("RESERVED", "ACTIVE")
_UNREVIEWED = ("AWAITING REVIEW", "SUBMITTED")
HANDED_IN = (*_UNREVIEWED, "APPROVED", "REJECTED")
_BLANKED = ("", "CONSENT_REVOKED", "DATA_EXPIRED")
_NO_CODE = (*_BLANKED, "NOCODE", "{}")
_UNPAID = (Payment.State.OWED, Payment.State.HELD, Payment.State.WITHHELD)


@dataclass(frozen=True, slots=True)
class Submission:
    """One row of the platform's list, in its own spelling. MTurk calls it an assignment."""

    id: str
    worker_id: str
    status: str
    code: str

    @property
    def state(self) -> str:
        """The API writes TIMED-OUT, and files have also had TIMED_OUT and “Approved”."""
        return " ".join(re.split(r"[\s_-]+", self.status.strip().upper()))[:40]


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: str
    worker_id: str
    pseudonym: str = ""
    status: str = ""
    code: str = ""
    note: str = ""


def reconcile(study: Study, source: str, submissions: Sequence[Submission]) -> list[Finding]:
    """Frees the places of those who returned the task, and marks approved base pay as paid."""
    records = list(
        study.platform_ids.select_related("participant")
        .prefetch_related("participant__version", "participant__payments")
        .order_by("pk")
    )
    by_worker = {known.worker_id.casefold(): known for known in records}
    by_submission = {known.details.get("submission", "").casefold(): known for known in records}
    by_submission.pop("", None)
    findings, seen, matched = [], set(), set()
    for row in {(row.id, row.worker_id): row for row in submissions}.values():
        # Bonuses go to the worker's ID, so a submission under another ID must not vouch for ours.
        if row.worker_id.upper() in _BLANKED:
            known = by_submission.get(row.id.casefold())
        else:
            known = by_worker.get(row.worker_id.casefold())
        if known is None:
            verdict, note = "unknown", "Nobody came through the study's link with this ID."
        elif known.pk in matched or not _is_theirs(known, row):
            verdict, note = "other_submission", "Not the submission with which they took part."
        else:
            _apply(known, row.state)
            verdict, note = _judge(study, known.participant, row)
            matched.add(known.pk)
        seen.add(known)
        name = known.participant.pseudonym if known else ""
        findings.append(Finding(verdict, row.worker_id, name, row.state, row.code, note))
    findings += _missing([known for known in records if known not in seen])
    findings.sort(key=lambda finding: list(VERDICTS).index(finding.verdict))
    report = {"source": source[:300], "findings": list(map(asdict, findings))}
    Reconciliation.objects.update_or_create(
        study=study, defaults=report | {"made_at": timezone.now()}
    )
    return findings


def _is_theirs(known: PlatformId, row: Submission) -> bool:
    """The same person in another study's file must not lose their place or their pay here."""
    ours = known.details.get("submission", "")
    return not ours or ours.casefold() == row.id.casefold()


def _apply(known: PlatformId, state: str) -> None:
    before, participant = known.details.get("status"), known.participant
    lingers = state in _GIVEN_UP and (participant.holds_place or not participant.way_out)
    unmarked = state == "APPROVED" and any(
        p.kind == Payment.Kind.BASE and p.state in _UNPAID for p in participant.payments.all()
    )
    # Approval is final, so an older file cannot undo it.
    if not state or (before == "APPROVED" and state != before):
        return
    if state == before and not (lingers or unmarked):
        return
    with transaction.atomic():
        lock_study(known.study_id)
        unchanged = PlatformId.objects.filter(pk=known.pk, details=known.details)
        if not unchanged.update(details=known.details | {"status": state}):
            return
        if state in _GIVEN_UP:
            free_place(depart(known.participant, WayOut.RETURNED))
        elif state == "APPROVED":
            base = known.participant.payments.filter(kind=Payment.Kind.BASE, state__in=_UNPAID)
            base.update(state=Payment.State.PAID)
    known.participant.refresh_from_db()


def _judge(study: Study, participant: Participant, row: Submission) -> tuple[str, str]:
    base = next((p for p in participant.payments.all() if p.kind == Payment.Kind.BASE), None)
    note = _about_pay(participant, base, row.state) if base else ""
    if row.state in _GIVEN_UP:
        return "given_up", note
    if row.state in _UNDER_WAY:
        return "under_way", note
    if not participant.way_out:
        return "unfinished", f"They are still at this step: {participant.get_stage_display()}."
    ours = completion_code(study, design_of(participant.version), participant.way_out)
    theirs = row.code.strip().upper()
    # A spreadsheet drops the zeros that a code of digits begins with.
    if theirs and theirs.lstrip("0") == ours.upper().lstrip("0"):
        return "match", note
    told = f"We gave them {ours} ({participant.get_way_out_display().lower()}). {note}".strip()
    return "no_code" if theirs in _NO_CODE else "wrong_code", told


def _about_pay(participant: Participant, base: Payment, state: str) -> str:
    unearned = base.state == Payment.State.NOT_DUE and participant.way_out not in PAID_IN_FULL
    if unearned and state in _UNREVIEWED:
        return "No base pay is due, but approval would pay it."
    if unearned and state == "APPROVED":
        return "Approved, though no base pay was due."
    if base.payout_id and state == "APPROVED":
        return "Approved on the platform, and their base pay is in a payout too."
    if base.state == Payment.State.OWED and state in (*_GIVEN_UP, "REJECTED"):
        return f"They earned {base}, which only approval on the platform's site can pay."
    return ""


def _missing(absent: Sequence[PlatformId]) -> Iterator[Finding]:
    for known in absent:
        if (participant := known.participant).consented_at:
            note = participant.get_way_out_display() or "Still taking part"
            yield Finding("missing", known.worker_id, participant.pseudonym, note=f"{note}.")
