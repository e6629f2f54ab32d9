"""What a dialogue needs while it is live: seats, deadlines, and steps that wait for a wizard."""

from django.db import models
from django.utils import timezone

from collection.models.corpora import Dialogue
from collection.models.learning import Learner, Round
from collection.models.participants import Participant
from collection.models.studies import Study, StudyVersion, new_token
from negolab.fields import OrderedJSONField
from negolab.models import Project, User


class Chat(models.Model):
    """A live dialogue. Every write to it first locks this row and raises `version`.

    `due_at` is when the server next has to look at the chat unprompted. It is committed with the
    change that caused it, so a crash or a lost timer strands nobody.
    """

    class Ending(models.TextChoices):
        DEAL = "deal", "Signed"
        WALKED_AWAY = "walked_away", "Someone walked away"
        MISMATCHED = "mismatched", "The two entries did not match"
        TIME_LIMIT = "time_limit", "Time ran out"
        TURN_LIMIT = "turn_limit", "Too many messages"
        LEFT = "left", "Someone left"
        IDLE = "idle", "Someone stopped answering"
        REPORTED = "reported", "Someone reported their partner"
        WITHDRAWN = "withdrawn", "Someone withdrew"
        STOPPED = "stopped", "Stopped by the researcher"

    dialogue = models.OneToOneField(Dialogue, models.CASCADE, primary_key=True, related_name="chat")
    project = models.ForeignKey(Project, models.CASCADE, related_name="chats")
    study = models.ForeignKey(Study, models.CASCADE, related_name="chats")
    study_version = models.ForeignKey(StudyVersion, models.CASCADE, related_name="chats")
    setup = OrderedJSONField(help_text="A frozen collection.live.setup.ChatSetup.")
    version = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=20, choices=Ending, blank=True)
    ended_by = models.CharField(max_length=200, blank=True, help_text="The speaker who caused it.")
    learner = models.ForeignKey(Learner, models.SET_NULL, null=True, related_name="+")
    round = models.ForeignKey(Round, models.SET_NULL, null=True, related_name="+", to_field="key")
    taken_in = models.BooleanField(default=False, help_text="Its learner has counted it.")

    class Meta:
        indexes = [
            models.Index("project", condition=models.Q(ended_at=None), name="chat_in_progress"),
            models.Index(
                "study",
                condition=models.Q(learner__isnull=False, taken_in=False),
                name="chat_to_take_in",
            ),
        ]

    def __str__(self) -> str:
        return f"Chat {self.pk}"


class Seat(models.Model):
    """A person's side of a chat. A side without a seat is the agent's."""

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="seats")
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="seats")
    speaker = models.CharField(max_length=200)
    token = models.CharField(max_length=64, unique=True, default=new_token)
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("chat", "speaker", name="seat_taken_once")]

    def __str__(self) -> str:
        return self.speaker


class Step(models.Model):
    """A wizard's decision: what was shown, what was chosen, by whom and how fast, if at all."""

    class Kind(models.TextChoices):
        UNDERSTAND = "understand"
        CHOOSE = "choose"

    class Status(models.TextChoices):
        WAITING = "waiting"
        DECIDED = "decided"
        TIMED_OUT = "timed_out"
        SUPERSEDED = "superseded"

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="steps")
    kind = models.CharField(max_length=20, choices=Kind)
    turn_number = models.PositiveIntegerField(help_text="The turn to read, or the one to write.")
    status = models.CharField(max_length=20, choices=Status, default=Status.WAITING)
    shown = OrderedJSONField(help_text="The automatic reading, or the move and its wordings.")
    chosen = OrderedJSONField(null=True, blank=True)
    wizard = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    opened_at = models.DateTimeField(default=timezone.now)
    claimed_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "chat", condition=models.Q(status="waiting"), name="one_step_waits"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.turn_number}"


class Inference(models.Model):
    """A question to a trained model. Unless it is answered in time, rules stand in."""

    class Task(models.TextChoices):
        MOVE = "move"
        READ = "read"
        WORD = "word"

    class Status(models.TextChoices):
        WAITING = "waiting"
        ANSWERED = "answered"
        FAILED = "failed"
        TIMED_OUT = "timed_out"
        SUPERSEDED = "superseded"

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="inferences")
    task = models.CharField(max_length=20, choices=Task)
    turn_number = models.PositiveIntegerField()
    model = models.CharField(max_length=100, help_text="A trained model's name.")
    status = models.CharField(max_length=20, choices=Status, default=Status.WAITING, db_index=True)
    request = OrderedJSONField(null=True, blank=True, help_text="Kept only while it waits.")
    answer = OrderedJSONField(null=True, blank=True)
    error = models.TextField(blank=True)
    opened_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("chat", "task", "turn_number", name="inference_asked_once")
        ]

    def __str__(self) -> str:
        return f"{self.task} {self.turn_number}"


class Duty(models.Model):
    """A wizard's open console. It counts only while its heartbeats keep `until` in the future."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="duties")
    wizard = models.ForeignKey(User, models.CASCADE, related_name="+")
    capacity = models.PositiveSmallIntegerField(default=4, help_text="Chats served at once.")
    until = models.DateTimeField()

    class Meta:
        verbose_name_plural = "duties"
        constraints = [models.UniqueConstraint("project", "wizard", name="one_duty_each")]

    def __str__(self) -> str:
        return str(self.wizard)
