"""Deleting what a pilot left behind."""

from django.db import transaction

from agents.errors import InputError
from collection.dashboard.cohorts import Cohort
from collection.models import Dialogue, Study
from collection.studies.lifecycle import lock_study


@transaction.atomic
def delete_pilot(study: Study, name: str) -> None:
    """Delete its simulated workers, with their dialogues, labels and answers."""
    lock_study(study.pk)
    cohort = Cohort(study, name)
    if not cohort.participants.filter(simulated=True).exists():
        raise InputError("There is no such pilot. It may have been deleted already.")
    if cohort.participants.filter(way_out="").exclude(consented_at=None).exists():
        raise InputError("This pilot is still under way. Wait for it, or cancel it.")
    Dialogue.objects.filter(pk__in=list(cohort.chats.values_list("pk", flat=True))).delete()
    cohort.participants.delete()
    study.learners.filter(cohort=name).delete()
