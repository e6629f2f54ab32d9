"""The people who take part in a study, and what they tell the researcher."""

import secrets
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from collection.models.corpora import Dialogue
from collection.models.studies import Study, StudyVersion, new_token
from negolab.fields import OrderedJSONField
from negolab.models import User


def new_pseudonym() -> str:
    return f"w-{secrets.token_hex(5)}"


class Stage(models.TextChoices):
    """Where a worker is. Waiting, game, questionnaire and break repeat for each game."""

    CONSENT = "consent"
    INSTRUCTIONS = "instructions"
    WAITING = "waiting", "Waiting room"
    GAME = "game"
    QUESTIONNAIRE = "questionnaire"
    BREAK = "break", "Between games"
    DEBRIEF = "debrief"
    DONE = "done"


class WayOut(models.TextChoices):
    """How someone's part ended. Each has its own message, completion code and pay."""

    COMPLETED = "completed", "Completed"
    PARTNER_LEFT = "partner_left", "Their partner left"
    NO_PARTNER = "no_partner", "Waited to the limit"
    REPORTED_PARTNER = "reported_partner", "Reported their partner"
    WAS_REPORTED = "was_reported", "Was reported"
    STOPPED = "stopped", "Stopped by the researcher"
    DECLINED = "declined", "Did not consent"
    FAILED_CHECK = "failed_check", "Failed the comprehension check"
    LEFT = "left", "Left"
    TIMED_OUT = "timed_out", "Timed out"
    RETURNED = "returned", "Returned the task"
    WITHDREW = "withdrew", "Withdrew"
    FULL = "full", "The study was full"
    PAUSED = "paused", "The study was paused"
    CLOSED = "closed", "The study was closed"
    BARRED = "barred", "Took part in an earlier study"


class ParticipantQuerySet(models.QuerySet["Participant"]):
    def real(self) -> Self:
        """Neither simulated workers nor a researcher's previews."""
        return self.filter(cohort="")


class Participant(models.Model):
    """One worker in one study, under a pseudonym. `token` is their identity, with no cookie.

    Places are counted, and people paired, only within a cohort. Real workers have the empty one,
    previews share `PREVIEW`, and each pilot has its own. A place is taken at consent.
    """

    PREVIEW = "preview"

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    version = models.ForeignKey(StudyVersion, models.CASCADE, related_name="participants")
    pseudonym = models.CharField(max_length=40, unique=True, default=new_pseudonym)
    token = models.CharField(max_length=64, unique=True, default=new_token)
    cohort = models.CharField(max_length=60, blank=True)
    simulated = models.BooleanField(default=False)
    seed = models.BigIntegerField(null=True, blank=True, help_text="Fixes a simulated one's draws.")
    condition = models.CharField(max_length=100, blank=True)
    holds_place = models.BooleanField(default=False)

    stage = models.CharField(max_length=20, choices=Stage, default=Stage.CONSENT)
    stage_at = models.DateTimeField(default=timezone.now, help_text="When this stage began.")
    reached = OrderedJSONField(
        default=dict, help_text="Stage to the ISO time of first reaching it."
    )
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    seen_at = models.DateTimeField(null=True, blank=True, help_text="Waiting room heartbeat.")
    waited_seconds = models.FloatField(default=0)
    failed_checks = models.PositiveSmallIntegerField(default=0)
    scores = OrderedJSONField(default=list, help_text="One for each game played to its end.")

    way_out = models.CharField(max_length=20, choices=WayOut, blank=True)
    excluded = models.TextField(blank=True, help_text="Why their data is left out, if it is.")
    created_at = models.DateTimeField(auto_now_add=True)
    consented_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True, help_text="When `way_out` was set.")
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    objects = ParticipantQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index("study", "cohort", "holds_place", "condition", name="place_by_condition"),
            models.Index("stage", "stage_at", name="participant_by_stage"),
        ]

    def __str__(self) -> str:
        return self.pseudonym

    def get_absolute_url(self) -> str:
        return reverse("worker:page", args=[self.token])

    @property
    def real(self) -> bool:
        return not self.cohort


class PlatformId(models.Model):
    """Who a participant is on a recruiting platform. It never leaves in a corpus."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="platform_id")
    study = models.ForeignKey(Study, models.CASCADE, related_name="platform_ids")
    platform = models.CharField(max_length=40)
    worker_id = models.CharField(max_length=200, db_index=True)
    details = OrderedJSONField(default=dict, blank=True, help_text="Such as the assignment's ID.")

    class Meta:
        constraints = [
            models.UniqueConstraint("study", "platform", "worker_id", name="worker_enrolled_once")
        ]

    def __str__(self) -> str:
        return f"{self.platform} ID of {self.participant}"


class Response(models.Model):
    """One filled-in questionnaire. Scale answers are stored as given, not reversed."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="responses")
    questionnaire = models.CharField(max_length=100)
    game = models.PositiveSmallIntegerField(help_text="From 1, or 0 at the end of the study.")
    dialogue = models.ForeignKey(
        Dialogue, models.SET_NULL, null=True, blank=True, related_name="responses"
    )
    answers = OrderedJSONField(help_text="Item name to answer. A skipped item is absent.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint("participant", "questionnaire", "game", name="answered_once")
        ]

    def __str__(self) -> str:
        return f"{self.participant}: {self.questionnaire}"


class HelpRequest(models.Model):
    """A worker's question for the researcher, or their report of a partner."""

    class Kind(models.TextChoices):
        QUESTION = "question"
        REPORT = "report"

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="help_requests")
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.QUESTION)
    stage = models.CharField(max_length=20, choices=Stage)
    dialogue = models.ForeignKey(Dialogue, models.SET_NULL, null=True, blank=True, related_name="+")
    text = models.TextField()
    answer = models.TextField(blank=True)
    answered_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.participant}: {self.kind}"
