"""Queues and the record of the work done in them. Labels and edits are stored in the corpus."""

import secrets
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from collection.models import Corpus, Dialogue, Label, Revision, Scheme, Turn
from negolab.fields import OrderedJSONField
from negolab.models import Project, User


def _seed() -> int:
    return secrets.randbits(62)


def _token() -> str:
    return secrets.token_urlsafe(12)


class Queue(models.Model):
    """One job of annotation on one corpus. `seed` orders items and sides, and is never sent out."""

    class Kind(models.TextChoices):
        LABEL = "label", "Label"
        POST_EDIT = "post-edit", "Post-edit"
        RATE = "rate", "Rate"
        VERIFY = "verify", "Verify"
        COMPARE = "compare", "Compare"
        ADJUDICATE = "adjudicate", "Adjudicate"

    class State(models.TextChoices):
        OPEN = "open"
        PAUSED = "paused"
        CLOSED = "closed"

    project = models.ForeignKey(Project, models.CASCADE, related_name="queues")
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="queues")
    rival = models.ForeignKey(Corpus, models.CASCADE, null=True, blank=True, related_name="+")
    name = models.SlugField(max_length=80)
    kind = models.CharField(max_length=20, choices=Kind)
    state = models.CharField(max_length=20, choices=State, default=State.OPEN)
    scheme_ids = OrderedJSONField(default=list, help_text="In the order in which they are asked.")
    selection = OrderedJSONField(default=dict, help_text="See `annotation.queues.selection`.")
    question = models.CharField(max_length=300, blank=True, help_text="What is asked of a pair.")
    turing = models.BooleanField(default=False, help_text="`corpus` is the machine's side.")
    overlap = models.PositiveSmallIntegerField(default=1)
    guidelines = models.TextField(blank=True)
    lease_minutes = models.PositiveIntegerField(default=30)
    pass_mark = models.PositiveSmallIntegerField(default=80, help_text="In per cent.")
    gold_every = models.PositiveSmallIntegerField(default=10)
    seed = models.BigIntegerField(default=_seed)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("project", "name", name="queue_named_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("queues:progress", args=[self.project.slug, self.name])

    @cached_property
    def schemes(self) -> list[Scheme]:
        found = Scheme.objects.in_bulk(self.scheme_ids)
        return [found[pk] for pk in self.scheme_ids if pk in found]

    @property
    def task(self) -> str:
        """The `Label.task` of the labels given here."""
        tasks: dict[str, str] = {
            self.Kind.VERIFY: Label.Task.VERIFIED,
            self.Kind.ADJUDICATE: Label.Task.ADJUDICATED,
        }
        return tasks.get(self.kind, Label.Task.BLIND)


class Annotator(models.Model):
    """One person's place in a queue."""

    queue = models.ForeignKey(Queue, models.CASCADE, related_name="annotators")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    admitted = models.BooleanField(default=False, help_text="Let in whatever the practice says.")

    class Meta:
        constraints = [models.UniqueConstraint("queue", "user", name="annotator_placed_once")]

    def __str__(self) -> str:
        return str(self.user)


class Purpose(models.TextChoices):
    """Only work reaches the corpus. The other two measure the annotator."""

    WORK = "work"
    PRACTICE = "practice"
    GOLD = "gold", "Hidden gold"


class Item(models.Model):
    """One dialogue, or one pair, and what is asked of it.

    `asks` lists slots. A slot is "FIELD:TURN": a scheme's ID, "text" or "pair", and then a turn's
    number, or nothing for the whole dialogue. `key` maps slots to the expected answers.
    """

    queue = models.ForeignKey(Queue, models.CASCADE, related_name="items", db_index=False)
    dialogue = models.ForeignKey(Dialogue, models.CASCADE, related_name="+")
    rival = models.ForeignKey(Dialogue, models.CASCADE, null=True, blank=True, related_name="+")
    position = models.PositiveIntegerField()
    purpose = models.CharField(max_length=20, choices=Purpose, default=Purpose.WORK)
    asks = OrderedJSONField(default=list)
    key = OrderedJSONField(default=dict, blank=True)
    complete = models.BooleanField(default=False, help_text="The overlap has been reached.")

    class Meta:
        indexes = [models.Index("queue", "purpose", "complete", "position", name="item_next")]

    def __str__(self) -> str:
        return f"Item {self.position + 1} of {self.queue}"


class Lease(models.Model):
    """One person's hold on one item. The browser knows it by `token`, which tells nothing."""

    class State(models.TextChoices):
        HELD = "held"
        DONE = "done"
        SKIPPED = "skipped"
        RELEASED = "released"

    item = models.ForeignKey(Item, models.CASCADE, related_name="leases", db_index=False)
    queue = models.ForeignKey(Queue, models.CASCADE, related_name="leases", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=_token)
    number = models.PositiveIntegerField(help_text="Counts this person's leases in the queue.")
    purpose = models.CharField(max_length=20, choices=Purpose, default=Purpose.WORK)
    state = models.CharField(max_length=20, choices=State, default=State.HELD)
    swapped = models.BooleanField(default=False, help_text="The rival is shown first.")
    expires_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, blank=True)
    seconds = models.PositiveIntegerField(default=0, help_text="Of activity in the browser.")
    right = models.PositiveIntegerField(default=0, help_text="Answers that match the item's key.")
    marked = models.PositiveIntegerField(default=0, help_text="Answers compared with that key.")

    class Meta:
        constraints = [models.UniqueConstraint("item", "user", name="item_leased_once_each")]
        indexes = [models.Index("queue", "user", "state", name="lease_by_person")]

    def __str__(self) -> str:
        return f"{self.item}, for {self.user}"


class Action(models.Model):
    """One thing that an annotator did. `key` is the browser's, and makes a resend harmless.

    `current` marks a slot's latest answer or comment, unless that took the one before it back.
    """

    class Kind(models.TextChoices):
        ANSWER = "answer"
        COMMENT = "comment"
        FINISH = "finish"
        SKIP = "skip"
        RESUME = "resume"

    lease = models.ForeignKey(Lease, models.CASCADE, related_name="actions", db_index=False)
    key = models.CharField(max_length=64)
    kind = models.CharField(max_length=20, choices=Kind)
    slot = models.CharField(max_length=40, blank=True)
    scheme = models.ForeignKey(Scheme, models.CASCADE, null=True, blank=True, related_name="+")
    turn = models.ForeignKey(Turn, models.CASCADE, null=True, blank=True, related_name="+")
    revision = models.ForeignKey(Revision, models.CASCADE, null=True, blank=True, related_name="+")
    value = OrderedJSONField(null=True, blank=True)
    current = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("lease", "key", name="action_sent_once")]

    def __str__(self) -> str:
        return f"{self.kind} {self.slot}"


class DropSetting(models.Model):
    """The drop rules of one corpus: see `annotation.drops`."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, related_name="+")
    rules = OrderedJSONField(default=dict)
    applied = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Drop rules of {self.corpus}"
